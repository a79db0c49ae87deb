"""JSON whose objects remember their line, within limits.

msgspec reads one level at a time and hands back each part as its own text. Finding that text gives the part's line.
"""

import re
from typing import Any

import msgspec
from msgspec import Raw

from game.ai.problems import decode_text, refuse
from game.content.tiled.limits import MAX_ELEMENTS, MAX_NESTING

_MOST_VALUES = 2 * MAX_ELEMENTS
_MOST_DEPTH = 2 * MAX_NESTING  # A group is an object and a list.
_TOO_DEEP = f"JSON is nested deeper than the limit of {_MOST_DEPTH}"
_NUMBER_LIST = re.compile(rb"\[([ \t\n]*+[0-9][0-9, \t\n]*+)\]")
_SYNTAX_ERROR = re.compile(r"JSON is malformed: (.*) \(byte (\d+)\)")


class Record(dict[str, Any]):
    line: int = 0


class Numbers(str):
    """A list of whole numbers, left as the text between its brackets: a layer's cells are not worth an object each."""


def parse_json(data: bytes, file: str) -> object:
    text = decode_text(data, file).encode()
    if _NUMBER_LIST.sub(b"", text).count(b",") > _MOST_VALUES:
        raise refuse(f"more than the limit of {_MOST_VALUES:,} JSON values", file)
    value = text.lstrip()
    return _parse(value, file, 1 + text.count(b"\n", 0, len(text) - len(value)), 1)


def _parse(text: bytes, file: str, line: int, depth: int) -> object:
    if numbers := _NUMBER_LIST.fullmatch(text):
        return Numbers(numbers[1].decode())
    if not text.startswith((b"{", b"[")):
        return _decode(text, Any, file, line)
    if depth > _MOST_DEPTH:
        raise refuse(_TOO_DEEP, file, line)
    parts = _decode(text, dict[str, Raw] | list[Raw], file, line)
    values = []
    end, reached = 1, line  # Where the last part ended, and on which line.
    for part in map(bytes, parts.values() if isinstance(parts, dict) else parts):
        start = max(end, text.find(part, end))  # It lies further back only if a key is given twice.
        values.append(_parse(part, file, reached + text.count(b"\n", end, start), depth + 1))
        reached += text.count(b"\n", end, start + len(part))
        end = start + len(part)
    if isinstance(parts, list):
        return values
    record = Record(zip(parts, values, strict=True))
    record.line = line
    return record


def _decode(text: bytes, shape: Any, file: str, line: int) -> Any:
    try:
        return msgspec.json.decode(text, type=shape)
    except RecursionError:
        raise refuse(_TOO_DEEP, file, line) from None
    except msgspec.DecodeError as error:
        found = _SYNTAX_ERROR.match(str(error))
        cause, end = (found[1], int(found[2])) if found else (str(error).lower(), len(text.rstrip()))
        raise refuse(f"not valid JSON: {cause}", file, line + text.count(b"\n", 0, end)) from None
