"""Stand here: the smallest change of weights that makes the pinned point win."""

import pygame

from game.ai.query.debug.weight_solver import FIRM
from game.overlay import colours
from game.overlay.context import Context, reported
from game.overlay.tuning.scenes import new_scenario_path, save_pin, weight_keys
from game.overlay.world.points import verdict
from game.runner.game import Game
from game.view.widgets import Column, button, paragraph, theme
from game.view.widgets.layout import paragraph_height

_RIM, _TITLE, _BUTTONS = 8, 18, 24


def draw_pin_box(context: Context, game: Game, query: str, area: pygame.Rect) -> int:
    """At the foot of an area. Returns the height that it took."""
    ui, probe, pin = context.ui, context.probe, context.probe.pin
    if pin is None or probe.seen is None:
        return 0
    words = offer(context)
    height = paragraph_height(ui, words, area.width - 2 * ui.px(_RIM)) + ui.px(2 * _RIM + _TITLE + _BUTTONS + 8)
    box = pygame.Rect(area.x, area.bottom - height, area.width, height)
    ui.box(box, theme.WELL, colours.PINNED, 6)
    column = Column(ui, box.inflate(-2 * ui.px(_RIM), -2 * ui.px(_RIM)))
    ui.text("STAND HERE", column.row(_TITLE), colours.PINNED, theme.SMALL)
    paragraph(ui, column, words, theme.BRIGHT)
    values = weight_keys(query, pin.weights or {})
    apply, save, unpin = column.cells((1, 1.9, 1), _BUTTONS)
    if button(ui, "overlay.pin.apply", apply, "Apply", primary=True, enabled=bool(values)):
        with reported(context.toasts):
            context.tuner.set_all(game, values)
    if (
        button(ui, "overlay.pin.save", save, "Save as scenario", enabled=pin.index is not None)
        and pin.index is not None
    ):
        with reported(context.toasts, "Nothing was saved. "):
            path = new_scenario_path(f"{context.enemy.kind}_stands_here")
            passes = save_pin(path, game, context.enemy.row, query, probe.place(pin.index), values)
            result = (
                "Its expectation passes."
                if passes
                else "Its expectation fails for now: played from here, the enemy picks another point."
            )
            context.toasts.add(f"Saved {path}. {result}", theme.GOOD if passes else theme.GOLD, seconds=10)
    if button(ui, "overlay.pin.clear", unpin, "Unpin"):
        probe.pin = None
    return height + ui.px(6)


def offer(context: Context) -> str:
    pin, seen = context.probe.pin, context.probe.seen
    assert pin and seen
    if pin.index is None:
        return "The query makes no point there any more."
    point, tests = seen.points[pin.index], dict(seen.query.tests)
    if pin.index == seen.best:
        return "The pinned point wins."
    if point.rejected is not None or point.holder is not None:
        return f"No weights can make it win. {verdict(context, pin.index)}"
    if not pin.weights:
        return "No weights can make it win: under any of them, another point does at least as well."
    changes = (f"{name} {new:g} (now {tests[name].weight:g})" for name, new in pin.weights.items())
    after = (pin.weights.get(name, tests[name].weight) for name in point.scores)
    frail = " That leaves every weight near 0, so the win is frail." if max(map(abs, after)) < FIRM else ""
    return f"It wins with these weights: {', '.join(changes)}.{frail}"
