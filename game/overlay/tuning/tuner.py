"""Changes to values: making them, undoing them and saving them."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from game.ai.problems import BadInput, refuse
from game.content.compiler import compile_rules
from game.content.values.knobs import knob_values, query_prefix
from game.content.values.overrides import with_values
from game.content.values.saving import Draft, check_draft, draft_own_query, draft_scenario, draft_values, write_files
from game.records.bundle import Bundle
from game.records.commands import Command, Reload, setting
from game.runner.game import Game

Values = dict[str, Any]


class Tuner:
    """The Game's overrides are the only record of what has changed. Its methods raise BadInput.

    Commands go to `send`, or else straight to the Game.
    """

    def __init__(self, send: Callable[[Command], object] | None = None) -> None:
        self.kept: Values = {}  # Overrides that count as saved: a scenario's, or a recording's.
        self.scenario: Path | None = None  # The file that `kept` came from, if they can be saved there.
        self.sent = 0  # How many commands, so that a screen can tell when to look again.
        self._send = send
        self._undone: list[Values] = []
        self._done: list[Values] = []  # Each step holds the values from before it.
        self._open_key: str | None = None
        self._saved: tuple[object, Values, Values] = (None, {}, {})

    @property
    def can_undo(self) -> bool:
        return bool(self._done)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def changes(self, game: Game) -> Values:
        """What a save would write."""
        return {key: value for key, value in game.overrides.items() if self.kept.get(key) != value}

    def saved(self, game: Game) -> Values:
        """Every value as its file has it."""
        if self._saved[0] is not game.bundle.files or self._saved[1] != self.kept:
            try:
                rules = compile_rules(game.bundle, {}, game.extensions)
            except BadInput:  # An override is mending a file.
                rules = game.rules
            self._saved = game.bundle.files, dict(self.kept), knob_values(rules, game.extensions) | self.kept
        return self._saved[2]

    def set(self, game: Game, key: str, value: Any, finished: bool = True) -> None:
        """Changes to one key make a single step to undo, up to the one that is `finished`."""
        before = self._value(game, key)
        if value != before:
            self._put(game, {key: value})
            if self._open_key != key:
                self._done.append({key: before})
            self._undone, self._open_key = [], key
        if finished:
            self._open_key = None

    def set_all(self, game: Game, values: Mapping[str, Any]) -> None:
        if values:
            self._done.append(self._put_all(game, values))
            self._undone = []

    def reset(self, game: Game, key: str | None = None) -> None:
        """Back to what is saved: one key, or all."""
        self.set_all(game, {k: self.saved(game).get(k) for k in self.changes(game) if key in (None, k)})

    def undo(self, game: Game) -> None:
        if self._done:
            self._undone.append(self._put_all(game, self._done.pop()))

    def redo(self, game: Game) -> None:
        if self._undone:
            self._done.append(self._put_all(game, self._undone.pop()))

    def save(self, game: Game) -> list[str]:
        """Returns the paths of the files written."""
        changes = self.changes(game)
        staged = {key: value for key, value in changes.items() if self.scenario and key in self.kept}
        draft = draft_values(
            game.bundle, {key: value for key, value in changes.items() if key not in staged}, game.extensions
        )
        paths = self._write(
            game, draft, draft_scenario(self.scenario, staged) if self.scenario and staged else Bundle()
        )
        self.kept = {key: value for key, value in self.kept.items() if key not in draft.keys} | staged
        return paths

    def save_query_as(self, game: Game, query: str, new_name: str, kind: str) -> str:
        """Give one kind its own copy of a query, with the changes. Returns the copy's name."""
        names = names_in_tree(game, kind, query)
        if not names:
            raise refuse(f"a {kind}'s tree does not name '{query}'")
        draft = draft_own_query(game.bundle, game.overrides, query, new_name, kind, names)
        # The other kinds go on with the values that were saved for them.
        draft = draft._replace(keys=tuple(key for key in draft.keys if key not in self.kept))
        paths = self._write(game, draft, Bundle())
        self._reset_under(game, query_prefix(query))
        self._done, self._undone = [], []
        return Path(paths[0]).stem

    def _reset_under(self, game: Game, prefix: str) -> None:
        self._put_all(game, {key: self.saved(game).get(key) for key in self.changes(game) if key.startswith(prefix)})

    def _write(self, game: Game, draft: Draft, others: Bundle) -> list[str]:
        check_draft(game.bundle, game.overrides, draft, game.extensions)
        write_files(draft.files | others)
        if draft.files.files:
            game.note_origins(draft.files.origins)
            self._command(game, Reload(dict(draft.files.files), draft.keys))
        return list(dict.fromkeys((draft.files | others).origins.values()))

    def _value(self, game: Game, key: str) -> Any:
        if key in game.overrides:
            return game.overrides[key]
        return knob_values(game.rules, game.extensions, _file_prefix(key)).get(key)

    def _put(self, game: Game, values: Mapping[str, Any]) -> None:
        """A value that the file would give anyway needs no override."""
        saved, values = self.saved(game), dict(values)
        as_saved = [key for key, value in values.items() if key not in self.kept and value == saved.get(key)]
        if as_saved:
            overrides = with_values(game.overrides, values | dict.fromkeys(as_saved))
            rules = compile_rules(game.bundle, overrides, game.extensions)
            for key in as_saved:
                if knob_values(rules, game.extensions, _file_prefix(key)).get(key) == values[key]:
                    values[key] = None
        if values:
            self._command(game, setting(values))

    def _put_all(self, game: Game, values: Mapping[str, Any]) -> Values:
        """Returns the values from before."""
        self._open_key = None
        before = {key: self._value(game, key) for key in values}
        self._put(game, values)
        return before

    def _command(self, game: Game, command: Command) -> None:
        (self._send or game.apply)(command)
        self.sent += 1


def names_in_tree(game: Game, kind: str, query: str) -> list[str]:
    """What a kind's tree calls a query. Empty for one that it reaches only as a fallback."""
    parts = game.rules.kinds[kind]
    return [name for name in parts.tree.names_from("query") if parts.query_for(name) == query]


def _file_prefix(key: str) -> str:
    return ".".join(key.split(".")[:2]) + "."
