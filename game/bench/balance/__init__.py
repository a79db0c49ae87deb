"""Bots play whole runs, and this reports how they went: `python -m game.bench.balance --seeds 50`."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from game.ai.problems import BadInput
from game.bench.balance.figures import FAIR_WINS, report
from game.bench.balance.runs import LONGEST_RUN, LONGEST_STALL, Run, play
from game.bench.balance.stalls import Stalls
from game.content.launch import WorldOptions, prepare
from game.content.values.overrides import parse_setting
from game.runner.experiments.workers import Workers, as_finished
from game.sim.rules import FLOORS

__all__ = ["FAIR_WINS", "LONGEST_RUN", "LONGEST_STALL", "Run", "Stalls", "main", "play", "report"]

# How many floors each bot plays. The targets of two ask only whether they reach the last.
_FLOORS = {
    "fair": FLOORS,
    "fighter": FLOORS,
    "sneaker": FLOORS - 1,
    "sprinter": FLOORS - 1,
    "camper": FLOORS,
    "kiter": FLOORS,
}
_MOST_SEEDS = 10_000


def main(arguments: Sequence[str] | None = None) -> int:
    options = _options(arguments)
    try:
        rules = WorldOptions(run=True, overrides=dict(map(parse_setting, options.set)), assets=options.assets)
        prepare(rules)
    except BadInput as error:
        print(error, file=sys.stderr)
        return 2
    floors = {bot: options.floors or _FLOORS[bot] for bot in options.bot or _FLOORS}
    if options.sneak_floors and "sneaker" in floors:
        floors["sneaker"] = options.sneak_floors
    seeds = range(options.first, options.first + options.seeds)

    runs = []
    with Workers(options.processes) as workers:
        try:
            # Seed by seed, so that the bots have played alike if it is interrupted.
            jobs = [
                workers.submit(play, bot, seed, floors[bot], LONGEST_RUN, rules) for seed in seeds for bot in floors
            ]
            for run in as_finished(jobs):
                runs.append(run)
                print(f"{run.bot}, seed {run.seed}: {run.outcome} on floor {run.floor} after {run.seconds:.0f} s")
                sys.stdout.flush()
        except KeyboardInterrupt:
            print(f"\nInterrupted after {len(runs)} runs.")
    runs.sort(key=lambda run: (list(floors).index(run.bot), run.seed))
    figures, misses = report(runs) if runs else ([], [])
    print("", *figures, *(f"MISSED {miss}" for miss in misses), sep="\n")
    return 130 if len(runs) < len(seeds) * len(floors) else int(bool(misses))


def _options(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m game.bench.balance", description=__doc__)
    add = parser.add_argument
    add("--seeds", type=int, default=50, help="how many seeds each bot plays")
    add("--first", type=int, default=1, help="the first seed")
    add("--processes", type=int, default=1, help="how many runs to play at once")
    add("--bot", nargs="+", action="extend", type=str.lower, choices=list(_FLOORS), help="play only these bots")
    add("--floors", type=int, help="stop each run after this many floors")
    add("--sneak-floors", type=int, help="the same, for the sneaker alone")
    add("--set", action="append", default=[], metavar="KEY=VALUE", help="override one value; repeatable")
    add("--assets", action="append", default=[], type=Path, metavar="DIR", help="files that replace or add to assets/")
    options = parser.parse_args(arguments)
    counts = options.seeds, options.processes, options.floors, options.sneak_floors
    if any(count is not None and count < 1 for count in counts):
        parser.error("--seeds, --processes, --floors and --sneak-floors must be at least 1")
    if options.seeds > _MOST_SEEDS:
        parser.error(f"--seeds has a limit of {_MOST_SEEDS:,}")
    return options
