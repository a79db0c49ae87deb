"""A slider, switch or choice for each declared parameter, in groups that fold."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import pygame

from game.ai.params import describe
from game.ai.query import ContextTest, Generator, PointTest
from game.content.values.knobs import UNSET, Group, Knob, useful_range
from game.content.values.tree_values import is_tree_key
from game.overlay.context import Context, reported
from game.overlay.editing.query_edits import draw_generator_choice, remove_test
from game.overlay.world.probe import Marks
from game.runner.game import Game
from game.view.widgets import Column, choice, heading, slider, switch, theme, tooltip
from game.view.widgets.buttons import clicks, labelled
from game.view.widgets.field import committed_field
from game.view.widgets.slider import LABEL_SHARE

ROW = 21
_NOTHING = "(none)"
_UNBOUNDED = (-1e9, 1e9)  # A tree's port may be typed past its track. The tree's own check has the last word.
_TREE_SECONDS = 0.12  # Between the steps of a drag that builds trees again, which takes longer than a frame.
_DRAG = "overlay.drag"
# What every test or generator has is folded away, until it is used.
_SHARED = {param.name for base in (ContextTest, Generator) for param in describe(base)} - {"weight", "invert"}


@dataclass
class _Drag:
    """A slider that is held. Its track stays as it was, and its knob may be ahead of the game."""

    key: str
    track: tuple[float, float]
    value: float
    sent_at: float = 0.0


def draw_groups(context: Context, game: Game, column: Column, groups: Sequence[Group], marked_under: str = "") -> None:
    """Keys that start with `marked_under` get tipping marks."""
    changes, saved = context.tuner.changes(game), context.tuner.saved(game)
    for group in groups:
        toggle = next((knob for knob in group.knobs if knob.param.name == "enabled"), None)
        knobs = sorted((knob for knob in group.knobs if knob is not toggle), key=lambda k: k.param.name in _SHARED)
        main = [k for k in knobs if k.key in changes or _is_main(group, k, saved.get(k.key, k.value))]
        is_on = toggle is None or toggle.value
        main = main if is_on else []
        _draw_heading(context, game, column.row(ROW + 1), group, toggle, len(knobs) - len(main))
        if isinstance(group.params, Generator) and context.query:
            draw_generator_choice(context, game, context.query, column.row(ROW), group)
        for knob in knobs if group.prefix in context.choices.unfolded else main:
            draw_knob(context, game, column, knob, marked_under, is_on)
        column.skip(5)


def _is_main(group: Group, knob: Knob, saved: Any) -> bool:
    param, params = knob.param, group.params
    if param.optional or param.kind == "text":
        return saved not in (UNSET, param.default) and not param.name.endswith(("sound", "pose"))
    if isinstance(params, PointTest) and param.name == "weight":
        return params.use != "filter"
    return not (isinstance(params, PointTest | Generator) and param.name in _SHARED) or saved != param.default


def _draw_heading(
    context: Context, game: Game, row: pygame.Rect, group: Group, toggle: Knob | None, folded: int
) -> None:
    ui, unfolded = context.ui, context.choices.unfolded
    room = row.copy()
    if isinstance(group.params, PointTest) and context.query:
        id, place = f"{group.prefix}remove", pygame.Rect(room.right - ui.px(20), row.y, ui.px(20), row.height)
        room.width -= place.width
        if clicks(ui, ui.claim(id, place, "button")):
            remove_test(context, context.query, group.title)
        ui.icon("cross", place.move(ui.px(2), 0).center, theme.BAD if ui.hovered == id else theme.FAINT, 10)
        tooltip(ui, place, "Remove this test.")
    if toggle:
        place = pygame.Rect(room.right - ui.px(46), row.y, ui.px(46), row.height)
        room.width -= place.width
        changed = toggle.key in context.tuner.changes(game)
        if (on := switch(ui, toggle.key, place, "", toggle.value, changed=changed)) != toggle.value:
            _set(context, game, toggle.key, on)
        tooltip(ui, place, f"{toggle.param.spec.help}\n{toggle.key}")
    if folded:
        id, place = f"{group.prefix}more", pygame.Rect(room.right - ui.px(58), row.y, ui.px(58), row.height)
        room.width -= place.width
        if clicks(ui, ui.claim(id, place, "button")):
            unfolded ^= {group.prefix}
        words = "fewer" if group.prefix in unfolded else f"{folded} more"
        if ui.shows(place):
            ui.text(words, place, theme.BRIGHT if ui.hovered == id else theme.MUTED, theme.SMALL, "centre")
    if ui.shows(room):
        heading(ui, room, group.title.replace("_", " "))
        tooltip(ui, room, (type(group.params).__doc__ or "").split("\n")[0].replace("`", ""))


def draw_knob(
    context: Context, game: Game, column: Column, knob: Knob, marked_under: str = "", is_on: bool = True
) -> None:
    ui, (key, param, value) = context.ui, knob
    row, label, saved = column.row(ROW), param.name.replace("_", " "), context.tuner.saved(game).get(key, value)
    changed = key in game.overrides and context.tuner.kept.get(key) != game.overrides[key]
    has_marks = marked_under and is_on and ui.shows(row) and (param.kind != "text" or param.choices)
    span = useful_range(param, saved, value) if param.kind in ("number", "integer") and value != UNSET else None
    marks = context.probe.marks(key.removeprefix(marked_under), span) if has_marks else Marks()
    dimmed = marks.idle or not is_on
    new = value
    _draw_help(context, game, row, knob, saved if changed else None, marks)
    if param.optional:
        if switch(ui, f"{key}.set", row, label, value != UNSET, dimmed=dimmed, changed=changed) != (value != UNSET):
            _set(context, game, key, UNSET if value != UNSET else _first_value(knob, saved))
        if value == UNSET:
            return
        row, label, changed = column.row(ROW), " ", False
    if param.kind == "switch":
        new = switch(ui, key, row, label, value, dimmed=dimmed, changed=changed)
    elif param.kind in ("number", "integer"):
        _draw_slider(context, game, row, knob, label, marks.values, dimmed, changed)
    elif options := _options(game, knob):
        picked = choice(ui, key, row, label, options, value or _NOTHING, dimmed=dimmed, changed=changed)
        new = "" if picked == _NOTHING else picked
    else:
        new = _typed(context, row, knob, label, changed)
    if new != value:
        _set(context, game, key, new)


def _draw_slider(
    context: Context, game: Game, row: pygame.Rect, knob: Knob, label: str, marks: Sequence[float], dimmed: bool,
    changed: bool,
) -> None:  # fmt: skip
    ui, (key, param, value) = context.ui, knob
    in_tree = is_tree_key(key)
    declared = param.spec.low or 0.0, 1000.0 if param.spec.high is None else param.spec.high
    drag: _Drag | None = ui.memory.get(_DRAG)
    if drag is None or drag.key != key:
        saved = context.tuner.saved(game).get(key, value)
        drag = _Drag(key, declared if in_tree else useful_range(param, saved, value), value)
    step = 1 if param.kind == "integer" else None
    slid = slider(
        ui, key, row, label, drag.value, *drag.track, step=step, unit=param.spec.unit, marks=marks,
        limits=_UNBOUNDED if in_tree else declared, dimmed=dimmed, changed=changed,
    )  # fmt: skip
    drag.value = round(slid.value) if step else float(slid.value)
    is_due = drag.value != value and not (in_tree and time.monotonic() - drag.sent_at < _TREE_SECONDS)
    if slid.finished or is_due:
        _set(context, game, key, drag.value, slid.finished)
        drag.sent_at = time.monotonic()
    if ui.held == key:
        ui.memory[_DRAG] = drag
    elif ui.memory.get(_DRAG) is drag:
        del ui.memory[_DRAG]


def _draw_help(context: Context, game: Game, row: pygame.Rect, knob: Knob, saved: Any, marks: Marks) -> None:
    """The tooltip on a row's label, and the gold dot beside it, which resets the value."""
    ui = context.ui
    label = pygame.Rect(row.topleft, (row.width * LABEL_SHARE, row.height))
    if saved is not None:
        dot = pygame.Rect(row.topleft, (ui.px(11), row.height))
        if clicks(ui, ui.signals(f"{knob.key}.reset")):
            with reported(context.toasts):
                context.tuner.reset(game, knob.key)
        if ui.pointing_at(dot):  # On top, or the row's own widget would take the click.
            ui.on_top(lambda: _claim(context, f"{knob.key}.reset", dot))
    if ui.pointing_at(label):
        lines = [knob.param.spec.help.replace("`", "")]
        if knob.param.spec.low is not None and knob.param.spec.high is not None:
            spec = knob.param.spec
            lines.append(f"From {spec.low:g} to {spec.high:g} {spec.unit}".rstrip() + ". Click the number to type.")
        if marks.idle:
            lines.append("Dimmed: just now, no value changes the winning point.")
        elif marks.values and knob.param.kind != "switch":
            lines.append("Orange marks and bands show where the winning point would change.")
        if saved is not None:
            lines.append(f"Saved as {str(saved).lower()}. Click the gold dot to go back.")
        tooltip(ui, label, "\n".join([*filter(None, lines), knob.key]))


def _claim(context: Context, id: str, rect: pygame.Rect) -> None:
    context.ui.claim(id, rect, "button")


def _set(context: Context, game: Game, key: str, value: Any, finished: bool = True) -> None:
    with reported(context.toasts):
        context.tuner.set(game, key, value, finished)


def _first_value(knob: Knob, saved: Any) -> Any:
    """For an optional value that has just been switched on. A limit starts wide open."""
    param = knob.param
    if saved != UNSET:
        return saved
    if param.kind not in ("number", "integer"):
        return True if param.kind == "switch" else next(iter(param.choices), "")
    low, high = useful_range(param, UNSET)
    value = {"min": low, "max": high}.get(param.name, min(high, max(low, high / 8)))
    return round(value) if param.kind == "integer" else float(value)


def _options(game: Game, knob: Knob) -> list[str]:
    if knob.param.name == "fallback":
        return [_NOTHING, *game.rules.queries]
    if knob.param.name == "kind":
        return list(game.rules.kinds)
    return list(dict.fromkeys([*knob.param.choices, knob.value or _NOTHING])) if knob.param.choices else []


def _typed(context: Context, row: pygame.Rect, knob: Knob, label: str, changed: bool) -> Any:
    indent = round(row.width * LABEL_SHARE)
    labelled(context.ui, pygame.Rect(row.topleft, (indent, row.height)), label, False, False, changed)
    well = pygame.Rect(row.x + indent, row.y, row.width - indent, row.height)
    return committed_field(context.ui, knob.key, well, knob.value, limit=60)
