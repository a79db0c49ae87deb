"""What a replay holds: its trace, its facts, and whether it still plays the same."""

import argparse
import json
import sys
from contextlib import suppress

from game.ai.problems import BadInput
from game.cli.tracing import trace_writer
from game.content.plugins import load_plugins
from game.records.units import TICKS_PER_SECOND
from game.replay import Replay, clock
from game.runner import replaying


def trace(args: argparse.Namespace, replay: Replay) -> int:
    with trace_writer(args.trace) as write:
        for frame in replay.frames():
            write(frame)
    return 0


def verify(args: argparse.Namespace, replay: Replay) -> int:
    difference = replaying.verify(replay, load_plugins(args.plugin))
    if args.json:
        found = difference._asdict() if difference else None
        print(json.dumps({"ok": not difference, "ticks": replay.last_tick, "first_difference": found}))
    elif difference:
        print(f"{args.file}: {difference}", file=sys.stderr)
    else:
        print(f"{args.file}: verified; all {replay.last_tick} ticks match")
    return 1 if difference else 0


def info(args: argparse.Namespace, replay: Replay) -> int:
    last = replay.frame(replay.last_tick)
    facts = {
        "ticks": replay.last_tick,
        "seconds": round(replay.last_tick / TICKS_PER_SECOND, 2),
        "world": "run" if last.stage.floors > 1 else last.stage.level.name,
        "seed": last.stage.seed,
        "outcome": last.snapshot.outcome,
        "cut_short": replay.cut_short,
        "forked_at": replay.head.forked_at,
        "version": replay.head.game,
        "values": replay.overrides_at(replay.last_tick),
    }
    with suppress(BadInput):  # A replay of another version may have a start that this one cannot read.
        facts["difficulty"] = replay.setup().difficulty
    if args.json:
        marks = [{"tick": mark.tick, "note": mark.note} for mark in replay.bookmarks]
        print(json.dumps(facts | {"bookmarks": marks}, default=str))
    else:
        lines = [f"{name}: {value}" for name, value in facts.items() if value or name == "seed"]
        print("\n".join(lines + [f"bookmark at {clock(mark.tick)}: {mark.note}" for mark in replay.bookmarks]))
    return 0
