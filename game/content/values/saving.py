"""Writing tuned values back to the files that they came from, with their comments and layout kept."""

import os
import re
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple

from game.ai.params import tidy
from game.ai.problems import refuse
from game.content import disk
from game.content.compiler import compile_rules
from game.content.plugins import Extensions
from game.content.tomlfile import TomlFile
from game.content.values.differences import changed_values, written_values
from game.content.values.editing import edited, with_changes
from game.content.values.knobs import query_prefix
from game.content.values.overrides import key_prefix, split_key, tidy_key
from game.content.values.saved import saved_values, tuning_folder, values_after, values_path
from game.records.bundle import Bundle

MAX_NAME = 40


class Draft(NamedTuple):
    """Files that are ready to be written, and the overrides that they make needless."""

    files: Bundle  # Its origins say where each goes.
    keys: tuple[str, ...]


def destination(bundle: Bundle, file: str) -> Path:
    """Where a file is saved: where it came from. Changes to an installed game's own files go to `values.toml`."""
    origin = Path(bundle.origins.get(file) or disk.DATA_ROOT / "assets" / file)
    if file not in bundle.origins and not origin.exists():
        return tuning_folder() / file
    return values_path() if disk.INSTALLED and origin.is_relative_to(disk.DATA_ROOT) else origin


def draft_values(bundle: Bundle, values: Mapping[str, Any]) -> Draft:
    by_file: dict[str, dict[str, Any]] = {}
    for key, value in values.items():
        file, rest = split_key(bundle, key)
        by_file.setdefault(file, {})[rest] = value
    files = {file: _with_values(bundle, file, changes) for file, changes in by_file.items()}
    return Draft(Bundle(files, {file: str(destination(bundle, file)) for file in files}), tuple(values))


def draft_own_query(
    bundle: Bundle, values: Mapping[str, Any], query: str, new_name: str, kind: str, names_in_tree: list[str]
) -> Draft:
    """A copy of a query, with its changed values, that one kind runs wherever its tree has one of the names."""
    name = tidy(new_name.strip().removesuffix(".toml"))
    if not re.fullmatch(rf"\w{{1,{MAX_NAME}}}", name):
        raise refuse(f"a query's name is up to {MAX_NAME} letters, digits and underscores")
    new_file, kind_file = f"queries/{name}.toml", f"enemies/{kind}.toml"
    # Beside the kind's file, so that the two are always loaded together.
    kind_path = destination(bundle, kind_file)
    home = tuning_folder() if kind_path == values_path() else kind_path.parent.parent
    folders = (folder for folder in home.glob("*") if folder.name.casefold() == "queries")
    new_path = next(folders, home / "queries") / f"{name}.toml"
    if name in map(tidy, bundle.stems("queries", ".toml")) or new_path.exists():
        raise refuse(f"there is already a query called '{name}'")
    prefix = query_prefix(query)
    changes = {key.removeprefix(prefix): value for key, value in values.items() if key.startswith(prefix)}
    files = {
        new_file: _with_values(bundle, f"queries/{query}.toml", changes),
        kind_file: _with_values(bundle, kind_file, {f"queries.{tidy(old)}": name for old in names_in_tree}),
    }
    origins = {new_file: str(new_path), kind_file: str(kind_path)}
    return Draft(Bundle(files, origins), tuple(prefix + rest for rest in changes))


def draft_scenario(path: Path, values: Mapping[str, Any]) -> Bundle:
    """A scenario with new values for keys that its [set] already has."""

    def change(table: Any, prefix: str) -> None:
        for written, value in list(table.items()):
            if isinstance(value, Mapping):
                change(value, f"{prefix}{written}.")
            elif (key := tidy_key(prefix + written).removeprefix("set.")) in values and prefix.lower()[:4] == "set.":
                table[written] = values[key]

    data = edited(disk.read_file(path), str(path), lambda document: change(document, ""))
    return Bundle({str(path): data}, {str(path): str(path)})


def check_draft(bundle: Bundle, overrides: Mapping[str, Any], draft: Draft, extensions: Extensions) -> None:
    """Raises BadInput if the files would not load: one may have been changed on disk since it was read."""
    compile_rules(bundle | draft.files, {k: v for k, v in overrides.items() if k not in draft.keys}, extensions)


def write_files(files: Bundle) -> None:
    """Each is written in full beside its place before any is put there, so a failure changes none."""
    with ExitStack() as drafts:
        for path, data in reversed(_as_stored(files).items()):
            if os.path.isfile(path) and not os.access(path, os.W_OK):  # noqa: PTH113 - this one never raises.
                raise refuse("cannot be saved: the file is read-only", str(path))
            drafts.enter_context(disk.saving(path))(data)


def _as_stored(files: Bundle) -> dict[Path, bytes]:
    """Of a built-in file, only the values that differ are stored, unless its structure has changed too."""
    stored: dict[Path, bytes] = {}
    changed: dict[str, Any] = {}
    as_built_in: list[str] = []
    for file, data in files.files.items():
        path = Path(files.origins[file])
        if path != values_path():
            stored[path] = data
            continue
        table, prefix = TomlFile(data, file).table(), key_prefix(file)
        values = changed_values(file, TomlFile(disk.read_file(disk.DATA_ROOT / "assets" / file), file).table(), table)
        if values is None:
            stored[tuning_folder() / file] = data
        else:
            changed |= {prefix + rest: value for rest, value in values.items()}
            as_built_in += (prefix + rest for rest in written_values(file, table) if rest not in values)
            stored[path] = values_after(changed, as_built_in)
    return stored


def _with_values(bundle: Bundle, file: str, changes: Mapping[str, Any]) -> bytes:
    """Starts from what is on disk, so that what was typed there a moment ago is kept."""
    path, data = destination(bundle, file), bundle.read(file)
    if path == values_path():
        saved, prefix = saved_values(), key_prefix(file)
        written = written_values(file, TomlFile(data, file).table())
        changes = {**{rest: saved[prefix + rest] for rest in written if prefix + rest in saved}, **changes}
    elif os.path.isfile(path):  # noqa: PTH113
        data = disk.read_file(path)
    return with_changes(data, file, changes, str(path))
