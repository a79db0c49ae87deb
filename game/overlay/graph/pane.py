"""The pane that holds the graph, and what the mouse does in it."""

import math

import pygame

from game.content.plugins import BUILT_IN
from game.overlay.bars import BAR_HEIGHT
from game.overlay.context import Context
from game.overlay.editing import tree_edits
from game.overlay.graph.cards import Picture, draw_graph, fold_handle, status_words
from game.overlay.graph.dragging import draw_drag, drop_at
from game.overlay.graph.header import draw_header
from game.overlay.graph.layout import Stack, lay_out, place_cards, ports_of, title_of
from game.overlay.graph.trees import ShownTree
from game.overlay.graph.view import TreeView
from game.view.widgets import Signal, Ui, theme, tooltip

GRIP = 7  # The height of the edge that is dragged to resize the pane.
_ZOOMS = (0.35, 0.45, 0.55, 0.65, 0.75, 0.85, 1.0, 1.2, 1.5, 2.0)
_MARGIN = 16
_SLIP = 5  # How far the mouse may move before a click becomes a drag.


class GraphPane:
    def __init__(self) -> None:
        self._laid_out: tuple[object, object, list[Stack]] = (None, None, [])
        self._registry = BUILT_IN.nodes
        self._picture: Picture | None = None  # As last drawn, and so what a click means.
        self._pressed: tuple[int, int] | None = None
        self._held: int | None = None  # The node on which the button went down.
        self._dragging = False
        self._sighted: tuple[str, int | None] | None = None  # The selection that was last brought into sight.

    def draw(self, context: Context, tree: ShownTree, rect: pygame.Rect, shared: int) -> None:
        """`shared` is the height that the pane and the world have between them."""
        ui, view = context.ui, tree.view
        if context.game:
            self._registry = context.game.extensions.nodes
        header = pygame.Rect(rect.topleft, (rect.width, ui.px(BAR_HEIGHT)))
        area = pygame.Rect(rect.x, header.bottom, rect.width, max(1, rect.height - header.height - ui.px(GRIP)))
        if self._laid_out[0] is not view.nodes:  # Another tree, or an edit: what was drawn means nothing now.
            self._picture = self._held = None
        for signal in ui.claim("graph", area, "scroll"):
            self._take(context, tree, area, signal)
        self._obey(ui, tree, area, draw_header(context, tree, header))
        self._aim(context, tree, area)
        ui.surface.fill(theme.WELL, area)
        with ui.clipped(area):
            with ui.scaled(ui.scale * view.zoom):
                picture = self._picture = self._compose(context, tree, area)
                draw_graph(ui, picture)
            if self._dragging and self._held is not None and ui.held == "graph":
                draw_drag(ui, picture, self._held)
            elif picture.hovered is not None:
                _tell(ui, picture, picture.hovered)
        for index, place in picture.places.items():
            ui.mark(f"graph.node.{index}", place)
        _draw_grip(context, pygame.Rect(rect.x, area.bottom, rect.width, rect.bottom - area.bottom), rect.y, shared)

    def _compose(self, context: Context, tree: ShownTree, area: pygame.Rect) -> Picture:
        ui, hit = context.ui, context.trees.hit
        stacks = self._stacks(ui, tree.view)
        window = pygame.Rect(tree.view.pan, area.size)
        shift = area.x - window.x, area.y - window.y
        places = {index: place.move(shift) for index, place in place_cards(ui, stacks, window).items()}
        pointing = ui.hovered == "graph" and ui.held is None
        return Picture(
            tree,
            stacks,
            places,
            context.trees.results_of(tree, context.enemy.subject.frame.tick),
            self._registry,
            context.choices.node,
            _card_at(places, ui.mouse) if pointing else None,
            hit[1] if hit and hit[0] == tree.key else None,
        )

    def _stacks(self, ui: Ui, view: TreeView) -> list[Stack]:
        key = frozenset(view.folded), ui.scale
        if self._laid_out[0] is not view.nodes or self._laid_out[1] != key:
            self._laid_out = view.nodes, key, lay_out(ui, view, self._registry)
        return self._laid_out[2]

    def _zoomed(self, ui: Ui, view: TreeView) -> tuple[list[Stack], pygame.Rect]:
        """The stacks, and the rectangle that holds them all."""
        with ui.scaled(ui.scale * view.zoom):
            stacks = self._stacks(ui, view)
        return stacks, pygame.Rect().unionall([stack.block for stack in stacks])

    def _take(self, context: Context, tree: ShownTree, area: pygame.Rect, signal: Signal) -> None:
        ui, view, picture = context.ui, tree.view, self._picture
        if signal.kind == "wheel":
            step = max(0, min(len(_ZOOMS) - 1, _ZOOMS.index(view.zoom) + signal.at[1]))
            anchor = pygame.Vector2(ui.mouse) - area.topleft
            view.pan = (view.pan + anchor) * (_ZOOMS[step] / view.zoom) - anchor - (signal.at[0] * -ui.px(40), 0)
            view.zoom = _ZOOMS[step]
        elif picture is None:
            return
        elif signal.kind == "press":
            self._pressed, self._dragging = signal.at, False
            pressed = _card_at(picture.places, signal.at)
            self._held = None if pressed is None else view.with_decorators(pressed, picture.registry)
        elif signal.kind == "drag" and self._pressed:
            self._dragging |= math.dist(self._pressed, signal.at) > ui.px(_SLIP)
            if self._dragging and self._held is None:
                view.pan += pygame.Vector2(self._pressed) - signal.at
                self._pressed, view.follows = signal.at, False
        elif signal.kind == "click" and not self._dragging:
            self._click(context, picture, signal.at)
        elif signal.kind == "click" and self._held is not None:
            if drop := drop_at(ui, picture, self._held, signal.at):
                tree_edits.move(context, self._held, drop.position, drop.parent)
        elif signal.kind == "menu" and (index := _card_at(picture.places, signal.at)) is not None:
            view.breakpoints ^= {index}

    def _click(self, context: Context, picture: Picture, at: tuple[int, int]) -> None:
        ui, view = context.ui, picture.tree.view
        with ui.scaled(ui.scale * view.zoom):
            for index, place in picture.places.items():
                hidden = view.hidden_under(index) if index in view.folded else 0
                if view.can_fold(index) and fold_handle(ui, place, hidden).inflate(4, 4).collidepoint(at):
                    view.toggle_fold(index)
                    return
        context.choices.node = _card_at(picture.places, at)

    def _obey(self, ui: Ui, tree: ShownTree, area: pygame.Rect, clicked: str | None) -> None:
        view = tree.view
        if clicked == "Follow":
            view.follows = not view.follows
        elif clicked == "Fold":
            view.fold_idle(tree.statuses)
        elif clicked == "Unfold":
            view.folded = set()
        elif clicked == "Fit":
            room = area.inflate(-2 * ui.px(_MARGIN), -ui.px(_MARGIN))
            for view.zoom in reversed(_ZOOMS[: _ZOOMS.index(1.0) + 1]):
                whole = self._zoomed(ui, view)[1]
                if whole.width <= room.width and whole.height <= room.height:
                    break
            view.pan = pygame.Vector2(whole.center) - pygame.Vector2(area.size) / 2

    def _aim(self, context: Context, tree: ShownTree, area: pygame.Rect) -> None:
        """Bring a new selection into sight, or else what runs. Nothing moves under the mouse."""
        ui, view, selected = context.ui, tree.view, context.choices.node
        wanted: list[int] = []
        if self._sighted != (tree.key, selected):
            self._sighted = tree.key, selected
            if selected is not None:
                view.unfold_to(selected)
                view.follows = False
                wanted = [selected]
        elif view.follows and not ui.pointing_at(area):
            view.unfold_running(tree.statuses)
            wanted = [index for index, status in enumerate(tree.statuses) if status == "R"]
        stacks, whole = self._zoomed(ui, view)
        margin = ui.px(_MARGIN)
        window = pygame.Rect(view.pan, area.size)
        last = max(wanted, default=None)
        for stack in (stack for stack in stacks if any(card.index == last for card in stack.cards)):
            with ui.scaled(ui.scale * view.zoom):
                place = place_cards(ui, [stack], window)[last or 0]
            # What was clicked is in sight already, and stays where it is.
            if not (window.colliderect(place) if selected == last else window.contains(place.inflate(margin, margin))):
                window.center = place.centerx - area.width // 5, place.centery
                window.clamp_ip(_around(whole.inflate(3 * margin, margin), window))
        if view.follows:
            window.clamp_ip(_around(whole.inflate(3 * margin, margin), window))
        else:  # Some of it always stays in sight.
            window.clamp_ip(whole.inflate(2 * (area.width - 3 * margin), 2 * (area.height - 3 * margin)))
        view.pan = pygame.Vector2(window.topleft)


def _around(whole: pygame.Rect, window: pygame.Rect) -> pygame.Rect:
    """The room in which a window may lie, with no more emptiness in it than need be."""
    return whole.inflate(max(0, window.width - whole.width), max(0, window.height - whole.height))


def _card_at(places: dict[int, pygame.Rect], at: tuple[int, int]) -> int | None:
    return next((index for index, place in places.items() if place.collidepoint(at)), None)


def _tell(ui: Ui, picture: Picture, index: int) -> None:
    node = picture.tree.view.nodes[index]
    status = status_words(picture.tree, picture.results, index)[0]
    lines = [f"{title_of(node)}: {status}", ports_of(node), f"{node.file}:{node.line}"]
    tooltip(ui, picture.places[index], "\n".join(filter(None, lines)))


def _draw_grip(context: Context, rect: pygame.Rect, top: int, shared: int) -> None:
    ui = context.ui
    for signal in ui.claim("graph.grip", rect):
        if signal.kind == "drag":
            context.choices.graph_share = (signal.at[1] + rect.height / 2 - top) / max(1, shared)
    ui.surface.fill(theme.RAISED, rect)
    handle = pygame.Rect(0, 0, ui.px(48), ui.px(3)).move_to(center=rect.center)
    ui.box(handle, theme.BRIGHT if ui.hovered == "graph.grip" else theme.FAINT, radius=2)
    tooltip(ui, rect, "Drag to give the graph or the world more room.")
