"""A Bundle and overrides to Rules. Sliders, reloads, replays and `check` all come through here."""

import dataclasses
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any, TypeVar

from msgspec.structs import replace

from game.ai.params import BadValue, Params, as_known, build
from game.ai.problems import BadInput, Problem, refuse, suggestion
from game.ai.query import Query, check_fallbacks, parse_query
from game.ai.senses import Profiles
from game.ai.tomlfile import TomlFile
from game.content.floors import Room, generate_floor, load_rooms
from game.content.kinds import KindFile, parse_kind, tree_path
from game.content.plugins import BUILT_IN, Extensions
from game.content.squads import load_squad_trees, with_known_tree
from game.content.trees import TreeShelf, binding_problems, sound_names
from game.content.values.overrides import PLAYER_FILE, BadOverride, path_in, put, split_key
from game.content.values.tree_values import is_tree_key, with_tree_overrides
from game.records.bundle import Bundle
from game.records.level import Level
from game.sim.enemy.kinds import EnemyKind, Summon
from game.sim.player.gear import Gear
from game.sim.rules import Rules

T = TypeVar("T")
P = TypeVar("P", bound=Params)


def compile_rules(
    bundle: Bundle, overrides: Mapping[str, Any] | None = None, extensions: Extensions = BUILT_IN
) -> Rules:
    """Raises BadInput. Files that have not changed since the last call are not read again."""
    tree_values = [(key, value) for key, value in (overrides or {}).items() if is_tree_key(key)]
    others = {key: value for key, value in (overrides or {}).items() if not is_tree_key(key)}

    def with_first(count: int) -> Rules:
        return _compile(with_tree_overrides(bundle, dict(tree_values[:count]), extensions.nodes), others, extensions)

    try:
        return with_first(len(tree_values))
    except BadInput as error:
        if not tree_values or isinstance(error, BadOverride):
            raise
    rules = with_first(0)  # Raises if the files are at fault by themselves.
    for count, (key, _) in enumerate(tree_values, 1):
        try:
            rules = with_first(count)
        except BadInput as error:
            raise BadOverride(key, error.problems[0].message) from None
    return rules


def tree_file_of(bundle: Bundle, kind: str, overrides: Mapping[str, Any], extensions: Extensions) -> str:
    """The path in the Bundle of a kind's tree. Raises BadInput."""
    return _tree_file(kind, _Files(bundle, overrides, extensions))


def _compile(bundle: Bundle, overrides: Mapping[str, Any], extensions: Extensions) -> Rules:
    files = _Files(bundle, overrides, extensions)
    queries = {name: files.load(f"queries/{name}.toml", _query) for name in bundle.stems("queries", ".toml")}
    for name, error in check_fallbacks(queries).items():
        raise files.blame(f"queries/{name}.toml", error)
    queries = {name: _with_known_fallback(query, queries) for name, query in queries.items()}
    shelf = TreeShelf(bundle, extensions.nodes)
    kinds = {name: _kind(name, files, shelf, queries) for name in bundle.stems("enemies", ".toml")}
    if not kinds:
        raise refuse("there is no kind of enemy in enemies/")
    profiles = Profiles([kind.senses for kind in kinds.values()], [detector.name for detector in extensions.detectors])
    gear = files.load(PLAYER_FILE, _gear)
    squad_trees = load_squad_trees((kind.squad.tree for kind in kinds.values()), bundle, shelf, queries)
    return Rules(kinds, profiles, queries, gear, partial(_make_floor, bundle, tuple(kinds)), squad_trees)


def compile_queries(bundle: Bundle, extensions: Extensions = BUILT_IN) -> dict[str, Query]:
    """The queries that load, leaving out any with a mistake of its own."""
    files = _Files(bundle, {}, extensions)
    queries = {}
    for name in bundle.stems("queries", ".toml"):
        with suppress(BadInput):
            queries[name] = files.load(f"queries/{name}.toml", _query)
    return queries


class _Files:
    """The Bundle's TOML files with the overrides applied. An error goes to the override or the line that caused it."""

    def __init__(self, bundle: Bundle, overrides: Mapping[str, Any], extensions: Extensions) -> None:
        self.bundle = bundle
        self.extensions = extensions
        self.changes: dict[str, list[tuple[str, str, Any]]] = {}
        for key, value in overrides.items():
            file, rest = split_key(bundle, key)
            self.changes.setdefault(file, []).append((key, rest, value))

    def load(self, file: str, parse: Callable[[dict[str, Any], Extensions], T]) -> T:
        data = self.bundle.read(file)
        shown = self.bundle.shown(file)
        changes = self.changes.get(file, [])
        if not changes:
            plain: T = _unchanged(data, shown, parse, self.extensions)
            return plain
        table = TomlFile(data, shown).table()
        for key, rest, value in changes:
            try:
                put(table, path_in(file, table, rest), value)
            except BadValue as error:
                raise BadOverride(key, error.cause) from None
        try:
            return parse(table, self.extensions)
        except BadValue as error:
            if not self._culprit(file, error):
                _unchanged(data, shown, parse, self.extensions)  # Raises if the file is at fault by itself.
                raise BadOverride(changes[-1][0], error.cause) from None
            raise self.blame(file, error) from None

    def blame(self, file: str, error: BadValue) -> BadInput:
        if key := self._culprit(file, error):
            return BadOverride(key, error.cause)
        return TomlFile(self.bundle.read(file), self.bundle.shown(file)).refuse(error.path, error.cause)

    def _culprit(self, file: str, error: BadValue) -> str:
        table = TomlFile(self.bundle.read(file), self.bundle.shown(file)).table()
        paths = ((key, path_in(file, table, rest)) for key, rest, _ in reversed(self.changes.get(file, [])))
        same = (key for key, path in paths if error.path and path[: len(error.path)] == error.path[: len(path)])
        return next(same, "")


@lru_cache(maxsize=256)
def _unchanged(
    data: bytes, shown: str, parse: Callable[[dict[str, Any], Extensions], Any], extensions: Extensions
) -> Any:
    file = TomlFile(data, shown)
    with file.located():
        return parse(file.table(), extensions)


def _query(table: dict[str, Any], extensions: Extensions) -> Query:
    return parse_query(table, extensions.parts)


def _kind_file(table: dict[str, Any], extensions: Extensions) -> KindFile:
    return parse_kind(table, extensions.detectors)


def _gear(table: dict[str, Any], _extensions: Extensions) -> Gear:
    gear = build(Gear, table)
    if all(weapon.ammo is not None for weapon in gear.weapons.values()):
        raise BadValue(("weapons",), "one weapon must have no `ammo`, to start with")
    return gear


def _kind(name: str, files: _Files, shelf: TreeShelf, queries: Mapping[str, Query]) -> EnemyKind:
    bundle = files.bundle
    file = f"enemies/{name}.toml"
    parts = _with_known_sounds(files.load(file, _kind_file), sound_names(bundle))
    tree_file = _tree_file(name, files)
    if error := _unknown_name(parts, bundle):
        raise files.blame(file, error)
    tree, tree_key = shelf.get(tree_file)
    problems = binding_problems(tree.bindings, queries) + [
        Problem(f"{row.type}: a {name} has no action '{used}'{suggestion(used, parts.actions)}", row.file, row.line)
        for used, row in ((m.name, m.row) for m in tree.mentions if m.catalogue == "action")
        if used not in parts.actions
    ]
    if problems:
        raise BadInput(*(Problem(problem.message, bundle.shown(problem.file), problem.line) for problem in problems))
    try:
        replaced = {
            _known_query(old, old, queries): _known_query(old, new, queries) for old, new in parts.queries.items()
        }
        squad = with_known_tree(parts.squad, bundle)
    except BadValue as error:
        raise files.blame(file, error) from None
    tree_key += "".join(f" {old}={new}" for old, new in sorted(replaced.items()))
    return EnemyKind(
        name,
        parts.body,
        parts.look,
        parts.spawn,
        parts.senses,
        parts.actions,
        tree,
        tree_key,
        replaced,
        squad,
        parts.faction,
    )


def _tree_file(kind: str, files: _Files) -> str:
    file = f"enemies/{kind}.toml"
    wanted = files.load(file, _kind_file).tree or tree_path(kind)
    trees = {path.casefold(): path for path in files.bundle.files if path.startswith("trees/")}
    if wanted.casefold() not in trees:
        hint = suggestion(wanted, trees.values())
        raise files.blame(file, BadValue(("tree",), f"there is no file '{wanted}'{hint}"))
    return trees[wanted.casefold()]


def _with_known_fallback(query: Query, names: Collection[str]) -> Query:
    fallback = as_known(query.settings.fallback, names)
    if fallback == query.settings.fallback:
        return query
    return dataclasses.replace(query, settings=replace(query.settings, fallback=fallback))


def _with_known_sounds(parts: KindFile, sounds: Collection[str]) -> KindFile:
    def respelt(table: P) -> P:
        fields = (field for field in table.__struct_fields__ if field.endswith("sound"))
        return replace(table, **{field: as_known(getattr(table, field), sounds) for field in fields})

    actions = {name: respelt(action) for name, action in parts.actions.items()}
    return dataclasses.replace(parts, look=respelt(parts.look), actions=actions)


def _known_query(key: str, name: str, queries: Mapping[str, Query]) -> str:
    if as_known(name, queries) not in queries:
        raise BadValue(("queries", key), f"unknown query '{name}'{suggestion(name, queries)}")
    return as_known(name, queries)


def _unknown_name(parts: KindFile, bundle: Bundle) -> BadValue | None:
    sounds = sound_names(bundle)
    tables = [(("look",), parts.look), *((("actions", name), action) for name, action in parts.actions.items())]
    for path, table in tables:
        for field in table.__struct_fields__:
            if field.endswith("sound") and (sound := getattr(table, field)) and sound not in sounds:
                return BadValue((*path, field), f"there is no sound '{sound}'{suggestion(sound, sounds)}")
        if isinstance(table, Summon) and f"enemies/{table.kind}.toml" not in bundle.files:
            hint = suggestion(table.kind, bundle.stems("enemies", ".toml"))
            return BadValue((*path, "kind"), f"unknown kind of enemy '{table.kind}'{hint}")
    return None


def _make_floor(bundle: Bundle, kinds: tuple[str, ...], seed: int, number: int, last: bool) -> Level:
    files = tuple((path, data) for path, data in bundle.files.items() if path.startswith("levels/"))
    return generate_floor(
        _rooms(files, tuple((path, bundle.shown(path)) for path, _ in files), kinds), seed, number, last
    )


@lru_cache(maxsize=2)
def _rooms(
    files: tuple[tuple[str, bytes], ...], origins: tuple[tuple[str, str], ...], kinds: tuple[str, ...]
) -> tuple[Room, ...]:
    return load_rooms(Bundle(dict(files), dict(origins)), kinds)
