"""The edits to the query on show: its tests and its generators."""

import pygame

from game.ai.params import describe
from game.ai.query import Generator
from game.content.editing import QueryEditor
from game.content.values.knobs import Group
from game.overlay.context import Context
from game.overlay.editing.edits import make_edit
from game.overlay.editing.palette import Offer, Palette, summary
from game.runner.game import Game
from game.view.widgets import choice, tooltip


def offer_tests(context: Context, game: Game, query: str) -> None:
    tests = game.extensions.parts.tests
    keywords = sorted(tests)

    def pick(now: Context, number: int) -> None:
        def reveal() -> None:
            now.choices.later.append(lambda _: now.ui.reveal("overlay.add_test"))

        make_edit(now, lambda editor: QueryEditor(editor, query).add_test(keywords[number]), reveal)

    offers = [Offer(keyword, "Test", _help(tests[keyword])) for keyword in keywords]
    context.choices.dialog = Palette(context.ui, f"A new test for {query}", offers, pick)


def remove_test(context: Context, query: str, name: str) -> None:
    make_edit(context, lambda editor: QueryEditor(editor, query).remove_test(name))


def draw_generator_choice(context: Context, game: Game, query: str, row: pygame.Rect, group: Group) -> None:
    assert isinstance(group.params, Generator)
    generators = game.extensions.parts.generators
    current = next(keyword for keyword, made in generators.items() if made is type(group.params))
    picked = choice(context.ui, f"{group.prefix}generator", row, "generator", sorted(generators), current)
    tooltip(context.ui, row, summary(type(group.params).__doc__))
    if picked != current:
        index = int(group.title.partition(".")[2] or 1) - 1
        make_edit(context, lambda editor: QueryEditor(editor, query).set_generator(picked, index=index))


def _help(test: type) -> str:
    shared = {param.name for param in describe(test.__mro__[1])}
    own = (f"{param.name}: {param.spec.help}" for param in describe(test) if param.name not in shared)
    return "\n\n".join(filter(None, [summary(test.__doc__), "\n".join(own).replace("`", "")]))
