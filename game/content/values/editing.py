"""Changing values in a TOML file's text, with its comments and layout kept."""

import codecs
from collections.abc import Callable, Mapping
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from game.ai.params import BadValue
from game.ai.problems import refuse
from game.content.tomlfile import TomlFile
from game.content.values.overrides import path_in, put


def with_changes(data: bytes, file: str, changes: Mapping[str, Any], shown: str) -> bytes:
    """`file` is its path in a Bundle, and each key is what follows the file's own part: `sight.range`."""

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
    text = tomlkit.dumps(document)
    mark = codecs.BOM_UTF8 if data.startswith(codecs.BOM_UTF8) else b""
    return mark + (text.replace("\n", "\r\n") if b"\r\n" in data else text).encode()
