"""Asking for the name under which one kind gets its own copy of a query."""

from game.ai.problems import BadInput
from game.content.values.saving import MAX_NAME
from game.overlay.context import Context
from game.view.widgets import Column, button, modal, paragraph, text_field, theme
from game.view.widgets.field import suggest

_PROBLEM = "overlay.name problem"


def start_naming(context: Context, query: str) -> None:
    kind = context.enemy.kind
    context.choices.new_name = f"{query}_2" if query.startswith(kind) else f"{kind}_{query}"
    suggest(context.ui, "overlay.name", context.choices.new_name, MAX_NAME)


def ask_for_name(context: Context) -> None:
    ui, choices, game, query, kind = context.ui, context.choices, context.game, context.query, context.enemy.kind
    if choices.new_name is None or game is None or query is None:
        choices.new_name = None
        return
    inside, escaped = modal(ui, "overlay.naming", 460, 214, f"Save {query} for the {kind} alone")
    column = Column(ui, inside, gap=8)
    paragraph(ui, column, f"The {kind} gets a copy with your changes. Other kinds keep {query} as it is saved.")
    choices.new_name, entered = text_field(ui, "overlay.name", column.row(28), choices.new_name, limit=MAX_NAME)
    paragraph(ui, column, ui.memory.get(_PROBLEM, ""), theme.BAD, theme.SMALL)
    column.y = inside.bottom - ui.px(30)
    _, save, cancel = column.cells(3, 30)
    done = button(ui, "overlay.naming.Cancel", cancel, "Cancel") or escaped
    if button(ui, "overlay.naming.Save", save, "Save", primary=True) or entered:
        try:
            name = choices.queries[kind] = context.tuner.save_query_as(game, query, choices.new_name, kind)
        except BadInput as error:
            ui.memory[_PROBLEM] = f"Nothing was saved: {error}"
        else:
            path = game.bundle.shown(f"queries/{name}.toml")
            context.toasts.add(f"Saved {path}. The {kind} uses it from now on.", theme.GOOD, seconds=6)
            done = True
    if done:
        choices.new_name = None
        ui.memory.pop(_PROBLEM, None)
