"""What is wrong with a user's file, said with its file, line and cause."""

import codecs
import difflib
from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Problem:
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


def decode_text(data: bytes, file: str) -> str:
    """A file's text with LF line ends, whether it was saved as UTF-8, UTF-16 or Windows-1252."""
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ("utf-16",) if wide else ("utf-8-sig", "cp1252"):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise refuse("this is not a text file; save it as UTF-8", file)
