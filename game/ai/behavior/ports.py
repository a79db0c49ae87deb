"""A node's ports, each declared once: for loading, checking, Groot2's palette and the node reference.

A port with no default must be given, unless it is made `optional()`.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar

from ..params import find_choice, number_problem
from ..problems import suggestion
from .values import Fault, Point, shown, to_number, to_point, to_switch, to_text

if TYPE_CHECKING:
    from .blackboard import Key
    from .brain import Brain

__all__ = ["anything", "bindings", "choice", "entity", "integer", "number", "place", "point", "switch", "text"]

T = TypeVar("T")
ValueType = Literal["number", "integer", "switch", "text", "choice", "point", "entity", "place", "any"]
PortKind = ValueType | Literal["bindings", "script", "test", "key", "own key"]

_MISUSED = "read an output port or wrote to an input port"


@dataclass(frozen=True, slots=True)
class PortSpec:
    """A port's declaration. `convert` checks a value and gives it its type, or raises Fault."""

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
    may_be_blank: bool = False

    @property
    def required(self) -> bool:
        return self.default is None and not self.optional


class Port(Generic[T]):
    """A node's parameter, declared in its class: `goal = ports.point("Where to go.")`.

    When a tree is built, each node gets its own copy, connected to what its XML element says. The subclasses in
    `loading/wiring.py` are the kinds of connection: to a literal, a blackboard key, a script or bindings.
    """

    __slots__ = ("spec",)

    def __init__(self, spec: PortSpec) -> None:
        self.spec = spec

    @property
    def key_name(self) -> str:
        """Its key in `Brain.blackboard`, or "" if it is not connected to one."""
        return ""

    @property
    def keys_read(self) -> tuple[Key, ...]:
        """The key that it is connected to, or those in its script."""
        return ()

    def get(self, brain: Brain[Any]) -> T:
        """Its value for this agent, checked against the declaration. Raises Fault."""
        raise Fault(_MISUSED)

    def set(self, brain: Brain[Any], value: T | None) -> None:
        """Write the key that an output port names. None unsets it."""
        raise Fault(_MISUSED)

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
        """It names a key that the node both reads and writes."""
        return Port(replace(self.spec, direction="inout"))


def number(
    help: str, default: float | None = None, *, low: float | None = None, high: float | None = None, unit: str = ""
) -> Port[float]:
    """A number from `low` to `high`, both allowed. `unit` is for messages, sliders and docs."""

    def convert(value: Any) -> float:
        return _within(to_number(value), low, high, unit)

    return Port(PortSpec("number", help, convert, default, low=low, high=high, unit=unit))


def integer(
    help: str, default: int | None = None, *, low: int | None = None, high: int | None = None, unit: str = ""
) -> Port[int]:
    """Like `number`, but whole."""

    def convert(value: Any) -> int:
        return int(_within(to_number(value), low, high, unit, whole=True))

    return Port(PortSpec("integer", help, convert, default, low=low, high=high, unit=unit))


def switch(help: str, default: bool | None = None) -> Port[bool]:
    """True or false."""
    return Port(PortSpec("switch", help, to_switch, default))


def text(help: str, default: str | None = None, *, catalogue: str = "", may_be_blank: bool = False) -> Port[str]:
    """With `catalogue`, the text names one of the host's things of that sort, such as a "sound".

    Left blank, such a name counts as missing, unless it `may_be_blank`.
    """
    convert = (lambda value: to_text(value).strip()) if catalogue else to_text
    return Port(PortSpec("text", help, convert, default, catalogue=catalogue, may_be_blank=may_be_blank))


def choice(help: str, choices: tuple[str, ...], default: str | None = None) -> Port[str]:
    """One of some words, in any letter case. It reads as spelt in `choices`."""

    def convert(value: Any) -> str:
        if (chosen := find_choice(to_text(value), choices)) is None:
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


def _within(value: float, low: float | None, high: float | None, unit: str, whole: bool = False) -> float:
    if problem := number_problem(value, low, high, unit, whole=whole):
        raise Fault(problem)
    return value
