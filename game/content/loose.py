"""Single files that a user names: working out what each is, and checking it among the assets that it would join."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from game.ai.behavior import MAX_FILE_BYTES, Check, Stub, TreeFile
from game.ai.params import tidy
from game.ai.problems import BadInput, Problem, refuse
from game.ai.query import Query
from game.content.compiler import compile_rules
from game.content.disk import builtin_bundle, read_assets, read_file
from game.content.floors.rooms import room_from
from game.content.launch import WorldOptions, prepare
from game.content.overrides import PLAYER_FILE
from game.content.plugins import Extensions
from game.content.tiled import gather_level, load_level
from game.content.tomlfile import TomlFile
from game.content.trees import KEY_TYPES, binding_problems, catalogues
from game.records.bundle import Bundle
from game.records.level import Level

_ASSET_FOLDERS = ("enemies", "queries", "trees")
_MAP_SUFFIXES = (".tmx", ".tmj", ".json")
_KIND_KEYS = {"tree", "body", "look", "sight", "actions", "spawn", "memory", "noise", "touch"}


@dataclass
class Report:
    problems: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)
    level: Level | None = None
    bundle: Bundle = field(default_factory=Bundle)
    sprite: str = ""  # A kind's sheet in the bundle.


def read_query(path: Path, bundle: Bundle, overrides: Mapping[str, Any], extensions: Extensions) -> Query:
    bundle |= _as(f"queries/{path.stem}.toml", path)
    return compile_rules(bundle, overrides, extensions).queries[path.stem]


def check_file(path: Path, options: WorldOptions, extensions: Extensions) -> Report:
    report = Report()
    try:
        _check(path, options, extensions, report)
    except BadInput as error:
        report.problems += error.problems
    return report


def _check(path: Path, options: WorldOptions, extensions: Extensions, report: Report) -> None:
    data, suffix = read_file(path), path.suffix.lower()
    if suffix not in (*_MAP_SUFFIXES, ".xml", ".btproj", ".toml"):
        raise refuse("not a kind of file that the game reads: use .tmx, .tmj, .json, .xml, .btproj or .toml", str(path))
    report.bundle = bundle = _assets_around(path, options)
    if suffix in _MAP_SUFFIXES or (suffix == ".xml" and b"<map " in data[:500]):
        _check_level(path, bundle, report)
    elif suffix != ".toml":
        _check_tree(path, bundle, extensions, report)
    elif (key := _asset_key(path, TomlFile(data, str(path)))) is None:
        launch = prepare(replace(options, scenario=path))
        report.level, report.warnings = launch.setup.level, list(launch.warnings)
    else:
        report.bundle = bundle = _only_what_it_needs(bundle, key) | _as(key, path)
        rules = compile_rules(bundle, options.overrides, extensions)
        if key.startswith("enemies/"):
            sprite = rules.kinds[tidy(path.stem)].look.sprite or tidy(path.stem)
            report.sprite = sprite if f"sprites/{sprite}.png" in bundle.files else ""


def _as(key: str, path: Path) -> Bundle:
    return Bundle({key: read_file(path)}, {key: str(path)})


def _assets_around(path: Path, options: WorldOptions) -> Bundle:
    """The built-in assets, `--assets`, and the folders beside the one that the file is in."""
    bundle = builtin_bundle()
    for folder in options.assets:
        bundle |= read_assets(folder)
    home = path.resolve().parent
    if home.name.casefold() in _ASSET_FOLDERS:
        for name in (*_ASSET_FOLDERS, "sounds", "sprites"):
            if (home.parent / name).is_dir():
                bundle |= read_assets(home.parent / name, f"{name}/")
    return bundle


def _only_what_it_needs(bundle: Bundle, key: str) -> Bundle:
    """Without the user's other kinds and queries that fail by themselves, so that each file answers for itself."""
    built_in = builtin_bundle()
    while True:
        try:
            compile_rules(bundle)
        except BadInput as error:
            blamed = {problem.file for problem in error.problems}
            others = [k for k in bundle.files if k != key and k.endswith(".toml") and bundle.shown(k) in blamed]
            others = [k for k in others if bundle.files[k] != built_in.files.get(k)]
            if others:
                kept = {k: data for k, data in bundle.files.items() if k not in others}
                bundle = built_in | Bundle(kept, bundle.origins)
                continue
        return bundle


def _asset_key(path: Path, toml: TomlFile) -> str | None:
    """Where a TOML file would lie among the assets, or None for a scenario."""
    keys, folder = {tidy(key) for key in toml.table()}, path.resolve().parent.name.casefold()
    if keys & {"map", "level", "players", "enemies", "events", "seconds", "seed"}:
        return None
    if keys & {"points", "tests"} or folder == "queries":
        return f"queries/{path.stem}.toml"
    if "weapons" in keys:
        return PLAYER_FILE
    if keys & _KIND_KEYS or folder == "enemies":
        return f"enemies/{tidy(path.stem)}.toml"
    raise refuse(
        "cannot tell what this is: a scenario has `map` or `level`, a query [points], a kind `tree`", toml.file, 1
    )


def _check_level(path: Path, bundle: Bundle, report: Report) -> None:
    maps, key = gather_level(path)
    kinds = bundle.stems("enemies", ".toml")
    report.level, report.warnings = load_level(maps, key, kinds)
    if path.resolve().parent.name.casefold() == "rooms":
        room_from(report.level, str(path))
        report.warnings = [warning for warning in report.warnings if "player start" not in warning.message]


def _check_tree(path: Path, bundle: Bundle, extensions: Extensions, report: Report) -> None:
    def read(name: str) -> bytes:
        # A user's tree may include a built-in one, as it could in a game.
        built_in = bundle.files.get(f"trees/{Path(name).name}") if not Path(name).exists() else None
        return built_in or read_file(Path(name), MAX_FILE_BYTES)

    nodes, file = extensions.nodes.plus(Stub, Check), TreeFile(path.as_posix(), read)
    report.problems = file.check(nodes, KEY_TYPES, catalogues(bundle))
    if file.main and not report.problems:
        report.problems = binding_problems(file.build(nodes), compile_rules(builtin_bundle(), {}, extensions).queries)
