"""A row for each port and script of the selected node: a slider, switch or menu where one fits, or else its text."""

from dataclasses import replace

import pygame

from game.ai.behavior import NodeInfo
from game.ai.behavior.node import ports_of
from game.ai.behavior.nodes.hooks import HOOKS
from game.ai.behavior.ports import PortSpec
from game.ai.problems import BadInput
from game.content.trees import catalogues
from game.content.values.knobs import Knob, node_group
from game.content.values.overrides import tidy_key
from game.overlay.context import Context, Refusal
from game.overlay.editing.tree_edits import edit_tree
from game.overlay.tabs.rows import ROW, draw_knob
from game.runner.game import Game
from game.view.widgets import Column, button, choice, heading, paragraph, theme, tooltip
from game.view.widgets.buttons import labelled
from game.view.widgets.field import committed_field
from game.view.widgets.slider import LABEL_SHARE

_LONG = ("script", "test", "bindings")  # Kinds of port whose text gets a row to itself.
_MOST_LETTERS = 500
_ADD = "add a script…"
_NOTHING = "(none)"


class PortRows:
    def __init__(self, context: Context, game: Game, column: Column, node: NodeInfo) -> None:
        self._context, self._game, self._column, self._node = context, game, column, node
        self._group = node_group(game.rules, node, game.extensions, context.tuner.saved(game))
        self._typed = context.choices.typed_ports

    def draw(self) -> None:
        ui, column, node = self._context.ui, self._column, self._node
        declared = ports_of(self._game.extensions.nodes[node.type])
        heading(ui, column.row(ROW), "Ports")
        self._draw_text("name", "A name to know it by, here and in keys.", column.row(ROW))
        for port in dict.fromkeys((*declared, *node.attributes)):
            if port not in HOOKS and port != "name":
                self._draw_port(port, declared.get(port))
        if node.type == "SubTree":
            self._draw_new_port()
        column.skip()
        title, menu = column.cells((3, 2), ROW)
        heading(ui, title, "Scripts")
        unused = [hook for hook in HOOKS if hook not in node.attributes and self._key(hook) not in self._typed]
        if (hook := choice(ui, "node.add_script", menu, "", unused, _ADD)) != _ADD:
            self._typed.add(self._key(hook))
            ui.set_focus(f"node.port.{hook}")
        tooltip(ui, menu, "\n".join(f"{hook}: {HOOKS[hook].help}" for hook in unused))
        for hook, spec in HOOKS.items():
            if hook in node.attributes or self._key(hook) in self._typed:
                self._draw_port(hook, spec)

    def _draw_port(self, port: str, spec: PortSpec | None) -> None:
        ui, column, key = self._context.ui, self._column, self._key(port)
        about = spec.help.replace("`", "") if spec else "A value or a {key} that is passed to the subtree."
        knob = next((knob for knob in self._group.knobs if knob.key == key), None)
        options = self._options(spec) if "{" not in self._node.attributes.get(port, "") else []
        if spec and spec.kind in _LONG:
            row = column.row(ROW - 4)
            words = ui.text(port, row.inflate(-2 * ui.px(10), 0), theme.TEXT)
            ui.text(about, row.clip(row.move(words.right - row.x + ui.px(8), 0)), theme.FAINT, theme.SMALL)
            tooltip(ui, row, about)
            field = column.row(ROW + 2)
            self._draw_field(port, field.clip(field.move(ui.px(10), 0)), "Type it, then Enter. Empty removes it.")
        elif knob or options:
            self._draw_either(port, about, knob, options)
        else:
            self._draw_text(port, about, column.row(ROW), "" if not spec or spec.default is None else str(spec.default))
        for number in (each for each in self._group.knobs if each.key.startswith(f"{key}#")):
            label = number.param.name if "#" not in number.param.name else f"number {number.key.rpartition('#')[2]}"
            draw_knob(self._context, self._game, column, number._replace(param=replace(number.param, name=label)))

    def _draw_either(self, port: str, about: str, knob: Knob | None, options: list[str]) -> None:
        """Its widget or its text, with a button that swaps them."""
        ui, column, key = self._context.ui, self._column, self._key(port)
        narrow = Column(ui, column.rest().move_to(width=column.area.width - ui.px(26), x=column.area.x), gap=2)
        swap = pygame.Rect(column.area.right - ui.px(23), column.y + ui.px(1), ui.px(23), ui.px(ROW - 2))
        if key in self._typed:
            self._draw_text(port, about, narrow.row(ROW), "a value, or a {key}", narrow)
        elif knob:
            draw_knob(self._context, self._game, narrow, knob)
        else:
            row, written = narrow.row(ROW), self._node.attributes.get(port) or _NOTHING
            if (picked := choice(ui, f"node.port.{port}", row, port, options, written)) != written:
                self._set(port, "" if picked == _NOTHING else picked)
            tooltip(ui, row.move_to(width=round(row.width * LABEL_SHARE), x=row.x), about)
        column.y = narrow.y
        if button(ui, f"node.type.{port}", swap, "{ }", primary=key in self._typed, size=10):
            self._typed ^= {key}
        tooltip(ui, swap, "Type its text, as to read a {key} from the blackboard.")

    def _draw_text(self, port: str, about: str, row: pygame.Rect, hint: str = "", column: Column | None = None) -> None:
        ui = self._context.ui
        label = pygame.Rect(row.topleft, (round(row.width * LABEL_SHARE), row.height))
        labelled(ui, label, port, False, False, False)
        tooltip(ui, label, about)
        self._draw_field(port, row.clip(row.move(label.width, 0)), hint, column)

    def _draw_field(self, port: str, rect: pygame.Rect, hint: str, column: Column | None = None) -> None:
        """Text that is refused stays in the field, with the reason beneath."""
        ui, choices = self._context.ui, self._context.choices
        written = self._node.name if port == "name" else self._node.attributes.get(port, "")
        refusal = choices.refused if choices.refused and choices.refused.key == self._key(port) else None
        shown = refusal.text if refusal else written
        typed = committed_field(ui, f"node.port.{port}", rect, shown, hint=hint, limit=_MOST_LETTERS)
        if typed != shown and typed == written:
            choices.refused = None
        elif typed != shown:
            self._set(port, typed)
        if refusal:
            paragraph(ui, column or self._column, refusal.reason, theme.BAD, theme.SMALL)

    def _draw_new_port(self) -> None:
        ui, row = self._context.ui, self._column.row(ROW)
        well = row.clip(row.move(round(row.width * LABEL_SHARE), 0))
        port, _, value = committed_field(ui, "node.new_port", well, "", hint="another: port=value").partition("=")
        if port.strip():
            name, text = port.strip(), value.strip() or f"{{{port.strip()}}}"
            edit_tree(self._context, lambda tree: tree.set(self._node, name, text))

    def _options(self, spec: PortSpec | None) -> list[str]:
        """The names in a port's catalogue."""
        if not (spec and spec.catalogue):
            return []
        kind = self._game.rules.kinds[self._context.enemy.kind]
        names = (catalogues(self._game.bundle) | {"action": tuple(kind.actions)}).get(spec.catalogue, ())
        return [*names, *([] if spec.required else [_NOTHING])] if names else []

    def _set(self, port: str, text: str) -> None:
        def refused(error: BadInput) -> None:
            reasons = dict.fromkeys(problem.message for problem in error.problems)
            self._context.choices.refused = Refusal(self._key(port), text, " ".join(list(reasons)[:2]))

        edit_tree(self._context, lambda tree: tree.set(self._node, port, text or None), refused=refused)

    def _key(self, port: str) -> str:
        return self._group.prefix + tidy_key(port)
