"""What a blackboard holds (numbers, text, points and the host's entities), and how text is read as each."""

import math
import re
from contextlib import suppress
from numbers import Real
from typing import Any

Point = tuple[float, float]

EPSILON = 2.0**-23  # Numbers this close are equal, as in BehaviorTree.CPP.
MAX_WHOLE = 2**53  # Beyond this a float loses its lowest bits.
_DECIMAL = re.compile(r"[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][+-]?[0-9]+)?")
_SWITCHES = {"true": True, "false": False}


class Fault(Exception):
    """Something that a node cannot do. The node fails, and the brain reports the text with the node's line."""


def is_number(value: object) -> bool:
    return isinstance(value, (float, int, Real))


def decimal(text: str) -> float | None:
    """The finite number that a text spells, if it spells one."""
    if _DECIMAL.fullmatch(text.strip()) and math.isfinite(number := float(text)):
        return number + 0.0
    return None


def switch_word(text: str) -> bool | None:
    return _SWITCHES.get(text.strip().casefold())


def spelt_point(text: str) -> Point | None:
    left, _, right = text.partition(";")
    x = decimal(left)
    y = decimal(right)
    return None if x is None or y is None else (x, y)


def spelt_value(text: str) -> float | bool | Point | str:
    """A text as whatever it looks like: a number, true or false, a point, or else itself."""
    readings = (decimal(text), switch_word(text), spelt_point(text))
    return next((value for value in readings if value is not None), text)


def to_number(value: Any) -> float:
    if isinstance(value, str):
        number = switch_word(value) if (spelt := decimal(value)) is None else spelt
        if number is not None:
            return float(number)
    elif is_number(value) and math.isfinite(value):
        return float(value)
    raise Fault(f"expected a number, not {shown(value)}")


def to_switch(value: Any) -> bool:
    if type(value) is float:
        return value != 0.0
    try:
        return to_number(value) != 0.0
    except Fault:
        raise Fault(f"expected true or false, not {shown(value)}") from None


def to_text(value: Any) -> str:
    if isinstance(value, str):
        return value
    raise Fault(f"expected text, not {shown(value)}")


def to_point(value: Any) -> Point:
    if type(value) is tuple and len(value) == 2:
        return value
    if isinstance(value, str) and (point := spelt_point(value)):
        return point
    # A game's own vector, such as pygame's or numpy's.
    if not isinstance(value, str | bytes) and hasattr(value, "__getitem__") and hasattr(value, "__len__"):
        with suppress(TypeError, ValueError, LookupError):
            if len(value) == 2 and all(isinstance(value[axis], Real) for axis in (0, 1)):
                return float(value[0]), float(value[1])
    raise Fault(f"expected a point such as 3.5;1.5, not {shown(value)}")


def cause_of(error: Exception) -> str:
    return str(error) if isinstance(error, Fault) else f"{type(error).__name__}: {error}"


def in_words(value: object) -> str:
    """A key's value, for someone who asks why."""
    if value is None or type(value) is tuple:
        return "unset" if value is None else "set"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return f"{round(value, 3):g}"
    if isinstance(value, str):
        return shown(value) if value else "empty"
    return str(value)


def shown(value: object) -> str:
    text = f"{value:.12g}" if isinstance(value, float) else repr(value)
    return text if len(text) <= 40 else text[:37] + "..."
