"""Many remarks as a few: those that differ only in their numbers become one, with ranges."""

import re
from collections import Counter, defaultdict
from functools import lru_cache

_NUMBER = re.compile(r"(?<![\w.])(-?\d+(?:\.\d+)?)(?!\w|\.\d)")
_MOST_FORMS = 3


def summed_up(remarks: Counter[str]) -> str:
    """The commonest forms first.

    >>> summed_up(Counter(["r1 is 2.5 tiles away", "r1 is 7.0 tiles away", "r1 is 3.1 tiles away", "it is unset"]))
    'r1 is 2.5 to 7.0 tiles away; or it is unset'
    """
    times: Counter[tuple[str, ...]] = Counter()
    numbers: dict[tuple[str, ...], list[tuple[str, ...]]] = defaultdict(list)
    for remark, count in remarks.items():
        words, own = _parts(remark)
        times[words] += count
        numbers[words].append(own)
    return "; or ".join(_with_ranges(words, numbers[words]) for words, _ in times.most_common(_MOST_FORMS))


@lru_cache(maxsize=2048)
def _parts(remark: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The words, and the numbers between them."""
    parts = _NUMBER.split(remark)
    return tuple(parts[::2]), tuple(parts[1::2])


def _with_ranges(words: tuple[str, ...], numbers: list[tuple[str, ...]]) -> str:
    text = words[0]
    for column, after in zip(zip(*numbers, strict=True), words[1:], strict=True):
        low = min(column, key=float)
        high = max(column, key=float)
        text += (low if low == high else f"{low} to {high}") + after
    return text
