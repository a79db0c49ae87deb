"""Single files that a user names: working out what each is, and checking it among the assets that it would join.

Each sort of file imports what it needs when it is met, as importing the whole game takes longer than most checks.
"""

from functools import partial
from pathlib import Path

from game.ai.problems import BadInput, refuse
from game.content.check.report import Checking, Report
from game.content.disk import builtin_bundle, level_path, read_assets, read_file
from game.records.bundle import RULE_FOLDERS, Bundle

_MAP_SUFFIXES = (".tmx", ".tmj", ".json")


def check_file(path: Path, checking: Checking) -> Report:
    report = Report()
    try:
        _check(level_path(path), checking, report)
    except BadInput as error:
        report.problems += error.problems
    return report


def _check(path: Path, checking: Checking, report: Report) -> None:
    start, suffix = read_file(path)[:500], path.suffix.lower()
    if suffix in (".tsx", ".tsj", ".tx", ".tj"):
        raise refuse("a tileset or a template is checked with a map that uses it; name that map", str(path))
    if suffix not in (*_MAP_SUFFIXES, ".xml", ".btproj", ".toml"):
        raise refuse("not a kind of file that the game reads: use .tmx, .tmj, .json, .xml, .btproj or .toml", str(path))
    report.bundle = _assets_around(path, checking)
    if suffix in _MAP_SUFFIXES or (suffix == ".xml" and b"<map " in start):
        _check_level(path, report)
    elif suffix != ".toml":
        _check_tree(path, checking, report)
    else:
        from game.content.check.toml import check_toml

        check_toml(path, checking, report)


def _assets_around(path: Path, checking: Checking) -> Bundle:
    """The built-in assets, `--assets`, and the folders beside the one that the file is in."""
    bundle = builtin_bundle()
    for folder in checking.assets:
        bundle |= read_assets(folder)
    home = path.resolve().parent
    if home.name.casefold() in RULE_FOLDERS:
        for name in (*RULE_FOLDERS, "sounds", "sprites"):
            if (home.parent / name).is_dir():
                bundle |= read_assets(home.parent / name, f"{name}/")
    return bundle


def _check_level(path: Path, report: Report) -> None:
    from game.content.tiled import gather_level, load_level

    maps, key = gather_level(path)
    report.level, report.warnings = load_level(maps, key, report.bundle.stems("enemies", ".toml"))
    if path.resolve().parent.name.casefold() == "rooms":
        from game.content.floors.rooms import room_from

        room_from(report.level, str(path))
        report.warnings = [warning for warning in report.warnings if "player start" not in warning.message]


def _check_tree(path: Path, checking: Checking, report: Report) -> None:
    from game.ai.behavior import Check, Stub
    from game.content.tree_files import open_tree

    file = open_tree(path, report.bundle)
    file.check_limits()

    from game.ai.squad import SQUAD_NODES
    from game.content.check.unmatched import KnownNames
    from game.content.compiler import compile_queries
    from game.content.plugins import BUILT_IN
    from game.content.trees import KEY_TYPES, SQUAD_KEY_TYPES, binding_problems, catalogues, spelling

    extensions = checking.extensions or BUILT_IN
    nodes = extensions.nodes.plus(Stub, Check)
    is_squads = any(nodes.get(info.type) in SQUAD_NODES for info in file.outlines(nodes)[0].rows)
    keys = SQUAD_KEY_TYPES if is_squads else KEY_TYPES
    queries = compile_queries(report.bundle, extensions)
    names = catalogues(report.bundle)
    spell = spelling(names)
    check_bindings = partial(binding_problems, queries=queries)
    report.problems = file.check(nodes, keys, names, check_bindings=check_bindings, spelling=spell)
    if not report.problems:
        build = partial(file.build, nodes, spelling=spell)
        report.warnings = KnownNames(report.bundle).in_tree_file(file, build, queries)
