"""Connecting a declared port to what one element says: a literal, a key or a script."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from ..blackboard import Key, Scope, key_name, reference
from ..brain import Brain
from ..ports import Port, PortSpec
from ..script.closures import compile_script
from ..script.syntax import Expression, parse
from ..tree import NodeInfo
from ..values import Fault, spelt_value, switch_word


@dataclass(slots=True)
class Wire:
    """A port of one node, with what it was connected to, for the checker."""

    name: str
    port: Port[Any]
    row: NodeInfo
    scope: Scope
    literal: Any = None
    key: Key | None = None
    script: tuple[Expression, ...] = ()
    bound: dict[str, Any] = field(default_factory=dict)  # Of a bindings port: a Key or a value for each name.


def connect(name: str, spec: PortSpec, row: NodeInfo, scope: Scope) -> Wire:
    """Raises Fault if the element's text does not suit the port."""
    wire = Wire(name, Port(spec), row, scope)
    given = _given(name, spec, row)
    if given is None:
        if spec.required:
            raise Fault("this port is missing")
        wire.port.get, wire.port.set = (lambda brain: None), (lambda brain, value: None)
    elif spec.kind in ("script", "test"):
        wire.script = parse(given)
        wire.port.get = _converted(name, compile_script(wire.script, scope), spec.convert)
    elif spec.kind == "bindings":
        _connect_bindings(wire, given)
    elif (key := _key_in(given, name, spec)) is not None:
        _connect_key(wire, Key(key, scope.own_name(key)) if spec.kind == "own key" else scope.resolve(key))
    else:
        if spec.kind in ("number", "integer") and isinstance(given, str) and switch_word(given) is not None:
            raise Fault(f"expected a number, not '{given}'")
        value = wire.literal = spec.convert(given)
        wire.port.get = lambda brain: value
    return wire


def _given(name: str, spec: PortSpec, row: NodeInfo) -> Any:
    text = row.attributes.get(name)
    takes_blank = spec.kind in ("text", "any") and spec.direction == "in" and not (spec.catalogue or spec.optional)
    # Groot2 saves a port that was left blank as an empty attribute.
    return text if text is not None and (text.strip() or takes_blank) else spec.default


def _key_in(given: Any, name: str, spec: PortSpec) -> str | None:
    if not isinstance(given, str):
        return None
    key = reference(given, name)
    if key is None and (spec.direction != "in" or spec.kind in ("key", "own key")):
        if not isinstance(spelt_value(given), str):
            raise Fault(f"expected a key, not '{given}'")
        return key_name(given)
    return key


def _connect_key(wire: Wire, key: Key) -> None:
    port, spec = wire.port, wire.port.spec
    wire.key = key
    if spec.direction != "out":
        port.get = _converted(wire.name, key.peek if spec.may_be_unset else key.read, spec.convert)
    if spec.direction != "in" or spec.kind == "own key":
        port.set = lambda brain, value: key.write(brain, None if value is None else spec.convert(value))


def _converted(name: str, read: Callable[[Brain[Any]], Any], convert: Callable[[Any], Any]) -> Callable[..., Any]:
    def get(brain: Brain[Any]) -> Any:
        try:
            value = read(brain)
            return None if value is None else convert(value)
        except Fault as error:
            raise Fault(f"{name}: {error}") from None

    return get


def _connect_bindings(wire: Wire, text: str) -> None:
    for entry in filter(str.strip, text.split(";")):
        name, _, value = (part.strip() for part in entry.partition("="))
        if not name or not value:
            raise Fault(f"expected name=value, not '{entry.strip()}'")
        if name in wire.bound:
            raise Fault(f"'{name}' is given twice")
        if (key := reference(value, name)) is not None:
            wire.bound[name] = wire.scope.resolve(key)
        else:
            wire.bound[name] = value[1:-1] if len(value) > 1 and value[0] == value[-1] == "'" else spelt_value(value)
    entries = [(name, source, isinstance(source, Key)) for name, source in wire.bound.items()]

    def read(brain: Brain[Any]) -> dict[str, Any]:
        return {name: source.read(brain) if is_key else source for name, source, is_key in entries}

    wire.port.get = _converted(wire.name, read, wire.port.spec.convert)
