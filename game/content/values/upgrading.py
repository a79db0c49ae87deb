"""Version 0.1 saved tuning as whole copies of built-in files. This turns them into saved values.

A copy is compared with the file as 0.1 shipped it, which `released-0.1.json` holds. Against today's file, every default
that has changed since would look like the user's own choice.
"""

import itertools
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from game.ai.problems import BadInput
from game.ai.tomlfile import TomlFile
from game.content import disk
from game.content.compiler import compile_rules
from game.content.plugins import Extensions
from game.content.values.differences import changed_values, count_differences
from game.content.values.overrides import key_prefix
from game.content.values.saved import own_files, values_after, values_path
from game.records.bundle import Bundle


def released_tables() -> dict[str, dict[str, Any]]:
    data = disk.read_file(Path(__file__).with_name("released-0.1.json"))
    return msgspec.json.decode(data, type=dict[str, dict[str, Any]])


def convert_copies(built_in: Bundle, extensions: Extensions) -> None:
    """A copy that cannot be converted without loss stays where it is, and is played whole. Never raises."""
    try:
        own = own_files()
    except BadInput:
        return
    copies = [file for file in own.files if file in built_in.files and file.endswith(".toml")]
    released = released_tables() if copies else {}
    # A copy may name one of the user's own queries.
    others = {file: data for file, data in own.files.items() if file not in built_in.files}
    for file in filter(released.__contains__, copies):
        with suppress(BadInput, OSError):
            values = _users_values(file, own.read(file), released[file], built_in.read(file))
            if values is not None and any(_fit(values, built_in | Bundle(more), extensions) for more in ({}, others)):
                disk.save_file(values_path(), values_after(values))
                _set_aside(Path(own.origins[file]), file)


def _users_values(file: str, copy: bytes, released: dict[str, Any], today: bytes) -> dict[str, Any] | None:
    table = TomlFile(copy, file).table()
    if count_differences(file, TomlFile(today, file).table(), table) < count_differences(file, released, table):
        return None  # It was copied from today's file, on purpose.
    changed = changed_values(file, released, table)
    return None if changed is None else {key_prefix(file) + rest: value for rest, value in changed.items()}


def _fit(values: dict[str, Any], bundle: Bundle, extensions: Extensions) -> bool:
    """Today's file may have lost the test that one of them belongs to."""
    try:
        compile_rules(bundle, values, extensions)
    except BadInput:
        return False
    return True


def _set_aside(copy: Path, file: str) -> None:
    """It is kept, for the sake of any comments in it."""
    places = (disk.user_folder() / f"tuning-0.1{f' ({n})' if n > 1 else ''}" / file for n in itertools.count(1))
    place = next(place for place in places if not place.exists())
    place.parent.mkdir(parents=True, exist_ok=True)
    copy.rename(place)
