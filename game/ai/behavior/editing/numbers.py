"""The numbers inside a script or a bindings port, such as the 0.25 in `health <= 0.25`."""

import re
from collections.abc import Mapping

from ..script.syntax import DECIMAL

# Text, keys, names and hexadecimal masks are matched only so that their digits are passed over.
_PART = re.compile(rf"""'[^']*'|\{{[^}}]*\}}|0[xX]\w+|[^\W\d](?:\w|\.(?!\.))*|\.\.|(?P<number>-?{DECIMAL})""")


def numbers_in(text: str) -> list[float]:
    """From left to right.

    >>> numbers_in("hp2 - 1 < -0.5 && name != 'r2'")
    [1.0, -0.5]
    """
    return [float(text[start:end]) for start, end in _spans(text)]


def with_numbers(text: str, numbers: Mapping[int, str]) -> str:
    """The text with some of its numbers, counted from 0, written anew."""
    for position, (start, end) in reversed(list(enumerate(_spans(text)))):
        text = text[:start] + numbers.get(position, text[start:end]) + text[end:]
    return text


def _spans(text: str) -> list[tuple[int, int]]:
    spans = []
    for part in _PART.finditer(text):
        if part["number"]:
            before = text[: part.start()].rstrip()[-1:]
            subtracts = part["number"][0] == "-" and (before.isalnum() or before in ("_", ")", "'"))
            spans.append((part.start() + subtracts, part.end()))
    return spans
