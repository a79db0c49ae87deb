"""Writing tuned values back to the files that they came from, with their comments and layout kept."""

import os
import re
from collections.abc import Collection, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple

from game.ai.behavior import TreeSource
from game.ai.params import normalise_key
from game.ai.problems import refuse
from game.ai.tomlfile import TomlFile
from game.content import disk
from game.content.compiler import compile_rules
from game.content.plugins import BUILT_IN, Extensions
from game.content.values.differences import changed_values, written_values
from game.content.values.editing import edited, with_changes
from game.content.values.knobs import query_prefix
from game.content.values.overrides import key_prefix, split_key, tidy_key
from game.content.values.saved import saved_values, tuning_folder, values_after, values_path
from game.content.values.tree_values import changed_tree_values, check_same_nodes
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
    if origin == values_path() or (disk.INSTALLED and origin.is_relative_to(disk.DATA_ROOT)):
        # Once an edit has been saved as a whole copy, that copy is the file.
        return tuning_folder() / file if os.path.isfile(tuning_folder() / file) else values_path()  # noqa: PTH113
    return origin


def beside_kind(bundle: Bundle, kind: str, file: str) -> Path:
    """Where a new file goes so that it is always loaded together with a kind's own."""
    kind_path = destination(bundle, f"enemies/{kind}.toml")
    home = tuning_folder() if kind_path == values_path() else kind_path.parent.parent
    top, _, rest = file.partition("/")
    return next((folder for folder in home.glob("*") if folder.name.casefold() == top), home / top) / rest


def draft_values(
    bundle: Bundle, values: Mapping[str, Any], extensions: Extensions = BUILT_IN, unsaved: Collection[str] = ()
) -> Draft:
    """`unsaved` are files that were edited in the game. They are saved as the Bundle has them, with the values."""
    by_file: dict[str, dict[str, Any]] = {file: {} for file in unsaved}
    for key, value in values.items():
        file, rest = split_key(bundle, key)
        by_file.setdefault(file, {})[rest] = value
    files = {
        file: with_changes(bundle.read(file), file, changes, bundle.shown(file), extensions)
        if file in unsaved
        else _with_values(bundle, file, changes, extensions)
        for file, changes in by_file.items()
    }
    return Draft(Bundle(files, {file: str(destination(bundle, file)) for file in files}), tuple(values))


def draft_own_query(
    bundle: Bundle, values: Mapping[str, Any], query: str, new_name: str, kind: str, names_in_tree: list[str]
) -> Draft:
    """A copy of a query, with its changed values, that one kind runs wherever its tree has one of the names."""
    name = normalise_key(new_name.strip().removesuffix(".toml"))
    if not re.fullmatch(rf"\w{{1,{MAX_NAME}}}", name):
        raise refuse(f"a query's name is up to {MAX_NAME} letters, digits and underscores")
    new_file, kind_file = f"queries/{name}.toml", f"enemies/{kind}.toml"
    kind_path = destination(bundle, kind_file)
    new_path = beside_kind(bundle, kind, new_file)
    if name in map(normalise_key, bundle.stems("queries", ".toml")) or new_path.exists():
        raise refuse(f"there is already a query called '{name}'")
    prefix = query_prefix(query)
    changes = {key.removeprefix(prefix): value for key, value in values.items() if key.startswith(prefix)}
    files = {
        new_file: _with_values(bundle, f"queries/{query}.toml", changes),
        kind_file: _with_values(bundle, kind_file, {f"queries.{normalise_key(old)}": name for old in names_in_tree}),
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


def check_unchanged(bundle: Bundle, file: str, original: bytes | None) -> None:
    """Raises BadInput if saving a whole file would write over what was typed into it since it was `original`."""
    path = destination(bundle, file)
    if path != values_path() and os.path.isfile(path) and disk.read_file(path) != original:  # noqa: PTH113
        raise refuse("it was changed outside the game, and your edit would write over that", str(path))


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
        prefix = key_prefix(file)
        values = _against_built_in(file, data)
        if values is None:
            stored[tuning_folder() / file] = data
        else:
            changed |= {prefix + rest: value for rest, value in values.items()}
            as_built_in += (prefix + rest for rest in _savable_keys(file, data) if rest not in values)
            stored[path] = values_after(changed, as_built_in)
    return stored


def _against_built_in(file: str, data: bytes) -> Mapping[str, Any] | None:
    built_in = disk.read_file(disk.DATA_ROOT / "assets" / file)
    if file.startswith("trees/"):
        return changed_tree_values(built_in, data, file, BUILT_IN.nodes)
    return changed_values(file, TomlFile(built_in, file).table(), TomlFile(data, file).table())


def _savable_keys(file: str, data: bytes) -> Collection[str]:
    """The keys within a file that `values.toml` may hold for it."""
    if not file.startswith("trees/"):
        return written_values(file, TomlFile(data, file).table())
    elements = TreeSource(data, file).elements
    written = [f"{element.address}.{normalise_key(port)}" for element in elements for port in element.attributes]
    return [key for key in written if "#" not in key]


def _with_values(bundle: Bundle, file: str, changes: Mapping[str, Any], extensions: Extensions = BUILT_IN) -> bytes:
    """Starts from what is on disk, so that what was typed there a moment ago is kept."""
    path, data = destination(bundle, file), bundle.read(file)
    if path == values_path():
        saved, prefix = saved_values(), key_prefix(file)
        written = _savable_keys(file, data)
        changes = {**{rest: saved[prefix + rest] for rest in written if prefix + rest in saved}, **changes}
    elif os.path.isfile(path):  # noqa: PTH113
        data = disk.read_file(path)
        check_same_nodes(bundle, Bundle({file: data}, {file: str(path)}), [key_prefix(file) + rest for rest in changes])
    return with_changes(data, file, changes, str(path), extensions)
