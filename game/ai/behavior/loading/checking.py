"""Mistakes that would only show while a tree runs: keys never written, clashing types, and unknown names.

Order is ignored: a key counts as written if any node might write it.
"""

import re
from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Mapping

from ..blackboard import Key
from ..ports import ValueType
from ..script import types
from ..script.types import ENTITY, NUMBER, NUMERIC, POINT, POINT_TEXT, TEXT, UNKNOWN, WORDS, Types
from ..tree import AssetReference, NodeInfo
from .building import Builder
from .elements import Findings
from .expansion import nearest
from .wiring import Wire

# For each kind of port: what it writes, what it can read, and what to call that.
_KINDS: dict[str, tuple[Types, Types, str]] = {
    "number": (NUMBER, NUMERIC, "a number"),
    "integer": (NUMBER, NUMERIC, "a number"),
    "switch": (NUMBER, NUMERIC, "true or false"),
    "text": (WORDS, TEXT, "text"),
    "choice": (WORDS, TEXT, "text"),
    "point": (POINT, POINT | POINT_TEXT, "a point"),
    "entity": (ENTITY, ENTITY, "an entity"),
    "place": (UNKNOWN, POINT | POINT_TEXT | ENTITY, "a point or an entity"),
}
_ANY = (UNKNOWN, NUMBER | TEXT | POINT | ENTITY, "")
_MIGHT_WRITE = re.compile(r"(@?\b\w++)\s*+:=|\{\s*(@?\w+)\s*\}")


def check_mentions(
    mentions: Iterable[AssetReference], catalogues: Mapping[str, Collection[str]], findings: Findings
) -> None:
    for mention in mentions:
        known = catalogues.get(mention.catalogue)
        info = mention.row
        if known is not None and mention.name not in known:
            cause = f"unknown {mention.catalogue} '{mention.name}'{nearest(mention.name, tuple(known))}"
            findings.add(f"{info.type}: {mention.port}: {cause}", info.file, info.line)


def check_keys(
    builder: Builder, host_keys: Mapping[str, ValueType], passed_in: Collection[str] | None, findings: Findings
) -> None:
    """`passed_in` are the keys that the tree's caller gives it. None means that it might give any."""
    _KeyChecker(builder, host_keys, passed_in, findings).run()


class _KeyChecker:
    """Visits every wire until no key gains a type, and then once more to report."""

    def __init__(
        self,
        builder: Builder,
        host_keys: Mapping[str, ValueType],
        passed_in: Collection[str] | None,
        findings: Findings,
    ) -> None:
        self._wires = builder.wires
        self._host_keys = host_keys
        self._findings = findings
        self._values = {wire.info.index: wire for wire in builder.wires if wire.name == "value"}
        # For each key and each of its types, who first writes it.
        self._writers: defaultdict[str, dict[str, NodeInfo | None]] = defaultdict(dict)
        self._readers: defaultdict[str, dict[int, None]] = defaultdict(dict)
        self._by_board: defaultdict[str, list[str]] = defaultdict(list)
        self._waiting = deque(range(len(builder.wires)))
        self._visiting = 0
        self._reporting = False
        expansion = builder.expansion
        self._created = {*host_keys, *expansion.given, *expansion.open_keys, *(passed_in or ())}
        if passed_in is None:
            self._created.add("*")
        for name, kind in host_keys.items():
            self._writers[name] = dict.fromkeys(_KINDS.get(kind, _ANY)[0])
        for name, (value, info) in expansion.given.items():
            self._writers[name] = dict.fromkeys(types.type_of(value), info)
        for info, text in builder.unread:  # These have been reported, and should not be blamed twice.
            scope = expansion.scopes[info.index]
            self._created.update(scope.resolve(left or right).name for left, right in _MIGHT_WRITE.findall(text))

    def run(self) -> None:
        while self._waiting:
            self._visit(self._waiting.popleft())
        self._reporting = True
        for board, _, name in (created.rpartition("/") for created in sorted(self._created)):
            self._by_board[board].append(name)
        for position in range(len(self._wires)):
            self._visit(position)

    def read(self, key: str) -> Types:
        return self._read(self._wire.scope.resolve(key))

    def write(self, key: str, types: Types, *, creates: bool) -> None:
        self._write(self._wire.scope.resolve(key), types, creates)

    def mismatch(self, key: str | None, found: Types, wanted: str) -> None:
        if key is None:
            self._report(f"the script uses {types.described(found)} as {wanted}")
        else:
            self._clash(self._wire.scope.resolve(key), found, wanted)

    @property
    def _wire(self) -> Wire:
        return self._wires[self._visiting]

    def _visit(self, position: int) -> None:
        self._visiting = position
        wire = self._wire
        spec = wire.port.spec
        for number, statement in enumerate(wire.script, 1):
            if spec.kind == "test" and number == len(wire.script):
                types.require_truth(statement, self)
            else:
                types.infer(statement, self)
        for source in wire.bound.values():
            if isinstance(source, Key):
                self._read(source)
        if wire.key is None or spec.kind == "own key":
            return
        written, readable, wanted = _KINDS.get(spec.kind, _ANY)
        if spec.direction != "out" and (unfit := self._read(wire.key) - readable):
            self._clash(wire.key, unfit, wanted)
        if spec.direction != "in":
            if wire.info.type == "SetBlackboard" and (value := self._values.get(wire.info.index)):
                written = self._types(value.key) if value.key else types.type_of(value.literal)
            self._write(wire.key, written, spec.direction == "out" or spec.may_be_unset)

    def _types(self, key: Key) -> Types:
        self._readers[key.name][self._visiting] = None
        return frozenset(self._writers[key.name])

    def _read(self, key: Key) -> Types:
        if self._reporting and not self._is_created(key):
            name = key.name.rpartition("/")[2]
            remapped = "" if name == key.spelt.removeprefix("@") else f", remapped to '{name}',"
            self._report(f"the key '{key.spelt}'{remapped} is read but never written{self._advice(key)}")
        return self._types(key)

    def _write(self, key: Key, written: Types, creates: bool) -> None:
        if creates:
            self._created.add(key.name)
        if key.name in self._host_keys:
            held, readable, wanted = _KINDS.get(self._host_keys[key.name], _ANY)
            if unfit := written - readable:
                self._report(f"the key '{key.spelt}' is written as {types.described(unfit)}, but must hold {wanted}")
            if held:
                return
        if gained := written - self._writers[key.name].keys():
            self._writers[key.name].update(dict.fromkeys(sorted(gained), self._wire.info))
            self._waiting.extend(self._readers[key.name])

    def _is_created(self, key: Key) -> bool:
        board, slash, _ = key.name.rpartition("/")
        return key.name in self._created or f"{board}{slash}*" in self._created

    def _advice(self, key: Key) -> str:
        board, _, name = key.name.rpartition("/")
        if board and name in self._created:
            return f" in this subtree; use @{name} for the main tree's, or remap it on the SubTree"
        if self._writers[key.name]:
            return "; create it first with :="
        hint = nearest(name, (*self._by_board[board][:100], "true", "false"))
        return hint if hint.startswith("; did") else ""

    def _clash(self, key: Key, found: Types, wanted: str) -> None:
        info = self._writers[key.name][min(found)]
        here = self._wire.info.file
        by = (
            "by the game"
            if info is None
            else f"on line {info.line}" + ("" if info.file == here else f" of {info.file}")
        )
        self._report(f"the key '{key.spelt}' is read as {wanted}, but written as {types.described(found)} {by}")

    def _report(self, message: str) -> None:
        if self._reporting:
            info = self._wire.info
            self._findings.add(f"{info.type}: {self._wire.name}: {message}", info.file, info.line)
