"""`query`: every point of one query for one enemy, with its scores."""

import argparse
import json
from collections import Counter
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path

from game.ai.params import as_known, normalise_key
from game.ai.problems import refuse, suggestion
from game.ai.query import Explanation
from game.cli.options import add_world_options, seconds, warn, world_options
from game.content.check.toml import read_query
from game.content.launch import prepare
from game.records.units import tick_at
from game.runner.replaying import Recording
from game.runner.session import Session

_SHOWN = 12


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_world_options(parser)
    parser.add_argument("--enemy", required=True, metavar="NAME", help="who asks")
    parser.add_argument("--query", required=True, metavar="NAME_OR_FILE", help="a query's name, or its file")
    parser.add_argument("--at", type=seconds, metavar="SECONDS", help="play until then first")
    parser.add_argument("--json", action="store_true", help="print every point as JSON")


def run(args: argparse.Namespace) -> int:
    options, path = world_options(args), Path(args.query)
    is_file = path.suffix.lower() == ".toml" or len(path.parts) > 1
    name = path.stem if is_file else args.query.strip()
    # A file that is not among the assets can still be addressed by --set.
    own = {
        key: value
        for key, value in options.overrides.items()
        if is_file and key.startswith(f"queries.{normalise_key(name)}.")
    }
    launch = prepare(replace(options, overrides={k: v for k, v in options.overrides.items() if k not in own}))
    session = Session(launch)
    game = session.game
    name = name if is_file else as_known(name, game.rules.queries)
    if not is_file and name not in game.rules.queries:
        raise refuse(f"there is no query called '{name}'{suggestion(name, game.rules.queries)}")
    query = read_query(path, launch.bundle, own, launch.extensions) if is_file else None
    warn(launch.warnings)
    if args.at and session.last_tick is not None and tick_at(args.at) > session.last_tick:
        raise refuse(f"--at {args.at:g} is after the end, at {launch.seconds:g} s", str(args.scenario or ""))
    with Recording(session, args.record) if args.record else nullcontext():
        while args.at and game.frame.tick < tick_at(args.at) and not session.outcome:
            session.advance()
    explanation = game.explain(game.row_of(args.enemy), name, query)
    print(_as_json(explanation) if args.json else _as_table(explanation, game.frame.snapshot.enemies.names))
    return 0


def _as_json(explanation: Explanation) -> str:
    points = [
        {
            "at": [round(part, 6) + 0.0 for part in point.at],
            "rejected": point.rejected,
            "scores": point.scores,
            "total": point.total,
        }
        | ({"entity": str(point.entity)} if point.entity else {})
        | ({} if point.holder is None else {"claimed": True})
        for point in explanation.points
    ]
    return json.dumps({"points": points, "best": explanation.best})


def _as_table(explanation: Explanation, names: tuple[str, ...]) -> str:
    points = explanation.points
    ranked = sorted(
        (index for index, point in enumerate(points) if point.total is not None),
        key=lambda index: (index != explanation.best, -(points[index].total or 0)),
    )
    tests = list(points[ranked[0]].scores) if ranked else []
    lines = [f"{'point':>5} {'x':>7} {'y':>7} {'total':>6}  " + "  ".join(f"{test:>6}" for test in tests)]
    for index in ranked[:_SHOWN]:
        point = points[index]
        scores = "  ".join(f"{point.scores[test]:>{max(len(test), 6)}.2f}" for test in tests)
        remark = (
            "best" if index == explanation.best else "" if point.holder is None else f"held by {names[point.holder]}"
        )
        lines.append(
            f"{index:>5} {point.at[0]:>7.2f} {point.at[1]:>7.2f} {point.total:>6.2f}  {scores}  {remark}".rstrip()
        )
    reasons = Counter(point.rejected for point in points if point.rejected)
    rejected = "".join(f"; {count} rejected: {reason}" for reason, count in reasons.most_common())
    return "\n".join([*lines, f"{len(points)} points, {len(ranked)} scored{rejected}"])
