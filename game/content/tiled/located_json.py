"""JSON whose objects remember their line, within limits."""

import json
import json.decoder
import json.scanner
import re
from typing import Any

from game.ai.problems import decode_text, refuse
from game.content.tiled.limits import MAX_ELEMENTS, MAX_NESTING

_NUMBER_LIST = re.compile(r"[ \t\n]*+[0-9][0-9, \t\n]*+\]")


class Record(dict[str, Any]):
    line: int = 0


class Numbers(str):
    """A list of whole numbers, left as the text between its brackets: a layer's cells are not worth an object each."""


def parse_json(data: bytes, file: str) -> object:
    text = decode_text(data, file)
    try:
        return _Decoder(text, file).decode(text)
    except json.JSONDecodeError as error:
        raise refuse(f"not valid JSON: {error.msg}", file, error.lineno) from None
    except ValueError:
        raise refuse("not valid JSON: a number is too long", file) from None


class _Decoder(json.JSONDecoder):
    """The standard library's pure-Python scanner, which lets us see where each object and list starts."""

    def __init__(self, text: str, file: str) -> None:
        super().__init__(strict=False)
        self._text, self._file = text, file
        self._line, self._counted_to = 1, 0
        self._depth = self._values = 0
        self.parse_object, self.parse_array = self._object, self._array
        self.scan_once = json.scanner.py_make_scanner(self)  # type: ignore[attr-defined]

    def _enter(self, position: int) -> None:
        self._line += self._text.count("\n", self._counted_to, position)
        self._counted_to = position
        self._depth += 1
        if self._depth > 2 * MAX_NESTING:  # A group is an object and a list.
            raise refuse(f"JSON is nested deeper than the limit of {2 * MAX_NESTING}", self._file, self._line)

    def _counting(self, scan: Any) -> Any:
        def counted(text: str, position: int) -> Any:
            self._values += 1
            if self._values > 2 * MAX_ELEMENTS:
                raise refuse(f"more than the limit of {2 * MAX_ELEMENTS:,} JSON values", self._file, self._line)
            return scan(text, position)

        return counted

    def _object(self, place: tuple[str, int], strict: bool, scan: Any, *hooks: Any) -> tuple[Record, int]:
        self._enter(place[1])
        record = Record()
        record.line = self._line
        fields, end = json.decoder.JSONObject(place, strict, self._counting(scan), *hooks)  # type: ignore[attr-defined]
        record.update(fields)
        self._depth -= 1
        return record, end

    def _array(self, place: tuple[str, int], scan: Any) -> tuple[object, int]:
        if numbers := _NUMBER_LIST.match(*place):
            return Numbers(numbers[0][:-1]), numbers.end()
        self._enter(place[1])
        items, end = json.decoder.JSONArray(place, self._counting(scan))  # type: ignore[attr-defined]
        self._depth -= 1
        return items, end
