"""What is wrong with a user's file, said with its file, line and cause."""

import codecs
import difflib
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

__all__ = ["BadInput", "Problem", "decode_text", "refuse", "suggestion"]


@dataclass(frozen=True, slots=True)
class Problem:
    """One mistake. Lines count from 1, and None means the whole file."""

    message: str
    file: str = ""
    line: int | None = None

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.file and self.line else self.file
        return f"{place}: {self.message}" if place else self.message


class BadInput(Exception):
    """Input that cannot be used. `problems` holds everything found; the text is one line for each."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def refuse(message: str, file: str = "", line: int | None = None) -> BadInput:
    """The error for one problem: `raise refuse("no such tileset", path, 3)`."""
    return BadInput(Problem(message, file, line))


def suggestion(name: str, known: Iterable[str]) -> str:
    """The tail of an "unknown name" message: the nearest known name, or else a short list of them.

    >>> "unknown key 'wieght'" + suggestion("wieght", ["weight", "invert"])
    "unknown key 'wieght'; did you mean 'weight'?"
    """
    spellings = {option.casefold(): option for option in known}
    nearest = difflib.get_close_matches(name[:200].strip().casefold(), spellings, n=1)
    if nearest:
        return f"; did you mean '{spellings[nearest[0]]}'?"
    if 0 < len(spellings) <= 20:
        return "; choose from " + ", ".join(sorted(spellings.values()))
    return ""


def decode_text(data: bytes, file: str, declared: str = "") -> str:
    """A file's text, with LF line ends and no byte order mark."""
    text = data.decode(encoding_of(data, file, declared))
    return text.removeprefix("\N{BYTE ORDER MARK}").replace("\r\n", "\n").replace("\r", "\n")


def encoding_of(data: bytes, file: str, declared: str = "") -> str:
    """UTF-8, UTF-16 or Windows-1252, unless the file has `declared` another that fits. Only this function decides."""
    wide = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}.get(bytes(data[:2]))
    for encoding in (wide,) if wide else (declared or "utf-8", "utf-8", "cp1252"):
        with suppress(LookupError, UnicodeError):
            if "\0" not in data.decode(encoding):
                return encoding
    raise refuse("this is not a text file; save it as UTF-8", file)
