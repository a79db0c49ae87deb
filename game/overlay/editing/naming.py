"""Asking for a name: for a new kind of enemy, or for one kind's own copy of a query."""

import math
from collections.abc import Callable

from game.ai.problems import BadInput
from game.ai.space import BLOCKS_WALK, line_clear
from game.content.values.saving import MAX_NAME
from game.overlay.context import Context, reported
from game.overlay.editing.edits import in_brief
from game.records.commands import Spawn
from game.records.setup import EnemyStart
from game.runner.game import Game
from game.view.widgets import Column, Ui, button, modal, paragraph, text_field, theme
from game.view.widgets.field import suggest

_FIELD = "overlay.name"
_BESIDE = 1.0  # Tiles.


class NameDialog:
    """`accept` raises BadInput for a name that will not do."""

    def __init__(
        self, ui: Ui, title: str, about: str, verb: str, name: str, accept: Callable[[Context, Game, str], object]
    ) -> None:
        self._title, self._about, self._verb, self._accept = title, about, verb, accept
        self._name = name
        self._problem = ""
        suggest(ui, _FIELD, name, MAX_NAME)

    def __call__(self, context: Context) -> bool:
        ui = context.ui
        inside, escaped = modal(ui, "overlay.naming", 460, 230, self._title)
        column = Column(ui, inside, gap=8)
        paragraph(ui, column, self._about)
        self._name, entered = text_field(ui, _FIELD, column.row(28), self._name, limit=MAX_NAME)
        paragraph(ui, column, self._problem, theme.BAD, theme.SMALL)
        column.y = inside.bottom - ui.px(30)
        _, accept, cancel = column.cells(3, 30)
        cancelled = button(ui, "overlay.naming.Cancel", cancel, "Cancel") or escaped
        if (button(ui, f"overlay.naming.{self._verb}", accept, self._verb, primary=True) or entered) and context.game:
            try:
                self._accept(context, context.game, self._name)
            except BadInput as error:
                self._problem = f"Nothing was saved: {in_brief(error)}" if self._verb == "Save" else in_brief(error)
            else:
                return True
        return cancelled


def ask_to_copy_query(context: Context, query: str) -> None:
    kind = context.enemy.kind

    def accept(now: Context, game: Game, typed: str) -> None:
        name = now.choices.queries[kind] = now.tuner.save_query_as(game, query, typed, kind)
        path = game.bundle.shown(f"queries/{name}.toml")
        now.toasts.add(f"Saved {path}. The {kind} uses it from now on.", theme.GOOD, seconds=6)

    about = f"The {kind} gets a copy with your changes. Other kinds keep {query} as it is saved."
    name = f"{query}_2" if query.startswith(kind) else f"{kind}_{query}"
    context.choices.dialog = NameDialog(context.ui, f"Save {query} for the {kind} alone", about, "Save", name, accept)


def ask_to_copy_kind(context: Context) -> None:
    kind = context.enemy.kind

    def accept(now: Context, game: Game, typed: str) -> None:
        name = now.tuner.copy_kind(game, kind, typed)
        now.toasts.add(f"The {name} is a new kind. Save keeps it.", theme.GOOD, seconds=6)
        with reported(now.toasts):
            _place_one(now, game, name)

    about = (
        "The new kind gets its own body, senses and tree file, and shares queries and included subtrees. "
        f"One is placed beside {context.enemy.name}."
    )
    context.choices.dialog = NameDialog(context.ui, f"A new kind from the {kind}", about, "Copy", f"my_{kind}", accept)


def _place_one(context: Context, game: Game, kind: str) -> None:
    """In sight of the selected enemy, where there is most room."""
    enemy, grid, bodies = context.enemy, game.world.floor.grid, game.world.agents.bodies
    x, y = bodies.at(enemy.row)
    around = [(x + _BESIDE * across, y + _BESIDE * down) for across in (1, 0, -1) for down in (0, 1, -1)]
    places = [at for at in around if not grid.has(*at, BLOCKS_WALK) and line_clear(grid, (x, y), at)]
    others = [bodies.at(row) for row in enemy.subject.living()]
    at = max(places, key=lambda at: min((math.dist(at, other) for other in others), default=0), default=(x, y))
    context.tuner.send(game, Spawn(EnemyStart(kind, at=at, facing=enemy.facing)))
    context.choices.later.append(lambda now: setattr(context.choices, "selected", now.world.agents.names[-1]))
