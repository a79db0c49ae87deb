"""The options that every command which builds a world shares."""

import argparse
import math
import sys
from collections.abc import Iterable
from pathlib import Path

from game.ai.problems import Problem, refuse
from game.cli.file_options import add_rule_options, check_outputs
from game.content.launch import WorldOptions
from game.content.scenarios.format import MAX_SECONDS
from game.content.values.overrides import parse_setting
from game.runner.bots import BOTS


def seconds(text: str) -> float:
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not 0 <= value <= MAX_SECONDS:
        raise argparse.ArgumentTypeError(f"expected seconds from 0 to {MAX_SECONDS:g}, not '{text}'")
    return value


def seed(text: str) -> int:
    if not text.strip().removeprefix("-").isdecimal() or len(text) > 20 or not -(1 << 63) <= int(text) < 1 << 63:
        raise argparse.ArgumentTypeError(f"expected a whole number of up to 18 digits, not '{text}'")
    return int(text)


def add_world_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("scenario", nargs="?", type=Path, metavar="SCENARIO", help="a scenario file")
    add("--level", type=Path, metavar="FILE", help="a Tiled map")
    add("--run", action="store_true", help="a whole roguelike run")
    add("--seed", type=seed, metavar="N", help="the same seed, files and input give the same game")
    add("--difficulty", default="", metavar="NAME", help="easy, normal, hard, or another in difficulties.toml")
    add("--seconds", type=seconds, metavar="S", help="stop after S seconds of game time")
    add("--enemies", type=int, default=0, metavar="N", help="add N enemies of mixed kinds")
    add("--bot", type=str.lower, choices=BOTS, help="drive the first player")
    add("--record", type=Path, metavar="FILE", help="record a replay")
    add_rule_options(parser)


def world_options(args: argparse.Namespace, *, needed: bool = True, tuning: bool = False) -> WorldOptions:
    check_outputs(args)
    given = sum(map(bool, (args.scenario, args.level, args.run)))
    if given > 1 or (needed and not given):
        raise refuse("name one world: a scenario file, or --level FILE, or --run")
    if args.scenario and args.scenario.suffix.lower() in (".tmx", ".tmj", ".json"):
        raise refuse("this is a map, not a scenario; put --level before it", str(args.scenario))
    return WorldOptions(
        args.scenario,
        args.level,
        args.run,
        seed=args.seed,
        seconds=args.seconds,
        enemies=args.enemies,
        bot=args.bot,
        overrides=dict(map(parse_setting, args.set)),
        assets=args.assets,
        plugins=args.plugin,
        tuning=tuning,
        difficulty=args.difficulty,
    )


def warn(problems: Iterable[Problem | str]) -> None:
    for problem in problems:
        print(f"warning: {problem}", file=sys.stderr)
