"""The Why tab: the chain of causes behind what the enemy is doing."""

import pygame

from game.overlay.context import Context
from game.records.units import TICKS_PER_SECOND
from game.replay import Reason, why
from game.view.widgets import Column, heading, paragraph, scroll_area, theme

_TIME_ROOM, _RETELL_TICKS = 52, 15
_STORY = "overlay.story"


def draw_why_tab(context: Context, area: pygame.Rect) -> None:
    ui = context.ui
    *causes, present = _story(context)
    with scroll_area(ui, "overlay.why", area) as column:
        now, *findings = present.text.split("\n")
        for finding in findings:
            paragraph(ui, column, finding, theme.ORANGE)
        heading(ui, column.row(20), "How it came to this")
        if not causes:
            paragraph(ui, column, "Nothing has happened to it yet.", theme.MUTED)
        for reason in causes:
            when = pygame.Rect(column.area.x, column.y, ui.px(_TIME_ROOM - 8), ui.px(17))
            ui.text(f"{reason.tick / TICKS_PER_SECOND:.1f} s", when, theme.GOLD, theme.SMALL, "right")
            indent = ui.px(_TIME_ROOM)
            words = Column(ui, pygame.Rect(when.x + indent, when.y, column.area.width - indent, 0))
            sentence, *asides = reason.text.split("\n")
            paragraph(ui, words, sentence)
            for aside in asides:
                paragraph(ui, words, aside.replace("(trees/", "("), theme.MUTED, theme.SMALL)
            column.y = words.y + ui.px(3)
        heading(ui, column.row(20), "Now")
        paragraph(ui, column, now, theme.BRIGHT)


def _story(context: Context) -> list[Reason]:
    """In play it is told again only a few times a second, so that it can be read."""
    subject, memory = context.enemy.subject, context.ui.memory
    name, story = memory.get(_STORY, (None, []))
    if name != context.enemy.name or subject.paused or not 0 <= subject.frame.tick - story[-1].tick < _RETELL_TICKS:
        memory[_STORY] = (
            context.enemy.name,
            why(subject.frame, subject.minds, context.enemy.row, context.questions.findings()),
        )
    told: list[Reason] = memory[_STORY][1]
    return told
