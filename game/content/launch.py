"""From what the user asked for to everything that a game starts with."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from game.ai.problems import Problem, refuse
from game.content.check.misplaced import stray_warnings
from game.content.compiler import compile_rules
from game.content.difficulties import Difficulty, blame, difficulty_named
from game.content.disk import builtin_bundle, level_path, read_assets
from game.content.floors.gathering import with_gathered_rooms
from game.content.plugins import Extensions, load_plugins
from game.content.scenarios.reading import Scenario
from game.content.tiled import gather_level, load_level
from game.content.values.overrides import BadOverride
from game.content.values.saved import tuning_folder as tuning_folder
from game.content.values.saved import with_tuning
from game.content.values.upgrading import convert_copies
from game.records.bundle import Bundle
from game.records.level import Level
from game.records.setup import EnemyStart, PlayerStart, Setup
from game.records.units import MAX_ENEMIES
from game.sim.rules import Rules

SHOWCASE, ARENA = "levels/outpost.tmx", "levels/arena.tmx"
_SEEDS = 1_000_000  # Few enough digits to read out to a friend.


@dataclass(frozen=True)
class WorldOptions:
    """With none of `scenario`, `level` and `run`, the world is the `built_in` level."""

    scenario: Path | None = None
    level: Path | None = None
    run: bool = False
    built_in: str = SHOWCASE
    seed: int | None = None
    seconds: float | None = None
    enemies: int = 0
    bot: str | None = None
    overrides: Mapping[str, Any] = field(default_factory=dict)
    assets: Sequence[Path] = ()
    plugins: Sequence[Path] = ()
    tuning: bool = False  # Load the user's saved tuning, as windowed play does.
    changed_assets: Sequence[Path] = ()  # Laid over all other files, a scenario's own included.
    difficulty: str = ""  # Its values lie under a scenario's and under `overrides`.


@dataclass(frozen=True)
class Launch:
    bundle: Bundle
    setup: Setup
    extensions: Extensions
    options: WorldOptions
    scenario: Scenario | None = None
    seconds: float | None = None
    warnings: tuple[Problem, ...] = ()
    difficulty: Difficulty = field(default_factory=Difficulty)


def random_seed() -> int:
    return secrets.randbelow(_SEEDS)


def prepare(options: WorldOptions, extensions: Extensions | None = None) -> Launch:
    """Read and check every file. `extensions` are plug-ins that are loaded already. Raises BadInput."""
    if not 0 <= options.enemies <= MAX_ENEMIES:
        raise refuse(f"--enemies {options.enemies}: use 0 up to the limit of {MAX_ENEMIES:,}")
    extensions = extensions or load_plugins(options.plugins)
    scenario = Scenario.read(options.scenario) if options.scenario else None
    entries = scenario.entries if scenario else None
    bundle = builtin_bundle()
    warnings: list[Problem] = []
    if options.tuning:
        convert_copies(bundle, extensions)
        bundle, warnings = with_tuning(bundle, extensions)
    folders = [*options.assets]
    if scenario and scenario.entries.assets:
        # An exported finding's files hold its fault, so the user's own, which may mend it, go over them.
        folders.insert(
            0 if scenario.entries.state else len(folders), scenario.beside("assets", scenario.entries.assets)
        )
    for folder in (*folders, *options.changed_assets):
        own = read_assets(folder)
        warnings += stray_warnings(folder, own, bundle)
        bundle |= own
    if options.run:
        bundle = with_gathered_rooms(bundle)
    level, maps, more_warnings = _level(options, scenario, bundle)
    difficulty = difficulty_named(bundle, options.difficulty) if options.difficulty else Difficulty()
    overrides = {**difficulty.values, **(scenario.overrides() if scenario else {}), **options.overrides}
    rules = _compile(bundle, overrides, extensions, options, scenario, difficulty)

    players: tuple[PlayerStart, ...] = (PlayerStart(),)
    enemies: tuple[EnemyStart, ...] = ()
    if scenario and level:
        level = scenario.dressed(level)
        scenario = scenario.respelt(level, rules.kinds, rules.queries)
        scenario.check(level, rules.kinds, rules.gear, rules.queries)
        players, enemies = scenario.players(rules.gear), scenario.enemies()
    setup = Setup(
        seed=options.seed if options.seed is not None else entries.seed if entries else 0,
        level=level,
        players=players,
        enemies=enemies + (EnemyStart(),) * options.enemies,
        endless=scenario is not None,
        overrides=overrides,
        plugins=extensions.names,
        difficulty=difficulty.name,
    )
    if scenario and scenario.entries.state:
        setup = _with_state(setup, scenario, options, warnings)
    seconds = options.seconds if options.seconds is not None or not entries else entries.seconds
    return Launch(bundle | maps, setup, extensions, options, scenario, seconds, (*warnings, *more_warnings), difficulty)


def _with_state(setup: Setup, scenario: Scenario, options: WorldOptions, warnings: list[Problem]) -> Setup:
    is_varied = options.enemies or setup.seed != scenario.entries.seed
    found = None if is_varied else scenario.saved_world()
    if found is None:
        cause = "--seed or --enemies changes the game" if is_varied else "the map or the cast has been edited"
        line = scenario.toml.line(("state",))
        warnings.append(Problem(f"the saved state of mind is left out, as {cause}", str(scenario.path), line))
        return setup
    level, saved = found
    return replace(setup, level=level, saved=saved)


def _compile(
    bundle: Bundle,
    overrides: Mapping[str, Any],
    extensions: Extensions,
    options: WorldOptions,
    scenario: Scenario | None,
    difficulty: Difficulty,
) -> Rules:
    try:
        return compile_rules(bundle, overrides, extensions)
    except BadOverride as error:
        overridden = {*options.overrides, *(scenario.overrides() if scenario else ())}
        if error.key in difficulty.values and error.key not in overridden:
            raise blame(bundle, difficulty, error) from None
        if scenario and error.key not in options.overrides:
            raise refuse(str(error), str(scenario.path), scenario.line_of_override(error.key)) from None
        raise refuse(f"--set {error}") from None


def _level(
    options: WorldOptions, scenario: Scenario | None, bundle: Bundle
) -> tuple[Level | None, Bundle, list[Problem]]:
    if scenario and scenario.entries.level is None:
        return scenario.drawn_level(), Bundle(), []
    if options.run:
        return None, Bundle(), []
    path = scenario.beside("level", scenario.entries.level or "") if scenario else options.level
    maps, key = gather_level(level_path(path)) if path else (Bundle(), options.built_in)
    level, warnings = load_level(bundle | maps, key, bundle.stems("enemies", ".toml"))
    return level, maps, warnings
