"""What the floor asks for before it lets the players on, and what they have just earned."""

import pygame

from game.records.snapshot import Event, Snapshot
from game.view.renderer import Renderer
from game.view.widgets import Column, Ui, theme
from game.view.world.wards import WARD_COLOUR

_NEWS = {
    ("unlock", "exit"): "The stairs are open",
    ("unlock", "gate"): "The gates are open",
    ("noise", "ward"): "The ward rings! You are hunted or out of breath",
    ("sealed", None): "The gates lock behind you",
    ("earned", "ghost"): "Never seen: a free upgrade",
    ("earned", "cleared"): "Floor cleared: health and ammunition",
}


def objective(snapshot: Snapshot) -> tuple[str, theme.Colour]:
    """The next thing to do, or no words on a map without wards."""
    wards = [prop for prop in snapshot.props if prop.type == "ward"]
    left = sum(ward.state != "dead" for ward in wards)
    if not wards:
        return "", theme.TEXT
    if left:
        count = f"s: {len(wards) - left} of {len(wards)}" if len(wards) > 1 else ""
        return f"Break the ward{count}", WARD_COLOUR
    if any(prop.type == "exit" and prop.state == "open" for prop in snapshot.props):
        return "Take the stairs", theme.GOOD
    return "Kill what guards the stairs", theme.BAD


def draw_objective(ui: Ui, snapshot: Snapshot, column: Column) -> None:
    words, colour = objective(snapshot)
    if words:
        row = column.row(18)
        ui.icon("dot", (row.x + ui.px(5), row.centery), colour, 9)
        ui.text(words, pygame.Rect(row).move(ui.px(15), 0), colour, 15, outlined=True)


def news(renderer: Renderer, player: str) -> str:
    """A line about the latest step towards the stairs, or prize, while it is fresh."""
    lines = (_line(effect.event, player) for effect in renderer.playback.effects)
    return "  ·  ".join(dict.fromkeys(filter(None, lines)))


def earnings(renderer: Renderer, player: str) -> list[str]:
    """What the floor that has just been left earned, for as long as that is fresh."""
    events = [effect.event for effect in renderer.playback.effects]
    earned = [_line(event, player) for event in events if event.type == "earned"]
    prizes = [_line(event, player) for event in events if event.type == "upgrade" and earned]
    return list(filter(None, earned + prizes))


def _line(event: Event, player: str) -> str:
    if event.type == "upgrade":
        return (event.name or "") if event.by == player else ""
    return _NEWS.get((event.type, event.name), "")
