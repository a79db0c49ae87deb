"""TOML as people save it, with a line number for any key."""

import copy
import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from .params import BadValue, KeyPath, normalise_key
from .problems import BadInput, decode_text, encoding_of, refuse
from .rewriting import rewrite

MAX_TOML_BYTES = 1 << 20

_PLACE = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)$")
_KEY_PART = r"""\s*+(?:"[^"]*"|'[^']*'|[\w-]++)\s*+"""
_KEY = rf"(?:{_KEY_PART}\.)*{_KEY_PART}"
_HEADER = re.compile(rf"\s*\[(\[?)(?P<key>{_KEY})\]\]?\s*(#.*)?$")
_ASSIGNMENT = re.compile(rf"(?P<key>{_KEY})=(?P<value>.*)")
_HINTS = (
    (re.compile("[“”‘’]"), "use straight quotes"),
    (re.compile(r"=\s*(True|False|TRUE|FALSE)\b"), "write true and false in lower case"),
    (re.compile(r"=\s*-?\d+,\d"), "write decimals with a point"),
    (re.compile(r"[=\[,]\s*-?\.\d"), "write a 0 before the decimal point"),
    (re.compile(r'=\s*".*\\'), "write paths with forward slashes"),
    (re.compile(r"=\s*[^\W\d]"), "text needs quotes"),
)


class TomlFile:
    def __init__(self, data: bytes, file: str) -> None:
        if len(data) > MAX_TOML_BYTES:
            raise refuse(f"larger than the limit of {MAX_TOML_BYTES:,} bytes", file)
        self.file = file
        self._data = data
        self.text = decode_text(data, file).replace("\N{NO-BREAK SPACE}", " ")
        self._table = _parse(self.text, file)

    def table(self) -> dict[str, Any]:
        """A copy that the caller may change."""
        return copy.deepcopy(self._table)

    def rewritten(self, text: str) -> bytes:
        """An edited `text`, in the file's own encoding and line ends."""
        return rewrite(self._data, self.file, encoding_of(self._data, self.file), self.text, text)

    def line(self, path: KeyPath) -> int | None:
        """The line of a key or, if it is not written, of the nearest table that holds it."""
        wanted = tuple(normalise_key(part) if isinstance(part, str) else part for part in path)
        lines = _key_lines(self.text)
        return next((lines[wanted[:size]] for size in range(len(wanted), 0, -1) if wanted[:size] in lines), 1)

    def refuse(self, path: KeyPath, cause: str) -> BadInput:
        return refuse(str(BadValue(path, cause)), self.file, self.line(path))

    @contextmanager
    def located(self) -> Iterator[None]:
        """Turns a BadValue into a message with this file and the key's line."""
        try:
            yield
        except BadValue as error:
            raise self.refuse(error.path, error.cause) from None


@lru_cache(maxsize=256)
def _parse(text: str, file: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise refuse("not valid TOML: nested too deeply", file) from None
    except ValueError as error:
        place, lines = _PLACE.search(str(error)), text.splitlines() or [""]
        line = min(int(place[1]), len(lines)) if place and place[1] else len(lines)
        hint = next((f"; {hint}" for pattern, hint in _HINTS if pattern.search(lines[line - 1][:500])), "")
        cause = _PLACE.sub("", str(error))
        raise refuse(f"not valid TOML: {cause[:1].lower()}{cause[1:200]}{hint}", file, line) from None


def _key_lines(text: str) -> dict[KeyPath, int]:
    lines: dict[KeyPath, int] = {}
    lengths: dict[KeyPath, int] = {}  # Of each [[array]] so far.
    table: KeyPath = ()
    key: KeyPath = ()
    items, quotes = 0, ""
    for number, line in enumerate(text.split("\n"), 1):
        line = line[:300]
        if quotes:
            quotes = "" if quotes in line else quotes
        elif header := _HEADER.match(line):
            table, parts = (), _parts(header["key"])
            for depth, part in enumerate(parts, 1):
                table += (part,)
                lines.setdefault(table, number)
                if header[1] and depth == len(parts):
                    lengths[table] = lengths.get(table, 0) + 1
                if table in lengths:
                    table += (lengths[table] - 1,)
            lines[table] = number
        elif line.lstrip().startswith("{"):
            lines[(*key, items)], items = number, items + 1
        elif assignment := _ASSIGNMENT.match(line):
            key, items = (*table, *_parts(assignment["key"])), assignment["value"].count("{")
            lines[key] = number
            quotes = next((mark for mark in ('"""', "'''") if assignment["value"].count(mark) == 1), "")
    return lines


def _parts(key: str) -> list[str]:
    return [
        normalise_key(part.strip().strip("\"'")) for part in re.findall(r"""\s*"[^"]*"\s*|\s*'[^']*'\s*|[^.]+""", key)
    ]
