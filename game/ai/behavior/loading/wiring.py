"""Connecting a declared port to what one element says: a literal, a key or a script."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from ..blackboard import Key, Scope, key_name, reference
from ..brain import Brain
from ..ports import Port, PortSpec
from ..script.closures import compile_script
from ..script.syntax import Expression, assigns, names_read, parse
from ..tree import NodeInfo
from ..values import Fault, spelt_value, switch_word

_PLAIN_TYPES = frozenset((str, float, int, bool))
_MOST_ANSWERS = 64  # That one test remembers.
_NOTHING_YET = object()


@dataclass(slots=True)
class Wire:
    """A port of one node, with what it was connected to, for the checker."""

    name: str
    port: Port[Any]
    info: NodeInfo
    scope: Scope
    literal: Any = None
    key: Key | None = None
    script: tuple[Expression, ...] = ()
    bound: dict[str, Any] = field(default_factory=dict)  # Of a bindings port: a Key or a value for each name.


class AbsentPort(Port[Any]):
    """An optional port that was left out."""

    def get(self, brain: Brain[Any]) -> None:
        return None

    def set(self, brain: Brain[Any], value: Any) -> None:
        pass


class LiteralPort(Port[Any]):
    """`msec="500"`: checked and converted once, when the tree is built."""

    def __init__(self, spec: PortSpec, value: Any) -> None:
        super().__init__(spec)
        self._value = value

    def get(self, brain: Brain[Any]) -> Any:
        return self._value


class ComputedPort(Port[Any]):
    """A script or bindings: worked out, checked and converted each time it is read."""

    def __init__(
        self, spec: PortSpec, name: str, compute: Callable[[Brain[Any]], Any], keys: tuple[Key, ...] = ()
    ) -> None:
        super().__init__(spec)
        self._name = name
        self._compute = compute
        self._convert = spec.convert
        self._keys = keys

    @property
    def keys_read(self) -> tuple[Key, ...]:
        return () if self.spec.direction == "out" else self._keys

    def get(self, brain: Brain[Any]) -> Any:
        try:
            value = self._compute(brain)
            return None if value is None else self._convert(value)
        except Fault as error:
            raise Fault(f"{self._name}: {error}") from None


class OneKeyTest(ComputedPort):
    """`alert == 'combat'`: a test that reads one key and writes none. So it is run only once for each value."""

    def __init__(self, spec: PortSpec, name: str, compute: Callable[[Brain[Any]], Any], keys: tuple[Key, ...]) -> None:
        super().__init__(spec, name, compute, keys)
        self._stored_as = keys[0].name
        self._answers: dict[str | float, Any] = {}

    def get(self, brain: Brain[Any]) -> Any:
        value: Any = brain.blackboard.get(self._stored_as)
        if type(value) not in _PLAIN_TYPES:
            return super().get(brain)
        answer = self._answers.get(value)
        if answer is None:
            if len(self._answers) == _MOST_ANSWERS:
                self._answers.clear()
            answer = self._answers[value] = super().get(brain)
        return answer


class KeyPort(ComputedPort):
    """`goal="{spot}"`: reads or writes the agent's blackboard.

    Most reads find the very object that the last one found, such as the player. That is not checked again.
    """

    def __init__(self, spec: PortSpec, name: str, key: Key) -> None:
        read = key.peek if spec.may_be_unset else key.read
        super().__init__(spec, name, Port(spec).get if spec.direction == "out" else read, (key,))
        self._key = key
        self._stored_as = key.name
        self._writable = spec.direction != "in" or spec.kind == "own key"
        self._reads_points = spec.kind in ("point", "place") and spec.direction != "out"
        self._latest: tuple[Any, Any] = (_NOTHING_YET, None)  # A value, and what it was read as.

    @property
    def key_name(self) -> str:
        return self._stored_as

    def get(self, brain: Brain[Any]) -> Any:
        value = brain.blackboard.get(self._stored_as)
        latest, read_as = self._latest
        if value is latest:
            return read_as
        if type(value) is tuple and len(value) == 2 and self._reads_points:
            return value
        read_as = ComputedPort.get(self, brain)
        # A game's own vector may be changed in place, so its copy as a point is not kept.
        if (read_as is value or type(value) in _PLAIN_TYPES) and self._key.outer is None:
            self._latest = value, read_as
        return read_as

    def set(self, brain: Brain[Any], value: Any) -> None:
        if self._writable:
            self._key.write(brain, None if value is None else self._convert(value))
        else:
            super().set(brain, value)


def connect(name: str, spec: PortSpec, info: NodeInfo, scope: Scope) -> Wire:
    """Raises Fault if the element's text does not suit the port."""
    given = _given(name, spec, info)
    if given is None:
        if spec.required:
            raise Fault("this port is missing")
        return Wire(name, AbsentPort(spec), info, scope)
    if spec.kind in ("script", "test"):
        script = parse(given)
        keys = tuple(scope.resolve(read) for statement in script for read in names_read(statement))
        is_simple = spec.kind == "test" and len({key.name for key in keys}) == 1 and not any(map(assigns, script))
        port = (OneKeyTest if is_simple else ComputedPort)(spec, name, compile_script(script, scope), keys)
        return Wire(name, port, info, scope, script=script)
    if spec.kind == "bindings":
        bound = _bindings(given, scope)
        return Wire(name, ComputedPort(spec, name, partial(_read_bindings, bound)), info, scope, bound=bound)
    if (spelt := _key_in(given, name, spec)) is not None:
        key = Key(spelt, scope.own_name(spelt)) if spec.kind == "own key" else scope.resolve(spelt)
        return Wire(name, KeyPort(spec, name, key), info, scope, key=key)
    if spec.kind in ("number", "integer") and isinstance(given, str) and switch_word(given) is not None:
        raise Fault(f"expected a number, not '{given}'")
    literal = spec.convert(given)
    return Wire(name, LiteralPort(spec, literal), info, scope, literal=literal)


def _given(name: str, spec: PortSpec, info: NodeInfo) -> Any:
    text = info.attributes.get(name)
    takes_blank = spec.kind in ("text", "any") and spec.direction == "in" and not (spec.catalogue or spec.optional)
    # Groot2 saves a port that was left blank as an empty attribute.
    return text if text is not None and (text.strip() or takes_blank or spec.may_be_blank) else spec.default


def _key_in(given: Any, name: str, spec: PortSpec) -> str | None:
    if not isinstance(given, str):
        return None
    key = reference(given, name)
    if key is None and (spec.direction != "in" or spec.kind in ("key", "own key")):
        if not isinstance(spelt_value(given), str):
            raise Fault(f"expected a key, not '{given}'")
        return key_name(given)
    return key


def _bindings(text: str, scope: Scope) -> dict[str, Any]:
    bound: dict[str, Any] = {}
    for entry in filter(str.strip, text.split(";")):
        name, _, value = (part.strip() for part in entry.partition("="))
        if not name or not value:
            raise Fault(f"expected name=value, not '{entry.strip()}'")
        if name in bound:
            raise Fault(f"'{name}' is given twice")
        if (key := reference(value, name)) is not None:
            bound[name] = scope.resolve(key)
        else:
            bound[name] = value[1:-1] if len(value) > 1 and value[0] == value[-1] == "'" else spelt_value(value)
    return bound


def _read_bindings(bound: dict[str, Any], brain: Brain[Any]) -> dict[str, Any]:
    if not bound:
        return {}
    return {name: source.read(brain) if isinstance(source, Key) else source for name, source in bound.items()}
