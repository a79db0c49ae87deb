"""Trees from a Bundle, checked against this game's nodes, keys, queries and sounds."""

import hashlib
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import lru_cache
from typing import Any

from game.ai.agents import AGENT_KEYS
from game.ai.behavior import Binding, NodeRegistry, Tree, TreeFile, ValueType
from game.ai.params import BadValue, as_known, normalise_key
from game.ai.problems import BadInput, Problem
from game.ai.query import Query, with_values
from game.ai.squad import SQUAD_KEYS
from game.ai.squad.checking import misplaced_nodes
from game.records.bundle import Bundle
from game.sim.enemy.nodes import GAME_NODES

KEY_TYPES: dict[str, ValueType] = {key: kind for key, (kind, _) in AGENT_KEYS.items()}
SQUAD_KEY_TYPES: dict[str, ValueType] = {key: kind for key, (kind, _) in SQUAD_KEYS.items()}


def sound_names(bundle: Bundle) -> list[str]:
    return bundle.stems("sounds", ".wav") + bundle.stems("sounds", ".ogg")


def catalogues(bundle: Bundle) -> dict[str, tuple[str, ...]]:
    return {"query": tuple(bundle.stems("queries", ".toml")), "sound": tuple(sound_names(bundle))}


def spelling(known: Mapping[str, Collection[str]]) -> Callable[[str, str], str]:
    """A tree may write a name in any letter case. This gives the spelling that the game knows."""

    def spell(catalogue: str, name: str) -> str:
        return (
            normalise_key(name) if catalogue in ("action", "tag", "role") else as_known(name, known.get(catalogue, ()))
        )

    return spell


class TreeShelf:
    """The trees of one Bundle. Each is parsed once for as long as its own files and the names stay the same."""

    def __init__(self, bundle: Bundle, nodes: NodeRegistry) -> None:
        self._bundle = bundle
        self._files = tuple(sorted((path, data) for path, data in bundle.files.items() if path.startswith("trees/")))
        self._nodes: tuple[Any, ...] = tuple(nodes.values())
        self._catalogues = tuple(catalogues(bundle).items())

    def get(self, path: str, for_squad: bool = False) -> tuple[Tree, str]:
        """The tree, and a digest of what it does. Its rows name files by their paths in the Bundle."""
        try:
            return _build(path, _files_read(path, self._files), self._nodes, self._catalogues, for_squad)
        except BadInput as error:
            problems = (Problem(p.message, self._bundle.shown(p.file), p.line) for p in error.problems)
            raise BadInput(*problems) from None


def binding_problems(bindings: Iterable[Binding], queries: Mapping[str, Query]) -> list[Problem]:
    """What is wrong with the values that RunQuery nodes set."""
    problems = []
    for binding in bindings:
        query = queries.get(as_known(binding.row.attributes.get("query", "").strip(), queries))
        if query and binding.row.type == "RunQuery":
            try:
                with_values(query, {binding.name: binding.value})
            except BadValue as error:
                # A value from a key is not known yet, so only its name can be wrong.
                if binding.value is not None or "unknown key" in error.cause or not error.path:
                    problems.append(Problem(f"RunQuery: set: {error}", binding.row.file, binding.row.line))
    return problems


@lru_cache(maxsize=128)
def _files_read(path: str, files: tuple[tuple[str, bytes], ...]) -> tuple[tuple[str, bytes], ...]:
    """A file and its includes, so that a slider on one tree does not build all the others again."""
    bundle = Bundle(dict(files))
    wanted = set()

    def read(name: str) -> bytes:
        wanted.add(name)
        return bundle.read(name)

    TreeFile(path, read)
    # The message about a missing file looks among them all.
    return tuple(entry for entry in files if entry[0] in wanted) if wanted <= bundle.files.keys() else files


@lru_cache(maxsize=4)
def _registry(nodes: tuple[type, ...]) -> NodeRegistry:
    return NodeRegistry(*nodes)


@lru_cache(maxsize=128)
def _build(
    path: str,
    files: tuple[tuple[str, bytes], ...],
    nodes: tuple[type, ...],
    names: tuple[tuple[str, tuple[str, ...]], ...],
    for_squad: bool,
) -> tuple[Tree, str]:
    file = TreeFile(path, Bundle(dict(files)).read)
    registry = _registry(nodes)
    spell = spelling(dict(names))
    if problems := file.check(registry, SQUAD_KEY_TYPES if for_squad else KEY_TYPES, dict(names), spelling=spell):
        raise BadInput(*problems)
    tree = file.build(registry, spelling=spell)
    if problems := misplaced_nodes(tree, registry, GAME_NODES, for_squad):
        raise BadInput(*problems)
    rows = [(row.parent, row.type, row.name, row.file, row.line, row.text) for row in tree.outline]
    return tree, hashlib.blake2b(repr(rows).encode(), digest_size=8).hexdigest()
