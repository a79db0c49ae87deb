"""Reading a scenario: a staged scene with its map, its cast, what happens, and what is expected."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import count, islice
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import astuple, replace

from game.ai.params import BadValue, KeyPath, build, normalise_key
from game.ai.problems import suggestion
from game.ai.space import BLOCKS_WALK, Grid
from game.ai.tomlfile import TomlFile
from game.content.disk import built_in_level, read_file, readable
from game.content.scenarios.format import EventEntry, Expectation, Order, PlayerEntry, ScenarioFile
from game.content.scenarios.saved_state import scene_digest, unpacked
from game.content.scenarios.spelling import respelt
from game.content.scenarios.textmap import text_level
from game.content.values.overrides import flattened
from game.records.input import Input
from game.records.level import TERRAIN, Level, Thing
from game.records.setup import EnemyStart, HeldPoint, Kit, PlayerStart, SavedWorld
from game.records.terrain import level_grid
from game.records.units import MAX_BODIES, MAX_ENEMIES, MAX_SENTRIES, Point
from game.sim.player.gear import Gear

_CONDITIONS = Expectation.__struct_fields__[Expectation.__struct_fields__.index("alert") :]


@dataclass(frozen=True)
class Scenario:
    path: Path
    toml: TomlFile
    entries: ScenarioFile

    @classmethod
    def read(cls, path: Path) -> "Scenario":
        toml = TomlFile(read_file(path), str(path))
        with toml.located():
            entries = build(ScenarioFile, toml.table())
            if (entries.map is None) == (entries.level is None):
                raise BadValue(("level",) if entries.level else (), "a scenario needs either `map` or `level`")
        players = entries.players or (PlayerEntry(),)
        named = (
            p if p.name else replace(p, name=f"player{slot + 1 if slot else ''}") for slot, p in enumerate(players)
        )
        return cls(path, toml, replace(entries, players=tuple(named)))

    def beside(self, key: str, written: str) -> Path:
        """A path in the file, which is relative to the file. Failing that, a level may be a built-in one."""
        relative = Path(written.replace("\\", "/"))
        path = self.path.parent / relative
        if key == "level" and not path.exists():
            path = built_in_level(relative) or path
        if not path.exists():
            raise self.toml.refuse((key,), f"'{path}' does not exist")
        return path

    def drawn_level(self) -> Level:
        if not isinstance(self.entries.map, str):
            raise self.toml.refuse(("map",), 'expected rows of text between """ and """')
        line = self.toml.line(("map",)) or 1
        opens_alone = self.toml.text.split("\n")[line - 1].endswith(('"""', "'''"))
        return text_level(self.entries.map, readable(self.path.stem), str(self.path), line + opens_alone)

    def dressed(self, level: Level) -> Level:
        """The level with this scenario's light and props."""
        props = (
            Thing(p.type, p.at, kind=normalise_key(p.kind), radius=p.radius, strength=p.strength)
            for p in self.entries.props
        )
        light = level.light if self.entries.light is None else self.entries.light
        return replace(level, things=(*level.things, *props), light=light)

    def saved_world(self) -> tuple[Level, SavedWorld] | None:
        """Its `[state]`, unless the scene that this stands in for has been edited. Raises BadInput."""
        state = self.entries.state
        if state is None or state.scene != scene_digest(self.toml.table()):
            return None
        with self.toml.located():
            return unpacked(state.data)

    def overrides(self) -> dict[str, Any]:
        if not isinstance(self.entries.set, Mapping | None):
            raise self.toml.refuse(("set",), "expected a table: write [set]")
        return flattened(self.entries.set or {})

    def line_of_override(self, key: str) -> int | None:
        return max(self.toml.line(("set", key)) or 1, self.toml.line(("set", *key.split("."))) or 1)

    def players(self, gear: Gear) -> tuple[PlayerStart, ...]:
        starts = []
        for entry in self.entries.players:
            weapon, upgrades = normalise_key(entry.weapon), tuple(map(normalise_key, entry.upgrades))
            weapons = {weapon: gear.weapons[weapon].ammo or 0} if weapon else {}
            kit = Kit(entry.health, weapons, weapon, upgrades=upgrades, sentries=entry.sentries)
            starts.append(PlayerStart(entry.name, entry.at, entry.facing, entry.invulnerable, kit))
        return tuple(starts)

    def enemies(self) -> tuple[EnemyStart, ...]:
        return tuple(start for _, start in self._enemies())

    def respelt(self, level: Level, kinds: Collection[str], queries: Collection[str]) -> "Scenario":
        """With each name that it refers to spelt as the game spells it. Raises BadInput."""
        with self.toml.located():
            self._check_numbers(level)
            names = self._unique_names(level)
        return Scenario(self.path, self.toml, respelt(self.entries, names, _groups(names, kinds), queries))

    def check(self, level: Level, kinds: Collection[str], gear: Gear, queries: Collection[str]) -> None:
        """Raises BadInput for a name or a place that makes no sense on this level."""
        entries, grid = self.entries, level_grid(level)
        with self.toml.located():
            self._check_numbers(level)
            names = self._unique_names(level)
            players = [player.name for player in entries.players]
            for index, player in enumerate(entries.players):
                _check_player(("players", index), player, grid, gear)
            for index, enemy in enumerate(entries.enemies):
                _known(("enemies", index, "kind"), "kind of enemy", normalise_key(enemy.kind), kinds)
                _known(("enemies", index, "hunts"), "player", enemy.hunts, players)
                _on_floor(("enemies", index, "at"), enemy.at, grid)
                if enemy.holds:
                    _known(("enemies", index, "holds", "query"), "query", enemy.holds.query, queries)
                    if enemy.hunts is None or enemy.count is not None:
                        raise BadValue(("enemies", index, "holds"), "only a single enemy that `hunts` can hold a point")
            for index, prop in enumerate(entries.props):
                (_on_floor if prop.type == "sentry" else _on_map)(("props", index, "at"), prop.at, grid)
            for index, event in enumerate(entries.events):
                _check_event(("events", index), event, grid, names)
            groups = _groups(names, kinds)
            for index, expected in enumerate(entries.expect):
                _check_expectation(("expect", index), expected, names, groups)

    def _check_numbers(self, level: Level) -> None:
        entries = self.entries
        if len(entries.players) > MAX_BODIES:
            raise BadValue(("players",), f"more than the limit of {MAX_BODIES} players")
        if sum(prop.type == "sentry" for prop in entries.props) > MAX_SENTRIES:
            raise BadValue(("props",), f"more than the limit of {MAX_SENTRIES} sentries")
        total = len(level.all("enemy")) + sum(1 if e.count is None else e.count for e in entries.enemies)
        if total > MAX_ENEMIES:
            raise BadValue(("enemies",), f"{total:,} enemies is more than the limit of {MAX_ENEMIES:,}")

    def _enemies(self) -> Iterator[tuple[int, EnemyStart]]:
        for index, e in enumerate(self.entries.enemies):
            names = [e.name] if e.count is None else [e.name and f"{e.name}{n + 1}" for n in range(e.count)]
            traits = e.at, e.facing, e.health, e.invulnerable, e.frozen, e.hunts, e.route
            holds = HeldPoint(*astuple(e.holds)) if e.holds else None
            for name in names:
                yield index, EnemyStart(normalise_key(e.kind), name, *traits, holds, e.squad)

    def _unique_names(self, level: Level) -> Collection[str]:
        names = dict.fromkeys(thing.name for thing in level.all("enemy"))
        listed = [("players", index, player.name) for index, player in enumerate(self.entries.players)]
        for table, index, name in listed + [("enemies", index, start.name) for index, start in self._enemies()]:
            if name and name in names:
                raise BadValue((table, index, "name"), f"the name '{name}' is used twice")
            names[name] = None
        return [*filter(None, names), *self._sentry_names(names)]

    def _sentry_names(self, taken: Collection[str]) -> Iterator[str]:
        """Of those that stand from the start, are carried, or can be picked up."""
        props = self.entries.props
        most = sum(player.sentries for player in self.entries.players)
        most += sum("sentry" in (prop.type, normalise_key(prop.kind)) for prop in props)
        return islice((name for number in count(1) if (name := f"sentry{number}") not in taken), most)


def _groups(names: Collection[str], kinds: Collection[str]) -> list[str]:
    return [*names, *kinds, *(name.rstrip("0123456789") for name in names), "enemies", "players"]


def _known(path: KeyPath, what: str, name: str | None, known: Collection[str]) -> None:
    if name is not None and name not in known:
        raise BadValue(path, f"unknown {what} '{name}'{suggestion(name, known)}")


def _on_map(path: KeyPath, at: Point | None, grid: Grid) -> None:
    if at and not grid.index(*at):
        raise BadValue(path, f"[{at[0]:g}, {at[1]:g}] is off the map, which is {grid.width}x{grid.height}")


def _on_floor(path: KeyPath, at: Point | None, grid: Grid) -> None:
    _on_map(path, at, grid)
    if at and grid.has(*at, BLOCKS_WALK):
        raise BadValue(path, f"[{at[0]:g}, {at[1]:g}] is not on floor: it is inside a wall, a pit or cover")


def _check_player(path: KeyPath, player: PlayerEntry, grid: Grid, gear: Gear) -> None:
    _on_floor((*path, "at"), player.at, grid)
    _known((*path, "weapon"), "weapon", normalise_key(player.weapon) or None, gear.weapons)
    for upgrade in player.upgrades:
        _known((*path, "upgrades"), "upgrade", normalise_key(upgrade), gear.upgrades)
    if player.bot and player.script:
        raise BadValue((*path, "bot"), "give a player a script or a bot, not both")
    for index, order in enumerate(player.script):
        _on_map((*path, "script", index, "move"), order.move, grid)
        try:
            msgspec.convert(order.input, Input | None)
        except msgspec.ValidationError as error:
            raise BadValue((*path, "script", index, "input"), f"expected the numbers of an input: {error}") from None
        if order == Order(time=order.time):
            raise BadValue((*path, "script", index), "this entry has a time but nothing to do")


def _check_event(path: KeyPath, event: EventEntry, grid: Grid, names: Collection[str]) -> None:
    if sum(part is not None for part in (event.noise, event.damage, event.paint)) != 1:
        raise BadValue(path, "an event needs just one of `noise`, `damage` and `paint`")
    _known((*path, "by"), "name", event.by, names)
    _known((*path, "damage"), "name", event.damage, names)
    _on_map((*path, "noise"), event.noise, grid)
    _on_map((*path, "paint"), event.paint, grid)
    _known((*path, "mark"), "mark", event.mark, list(TERRAIN))


def _check_expectation(path: KeyPath, expected: Expectation, names: Collection[str], groups: Collection[str]) -> None:
    _known((*path, "who"), "name", expected.who, groups)
    _known((*path, "target"), "name", expected.target, [*names, "nobody"])
    _known((*path, "behind"), "name", expected.behind, names)
    for key in ("near", "goal_near"):
        place = getattr(expected, key)
        if isinstance(place, str):
            _known((*path, key), "name", place, names)
        elif place is not None:
            try:
                build(Order, {"time": 0, "move": place})
            except BadValue:
                raise BadValue((*path, key), "expected a point such as [3.5, 1.5], or a name") from None
    blank = Expectation(who="")
    if all(getattr(expected, key) == getattr(blank, key) for key in _CONDITIONS if key not in ("within", "beyond")):
        raise BadValue(path, "this expects nothing; add a condition such as `alert` or `near`")
    if expected.widest_gap is not None and expected.near is None:
        raise BadValue((*path, "widest_gap"), "needs `near`, the place to measure round")
