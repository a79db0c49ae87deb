"""The values of a tree's nodes that get a slider, a switch or a menu."""

import math
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from game.ai.behavior import NodeInfo, NodeRegistry
from game.ai.behavior.editing.numbers import numbers_in
from game.ai.behavior.node import ports_of
from game.ai.behavior.nodes.hooks import HOOKS
from game.ai.behavior.ports import PortSpec
from game.ai.behavior.values import decimal
from game.ai.params import BadValue, Param, Spec
from game.ai.query import Query
from game.ai.query.keys import find_param
from game.content.values.overrides import key_prefix, tidy_key

_HEADROOM = 4  # A slider with no declared end reaches at least so many times the file's value.
_LEAST_MSEC = 1000.0


class TreeValue(NamedTuple):
    key: str
    param: Param
    value: Any  # None for an optional port that is left out.


def node_prefix(info: NodeInfo) -> str:
    return f"{key_prefix(info.file)}{info.address}."


def node_values(
    info: NodeInfo, nodes: NodeRegistry, queries: Mapping[str, Query], saved: Mapping[str, Any]
) -> Iterator[TreeValue]:
    """A port that reads a key has none. Open ranges are closed round the `saved` values, so they hold still."""
    declared = {**ports_of(nodes[info.type]), **HOOKS}
    for port in dict.fromkeys((*declared, *info.attributes)):
        spec = declared.get(port)
        text = info.attributes.get(port, "").strip()
        key = node_prefix(info) + tidy_key(port)
        if spec and spec.kind in ("number", "integer", "switch", "choice"):
            if spec.direction == "in" and "{" not in (text or str(spec.default)):
                yield _declared(key, port, spec, text, saved)
        elif spec is None or spec.kind == "any":
            if (number := decimal(text)) is not None and port != "ID" and not port.startswith("_"):
                about = spec.help if spec else "A value that is passed to the subtree."
                yield _undeclared(key, port, about, number, saved)
        elif spec.kind != "text" or all(decimal(part) is not None for part in text.split(";")):
            bound = _bound_params(info, text, queries) if spec.kind == "bindings" else []
            for count, number in enumerate(numbers_in(text), 1):
                found = _undeclared(f"{key}#{count}", f"{port}#{count}", f"Number {count} in: {text}", number, saved)
                yield found._replace(param=bound[count - 1] or found.param) if count <= len(bound) else found


def _declared(key: str, port: str, spec: PortSpec, text: str, saved: Mapping[str, Any]) -> TreeValue:
    given = text or spec.default
    value = None if given is None else spec.convert(given)
    low = high = None
    if spec.kind in ("number", "integer"):
        low, high = _range(value or 0, saved.get(key), spec.low, spec.high, spec.unit)
    kind: Any = spec.kind
    param = Param(port, kind, spec.default, Spec(spec.help, low, high, spec.unit), spec.choices, spec.optional)
    return TreeValue(key, param, value)


def _undeclared(key: str, name: str, about: str, value: float, saved: Mapping[str, Any]) -> TreeValue:
    low, high = _range(value, saved.get(key), None, None, "")
    return TreeValue(key, Param(name, "number", None, Spec(about, low, high)), value)


def _bound_params(info: NodeInfo, text: str, queries: Mapping[str, Query]) -> list[Param | None]:
    """For each number that a RunQuery sets, the query's own declaration."""
    query = queries.get(info.attributes.get("query", "").strip())
    params: list[Param | None] = []
    for entry in text.split(";"):
        try:
            param = find_param(query, entry.partition("=")[0])[1] if query else None
        except BadValue:
            param = None
        params += [param if param and param.kind in ("number", "integer") else None] * len(numbers_in(entry))
    return params


def _range(value: float, saved: object, low: float | None, high: float | None, unit: str) -> tuple[float, float]:
    usual = saved if isinstance(saved, int | float) else value
    reach = round_up(max(_HEADROOM * abs(usual), abs(value), _LEAST_MSEC if unit == "ms" else 1.0))
    if low is None:
        low = -reach if min(usual, value) < 0 else 0.0
    return low, max(reach, low + 1) if high is None else high


def round_up(value: float) -> float:
    """To 1, 2 or 5 times a power of ten."""
    value = min(value, 1e300)
    power = 10.0 ** math.floor(math.log10(value))
    return next(step * power for step in (1, 2, 5, 10, 20) if step * power >= value)
