"""Keys into a tree's file: `trees.<file>.<node>.<port>`, or `<port>#2` for the second number inside a script.

A value is spliced into the file's text, which then loads like any other. So a slider, a save and a hand edit agree.
"""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from game.ai.behavior import Fault, NodeRegistry, TreeFile
from game.ai.behavior.blackboard import Scope
from game.ai.behavior.editing.numbers import numbers_in, with_numbers
from game.ai.behavior.editing.source import TreeSource
from game.ai.behavior.loading.elements import Element
from game.ai.behavior.loading.wiring import connect
from game.ai.behavior.node import ports_of
from game.ai.behavior.nodes.hooks import HOOKS
from game.ai.behavior.tree import NodeInfo
from game.ai.params import BadValue, find_choice, normalise_key
from game.ai.problems import BadInput, refuse, suggestion
from game.content.values.overrides import BadOverride, split_key, tidy_key
from game.records.bundle import Bundle

Subtrees = Mapping[str, Mapping[str, str]]


class _Target(NamedTuple):
    element: Element
    port: str
    number: int | None  # Which of the numbers in the port's text, from 0. None is the whole text.


def is_tree_key(key: str) -> bool:
    return tidy_key(key).startswith("trees.")


def with_tree_overrides(bundle: Bundle, overrides: Mapping[str, Any], nodes: NodeRegistry) -> Bundle:
    """The Bundle with the values of some tree keys written into its files. Raises BadInput."""
    by_file: dict[str, dict[str, str]] = {}
    for key in overrides:
        file, rest = split_key(bundle, key)
        by_file.setdefault(file, {})[rest] = key
    files = dict(bundle.files)
    for file, keys in by_file.items():
        values = {rest: overrides[key] for rest, key in keys.items()}
        subtrees = TreeFile(file, bundle.read, bundle.shown).trees
        try:
            files[file] = with_tree_values(files[file], bundle.shown(file), values, nodes, subtrees)
        except BadValue as error:
            raise BadOverride(keys[str(error.path[0])], error.cause) from None
    return Bundle(files, bundle.origins)


def with_tree_values(
    data: bytes, shown: str, values: Mapping[str, Any], nodes: NodeRegistry, subtrees: Subtrees | None = None
) -> bytes:
    """A file with new values for keys such as `nap.msec`. Raises BadValue, with the key as its path.

    Without `subtrees`, as `TreeFile.trees` gives them, a SubTree takes a port of any name.
    """
    source = TreeSource(data, shown)
    texts: dict[tuple[str, str], str | None] = {}
    for rest, value in values.items():
        try:
            for element, port, number in _targets(source, rest, nodes, subtrees):
                old = texts.get((element.address, port), element.attributes.get(port)) or ""
                new = _as_written(value) if number is None else _with_number(old, number, value)
                texts[element.address, port] = _checked(element, port, new, nodes)
        except Fault as error:
            raise BadValue((rest,), str(error)) from None
    try:
        return source.set_attributes(texts)
    except BadInput as error:
        raise BadValue((list(values)[-1],), error.problems[0].message) from None


def written_in_tree(data: bytes, shown: str, rest: str) -> list[str | float | None]:
    """What a file has for a key, in each node that the key means."""
    found: list[str | float | None] = []
    try:
        for element, port, number in _targets(TreeSource(data, shown), rest, NodeRegistry(), None):
            text = element.attributes.get(port)
            found += [text] if number is None else numbers_in(text or "")[number : number + 1]
    except Fault:
        return []
    return found


def changed_tree_values(before: bytes, after: bytes, shown: str, nodes: NodeRegistry) -> dict[str, str] | None:
    """The keys that turn one version of a file into another, or None if it takes more than keys.

    A key with a node's number in it does not count, as it would mean another node once the tree has grown.
    """
    old = {element.address: element for element in TreeSource(before, shown).elements}
    values = {
        f"{element.address}.{normalise_key(port)}": text
        for element in TreeSource(after, shown).elements
        for port, text in element.attributes.items()
        if element.address in old and old[element.address].attributes.get(port) != text and "#" not in element.address
    }
    try:
        return values if with_tree_values(before, shown, values, nodes) == after else None
    except BadValue:
        return None


def check_same_nodes(tuned: Bundle, other: Bundle, keys: Iterable[str]) -> None:
    """Raises BadInput if a key such as `sleep#2.msec`, which was tuned in one Bundle, may mean another node there."""
    for key in filter(is_tree_key, keys):
        file, rest = split_key(tuned, key)
        if "#" in rest.rpartition(".")[0] and file in other.files:
            sources = (TreeSource(bundle.read(file), bundle.shown(file)) for bundle in (tuned, other))
            before, after = ([(node.type, node.name) for node in source.elements] for source in sources)
            if before != after:
                raise refuse(f"cannot be saved: the nodes have changed on disk since {key} was set", other.shown(file))


def _targets(source: TreeSource, rest: str, nodes: NodeRegistry, subtrees: Subtrees | None) -> list[_Target]:
    address, _, last = rest.rpartition(".")
    if not address:
        raise Fault(f"add the name of a port: {rest}.PORT")
    elements = source.matching(address)
    if not elements:
        raise Fault(f"this tree has no node '{address}'{suggestion(address, (e.address for e in source.elements))}")
    wanted, mark, count = last.partition("#")
    if mark and not (count.isdecimal() and len(count) < 6 and int(count) > 0):
        raise Fault(f"write the first number in a port as {wanted}#1")
    targets = []
    known: list[str] = []
    for element in elements:
        ports, is_complete = _ports(element, nodes, subtrees)
        known += ports
        if port := find_choice(wanted, ports) or (not is_complete and wanted):
            targets.append(_Target(element, port, int(count) - 1 if mark else None))
    if not targets:
        hint = suggestion(wanted, (port for port in known if port.startswith("_") == wanted.startswith("_")))
        raise Fault(f"'{address}' is a {elements[0].type}, which has no port '{wanted}'{hint}")
    return targets


def _ports(element: Element, nodes: NodeRegistry, subtrees: Subtrees | None) -> tuple[list[str], bool]:
    """The names that it is known to take, and whether those are all."""
    written = [name for name in element.attributes if name != "ID"]
    if element.type != "SubTree" and element.type in nodes:
        return [*ports_of(nodes[element.type]), *HOOKS], True
    declared = (subtrees or {}).get(element.attributes.get("ID", element.type).strip(), {})
    return [*written, *declared, *HOOKS], subtrees is not None


def _as_written(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return repr(value).removesuffix(".0")
    if isinstance(value, list | tuple) and value and all(isinstance(part, int | float) for part in value):
        return ";".join(map(_as_written, value))
    if not isinstance(value, str):
        raise Fault("expected a number, true or false, text, or a list of numbers")
    return value


def _with_number(text: str, number: int, value: Any) -> str:
    if number >= (count := len(numbers_in(text))):
        raise Fault(f"'{text[:60]}' has {count} number{'' if count == 1 else 's'} in it")
    if isinstance(value, bool) or not isinstance(value, int | float) or len(numbers_in(_as_written(value))) != 1:
        raise Fault(f"expected a number, not {_as_written(value)[:40]!r}")
    return with_numbers(text, {number: _as_written(value)})


def _checked(element: Element, port: str, text: str, nodes: NodeRegistry) -> str | None:
    """As far as it can be without the rest of the tree. For an optional port, `none` leaves it out."""
    spec = HOOKS.get(port) or (ports_of(nodes[element.type]).get(port) if element.type in nodes else None)
    if spec and (spec.optional or port in HOOKS) and normalise_key(text) == "none":
        return None
    if spec:
        connect(port, spec, NodeInfo(0, -1, 0, element.type, "", "", 0, {port: text}), Scope())
    return text
