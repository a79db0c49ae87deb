"""The Why not tab: what kept the enemy from an attack, an action, a query or a node."""

from collections.abc import Sequence
from functools import lru_cache

import pygame

from game.ai.why import Answer, Blocker
from game.ai.why.outline import deeds
from game.ai.why.phrases import label
from game.ai.why.tally import seconds
from game.ai.why.wording import source
from game.explain.idle import attack_nodes
from game.overlay.context import Context
from game.records.thoughts import KindLegend, TreeNode
from game.view.widgets import Column, choice, heading, paragraph, scroll_area, theme, tooltip
from game.view.widgets.buttons import clicks

_ANY_ATTACK = "any attack"
_SELECTED = "the node selected in the tree"
_SHARE_ROOM = 44
_BAR_HEIGHT = 4
_MOST_SHOWN = 12


def draw_why_not_tab(context: Context, area: pygame.Rect) -> None:
    ui, kind = context.ui, context.enemy.legend
    options = _options(kind, context.choices.node) if kind else {}
    column = Column(ui, area)
    if not options:
        paragraph(ui, column, "Its tree names nothing to ask about. Select a node in the Tree tab.", theme.MUTED)
        return
    asked = context.choices.why_not if context.choices.why_not in options else next(iter(options))
    words, well = column.cells((1, 3.6))
    ui.text("Why not", words, theme.TEXT)
    picked = choice(ui, "overlay.why_not", well, "", list(options), asked)
    if picked != asked:
        context.choices.why_not = picked
    column.skip(2)

    deed, nodes = options[picked]
    answer = context.questions.why_not(context.enemy, nodes)
    with scroll_area(ui, "overlay.blockers", column.rest()) as rows:
        paragraph(ui, rows, _summary(answer, deed), theme.BRIGHT)
        if answer.blockers:
            heading(ui, rows.row(20), "What stood in the way")
        for blocker in answer.blockers[:_MOST_SHOWN]:
            _draw_blocker(context, rows, answer, blocker)
        if note := _note(context, answer):
            paragraph(ui, rows, note, theme.MUTED, theme.SMALL)


def ask_about_selected(context: Context) -> None:
    context.choices.tab = "Why not"
    context.choices.why_not = _SELECTED


def _options(kind: KindLegend, selected: int | None) -> dict[str, tuple[str, Sequence[int]]]:
    """For each line of the list: what a sentence calls it, and its nodes."""
    options: dict[str, tuple[str, Sequence[int]]] = {}
    if attacks := attack_nodes(kind):
        options[_ANY_ATTACK] = "its attack", attacks
    if selected is not None and selected < len(kind.outline):
        options[_SELECTED] = label(kind.outline, selected), [selected]
    return options | _named(kind.outline, tuple(kind.renamed.items()))


@lru_cache(maxsize=8)
def _named(outline: tuple[TreeNode, ...], renamed: tuple[tuple[str, str], ...]) -> dict[str, tuple[str, list[int]]]:
    return {
        f"{sort}: {name}": (f"'{name}'", nodes)
        for sort, named in deeds(outline, dict(renamed)).items()
        for name, nodes in sorted(named.items())
    }


def _summary(answer: Answer, deed: str) -> str:
    return answer.summary(deed, lately=True) if answer.ticks else "Its tree has yet to run as it is now. Play on."


def _note(context: Context, answer: Answer) -> str:
    questions = context.questions
    if questions.reel and not context.enemy.subject.paused:
        return "Pause to look further back."
    if questions.busy:
        return "Going over that time again for the values…"
    if questions.reel:
        return "" if context.game else "Without the game itself, the only values are those of scripts' keys."
    if any(blocker.values for blocker in answer.blockers) or not answer.blockers:
        return ""
    return "Values are noted from when an enemy is first selected. Play on to see them."


def _draw_blocker(context: Context, column: Column, answer: Answer, blocker: Blocker) -> None:
    ui, top = context.ui, column.y
    indent = ui.px(_SHARE_ROOM)
    words = Column(ui, pygame.Rect(column.area.x + indent, top, column.area.width - indent, 0), gap=0)
    paragraph(ui, words, blocker.cause, theme.TEXT, 12)
    if blocker.values:
        paragraph(ui, words, blocker.values, theme.GOLD, 12)
    id = f"overlay.blocker.{blocker.place}"
    where = f"{blocker.node.type} · {source(blocker.node).removeprefix('trees/')} · {seconds(blocker.times)}"
    ui.text(where, words.row(15), theme.ACCENT_LIGHT if ui.hovered == id else theme.MUTED, theme.SMALL)

    share = pygame.Rect(column.area.x, top, indent - ui.px(8), ui.px(17))
    ui.text(answer.share(blocker), share, theme.BRIGHT, 12, "right")
    bar = pygame.Rect(share.x, share.bottom + ui.px(1), share.width, ui.px(_BAR_HEIGHT))
    pygame.draw.rect(ui.surface, theme.RAISED, bar)
    pygame.draw.rect(ui.surface, theme.BAD, (bar.topleft, (bar.width * blocker.times / answer.ticks, bar.height)))

    whole = pygame.Rect(column.area.x, top, column.area.width, words.y - top)
    if clicks(ui, ui.claim(id, whole, "button")):
        context.choices.tab = "Tree"
        context.choices.node = blocker.place
        if context.choices.why_not == _SELECTED:  # That is another node now.
            context.choices.why_not = ""
    tooltip(ui, whole, "Click to see this node in the tree.")
    column.y = words.y + ui.px(7)
