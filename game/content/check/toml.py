"""Single queries, kinds and scenarios, checked among the assets that they would join."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from game.ai.params import tidy
from game.ai.problems import BadInput, refuse
from game.ai.query import Query
from game.content.check.report import Checking, Report
from game.content.compiler import compile_rules
from game.content.disk import builtin_bundle, read_file
from game.content.launch import WorldOptions, prepare
from game.content.plugins import BUILT_IN, Extensions
from game.content.tomlfile import TomlFile
from game.content.values.overrides import PLAYER_FILE
from game.records.bundle import Bundle

_KIND_KEYS = {"tree", "body", "look", "sight", "actions", "spawn", "memory", "noise", "touch"}


def read_query(path: Path, bundle: Bundle, overrides: Mapping[str, Any], extensions: Extensions) -> Query:
    bundle |= _as(f"queries/{path.stem}.toml", path)
    return compile_rules(bundle, overrides, extensions).queries[path.stem]


def check_toml(path: Path, checking: Checking, report: Report) -> None:
    extensions = checking.extensions or BUILT_IN
    if (key := _asset_key(path, TomlFile(read_file(path), str(path)))) is None:
        launch = prepare(WorldOptions(path, overrides=checking.overrides, assets=checking.assets), extensions)
        report.level, report.warnings = launch.setup.level, list(launch.warnings)
        return
    report.bundle = bundle = _only_what_it_needs(report.bundle, key) | _as(key, path)
    rules = compile_rules(bundle, checking.overrides, extensions)
    if key.startswith("enemies/"):
        sprite = rules.kinds[tidy(path.stem)].look.sprite or tidy(path.stem)
        report.sprite = sprite if f"sprites/{sprite}.png" in bundle.files else ""


def _as(key: str, path: Path) -> Bundle:
    return Bundle({key: read_file(path)}, {key: str(path)})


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
