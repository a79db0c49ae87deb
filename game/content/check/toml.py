"""Single queries, kinds and scenarios, checked among the assets that they would join."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from game.ai.params import normalise_key
from game.ai.problems import BadInput, Problem, refuse
from game.ai.query import Query
from game.ai.tomlfile import TomlFile
from game.content import bestiary
from game.content.check.report import Checking, Report
from game.content.check.unmatched import KnownNames
from game.content.compiler import compile_rules
from game.content.difficulties import DIFFICULTIES_FILE, blame, read_difficulties
from game.content.disk import builtin_bundle, read_file
from game.content.launch import WorldOptions, prepare
from game.content.plugins import BUILT_IN, Extensions
from game.content.values.overrides import PLAYER_FILE, BadOverride
from game.records.bundle import Bundle

_UNKNOWN = re.compile("unknown (?:query|kind of enemy) '([^']*)'")
_KIND_KEYS = {"tree", "body", "look", "sight", "actions", "spawn", "memory", "noise", "touch"}


def read_query(path: Path, bundle: Bundle, overrides: Mapping[str, Any], extensions: Extensions) -> Query:
    bundle |= _as(f"queries/{path.stem}.toml", path)
    return compile_rules(bundle, overrides, extensions).queries[path.stem]


def check_toml(path: Path, checking: Checking, report: Report) -> None:
    extensions = checking.extensions or BUILT_IN
    if path.name.casefold() == DIFFICULTIES_FILE:
        _check_difficulties(report.bundle | _as(DIFFICULTIES_FILE, path), extensions)
        return
    if path.resolve().parent.name.casefold() == bestiary.FOLDER:
        bestiary.parse_lore(TomlFile(read_file(path), str(path)))
        return
    if (key := _asset_key(path, TomlFile(read_file(path), str(path)))) is None:
        launch = prepare(WorldOptions(path, overrides=checking.overrides, assets=checking.assets), extensions)
        report.level, report.warnings = launch.setup.level, list(launch.warnings)
        rules = compile_rules(launch.bundle, launch.setup.overrides, extensions)
        report.warnings += KnownNames(launch.bundle, report.level).in_kinds(rules.kinds.values(), rules.queries)
        return
    others, left_out = _only_what_loads(report.bundle, key, extensions)
    around = report.bundle | _as(key, path)  # A kind with a mistake of its own is still a kind.
    report.bundle = bundle = others | _as(key, path)
    try:
        rules = compile_rules(bundle, checking.overrides, extensions)
    except BadInput as error:
        raise BadInput(*dict.fromkeys(p for problem in error.problems for p in _causes(problem, left_out))) from None
    if key.startswith("queries/"):
        report.warnings = KnownNames(around).in_query_file(path.stem, rules.queries[path.stem])
    if key.startswith("enemies/"):
        report.warnings = KnownNames(around).in_kinds([rules.kinds[normalise_key(path.stem)]], rules.queries)
        sprite = rules.kinds[normalise_key(path.stem)].look.sprite or normalise_key(path.stem)
        report.sprite = sprite if f"sprites/{sprite}.png" in bundle.files else ""


def _check_difficulties(bundle: Bundle, extensions: Extensions) -> None:
    for difficulty in read_difficulties(bundle).values():
        try:
            compile_rules(bundle, difficulty.values, extensions)
        except BadOverride as error:
            raise blame(bundle, difficulty, error) from None


def _as(key: str, path: Path) -> Bundle:
    return Bundle({key: read_file(path)}, {key: str(path)})


def _only_what_loads(bundle: Bundle, key: str, extensions: Extensions) -> tuple[Bundle, dict[str, list[Problem]]]:
    """Without the user's other kinds and queries that fail by themselves, so that each file answers for itself.

    It also returns what is wrong with each of those, by its name.
    """
    built_in = builtin_bundle()
    left_out: dict[str, list[Problem]] = {}
    while True:
        try:
            compile_rules(bundle, {}, extensions)
        except BadInput as error:
            blamed = {problem.file for problem in error.problems}
            others = [k for k in bundle.files if k != key and k.endswith(".toml") and bundle.shown(k) in blamed]
            others = [k for k in others if bundle.files[k] != built_in.files.get(k)]
            if others:
                causes = [cause for problem in error.problems for cause in _causes(problem, left_out)]
                left_out |= {normalise_key(Path(other).stem): causes for other in others}
                kept = {k: data for k, data in bundle.files.items() if k not in others}
                bundle = built_in | Bundle(kept, bundle.origins)
                continue
        return bundle, left_out


def _causes(problem: Problem, left_out: Mapping[str, list[Problem]]) -> list[Problem]:
    """A query or a kind that was left out is not unknown: its own mistake is the one to mend."""
    missing = _UNKNOWN.search(problem.message)
    return left_out.get(normalise_key(missing[1]), [problem]) if missing else [problem]


def _asset_key(path: Path, toml: TomlFile) -> str | None:
    """Where a TOML file would lie among the assets, or None for a scenario."""
    keys, folder = {normalise_key(key) for key in toml.table()}, path.resolve().parent.name.casefold()
    if keys & {"map", "level", "players", "enemies", "events", "seconds", "seed"}:
        return None
    if keys & {"points", "tests"} or folder == "queries":
        return f"queries/{path.stem}.toml"
    if "weapons" in keys:
        return PLAYER_FILE
    if keys & _KIND_KEYS or folder == "enemies":
        return f"enemies/{normalise_key(path.stem)}.toml"
    raise refuse(
        "cannot tell what this is: a scenario has `map` or `level`, a query [points], a kind `tree`", toml.file, 1
    )
