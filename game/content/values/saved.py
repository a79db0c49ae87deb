"""The user's tuning folder. It is laid out like `assets/`, and `values.toml` holds changes to the built-in files.

A whole copy of a built-in file would hide all that a later release changes in it. So only the changed values are
saved, and they are written into today's files in memory. From there on, they are files like any other.
"""

import os
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Any, TypeVar

from game.ai.problems import BadInput, Problem
from game.ai.tomlfile import TomlFile
from game.content import disk
from game.content.compiler import compile_rules
from game.content.plugins import Extensions
from game.content.values.editing import edited, with_changes
from game.content.values.overrides import flattened, split_key, tidy_key
from game.records.bundle import Bundle

T = TypeVar("T")

VALUES_FILE = "values.toml"
_HEADING = b"# Your changes to the built-in files, with the keys of --set. Delete a line to go back.\n"


def tuning_folder() -> Path:
    return disk.user_folder() / "tuning"


def values_path() -> Path:
    return tuning_folder() / VALUES_FILE


def own_files() -> Bundle:
    """The whole files in the folder. Raises BadInput."""
    found = disk.read_assets(tuning_folder()) if tuning_folder().is_dir() else Bundle()
    return _only(found, found.files.keys() - {VALUES_FILE})


def with_tuning(bundle: Bundle, extensions: Extensions) -> tuple[Bundle, list[Problem]]:
    """A file or a value that no longer loads is left out with a warning, so that it never blocks the start."""
    try:
        own = own_files()
    except BadInput as error:
        return bundle, _warnings(error, "your saved tuning")
    taken, errors = _those_that_load(own.files, lambda files: compile_rules(bundle | _only(own, files), {}, extensions))
    bundle |= _only(own, taken)
    warnings = [found for key, error in errors.items() for found in _warnings(error, own.shown(key))]
    try:
        bundle, skipped = with_saved_values(bundle, extensions)
    except BadInput as error:
        skipped = _warnings(error, "your saved values")
    return bundle, warnings + skipped


def with_saved_values(bundle: Bundle, extensions: Extensions) -> tuple[Bundle, list[Problem]]:
    """Only built-in files take them. Raises BadInput if `values.toml` cannot be read."""
    toml = _values_file()
    taken, errors = _those_that_load(
        flattened(toml.table()), lambda values: compile_rules(bundle, _for_built_in(bundle, values), extensions)
    )
    by_file: dict[str, dict[str, Any]] = {}
    for key, value in _for_built_in(bundle, taken).items():
        file, rest = split_key(bundle, key)
        by_file.setdefault(file, {})[rest] = value
    files = {
        file: with_changes(bundle.read(file), file, changes, toml.file, extensions) for file, changes in by_file.items()
    }
    skipped = [
        Problem(f"{error.problems[0].message}; playing without this value", toml.file, _line_of(toml, key))
        for key, error in errors.items()
    ]
    return bundle | Bundle(files, dict.fromkeys(files, toml.file)), skipped


def saved_values() -> dict[str, Any]:
    """Raises BadInput."""
    return flattened(_values_file().table())


def values_after(changed: Mapping[str, Any], dropped: Collection[str] = ()) -> bytes:
    """The text of `values.toml` with some keys set and others removed. Raises BadInput."""
    waiting = dict(changed)

    def change(table: Any, prefix: str) -> None:
        for written, value in list(table.items()):
            key = tidy_key(prefix + written)
            if isinstance(value, Mapping):
                change(value, f"{key}.")
            elif key in waiting:
                table[written] = waiting.pop(key)
            elif key in dropped:
                del table[written]
        if not prefix:
            table.update(waiting)

    return edited(_values_text(), str(values_path()), lambda document: change(document, ""))


def _values_text() -> bytes:
    return disk.read_file(values_path()) if os.path.isfile(values_path()) else _HEADING  # noqa: PTH113 - never raises.


def _values_file() -> TomlFile:
    return TomlFile(_values_text(), str(values_path()))


def _line_of(toml: TomlFile, key: str) -> int:
    return max(toml.line((key,)) or 1, toml.line(tuple(key.split("."))) or 1)


def _for_built_in(bundle: Bundle, values: Mapping[str, Any]) -> dict[str, Any]:
    def is_built_in(file: str) -> bool:
        return Path(bundle.shown(file)).is_relative_to(disk.DATA_ROOT / "assets")

    return {key: value for key, value in values.items() if is_built_in(split_key(bundle, key)[0])}


def _those_that_load(
    parts: Mapping[str, T], load: Callable[[dict[str, T]], object]
) -> tuple[dict[str, T], dict[str, BadInput]]:
    """As many as load together, and what is wrong with each of the others."""

    def error_in(some: dict[str, T]) -> BadInput | None:
        try:
            load(some)
        except BadInput as error:
            return error
        return None

    if not parts or not error_in(dict(parts)):
        return dict(parts), {}
    taken: dict[str, T] = {}
    errors: dict[str, BadInput] = {}
    for _ in range(2):  # One may need another that comes after it, as a kind needs its query.
        errors = {}
        for key in [key for key in parts if key not in taken]:
            if error := error_in(taken | {key: parts[key]}):
                errors[key] = error
            else:
                taken[key] = parts[key]
    return taken, errors


def _only(bundle: Bundle, keys: Collection[str]) -> Bundle:
    files = {key: data for key, data in bundle.files.items() if key in keys}
    return Bundle(files, {key: bundle.origins[key] for key in files})


def _warnings(error: BadInput, left_out: str) -> list[Problem]:
    return [
        Problem(f"{p.message}; playing without {'this file' if p.file == left_out else left_out}", p.file, p.line)
        for p in error.problems
    ]
