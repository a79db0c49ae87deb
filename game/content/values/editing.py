"""Changing values in a file's text, with its comments and layout kept."""

from collections.abc import Callable, Mapping
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from game.ai.params import BadValue
from game.ai.problems import refuse
from game.ai.tomlfile import TomlFile
from game.content.plugins import BUILT_IN, Extensions
from game.content.values.overrides import path_in, put
from game.content.values.tree_values import with_tree_values


def with_changes(
    data: bytes, file: str, changes: Mapping[str, Any], shown: str, extensions: Extensions = BUILT_IN
) -> bytes:
    """`file` is its path in a Bundle, and each key is what follows the file's own part: `sight.range`."""
    if file.startswith("trees/"):
        try:
            return with_tree_values(data, shown, changes, extensions.nodes)
        except BadValue as error:
            raise refuse(f"cannot be saved: {error}", shown) from None

    def change(document: Any) -> None:
        for rest, value in changes.items():
            put(document, path_in(file, document, rest), value)

    return edited(data, shown, change)


def edited(data: bytes, shown: str, change: Callable[[Any], None]) -> bytes:
    toml = TomlFile(data, shown)
    try:
        document = tomlkit.parse(toml.text)
        change(document)
    except (BadValue, TOMLKitError) as error:
        raise refuse(f"cannot be saved: {error}", shown) from None
    return toml.rewritten(tomlkit.dumps(document))
