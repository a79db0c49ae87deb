"""What a fork has set, which the original's later slider moves and reloads must not undo."""

from typing import Any

from game.ai.params import BadValue
from game.ai.problems import BadInput
from game.ai.tomlfile import TomlFile
from game.content.values.overrides import path_in, split_key, tidy_key
from game.content.values.tree_values import written_in_tree
from game.records.bundle import Bundle
from game.records.commands import Command, Reload, setting, values_set


class Pins:
    def __init__(self, original: Bundle) -> None:
        self._original = original
        self._keys: set[str] = set()
        self._files: dict[str, bytes] = {}

    def add(self, command: Command) -> None:
        """Nothing is changed in place, so a shallow copy stands alone."""
        self._keys = self._keys | set(map(tidy_key, values_set(command)))
        if isinstance(command, Reload):
            self._files = self._files | command.files

    def allowed(self, recorded: Command) -> Command | None:
        """What is left of one of the original's commands."""
        if values := values_set(recorded):
            free = {key: value for key, value in values.items() if not self._holds(key)}
            return setting(free) if free else None
        if isinstance(recorded, Reload):
            files = {path: data for path, data in recorded.files.items() if path not in self._files}
            # A saved slider drops its override as it moves into the file. If the file is held back, it stays.
            held = recorded.files.keys() - files.keys()
            clear = (key for key in recorded.clear if not self._holds(key) and _file(self._original, key) not in held)
            return Reload(files, tuple(clear))
        return recorded

    def _holds(self, key: str) -> bool:
        key = tidy_key(key)
        if any(f"{key}.".startswith(f"{own}.") or own.startswith(f"{key}.") for own in self._keys):
            return True
        return bool(self._files) and is_edited(key, self._original, self._original | Bundle(self._files))


def is_edited(key: str, before: Bundle, after: Bundle) -> bool:
    """Whether the files give a key another value than they did."""
    return bool(_written(before, key) != _written(after, key))


def _file(bundle: Bundle, key: str) -> str:
    try:
        return split_key(bundle, key)[0]
    except BadInput:
        return ""


def _written(bundle: Bundle, key: str) -> Any:
    try:
        file, rest = split_key(bundle, key)
        if file.startswith("trees/"):
            return written_in_tree(bundle.read(file), file, rest)
        value: Any = TomlFile(bundle.read(file), file).table()
        for part in path_in(file, value, rest):
            value = value[part]
    except (BadInput, BadValue, LookupError, TypeError):
        return None
    return value
