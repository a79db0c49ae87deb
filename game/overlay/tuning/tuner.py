"""Changes to values and edits to files: making them, undoing them and saving them."""

from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from game.ai.params import normalise_key
from game.ai.problems import BadInput, refuse
from game.content.compiler import compile_rules
from game.content.editing import Editor, copy_kind
from game.content.values.knobs import knob_values, query_prefix
from game.content.values.overrides import split_key, with_values
from game.content.values.saving import (
    Draft,
    beside_kind,
    check_draft,
    check_unchanged,
    draft_own_query,
    draft_scenario,
    draft_values,
    write_files,
)
from game.overlay.tuning.drafts import Drafts
from game.records.bundle import Bundle
from game.records.commands import Command, Reload, Remove, setting
from game.runner.game import Game

Values = dict[str, Any]


class Step(NamedTuple):
    """What to put back. A file comes with all of its overrides; None withdraws one that was made in the game."""

    values: Values
    files: Mapping[str, bytes | None] = {}


class Tuner:
    """The Game's overrides and files are the only record of what has changed. Its methods raise BadInput.

    Commands go to `send`, or else straight to the Game.
    """

    def __init__(self, send: Callable[[Command], object] | None = None) -> None:
        self.kept: Values = {}  # Overrides that count as saved: a scenario's, or a recording's.
        self.scenario: Path | None = None  # The file that `kept` came from, if they can be saved there.
        self.sent = 0  # How many commands, so that a screen can tell when to look again.
        self.drafts = Drafts()
        self._send = send
        self._undone: list[Step] = []
        self._done: list[Step] = []  # Each step holds what there was before it.
        self._open_key: str | None = None
        self._saved: tuple[object, Values, Values] = (None, {}, {})

    @property
    def can_undo(self) -> bool:
        return bool(self._done)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def changes(self, game: Game) -> Values:
        """The values that a save would write."""
        return {key: value for key, value in game.overrides.items() if self.kept.get(key) != value}

    def unsaved(self, game: Game, but_for: Mapping[str, Any] | None = None) -> list[str]:
        """A line for each edited file and each changed value."""
        files = self.drafts.unsaved(game.bundle)
        lines = [f"{file} ({'new' if self.drafts.originals[file] is None else 'edited'})" for file in files]
        values = {key: value for key, value in self.changes(game).items() if (but_for or {}).get(key) != value}
        return lines + [f"{key} = {str(value).lower()}" for key, value in values.items()]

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
                self._done.append(Step({key: before}))
            self._undone, self._open_key = [], key
        if finished:
            self._open_key = None

    def set_all(self, game: Game, values: Mapping[str, Any]) -> None:
        if values:
            self._record(Step(self._put_all(game, values)))

    def edit(self, game: Game, change: Callable[[Editor], Reload]) -> None:
        """Make one of the edits of `game.content.editing`."""
        edit = change(Editor(game.bundle, game.overrides, game.extensions))
        if edit.clear or any(game.bundle.files.get(file) != data for file, data in edit.files.items()):
            self._replace_files(game, edit)

    def copy_kind(self, game: Game, kind: str, new_name: str) -> str:
        """Returns the new kind's name."""
        is_withdrawn = f"enemies/{kind}.toml" in self.drafts.withdrawn
        bundle = game.bundle if is_withdrawn else self.drafts.without_withdrawn(game.bundle)
        edit = copy_kind(Editor(bundle, game.overrides, game.extensions), kind, new_name)
        origins = {file: str(beside_kind(bundle, kind, file)) for file in edit.files}
        self._replace_files(game, edit)
        self.drafts.sources |= dict.fromkeys(edit.files, kind)
        game.note_origins(origins)
        return normalise_key(Path(next(iter(edit.files))).stem)

    def reload(self, game: Game, newer: Reload) -> None:
        """Take files that were saved elsewhere. If one was edited here too, that can be had back by undoing."""
        if self.drafts.originals.keys() & newer.files.keys():
            self._replace_files(game, newer)
            self.drafts.settle(newer.files)
        else:
            game.apply(newer)

    def send(self, game: Game, command: Command) -> None:
        """Any command. It is no step to undo."""
        (self._send or game.apply)(command)
        self.sent += 1

    def reset(self, game: Game, key: str | None = None) -> None:
        """Back to what is saved: one key, or every key and file."""
        files = {} if key else {file: self.drafts.originals[file] for file in self.drafts.unsaved(game.bundle)}
        in_files = _overrides_in(game, files)
        keys = (each for each in self.changes(game) if key in (None, each) and each not in in_files)
        values = {each: self.saved(game).get(each) for each in keys}
        values |= {each: value for each, value in self.kept.items() if split_key(game.bundle, each)[0] in files}
        if values or files:
            self._record(self._restore(game, Step(values, files)))

    def undo(self, game: Game) -> None:
        if self._done:
            self._undone.append(self._restore(game, self._done.pop()))

    def redo(self, game: Game) -> None:
        if self._undone:
            self._done.append(self._restore(game, self._undone.pop()))

    def save(self, game: Game) -> list[str]:
        """Returns the paths of the files written."""
        changes = self.changes(game)
        staged = {key: value for key, value in changes.items() if self.scenario and key in self.kept}
        values = {key: value for key, value in changes.items() if key not in staged}
        unsaved = self._files_to_save(game)
        for file in unsaved:
            check_unchanged(game.bundle, file, self.drafts.originals[file])
        draft = draft_values(game.bundle, values, game.extensions, unsaved)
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
        if self.drafts.unsaved(game.bundle):
            raise refuse("save your edits to files first, or undo them")
        draft = draft_own_query(game.bundle, game.overrides, query, new_name, kind, names)
        # The other kinds go on with the values that were saved for them.
        draft = draft._replace(keys=tuple(key for key in draft.keys if key not in self.kept))
        paths = self._write(game, draft, Bundle())
        self._reset_under(game, query_prefix(query))
        self._done, self._undone = [], []
        return Path(paths[0]).stem

    def _files_to_save(self, game: Game) -> list[str]:
        """A withdrawn kind that has been tuned since is wanted after all."""
        if self.changes(game).keys() & _overrides_in(game, self.drafts.withdrawn).keys():
            self.drafts.withdrawn.clear()
        return self.drafts.unsaved(game.bundle)

    def _record(self, before: Step) -> None:
        self._done.append(before)
        self._undone = []
        self._open_key = None

    def _replace_files(self, game: Game, edit: Reload) -> None:
        before = self._present(game, edit.files)
        self.drafts.note(game.bundle, edit.files)
        self.send(game, edit)
        if self.drafts.withdrawn & edit.files.keys():
            self.drafts.withdrawn.clear()
        self._record(before)

    def _present(self, game: Game, files: Collection[str]) -> Step:
        held = self.drafts.without_withdrawn(game.bundle).files
        return Step(_overrides_in(game, files), {file: held.get(file) for file in files})

    def _restore(self, game: Game, step: Step) -> Step:
        """Returns the step that takes this back."""
        if not step.files:
            return Step(self._put_all(game, step.values))
        self._open_key = None
        before = self._present(game, step.files)
        outside = {key: game.overrides.get(key) for key in step.values if key not in before.values}
        files = {file: data for file, data in step.files.items() if data is not None}
        self.send(game, Reload(files, tuple(before.values)))
        if step.values:
            self.send(game, setting(step.values))
        self.drafts.withdrawn -= files.keys()
        self.drafts.withdrawn |= {file for file in step.files.keys() - files if self.drafts.originals[file] is None}
        self._remove_withdrawn(game)
        return Step(outside | before.values, before.files)

    def _remove_withdrawn(self, game: Game) -> None:
        agents = game.world.agents
        for row, kind in enumerate(game.world.floor.kinds):
            if agents.bodies.alive[row] and f"enemies/{kind}.toml" in self.drafts.withdrawn:
                self.send(game, Remove(agents.names[row], unnoticed=True))

    def _reset_under(self, game: Game, prefix: str) -> None:
        self._put_all(game, {key: self.saved(game).get(key) for key in self.changes(game) if key.startswith(prefix)})

    def _write(self, game: Game, draft: Draft, others: Bundle) -> list[str]:
        check_draft(game.bundle, game.overrides, draft, game.extensions)
        write_files(draft.files | others)
        if draft.files.files:
            game.note_origins(draft.files.origins)
            self.send(game, Reload(dict(draft.files.files), draft.keys))
            self.drafts.settle(
                {file: data for file, data in draft.files.files.items() if file in self.drafts.originals}
            )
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
            self.send(game, setting(values))

    def _put_all(self, game: Game, values: Mapping[str, Any]) -> Values:
        """Returns the values from before."""
        self._open_key = None
        before = {key: self._value(game, key) for key in values}
        self._put(game, values)
        return before


def names_in_tree(game: Game, kind: str, query: str) -> list[str]:
    """What a kind's tree calls a query. Empty for one that it reaches only as a fallback."""
    parts = game.rules.kinds[kind]
    return [name for name in parts.tree.names_from("query") if parts.query_for(name) == query]


def _overrides_in(game: Game, files: Collection[str]) -> Values:
    return {key: value for key, value in game.overrides.items() if split_key(game.bundle, key)[0] in files}


def _file_prefix(key: str) -> str:
    return ".".join(key.split(".")[:2]) + "."
