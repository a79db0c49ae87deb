"""What `compare` and `tune` share: their options, the progress bar, and metrics as tables and as JSON."""

import argparse
import sys
from typing import Any, NoReturn

from tqdm import tqdm

from game.ai.params import normalise_key
from game.ai.problems import refuse, suggestion
from game.bench.tables import table
from game.cli.options import add_world_options, warn
from game.content.launch import Launch
from game.runner.experiments.comparison import Metrics
from game.runner.experiments.intervals import Estimate
from game.runner.experiments.measures import MEASURES
from game.runner.experiments.workers import MAX_PROCESSES
from game.runner.session import Session


def add_experiment_options(parser: argparse.ArgumentParser) -> None:
    add_world_options(parser)
    parser.add_argument("--kind", metavar="KIND", help="measure only enemies of this kind")
    parser.add_argument("--processes", type=int, metavar="N", help="games at once; by default, one on each core")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def check_count(option: str, count: int, least: int, most: int) -> None:
    if not least <= count <= most:
        raise refuse(f"{option} {count}: use {least} up to the limit of {most:,}")


def check_experiment(args: argparse.Namespace, launch: Launch) -> str | None:
    """Refuses a world that cannot start, before any worker does. Returns the kind to measure, as its file spells it."""
    if args.processes is not None:
        check_count("--processes", args.processes, 1, MAX_PROCESSES)
    kinds = {normalise_key(kind): kind for kind in Session(launch).game.rules.kinds}
    if args.kind is not None and normalise_key(args.kind) not in kinds:
        raise refuse(f"--kind: unknown kind of enemy '{args.kind}'{suggestion(args.kind, kinds)}")
    warn(launch.warnings)
    return None if args.kind is None else kinds[normalise_key(args.kind)]


def progress_bar(games: int) -> "tqdm[NoReturn]":
    return tqdm(total=games, unit="game", file=sys.stderr, leave=False, mininterval=0.5)


def describe_games(launch: Launch, seeds: range, kind: str | None) -> str:
    player = f", played by the {launch.options.bot} bot" if launch.options.bot else ""
    limit = f", measuring only the kind {kind}" if kind else ""
    return f"seeds {seeds[0]} to {seeds[-1]}, up to {launch.seconds:g} s each{player}{limit}"


def as_typed(value: Any) -> str:
    """A value as `--set` takes it."""
    return str(value).lower() if isinstance(value, bool) else str(value)


def metrics_json(metrics: Metrics) -> dict[str, Any]:
    """Each measure's own mean, interval and samples are those with the change."""
    return {
        name: _estimate_json(contrast.changed)
        | {side: _estimate_json(estimate) for side, estimate in contrast._asdict().items()}
        | {"within_noise": contrast.within_noise}
        for name, contrast in metrics.items()
    }


def metrics_table(metrics: Metrics) -> str:
    rows = [("", "without", "with", "difference", "")]
    for name, contrast in metrics.items():
        verdict = "within noise" if contrast.within_noise else "up" if (contrast.difference.mean or 0) > 0 else "down"
        cells = cell(contrast.baseline), cell(contrast.changed), cell(contrast.difference, "+")
        rows.append((heading(name), *cells, verdict))
    one_seed = max(contrast.changed.samples for contrast in metrics.values()) == 1
    note = "Means with 95% intervals. Differences are between games of the same seed."
    return "\n".join([table(rows), "", "One seed cannot tell a change from noise; play more." if one_seed else note])


def heading(measure: str) -> str:
    title, unit = MEASURES[measure]
    return f"{title} ({unit})" if unit else title


def cell(estimate: Estimate, sign: str = "") -> str:
    if estimate.mean is None:
        return "none"
    return f"{estimate.mean:{sign}.2f}" + ("" if estimate.margin is None else f" ± {estimate.margin:.2f}")


def _estimate_json(estimate: Estimate) -> dict[str, Any]:
    mean, margin, samples = estimate
    interval = None if mean is None or margin is None else [round(mean - margin, 6), round(mean + margin, 6)]
    return {"mean": None if mean is None else round(mean, 6), "interval": interval, "samples": samples}
