"""Making an edit, and saying what `check` would say of it."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from game.ai.problems import BadInput, Problem
from game.content.check.unmatched import KnownNames
from game.content.editing import Editor
from game.overlay.context import Context
from game.records.commands import Reload
from game.runner.game import Game
from game.view.widgets import theme

_MOST_TOLD = 3


def make_edit(
    context: Context,
    change: Callable[[Editor], Reload],
    done: Callable[[], object] = lambda: None,
    refused: Callable[[BadInput], object] | None = None,
) -> None:
    """It waits for the end of the frame, so that all of a frame is drawn from one version of the rules."""

    def attempt(game: Game) -> None:
        known = _warnings(game)
        try:
            context.tuner.edit(game, change)
        except BadInput as error:
            if refused:
                refused(error)
            else:
                context.toasts.add(f"Nothing was changed. {in_brief(error)}", theme.BAD, seconds=8)
            return
        done()
        context.choices.later.append(lambda now: warn(now, known))

    def warn(game: Game, known: set[str]) -> None:
        for warning in sorted(_warnings(game) - known)[:_MOST_TOLD]:
            context.toasts.add(warning, theme.GOLD, seconds=10)

    context.choices.later.append(attempt)


def in_brief(error: BadInput) -> str:
    """With each file's name, and not its whole path."""
    problems: list[Problem] = [replace(problem, file=Path(problem.file).name) for problem in error.problems]
    return "\n".join(list(dict.fromkeys(map(str, problems)))[:_MOST_TOLD])


def _warnings(game: Game) -> set[str]:
    """Names that match nothing. They come without their lines, which an edit shifts."""
    names, rules = KnownNames(game.bundle, game.world.floor.level), game.rules
    problems = names.in_kinds(rules.kinds.values(), rules.queries)
    problems += (problem for tree in rules.squad_trees.values() for problem in names.in_tree(tree, rules.queries))
    return {f"{Path(problem.file).name}: {problem.message}" for problem in problems}
