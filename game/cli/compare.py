"""`compare`: what a change does, over many seeds."""

import argparse
import json
import sys
from dataclasses import replace
from typing import Any

from tqdm import tqdm

from game.ai.problems import refuse
from game.cli.options import add_world_options, warn, world_options
from game.runner.experiments.comparison import compare, fit_for_comparing
from game.runner.experiments.intervals import Contrast, Estimate
from game.runner.experiments.measures import MEASURES
from game.runner.session import Session

MAX_SEEDS = 10_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_world_options(parser)
    parser.add_argument("--seeds", type=int, default=20, metavar="N", help="how many seeds to play, from --seed up")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def run(args: argparse.Namespace) -> int:
    options = world_options(args)
    if not options.overrides:
        raise refuse("name the change to try: --set KEY=VALUE")
    if not 1 <= args.seeds <= MAX_SEEDS:
        raise refuse(f"--seeds {args.seeds}: use 1 up to the limit of {MAX_SEEDS:,}")
    changed, baseline = fit_for_comparing(options), fit_for_comparing(replace(options, overrides={}))
    Session(changed)  # A world that cannot start is refused before any worker does.
    warn(changed.warnings)
    first = min(changed.setup.seed, (1 << 63) - args.seeds)
    seeds = range(first, first + args.seeds)
    with tqdm(total=2 * len(seeds), unit="game", file=sys.stderr, leave=False, mininterval=0.5) as bar:
        contrasts = compare(baseline.options, changed.options, seeds, bar.update, args.record)

    if args.json:
        head = {"seeds": len(seeds), "first_seed": first, "seconds": changed.seconds, "set": dict(options.overrides)}
        print(json.dumps(head | {"metrics": {name: _as_json(each) for name, each in contrasts.items()}}))
    else:
        player = f", played by the {changed.options.bot} bot" if changed.options.bot else ""
        print(f"{', '.join(args.set)}\nseeds {first} to {seeds[-1]}, up to {changed.seconds:g} s each{player}\n")
        print(_table(contrasts))
    return 0


def _as_json(contrast: Contrast) -> dict[str, Any]:
    def plain(estimate: Estimate) -> dict[str, Any]:
        mean, margin, samples = estimate
        interval = None if mean is None or margin is None else [round(mean - margin, 6), round(mean + margin, 6)]
        return {"mean": None if mean is None else round(mean, 6), "interval": interval, "samples": samples}

    sides = {name: plain(estimate) for name, estimate in contrast._asdict().items()}
    return sides | {"within_noise": contrast.within_noise}


def _table(contrasts: dict[str, Contrast]) -> str:
    rows = [("", "without", "with", "difference", "")]
    for name, contrast in contrasts.items():
        title, unit = MEASURES[name]
        verdict = "within noise" if contrast.within_noise else "up" if (contrast.difference.mean or 0) > 0 else "down"
        cells = _cell(contrast.baseline), _cell(contrast.changed), _cell(contrast.difference, "+")
        rows.append((f"{title} ({unit})" if unit else title, *cells, verdict))
    widths = [max(len(row[column]) for row in rows) for column in range(4)]
    lines = [
        "   ".join([row[0].ljust(widths[0]), *(row[i].rjust(widths[i]) for i in (1, 2, 3)), row[4]]).rstrip()
        for row in rows
    ]
    enough = contrasts["game_length"].difference.margin is not None
    note = "Means with 95% intervals. Differences are between games of the same seed."
    return "\n".join([*lines, "", note if enough else "One seed cannot tell a change from noise; play more."])


def _cell(estimate: Estimate, sign: str = "") -> str:
    if estimate.mean is None:
        return "none"
    return f"{estimate.mean:{sign}.2f}" + ("" if estimate.margin is None else f" ± {estimate.margin:.2f}")
