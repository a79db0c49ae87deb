"""Putting edited text back into a user's file, so that only the edited lines differ."""

import re
from difflib import SequenceMatcher

from .problems import refuse

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_LINE_END = re.compile(r"\r\n|\r|\n")
_MARK = "\N{BYTE ORDER MARK}"


def rewrite(data: bytes, file: str, encoding: str, before: str, after: str, errors: str = "strict") -> bytes:
    """`before` is `data` as it was decoded, with LF line ends, and `after` is that text once edited.

    The encoding and byte order mark stay, and so does the end of each line. Raises BadInput.
    """
    written = data.decode(encoding)
    lines = _LINE.findall(written.removeprefix(_MARK))
    edited = _LINE.findall(after)
    result = [_MARK] if written.startswith(_MARK) else []
    changes = SequenceMatcher(None, _LINE.findall(before), edited).get_opcodes()
    for change, start, end, new_start, new_end in changes:
        if change == "equal":
            result += lines[start:end]
        else:
            nearby = _LINE_END.search("".join(lines[start : start + 1])) or _LINE_END.search(written)
            result += (line.replace("\n", nearby[0] if nearby else "\n") for line in edited[new_start:new_end])
    try:
        return "".join(result).encode(encoding, errors)
    except UnicodeEncodeError as error:
        raise refuse(f"its encoding has no {error.object[error.start]!r}; save it as UTF-8 first", file) from None
