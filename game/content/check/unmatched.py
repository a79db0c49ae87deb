"""Tags, kinds and values that match nothing. The game plays on with them, and silently never finds anything.

They are warnings and not errors, since a map that `check` was not shown may supply a tag.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from functools import cached_property

from game.ai.agents.entity_values import ALLY_TAGS, ENTITY_VALUES
from game.ai.behavior import Tree, TreeFile
from game.ai.params import BadValue, KeyPath, normalise_key
from game.ai.problems import BadInput, Problem, suggestion
from game.ai.query import Query, sections, with_values
from game.ai.query.generators.baked import BAKED_TAGS
from game.ai.query.generators.world import Baked, Tagged
from game.ai.query.point_tests.attributes import Tag, Value
from game.ai.tomlfile import TomlFile
from game.content.tiled.document import open_document, word
from game.content.values.overrides import PLAYER_FILE, flattened
from game.records.bundle import Bundle
from game.records.level import HAZARDS, PICKUPS, Level
from game.sim.enemy.kinds import EnemyKind
from game.sim.level.props import PROP_TYPES

_TILED_FILES = {".tmx": "map", ".tmj": "map", ".json": "map", ".tsx": "tileset", ".tx": "template"}


class KnownNames:
    """All that the files of a Bundle, and a level, let a tag mean."""

    def __init__(self, bundle: Bundle, level: Level | None = None) -> None:
        self._bundle, self._level = bundle, level

    @cached_property
    def entity_tags(self) -> list[str]:
        weapons: list[str] = []  # A weapon on the floor goes by its own name.
        with suppress(BadInput):
            keys = flattened(TomlFile(self._bundle.read(PLAYER_FILE), PLAYER_FILE).table())
            weapons = [key.split(".")[1] for key in keys if key.startswith("weapons.")]
        items = [item for item in PICKUPS if item != "weapon"]
        return [*ALLY_TAGS, *self._bundle.stems("enemies", ".toml"), *PROP_TYPES, *items, *weapons]

    @cached_property
    def point_tags(self) -> list[str]:
        tags = [*BAKED_TAGS, *HAZARDS, *(point.kind for point in (self._level.all("point") if self._level else ()))]
        for key in self._bundle.files:
            if sort := _TILED_FILES.get("." + key.rpartition(".")[2]):
                with suppress(BadInput):
                    entries = open_document(self._bundle, key, sort).root.iter("property")
                    tags += (normalise_key(entry.get("value", "")) for entry in entries if word(entry, "name") == "tag")
        return [tag for tag in tags if tag]

    def in_query_file(self, name: str, query: Query) -> list[Problem]:
        file = f"queries/{name}.toml"
        toml = TomlFile(self._bundle.read(file), self._bundle.shown(file))
        return [problem for path, cause in self._in_query(query) for problem in toml.refuse(path, cause).problems]

    def in_tree(self, tree: Tree, queries: dict[str, Query]) -> list[Problem]:
        """Its own tags, and those that it sets on queries."""
        found = [
            (mention.row, f"{mention.port}: {cause}")
            for mention in tree.mentions
            if mention.catalogue == "tag"
            for cause in self._entity_tag(mention.name)
        ]
        asked = {mention.row.index: mention.name for mention in tree.mentions if mention.catalogue == "query"}
        for binding in tree.bindings:
            if (query := queries.get(asked.get(binding.row.index, ""))) and isinstance(binding.value, str):
                with suppress(BadValue):
                    own = list(self._in_query(query))
                    changed = self._in_query(with_values(query, {binding.name: binding.value}))
                    found += [(binding.row, f"{binding.port}: {entry[1]}") for entry in changed if entry not in own]
        return [Problem(f"{node.type}: {cause}", self._bundle.shown(node.file), node.line) for node, cause in found]

    def in_tree_file(self, file: TreeFile, build: Callable[[str], Tree], queries: dict[str, Query]) -> list[Problem]:
        problems: list[Problem] = []
        covered: set[str] = set()
        for name in (name for name in filter(None, (file.main, *file.trees)) if name not in covered):
            with suppress(BadInput):
                tree = build(name)
                covered |= {name, *(node.attributes.get("ID", "") for node in tree.outline if node.type == "SubTree")}
                problems += self.in_tree(tree, queries)
        return list(dict.fromkeys(problems))

    def in_kinds(self, kinds: Iterable[EnemyKind], queries: dict[str, Query]) -> list[Problem]:
        """In their trees, and in the queries that those lead to."""
        problems: list[Problem] = []
        names: list[str] = []
        for kind in kinds:
            problems += self.in_tree(kind.tree, queries)
            names += map(kind.query_for, kind.tree.names_from("query"))
        for name in names:  # It grows, as fallbacks are met.
            if (fallback := queries[name].settings.fallback) and fallback not in names:
                names.append(fallback)
        problems += (problem for name in dict.fromkeys(names) for problem in self.in_query_file(name, queries[name]))
        return list(dict.fromkeys(problems))

    def _in_query(self, query: Query) -> Iterator[tuple[KeyPath, str]]:
        for _, path, part in sections(query):
            if isinstance(part, Value):
                if normalise_key(part.value) not in ENTITY_VALUES:
                    yield (*path, "value"), _unmatched("no entity has the value", part.value, ENTITY_VALUES)
            elif isinstance(part, Tagged):
                yield from (((*path, "tag"), cause) for cause in self._entity_tag(part.tag))
            elif isinstance(part, Baked | Tag) and normalise_key(part.tag) not in BAKED_TAGS:
                known = self.point_tags + (self.entity_tags if isinstance(part, Tag) else [])
                if normalise_key(part.tag) not in known:
                    yield (*path, "tag"), _unmatched("nothing on the maps at hand has the tag", part.tag, known)

    def _entity_tag(self, tag: str) -> Iterator[str]:
        if normalise_key(tag) not in self.entity_tags:
            yield _unmatched("no kind of enemy, prop or item is called", tag, self.entity_tags)


def _unmatched(cause: str, name: str, known: Collection[str]) -> str:
    return f"{cause} '{name}'{suggestion(name, known)}"
