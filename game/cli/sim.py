"""`sim`: the game with no window."""

import argparse
import json
import sys
import time
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from game.ai.agents.waiting import longest_wait
from game.cli.options import add_world_options, warn, world_options
from game.cli.tracing import report_faults, trace_writer
from game.content.launch import prepare
from game.records.frame import Frame
from game.records.trace import trace_line
from game.records.units import TICKS_PER_SECOND, tick_at
from game.runner.collector import collecting_only_new_objects
from game.runner.replaying import Recording
from game.runner.scenario.expectations import Judge
from game.runner.session import Session

# Without a limit, a game that nobody ends would run for ever.
_SCENARIO_SECONDS, _GAME_SECONDS = 30, 3600


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_world_options(parser)
    parser.add_argument("--trace", type=Path, metavar="OUT.jsonl", help="write a line of JSON for each tick")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def run(args: argparse.Namespace) -> int:
    launch = prepare(world_options(args))
    session = Session(launch)
    warn(launch.warnings)
    if session.last_tick is None:
        session.last_tick = tick_at(_SCENARIO_SECONDS if launch.scenario else _GAME_SECONDS)
    judge = Judge(launch.scenario) if launch.scenario and launch.scenario.entries.expect else None
    if not (args.trace or args.record or judge):
        session.game.full_thoughts_every = sys.maxsize  # Nobody reads them, but for those at the end.
    step_times = []
    waited = 0  # Ticks.
    with collecting_only_new_objects(), ExitStack() as stack:
        recording = stack.enter_context(Recording(session, args.record)) if args.record else None
        watchers: list[Callable[[Frame], None]] = [stack.enter_context(trace_writer(args.trace)), report_faults]
        watchers += [judge] if judge else []
        while not session.outcome:
            start = time.perf_counter()
            frame = session.advance()
            step_times.append((time.perf_counter() - start) * 1000)
            waited = max(waited, longest_wait(session.game.world.agents, frame.tick))
            for watcher in watchers:
                watcher(frame)

    result = _result(session, step_times or [0.0], waited)
    print(json.dumps(result) if args.json else _summary(result))
    failures = judge.failures() if judge else []
    for failure in failures:
        print(failure, file=sys.stderr)
    return 2 if recording and recording.problem else 1 if failures else 0


def _result(session: Session, step_times: list[float], waited: int) -> dict[str, Any]:
    frame = replace(session.game.frame, thoughts=session.game.peek().thoughts)
    return {
        "ticks": frame.tick,
        "outcome": session.outcome,
        "floor": frame.stage.floor,
        "hash": session.game.hash(),
        "step_ms": {
            "mean": round(float(np.mean(step_times)), 3),
            "p99": round(float(np.percentile(step_times, 99)), 3),
            "max": round(max(step_times), 3),
        },
        "longest_wait": round(waited / TICKS_PER_SECOND, 3),
        "final": trace_line(frame),
    }


def _summary(result: dict[str, Any]) -> str:
    final, times = result["final"], result["step_ms"]
    states = Counter(enemy["alert"] if enemy["health"] else "dead" for enemy in final["enemies"])
    return "\n".join(
        (
            f"{result['outcome']} after {result['ticks'] / TICKS_PER_SECOND:.1f} s on floor {result['floor']}",
            "health: " + ", ".join(f"{player['name']} {player['health']:.0%}" for player in final["players"]),
            "enemies: " + (", ".join(f"{count} {state}" for state, count in states.most_common()) or "none"),
            f"step: {times['mean']} ms on average, {times['p99']} ms at the 99th percentile, {times['max']} ms at most",
            f"longest wait for a tree or a query: {result['longest_wait']:.2f} s",
            f"hash: {result['hash']}",
        )
    )
