"""`check`: find the mistakes in files before a game does."""

import argparse
import json
from pathlib import Path
from typing import Any

from game.ai.problems import Problem, refuse
from game.cli.file_options import add_rule_options, check_outputs
from game.content.check.file import check_file
from game.content.check.report import Checking, Report
from game.content.disk import save_file
from game.records.level import WALL, Level
from game.records.units import Point


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", type=Path, metavar="FILE", help="a level, tree, query, enemy kind or scenario"
    )
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each file")
    parser.add_argument("--picture", type=Path, metavar="OUT.png", help="draw a level as the game understands it")
    add_rule_options(parser)


def run(args: argparse.Namespace) -> int:
    if args.picture and len(args.files) > 1:
        raise refuse("--picture draws one level; name one file")
    check_outputs(args)
    checking, failed = _checking(args), False
    for path in args.files:
        report = check_file(path, checking)
        report.problems += _sheet_problems(report)
        failed |= bool(report.problems)
        print(json.dumps(_as_json(path, report)) if args.json else _as_text(path, report))
        if args.picture and report.level:
            _draw(report.level, args.picture)
        elif args.picture and not report.problems:
            raise refuse("--picture needs a level or a scenario", str(path))
    return int(failed)


def _checking(args: argparse.Namespace) -> Checking:
    if not (args.set or args.plugin):
        return Checking(args.assets)
    # Imported here, as they bring in the whole simulation.
    from game.content.plugins import load_plugins
    from game.content.values.overrides import parse_setting

    return Checking(args.assets, dict(map(parse_setting, args.set)), load_plugins(args.plugin))


def _sheet_problems(report: Report) -> list[Problem]:
    if not report.sprite:
        return []
    from game.view import check_sheet  # Only kinds need pygame.

    return list(check_sheet(report.bundle, report.sprite))


def _draw(level: Level, path: Path) -> None:
    from game.view.art.pictures import png_bytes
    from game.view.maps.level_picture import level_picture

    save_file(path, png_bytes(level_picture(level)))


def _as_text(path: Path, report: Report) -> str:
    lines = [*map(str, report.problems), *(f"warning: {warning}" for warning in report.warnings)]
    return "\n".join(lines if report.problems else [*lines, f"{path}: ok"])


def _as_json(path: Path, report: Report) -> dict[str, Any]:
    line: dict[str, Any] = {
        "file": str(path),
        "ok": not report.problems,
        "problems": [str(problem) for problem in report.problems],
        "warnings": [str(warning) for warning in report.warnings],
    }
    if level := report.level:
        starts, enemies = level.all("player"), sorted(level.all("enemy"), key=lambda thing: thing.at)
        line |= {
            "width": level.width,
            "height": level.height,
            "solid": ["".join("#" if mark == WALL else "." for mark in row) for row in level.rows],
            "player": _rounded(starts[0].at) if starts else None,
            "enemies": [{"kind": enemy.kind or "any", "at": _rounded(enemy.at)} for enemy in enemies],
        }
    return line


def _rounded(at: Point) -> list[float]:
    return [round(at[0], 5), round(at[1], 5)]
