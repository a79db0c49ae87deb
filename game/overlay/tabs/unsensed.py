"""For the Senses tab: why the enemy does not see each target, and why it did not hear the latest noises."""

import math
from typing import NamedTuple

import pygame

from game.ai.senses import WhyNot
from game.ai.space import Grid
from game.explain.senses import Noise, unheard, unseen_in_world, unseen_on_track
from game.overlay.context import Context
from game.records.frame import Frame
from game.records.terrain import snapshot_grid
from game.records.units import TICKS_PER_SECOND
from game.sim.rules import Rules
from game.view.widgets import Column, heading, paragraph, theme

_MOST_NOISES = 3
_MOST_TRIED = 5  # Noises.
_RETELL_TICKS = 20
_LINES = "overlay.unsensed"
_TAG_ROOM = 62


class _Line(NamedTuple):
    about: str
    answer: WhyNot


def draw_unsensed(context: Context, column: Column, names: list[str]) -> None:
    """`names` are the targets to ask about."""
    sights, noises = _lines(context, names)
    for title, lines in (("Does it see them?", sights), ("Noises that it missed", noises)):
        if lines:
            heading(context.ui, column.row(20), title)
        for line in lines:
            _draw_line(context, column, line)
    column.skip(4)


def _draw_line(context: Context, column: Column, line: _Line) -> None:
    ui, reason = context.ui, line.answer.reason
    colour = theme.GOOD if reason is None else theme.GOLD if reason == "noticing" else theme.BAD
    tag = pygame.Rect(column.area.x, column.y, ui.px(_TAG_ROOM - 6), ui.px(16))
    ui.box(tag, theme.RAISED)
    ui.text(reason or "yes", tag, colour, theme.SMALL, "centre")
    ui.mark(f"overlay.unsensed.{line.about}", tag)
    indent = ui.px(_TAG_ROOM)
    words = Column(ui, pygame.Rect(tag.x + indent, tag.y, column.area.width - indent, 0), gap=0)
    paragraph(ui, words, f"{line.about}: {line.answer.text}", theme.TEXT, 12)
    # Always room for two lines, so that the sliders below hold still.
    column.y = max(words.y, tag.y + ui.px(32)) + ui.px(3)


def _lines(context: Context, names: list[str]) -> tuple[list[_Line], list[_Line]]:
    """In play they are worked out only a few times a second, so that they can be read."""
    enemy, subject = context.enemy, context.enemy.subject
    rules = context.game.rules if context.game else context.questions.rules_on_track(subject)
    if rules is None or enemy.kind not in rules.kinds:
        return [], []
    stamp = enemy.name, names, id(rules), context.game is None, id(subject.frame) if subject.paused else None
    told_at, told_stamp, lines = context.ui.memory.get(_LINES, (0, None, ([], [])))
    if told_stamp != stamp or not 0 <= subject.frame.tick - told_at < _RETELL_TICKS:
        grid = context.game.world.floor.grid if context.game else _grid(subject.frame)
        lines = [_Line(name, _unseen(context, rules, grid, name)) for name in names], _missed(context, rules, grid)
        context.ui.memory[_LINES] = subject.frame.tick, stamp, lines
    sights, noises = lines
    return sights, noises


def _grid(frame: Frame) -> Grid:
    return snapshot_grid(frame.stage.level, frame.snapshot)


def _unseen(context: Context, rules: Rules, grid: Grid, name: str) -> WhyNot:
    enemy = context.enemy
    if context.game:
        return unseen_in_world(context.game.world, rules, enemy.row, name)
    return unseen_on_track(enemy.subject.frame, enemy.subject.minds, rules, grid, enemy.row, name)


def _missed(context: Context, rules: Rules, grid: Grid) -> list[_Line]:
    """Newest first. One footstep, or one shot of a burst, stands for those made near it."""
    enemy, frame = context.enemy, context.enemy.subject.frame
    tried: list[Noise] = []
    lines = []
    for noise in reversed(context.questions.noises(enemy.subject)):
        if enemy.row >= len(noise.snapshot.enemies.names) or any(_is_like(noise, other) for other in tried):
            continue
        tried.append(noise)
        then = noise.snapshot
        is_same_map = then.edits == frame.snapshot.edits and then.props == frame.snapshot.props
        answer = unheard(noise, rules, grid if is_same_map else snapshot_grid(frame.stage.level, then), enemy.row)
        if answer.reason:
            lines.append(_Line(f"{noise} at {then.tick / TICKS_PER_SECOND:.1f} s", answer))
        if len(lines) == _MOST_NOISES or len(tried) == _MOST_TRIED:
            break
    return lines


def _is_like(noise: Noise, other: Noise) -> bool:
    gap = math.dist(noise.event.at or (0, 0), other.event.at or (0, 0))
    return str(noise) == str(other) and gap < (noise.event.radius or 0)
