"""A node's ports, each declared once: for loading, checking, Groot2's palette and the node reference.

A port with no default must be given, unless it is made `optional()`.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Generic, Literal, NoReturn, TypeVar

from ..params import normalise_key
from ..problems import suggestion
from .values import Fault, Point, shown, to_number, to_point, to_switch, to_text

if TYPE_CHECKING:
    from .brain import Brain

__all__ = ["anything", "bindings", "choice", "entity", "integer", "number", "place", "point", "switch", "text"]

T = TypeVar("T")
ValueType = Literal["number", "integer", "switch", "text", "choice", "point", "entity", "place", "any"]
PortKind = ValueType | Literal["bindings", "script", "test", "key", "own key"]


@dataclass(frozen=True, slots=True)
class PortSpec:
    kind: PortKind
    help: str
    convert: Callable[[Any], Any]
    default: Any = None
    direction: Literal["in", "out", "inout"] = "in"
    optional: bool = False
    may_be_unset: bool = False
    low: float | None = None
    high: float | None = None
    unit: str = ""
    choices: tuple[str, ...] = ()
    catalogue: str = ""

    @property
    def required(self) -> bool:
        return self.default is None and not self.optional


def _misused(*_: object) -> NoReturn:
    raise Fault("read an output port or wrote to an input port")


class Port(Generic[T]):
    """Declared in a node's class. In its methods, `self.speed.get(brain)` reads and `.set(brain, value)` writes."""

    __slots__ = ("get", "set", "spec")

    def __init__(self, spec: PortSpec) -> None:
        self.spec = spec
        self.get: Callable[[Brain[Any]], T] = _misused
        self.set: Callable[[Brain[Any], T | None], None] = _misused

    def optional(self) -> Port[T | None]:
        """It may be left out. It reads None then, and when its key is not set; writing to it does nothing."""
        return Port(replace(self.spec, optional=True, may_be_unset=True))

    def may_be_unset(self) -> Port[T | None]:
        """A key that is not set reads as None instead of being a fault."""
        return Port(replace(self.spec, may_be_unset=True))

    def output(self) -> Port[T]:
        """It names a key that the node writes. Writing None unsets the key."""
        return Port(replace(self.spec, direction="out"))

    def inout(self) -> Port[T]:
        return Port(replace(self.spec, direction="inout"))


def number(
    help: str, default: float | None = None, *, low: float | None = None, high: float | None = None, unit: str = ""
) -> Port[float]:
    def convert(value: Any) -> float:
        return _within(to_number(value), low, high, unit)

    return Port(PortSpec("number", help, convert, default, low=low, high=high, unit=unit))


def integer(
    help: str, default: int | None = None, *, low: int | None = None, high: int | None = None, unit: str = ""
) -> Port[int]:
    def convert(value: Any) -> int:
        amount = _within(to_number(value), low, high, unit)
        if not amount.is_integer():
            raise Fault(f"expected a whole number, not {shown(amount)}")
        return int(amount)

    return Port(PortSpec("integer", help, convert, default, low=low, high=high, unit=unit))


def switch(help: str, default: bool | None = None) -> Port[bool]:
    return Port(PortSpec("switch", help, to_switch, default))


def text(help: str, default: str | None = None, *, catalogue: str = "") -> Port[str]:
    """With `catalogue`, the text names one of the host's things of that sort, such as a "sound"."""
    convert = (lambda value: to_text(value).strip()) if catalogue else to_text
    return Port(PortSpec("text", help, convert, default, catalogue=catalogue))


def choice(help: str, choices: tuple[str, ...], default: str | None = None) -> Port[str]:
    spellings = {normalise_key(option): option for option in choices}

    def convert(value: Any) -> str:
        if (chosen := spellings.get(normalise_key(to_text(value)))) is None:
            raise Fault(f"unknown choice {shown(value)}{suggestion(value, choices)}")
        return chosen

    return Port(PortSpec("choice", help, convert, default, choices=choices))


def point(help: str, default: Point | None = None) -> Port[Point]:
    """An `(x, y)` tuple, written `x;y`."""
    return Port(PortSpec("point", help, to_point, default))


def entity(of: type[T], help: str, default: str | None = None) -> Port[T]:
    """One of the host's own immutable values, of class `of`. It can only come from a key: a default is `"{key}"`."""

    def convert(value: Any) -> T:
        if not isinstance(value, of):
            raise Fault(f"expected a {{key}} that holds an entity, not {shown(value)}")
        return value

    return Port(PortSpec("entity", help, convert, default))


def place(of: type[T], help: str, default: Point | str | None = None) -> Port[Point | T]:
    """Either a point, or an entity of class `of`."""
    return Port(PortSpec("place", help, lambda value: value if isinstance(value, of) else to_point(value), default))


def anything(help: str) -> Port[Any]:
    """Any value. A literal is text."""
    return Port(PortSpec("any", help, _unchanged))


def bindings(help: str) -> Port[Mapping[str, Any]]:
    """Named values, written `a.b={key}; c=3`. Left out, there are none."""
    return Port(PortSpec("bindings", help, _unchanged, default=""))


def script(help: str) -> Port[Any]:
    """Reading it runs the script."""
    return Port(PortSpec("script", help, _unchanged))


def test(help: str) -> Port[bool]:
    """A script whose value is true or false."""
    return Port(PortSpec("test", help, to_switch))


def key(help: str, *, own: bool = False) -> Port[Any]:
    """A key's name, with or without braces. With `own`, no remapping is followed."""
    return Port(PortSpec("own key" if own else "key", help, _unchanged, may_be_unset=True))


def _unchanged(value: Any) -> Any:
    return value


def _within(value: float, low: float | None, high: float | None, unit: str) -> float:
    if (low is not None and value < low) or (high is not None and value > high):
        raise Fault(f"{shown(value)} is out of range: use {range_text(low, high, unit)}")
    return value


def range_text(low: float | None, high: float | None, unit: str) -> str:
    if low is None:
        span = "" if high is None else f"at most {high:.12g}"
    else:
        span = f"at least {low:.12g}" if high is None else f"{low:.12g} to {high:.12g}"
    return f"{span} {unit}".strip()
