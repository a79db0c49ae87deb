"""Every value of the Rules that can be tuned, with its key and its declaration."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from game.ai.behavior import NodeInfo
from game.ai.params import Param, Params, build, describe, normalise_key
from game.ai.query import CONTEXTS, sections
from game.content.plugins import Extensions
from game.content.values.tree_knobs import node_prefix, node_values, round_up
from game.sim.rules import Rules

UNSET = "none"  # An optional value that is not set. In a SetValue, None means "as in the file".

_HEADROOM = 2  # A track reaches at least so many times the usual value.
_USUAL_REACH = 20.0  # For a value that has never been anything but 0.


class Knob(NamedTuple):
    key: str  # As for `--set`.
    param: Param
    value: Any


class Group(NamedTuple):
    """One table of a file, or one node of a tree."""

    title: str
    prefix: str  # What its knobs' keys start with.
    params: Params
    knobs: tuple[Knob, ...]


def useful_range(param: Param, saved: Any, value: float = 0) -> tuple[float, float]:
    """What a slider's track spans: the part of the declared range that lies round the saved value and the default.

    >>> from game.ai.params import Spec
    >>> useful_range(Param("range", "number", 8.0, Spec("", 0, 100, "tiles")), 10.0)
    (0, 20.0)
    """
    low = param.spec.low or 0
    high = 1000.0 if param.spec.high is None else param.spec.high
    if high - low <= 2 or param.spec.unit == "degrees":
        return low, high
    usual = max((abs(number) for number in (saved, param.default) if isinstance(number, int | float)), default=0)
    reach = round_up(max(_HEADROOM * usual or _USUAL_REACH, abs(value), 5 if param.kind == "integer" else 1, 2 * low))
    return max(low, -reach), min(high, reach)


def query_prefix(name: str) -> str:
    return f"queries.{normalise_key(name)}."


def query_groups(rules: Rules, name: str) -> list[Group]:
    """The tests, then the generators, then the query's own settings."""
    found = sorted(sections(rules.queries[name]), key=lambda section: section.path[:1] != ("tests",))
    found.sort(key=lambda section: not section.path)
    contexts = tuple(rules.queries[name].contexts.by_name)
    prefix = query_prefix(name)
    return [_group(part.prefix[:-1] or "choosing", prefix + part.prefix, part.params, contexts) for part in found]


def sense_groups(rules: Rules, kind: str, extensions: Extensions) -> list[Group]:
    """The detectors, then the memory. A detector that the kind lacks has only its switch."""
    senses, prefix = rules.kinds[kind].senses, f"enemies.{normalise_key(kind)}."
    groups = [_group(detector.name, f"{prefix}{detector.name}.", detector) for detector in senses.detectors]
    owned = {group.title for group in groups}
    for detector in extensions.detectors:
        if detector.name not in owned and all(p.default is not None or p.optional for p in describe(detector)):
            absent = _group(detector.name, f"{prefix}{detector.name}.", build(detector, {"enabled": False}))
            groups.append(absent._replace(knobs=tuple(k for k in absent.knobs if k.param.name == "enabled")))
    return [
        *groups,
        _group("evidence", f"{prefix}evidence.", senses.evidence),
        _group("memory", f"{prefix}memory.", senses.memory),
    ]


def body_groups(rules: Rules, kind: str) -> list[Group]:
    parts, prefix = rules.kinds[kind], f"enemies.{normalise_key(kind)}."
    actions = (_group(name, f"{prefix}actions.{name}.", action) for name, action in parts.actions.items())
    return [_group("body", f"{prefix}body.", parts.body), *actions, _group("squad", f"{prefix}squad.", parts.squad)]


def node_group(rules: Rules, info: NodeInfo, extensions: Extensions, saved: Mapping[str, Any] | None = None) -> Group:
    """One node's numbers, switches and choices. Give the `saved` values, so that a range holds still in a drag."""
    found = node_values(info, extensions.nodes, rules.queries, saved or {})
    knobs = (Knob(key, param, UNSET if value is None else value) for key, param, value in found)
    return Group(info.label, node_prefix(info), Params(), tuple(knobs))


def knob_values(rules: Rules, extensions: Extensions, key_prefix: str = "") -> dict[str, Any]:
    """The value of each key. A prefix that names a file, such as `queries.surround.`, saves listing the others."""
    return {knob.key: knob.value for group in _groups(rules, extensions, key_prefix) for knob in group.knobs}


def all_knobs(rules: Rules, extensions: Extensions) -> dict[str, Knob]:
    """By key: those that have a slider, and also those of spawning and of the player."""
    gear = rules.gear
    groups = [
        *_groups(rules, extensions, ""),
        *(_group("spawn", f"enemies.{normalise_key(name)}.spawn.", kind.spawn) for name, kind in rules.kinds.items()),
        _group("body", "player.body.", gear.body),
        _group("sentry", "player.sentry.", gear.sentry),
        *(_group(name, f"player.weapons.{name}.", weapon) for name, weapon in gear.weapons.items()),
        *(_group(name, f"player.upgrades.{name}.", upgrade) for name, upgrade in gear.upgrades.items()),
    ]
    return {knob.key: knob for group in groups for knob in group.knobs}


def _groups(rules: Rules, extensions: Extensions, key_prefix: str) -> Iterator[Group]:
    for name in rules.queries:
        if query_prefix(name).startswith(key_prefix):
            yield from query_groups(rules, name)
    for kind in rules.kinds:
        if f"enemies.{normalise_key(kind)}.".startswith(key_prefix):
            yield from sense_groups(rules, kind, extensions) + body_groups(rules, kind)
    if key_prefix.startswith("trees.") or not key_prefix:
        trees = [*(kind.tree for kind in rules.kinds.values()), *(t for path, t in rules.squad_trees.items() if path)]
        nodes = {node_prefix(info): info for tree in trees for info in tree.outline}
        yield from (node_group(rules, nodes[prefix], extensions) for prefix in nodes if prefix.startswith(key_prefix))


@lru_cache(maxsize=512)
def _group(title: str, prefix: str, params: Params, contexts: tuple[str, ...] = CONTEXTS) -> Group:
    # A menu of contexts offers the plug-ins' too.
    declared = (
        replace(each, choices=contexts) if each.choices == CONTEXTS else each for each in describe(type(params))
    )
    values = ((param, getattr(params, param.name)) for param in declared)
    knobs = (Knob(prefix + param.name, param, UNSET if value is None else value) for param, value in values)
    return Group(title, prefix, params, tuple(knobs))
