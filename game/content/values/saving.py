"""Writing tuned values back to the files that they came from, with their comments and layout kept."""

import codecs
import os
import re
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple

import tomlkit
from tomlkit.exceptions import TOMLKitError

from game.ai.params import BadValue, tidy
from game.ai.problems import refuse
from game.content import disk
from game.content.compiler import compile_rules
from game.content.launch import tuning_folder
from game.content.plugins import Extensions
from game.content.tomlfile import TomlFile
from game.content.values.knobs import query_prefix
from game.content.values.overrides import path_in, put, split_key, tidy_key
from game.records.bundle import Bundle

MAX_NAME = 40


class Draft(NamedTuple):
    """Files that are ready to be written, and the overrides that they make needless."""

    files: Bundle  # Its origins say where each goes.
    keys: tuple[str, ...]


def destination(bundle: Bundle, file: str) -> Path:
    """Where a file is saved: where it came from, unless that is inside an installed game."""
    origin = Path(bundle.origins.get(file) or disk.DATA_ROOT / "assets" / file)
    inside_package = disk.INSTALLED and origin.is_relative_to(disk.DATA_ROOT)
    nowhere = file not in bundle.origins and not origin.exists()
    return tuning_folder() / file if inside_package or nowhere else origin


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
    folders = (folder for folder in kind_path.parent.parent.glob("*") if folder.name.casefold() == "queries")
    new_path = next(folders, kind_path.parent.parent / "queries") / f"{name}.toml"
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

    data = _edited(disk.read_file(path), str(path), lambda document: change(document, ""))
    return Bundle({str(path): data}, {str(path): str(path)})


def check_draft(bundle: Bundle, overrides: Mapping[str, Any], draft: Draft, extensions: Extensions) -> None:
    """Raises BadInput if the files would not load: one may have been changed on disk since it was read."""
    compile_rules(bundle | draft.files, {k: v for k, v in overrides.items() if k not in draft.keys}, extensions)


def write_files(files: Bundle) -> None:
    """Each is written in full beside its place before any is put there, so a failure changes none."""
    with ExitStack() as drafts:
        for file, data in reversed(list(files.files.items())):
            path = Path(files.origins[file])
            if os.path.isfile(path) and not os.access(path, os.W_OK):  # noqa: PTH113 - this one never raises.
                raise refuse("cannot be saved: the file is read-only", str(path))
            drafts.enter_context(disk.saving(path))(data)


def _with_values(bundle: Bundle, file: str, changes: Mapping[str, Any]) -> bytes:
    """Starts from the file on disk, so that what was typed there a moment ago is kept."""
    path = destination(bundle, file)
    data = disk.read_file(path) if os.path.isfile(path) else bundle.read(file)  # noqa: PTH113

    def change(document: Any) -> None:
        for rest, value in changes.items():
            put(document, path_in(file, document, rest), value)

    return _edited(data, str(path), change)


def _edited(data: bytes, shown: str, change: Callable[[Any], None]) -> bytes:
    toml = TomlFile(data, shown)
    try:
        document = tomlkit.parse(toml.text)
        change(document)
    except (BadValue, TOMLKitError) as error:
        raise refuse(f"cannot be saved: {error}", shown) from None
    text = tomlkit.dumps(document)
    mark = codecs.BOM_UTF8 if data.startswith(codecs.BOM_UTF8) else b""
    return mark + (text.replace("\n", "\r\n") if b"\r\n" in data else text).encode()
