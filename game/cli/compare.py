"""`compare`: what a change does, or what a key does along a range, over many seeds."""

import argparse
import json
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any

from game.ai.problems import refuse
from game.bench.tables import table
from game.cli import experiments as shared
from game.cli.options import warn, world_options
from game.content.disk import saving
from game.content.launch import Launch
from game.runner.experiments.comparison import Metrics, contrasts, fit_for_comparing, play_worlds, seeds_from, setting
from game.runner.experiments.dials import objection, parse_dial
from game.runner.experiments.measures import MEASURES, measure_named
from game.runner.experiments.plot import plot_sweep
from game.runner.experiments.workers import Workers

MAX_SEEDS = 10_000
MAX_STEPS = 100
_STEPS = 5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    shared.add_experiment_options(parser)
    add = parser.add_argument
    add("--seeds", type=int, default=20, metavar="N", help="how many seeds to play, from --seed up")
    add("--changed-assets", action="append", default=[], type=Path, metavar="DIR", help="files to try; repeatable")
    add("--sweep", metavar="KEY[=LOW..HIGH]", help="measure along a range, or at each setting of a switch or choice")
    add("--steps", type=int, metavar="N", help=f"how many values a sweep takes; {_STEPS} by default")
    add("--plot", type=Path, metavar="OUT.png", help="draw the sweep")
    add("--measure", action="append", default=[], metavar="NAME", help="show only this measure; repeatable")


def run(args: argparse.Namespace) -> int:
    options = world_options(args)
    _check_arguments(args)
    measures = [measure_named(name) for name in args.measure] or list(MEASURES)
    changed = fit_for_comparing(replace(options, changed_assets=args.changed_assets))
    baseline = fit_for_comparing(replace(options, overrides={}))
    key, values = _steps(args, changed) if args.sweep else ("", [])
    kind = shared.check_experiment(args, changed)
    if args.changed_assets and changed.bundle.files == baseline.bundle.files:
        warn(["--changed-assets changes no file; lay the folder out like assets/, with enemies/, trees/ or queries/"])
    seeds = seeds_from(changed.setup.seed, args.seeds)
    worlds = [baseline.options, *([setting(changed.options, {key: value}) for value in values] or [changed.options])]
    games = shared.describe_games(changed, seeds, kind)

    # The plot's file is opened first, so that a place that cannot be written costs no games.
    with saving(args.plot) if args.plot else nullcontext() as write_plot:
        with Workers(args.processes) as workers, shared.progress_bar(len(worlds) * len(seeds)) as bar:
            without, *each = play_worlds(workers, worlds, seeds, kind, bar.update, args.record)
        results = [{name: metrics[name] for name in measures} for metrics in (contrasts(without, one) for one in each)]
        if write_plot:
            write_plot(plot_sweep(key, games[0].upper() + games[1:] + ".", values, results))

    if args.json:
        head = {
            "seeds": len(seeds),
            "first_seed": seeds[0],
            "seconds": changed.seconds,
            "set": dict(options.overrides),
            "changed_assets": [str(folder) for folder in args.changed_assets],
            "kind": kind,
        }
        metrics = [shared.metrics_json(result) for result in results]
        steps = [{"value": value, "metrics": step} for value, step in zip(values, metrics, strict=False)]
        print(json.dumps(head | ({"key": key, "steps": steps} if args.sweep else {"metrics": metrics[0]})))
    else:
        change = [*filter(None, [key]), *args.set, *(f"the files in {folder}" for folder in args.changed_assets)]
        print(f"{', '.join(change)}\n{games}\n")
        print(_sweep_table(values, results) if args.sweep else shared.metrics_table(results[0]))
    return 0


def _check_arguments(args: argparse.Namespace) -> None:
    if not (args.set or args.changed_assets or args.sweep):
        raise refuse("name the change to try: --set KEY=VALUE, --changed-assets DIR or --sweep KEY=LOW..HIGH")
    shared.check_count("--seeds", args.seeds, 1, MAX_SEEDS)
    if not args.sweep and (args.plot or args.steps is not None):
        raise refuse(f"{'--plot' if args.plot else '--steps'} goes with --sweep")
    if args.sweep and args.record:
        raise refuse("--record takes one game, so it does not go with --sweep")
    if args.steps is not None:
        shared.check_count("--steps", args.steps, 2, MAX_STEPS)
    if args.plot and (args.plot.suffix.lower() != ".png" or args.plot.is_dir()):
        raise refuse("--plot writes a PNG file; give it a name that ends in .png", str(args.plot))


def _steps(args: argparse.Namespace, launch: Launch) -> tuple[str, list[Any]]:
    dial = parse_dial(args.sweep, launch)
    values = dial.steps(args.steps or _STEPS)
    for value in values:
        if error := objection(launch, {dial.key: value}):
            raise refuse(f"--sweep at {shared.as_typed(value)}: {error}")
    return dial.key, values


def _sweep_table(values: Sequence[Any], steps: Sequence[Metrics]) -> str:
    rows = [["", "without", *map(shared.as_typed, values), ""]]
    for name, contrast in steps[0].items():
        estimates = [contrast.baseline, *(step[name].changed for step in steps)]
        rows.append([shared.heading(name), *map(shared.cell, estimates), ""])
    return f"{table(rows)}\n\nMeans with 95% intervals."
