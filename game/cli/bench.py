"""`bench`: the speed figures that the docs quote."""

import argparse
import json
import os

from game.bench.report import GROUPS, Figure
from game.bench.yardstick import yardstick_ms


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--only", action="append", choices=list(GROUPS), help="run one group; repeatable")
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")


def run(args: argparse.Namespace) -> int:
    os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
    os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
    yardstick, figures = yardstick_ms(), {}
    if not args.json:
        print(f"One yardstick is {yardstick:.1f} ms of CPU time here.", flush=True)
    for group in args.only or GROUPS:
        for figure in GROUPS[group]():
            figures[figure.key] = {"value": round(figure.value, 4), "unit": figure.unit, "met": figure.met}
            if not args.json:
                print(_line(figure), flush=True)
    if args.json:
        print(json.dumps({"yardstick_ms": round(yardstick, 2), "figures": figures}))
    return 0


def _line(figure: Figure) -> str:
    bounds = [f"at {word} {limit:g}" for word, limit in (("most", figure.most), ("least", figure.least)) if limit]
    verdict = f"target: {bounds[0]}{'' if figure.met else ', MISSED'}" if bounds else ""
    return f"{figure.about:<44}{figure.value:>8.3g} {figure.unit:<13}{verdict}".rstrip()
