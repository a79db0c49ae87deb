"""Drawing the graph: a card for each node, and the connectors between them."""

from dataclasses import dataclass

import pygame

from game.ai.behavior import NodeRegistry
from game.overlay.graph import layout
from game.overlay.graph.layout import Card, Stack
from game.overlay.graph.results import Result
from game.overlay.graph.trees import ShownTree
from game.records.units import TICKS_PER_SECOND
from game.view.widgets import Ui, theme
from game.view.widgets.shapes import Icon
from game.view.widgets.theme import Colour

STATUSES: dict[str, tuple[str, Icon, Colour]] = {
    "R": ("running", "play", theme.GOLD),
    "S": ("passed", "tick", theme.GOOD),
    "F": ("failed", "cross", theme.BAD),
    "K": ("skipped", "minus", theme.MUTED),
}
CATEGORIES: dict[str, Colour] = {
    "Control": (44, 45, 64),
    "Decorator": (58, 42, 82),
    "Condition": (22, 64, 70),
    "Action": (32, 52, 96),
    "SubTree": (72, 56, 38),
}
_FADES = ((TICKS_PER_SECOND, 0.0), (4 * TICKS_PER_SECOND, 0.35))  # Up to this age, a result has faded so far.
_OLD = 0.6
_HIT = (130, 36, 48)


@dataclass(frozen=True)
class Picture:
    """All that the cards are drawn from. `places` are in the window."""

    tree: ShownTree
    stacks: list[Stack]
    places: dict[int, pygame.Rect]
    results: dict[int, Result]
    registry: NodeRegistry
    selected: int | None
    hovered: int | None
    hit: int | None


def status_words(tree: ShownTree, results: dict[int, Result], index: int) -> tuple[str, Colour]:
    if tree.statuses[index] == "R":
        return "running", theme.GOLD
    if index not in results:
        return "has not run lately", theme.MUTED
    status, age = results[index]
    words, _, colour = STATUSES[status]
    return f"{words} {age / TICKS_PER_SECOND:.1f} s ago" if age else f"just {words}", colour


def fold_handle(ui: Ui, place: pygame.Rect, hidden: int) -> pygame.Rect:
    """On a card's right edge. It is wider when it tells how many nodes are hidden."""
    width = ui.text_width(f"+{hidden}", 10) + ui.px(10) if hidden else ui.px(14)
    return pygame.Rect(place.right - ui.px(6), place.centery - ui.px(7), width, 2 * ui.px(7))


def draw_graph(ui: Ui, picture: Picture) -> None:
    for lit in (False, True):
        for stack in picture.stacks:
            for child in stack.below:
                first = child.cards[0].index
                if (picture.tree.statuses[first] == "R") == lit:
                    _draw_connector(ui, picture.places[stack.cards[-1].index], picture.places[first], lit)
    for stack in picture.stacks:
        for card in stack.cards:
            if ui.shows(picture.places[card.index].inflate(ui.px(60), 0)):
                _draw_card(ui, picture, card)


def _draw_connector(ui: Ui, parent: pygame.Rect, child: pygame.Rect, lit: bool) -> None:
    colour = theme.GOLD if lit else theme.FAINT
    width = max(1, ui.px(2.6 if lit else 1.2))
    trunk = child.x - ui.px(layout.COLUMN_GAP * 0.42)
    start, end = parent.centery - width // 2, child.centery - width // 2
    clip = ui.surface.get_clip()  # Surface.fill misplaces a rectangle that starts off the surface.
    ui.surface.fill(colour, clip.clip(parent.right, start, trunk - parent.right, width))
    ui.surface.fill(colour, clip.clip(trunk, min(start, end), width, abs(end - start) + width))
    ui.surface.fill(colour, clip.clip(trunk, end, child.x - trunk, width))


def _draw_card(ui: Ui, picture: Picture, card: Card) -> None:
    index, view = card.index, picture.tree.view
    place = picture.places[index]
    fill = CATEGORIES.get(view.category(index, picture.registry), CATEGORIES["Action"])
    running = picture.tree.statuses[index] == "R"
    icon, colour = _look(running, picture.results.get(index))
    if index == picture.hit:
        fill = _HIT
    elif running or index == picture.hovered:
        fill = _mixed(fill, theme.BRIGHT, 0.12)
    if index == picture.selected:
        ui.box(place.inflate(2 * ui.px(3), 2 * ui.px(3)), theme.ACCENT_LIGHT, radius=7)
        ui.box(place.inflate(2 * ui.px(1), 2 * ui.px(1)), theme.INK, radius=5)
    ui.box(place, fill, colour)

    title = pygame.Rect(place.topleft, (place.width - ui.px(layout.RIM), ui.px(layout.TITLE_ROW)))
    ui.icon(
        icon, (title.x + ui.px(11), title.centery), colour if icon != "dot" else theme.FAINT, 9 if icon != "dot" else 4
    )
    title.update(title.x + ui.px(layout.ICON_ROOM), title.y, title.width - ui.px(layout.ICON_ROOM), title.height)
    ui.text(card.title, title, theme.BRIGHT if running else theme.TEXT, layout.TITLE_SIZE)
    row = pygame.Rect(place.x + ui.px(layout.RIM), title.bottom - ui.px(2), 0, ui.px(layout.PORT_ROW))
    row.width = title.right - row.x
    for words in card.rows:
        ui.text(words, row, _mixed(theme.MUTED, theme.TEXT, 0.4), layout.PORT_SIZE)
        row.y += row.height

    if index in view.breakpoints:
        ui.icon("dot", (place.x, place.y + ui.px(2)), theme.INK, 14)
        ui.icon("dot", (place.x, place.y + ui.px(2)), theme.BAD, 11)
    if view.can_fold(index):
        hidden = view.hidden_under(index) if index in view.folded else 0
        handle = fold_handle(ui, place, hidden)
        ui.box(
            handle,
            theme.HOVER if handle.collidepoint(ui.mouse) else theme.INK,
            theme.GOLD if running else theme.FAINT,
            7,
        )
        if hidden:
            ui.text(f"+{hidden}", handle, theme.BRIGHT, 10, "centre")
        else:
            ui.icon("minus", handle.center, theme.TEXT, 7)


def _look(running: bool, result: Result | None) -> tuple[Icon, Colour]:
    if running:
        return STATUSES["R"][1:]
    if result is None:
        return "dot", theme.HOVER
    _, icon, colour = STATUSES[result.status]
    return icon, _mixed(colour, theme.RAISED, next((fade for age, fade in _FADES if result.age <= age), _OLD))


def _mixed(colour: Colour, other: Colour, share: float) -> Colour:
    red, green, blue, _ = pygame.Color(colour).lerp(other, share)
    return red, green, blue
