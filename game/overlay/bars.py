"""The strips round the world: a switch for each layer, which is also its legend, and the keys."""

from collections.abc import Sequence

import pygame

from game.overlay import colours
from game.overlay.colours import SHADES, Shape, marker, shade, stamp
from game.overlay.world.layers import BAKED_SHAPES
from game.overlay.world.squads import SQUAD_COLOURS
from game.records.thoughts import DETAILS
from game.view.input.keyboard import shortcut_label
from game.view.widgets import Ui, theme, tooltip
from game.view.widgets.buttons import clicks

BAR_HEIGHT = 30
BACKGROUND = theme.PANEL[:3]

LAYERS: dict[str, tuple[Shape, theme.Colour, str]] = {
    "Points": ("disc", shade(SHADES - 1), "The query's points. Larger and yellower is better."),
    "Rejected": ("cross", colours.REJECTED, "Points that are in a wall, out of reach, or failed a filter."),
    "Claimed": ("square", colours.CLAIMED, "Points that another enemy has taken."),
    "Winner": ("ring", colours.WINNER, "The point that the selected enemy picks."),
    "Paths": ("disc", colours.PATH, "The shortest way to each enemy's goal."),
    "Futures": (
        "burst",
        colours.FUTURE,
        "While paused: the next three seconds, with attacks. Dots: before a change.",
    ),
    "Squads": ("ring", SQUAD_COLOURS[0], "Who fights together: the leader, each member's role, and their routes."),
    "Cones": ("diamond", theme.BAD, "What the nearest enemies can see in full light, cut by walls."),
    "Noise": ("ring", colours.NOISE, "Noises and alarms as they spread."),
    "Last known": ("diamond", colours.LAST_KNOWN, "Where enemies who have lost their target believe it to be."),
    "Search": ("square", colours.SEARCH, "Where searchers think that a lost target could be. Stronger is likelier."),
    "Baked": ("square", colours.BAKED["cover"], "Cover, corners and doorways, worked out from the map."),
    "Detail": ("disc", colours.DETAILS[1], "Each enemy's level of detail. Far ones think less often."),
}


def draw_bar(ui: Ui, id: str, rect: pygame.Rect) -> pygame.Rect:
    """A background that keeps the mouse from the world. Returns the room inside it."""
    ui.claim(id, rect)
    ui.surface.fill(BACKGROUND, rect)
    return rect.inflate(-ui.px(12), -ui.px(8))


def draw_layer_switches(ui: Ui, rect: pygame.Rect, shown: set[str]) -> None:
    inside = draw_bar(ui, "overlay.layers", rect)
    widths = [ui.text_width(name, 12) + ui.px(34) for name in LAYERS]
    has_markers = sum(widths) <= inside.width  # Without room for both, a name takes its marker's colour.
    if not has_markers:
        widths = [width - ui.px(18) for width in widths]
    x, stretch = float(inside.x), min(1.3, inside.width / sum(widths))
    for (name, (shape, colour, help)), width in zip(LAYERS.items(), widths, strict=True):
        id, chip = f"overlay.layer.{name}", pygame.Rect(x, inside.y, width * stretch - ui.px(4), inside.height)
        x += width * stretch
        if clicks(ui, ui.claim(id, chip, "button")):
            shown ^= {name}
        on = name in shown
        ui.box(chip, theme.HOVER if ui.hovered == id else theme.RAISED if on else BACKGROUND, theme.EDGE, 11)
        if has_markers:
            words = pygame.Rect(chip.x + ui.px(21), chip.y, chip.width - ui.px(24), chip.height)
            image = marker(shape, ui.px(4), colour if on else theme.FAINT, max(1, ui.px(1.4)))
            stamp(ui.surface, image, (chip.x + ui.px(13), chip.centery))
            ui.text(name, words, theme.BRIGHT if on else theme.FAINT, 12, "centre")
        else:
            ui.text(name, chip, colour if on else theme.FAINT, 12, "centre")
        tooltip(ui, chip, help)


def draw_layer_legend(ui: Ui, view: pygame.Rect, shown: set[str]) -> None:
    """For the layers that have several markers."""
    entries: list[tuple[str, Shape, theme.Colour]] = []
    if "Baked" in shown:
        entries += [(tag, BAKED_SHAPES[tag], colour) for tag, colour in colours.BAKED.items()]
    if "Detail" in shown:
        entries += [(name, "disc", colour) for name, colour in zip(DETAILS, colours.DETAILS, strict=True)]
    if not entries:
        return
    row = ui.px(16)
    plate = pygame.Rect(0, 0, ui.px(88), row * len(entries) + ui.px(10))
    plate.midleft = view.x + ui.px(8), view.centery
    ui.box(plate, (*theme.INK, 215), theme.EDGE)
    for place, (name, shape, colour) in enumerate(entries):
        line = pygame.Rect(plate.x + ui.px(24), plate.y + ui.px(5) + place * row, ui.px(60), row)
        stamp(ui.surface, marker(shape, ui.px(4), colour, max(1, ui.px(1))), (plate.x + ui.px(13), line.centery))
        ui.text(name, line, theme.TEXT, theme.SMALL)


def draw_keys(ui: Ui, rect: pygame.Rect, keys: Sequence[tuple[str, str]]) -> None:
    """Keys and what they do, in a line. Those that do not fit are left out."""
    x = rect.x
    for shortcut, effect in keys:
        key = shortcut_label(shortcut)
        cap = pygame.Rect(x, 0, ui.text_width(key, theme.SMALL) + ui.px(10), ui.px(17)).move_to(centery=rect.centery)
        words = pygame.Rect(cap.right + ui.px(4), rect.y, ui.text_width(effect, theme.SMALL), rect.height)
        if words.right > rect.right:
            return
        ui.box(cap, theme.RAISED, theme.EDGE, 3)
        ui.text(key, cap, theme.TEXT, theme.SMALL, "centre")
        ui.text(effect, words, theme.MUTED, theme.SMALL)
        x = words.right + ui.px(11)
