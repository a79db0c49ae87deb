"""`replay`: view, trace, verify, explain, fork or export a recorded game."""

import argparse
import json
import sys
from collections.abc import Callable
from pathlib import Path

from game.ai.problems import refuse
from game.cli.file_options import add_rule_options, check_outputs
from game.cli.options import seconds, warn
from game.cli.tracing import trace_writer
from game.content.check.misplaced import stray_warnings
from game.content.disk import read_assets
from game.content.floors.gathering import with_gathered_rooms
from game.content.plugins import load_plugins
from game.content.values.overrides import BadOverride, parse_setting
from game.records.bundle import Bundle
from game.records.units import TICKS_PER_SECOND
from game.replay import Replay, Timeline, clock, why
from game.runner.replaying import Fork, Resimulation, verify
from game.runner.scenario.staging import save_scenario, stage

# The actions that each option goes with. "view" is having none.
_GOES_WITH = {
    "at": ("view", "why", "scenario", "bookmark"),
    "enemy": ("view", "export"),
    "set": ("fork",),
    "assets": ("view", "fork"),
    "screenshot": ("view",),
    "record": ("fork",),
    "from": ("export",),
    "to": ("export",),
    "overlay": ("view", "export"),
    "json": ("fork", "verify", "why", "findings", "info"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="a replay; with no action below, it opens in the viewer")
    add("--at", type=seconds, metavar="SECONDS", help="the moment to view, explain, stage or bookmark")
    add("--enemy", metavar="NAME", help="the enemy to select in the viewer or a clip")
    add("--screenshot", type=Path, metavar="OUT.png", help="save a picture of the viewer --at a moment, or at the end")
    add("--trace", type=Path, metavar="OUT.jsonl", help="write the recorded trace, or with --fork the fork's")
    add("--verify", action="store_true", help="simulate again, and name the first tick that differs")
    add("--why", metavar="ENEMY", help="print the causes of what an enemy is doing --at a moment")
    add("--findings", action="store_true", help="list likely faults of the AI")
    add("--info", action="store_true", help="print its length, world, values and bookmarks")
    add("--scenario", type=Path, metavar="OUT.toml", help="save the moment --at as a scenario")
    add("--bookmark", metavar="NOTE", help="add a bookmark --at a moment")
    add("--fork", type=seconds, metavar="SECONDS", help="continue from then with --set or --assets")
    add("--record", type=Path, metavar="OUT", help="record the fork")
    add("--export", type=Path, metavar="OUT.gif", help="write a clip: a GIF, or an MP4 with the mp4 extra")
    add("--from", type=seconds, metavar="S", help="where the clip starts")
    add("--to", type=seconds, metavar="S", help="where the clip ends")
    add("--overlay", action="store_true", help="draw the overlay in the clip")
    add("--json", action="store_true", help="print the result as JSON")
    add_rule_options(parser)


def run(args: argparse.Namespace) -> int:
    asked = [name for name in _ACTIONS if _is_given(getattr(args, name))]
    _check_options(args, asked or ["view"])
    replay = Replay(args.file)
    if replay.note:
        warn([f"{args.file}: {replay.note}"])
    if not asked:
        from game.app.viewer import open_replay  # Only viewing and export need pygame.

        return open_replay(args.file, args.at, args.enemy, args.plugin, args.assets, args.screenshot)
    codes = [_ACTIONS[name](args, replay) for name in asked if not (name == "trace" and "fork" in asked)]
    return max(codes)


def _is_given(value: object) -> bool:
    return value is not None and value is not False and value != []


def _check_options(args: argparse.Namespace, asked: list[str]) -> None:
    for option, actions in _GOES_WITH.items():
        if _is_given(getattr(args, option)) and not set(actions) & set(asked):
            others = [f"--{name}" for name in actions if name != "view"]
            raise refuse(f"--{option} goes with {' or '.join(others) or 'the viewer alone'}")
    if args.at is None and (needy := {"scenario", "bookmark"} & set(asked)):
        raise refuse(f"--{min(needy)} needs --at SECONDS")
    outputs = [path for path in (args.trace, args.scenario, args.record, args.export, args.screenshot) if path]
    for path in outputs:
        if path.exists() and args.file.exists() and path.samefile(args.file):
            raise refuse("this is the replay itself; name another file to write", str(path))
    if len({path.resolve() for path in outputs}) < len(outputs):
        raise refuse("two outputs have the same name")
    check_outputs(args)


def _trace(args: argparse.Namespace, replay: Replay) -> int:
    with trace_writer(args.trace) as write:
        for frame in replay.frames():
            write(frame)
    return 0


def _verify(args: argparse.Namespace, replay: Replay) -> int:
    difference = verify(replay, load_plugins(args.plugin))
    if args.json:
        found = difference._asdict() if difference else None
        print(json.dumps({"ok": not difference, "ticks": replay.last_tick, "first_difference": found}))
    elif difference:
        print(f"{args.file}: {difference}", file=sys.stderr)
    else:
        print(f"{args.file}: verified; all {replay.last_tick} ticks match")
    return 1 if difference else 0


def _why(args: argparse.Namespace, replay: Replay) -> int:
    tick = replay.last_tick if args.at is None else replay.tick_at(args.at)
    story = why(replay.frame(tick), replay.minds_at(tick), replay.row_of(args.why, tick))
    print(json.dumps({"why": [reason._asdict() for reason in story]}) if args.json else "\n".join(map(str, story)))
    return 0


def _findings(args: argparse.Namespace, replay: Replay) -> int:
    timeline = Timeline(replay.frames())
    timeline.work()
    if args.json:
        print(json.dumps({"findings": [vars(finding) for finding in timeline.findings]}))
    else:
        print("\n".join(map(str, timeline.findings)) or "no likely faults")
    return 0


def _info(args: argparse.Namespace, replay: Replay) -> int:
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
    if args.json:
        marks = [{"tick": mark.tick, "note": mark.note} for mark in replay.bookmarks]
        print(json.dumps(facts | {"bookmarks": marks}, default=str))
    else:
        lines = [f"{name}: {value}" for name, value in facts.items() if value or name == "seed"]
        print("\n".join(lines + [f"bookmark at {clock(mark.tick)}: {mark.note}" for mark in replay.bookmarks]))
    return 0


def _scenario(args: argparse.Namespace, replay: Replay) -> int:
    tick = replay.tick_at(args.at)
    again = Resimulation(replay, load_plugins(args.plugin))
    again.work(until=tick)
    # Only the world knows who is frozen or patrols, but the track alone puts everyone in place.
    game = again.game_at(tick) if again.reached >= tick else None
    save_scenario(args.scenario, stage(replay.frame(tick), replay.overrides_at(tick), game), replay.bundle_at(tick))
    return 0


def _bookmark(args: argparse.Namespace, replay: Replay) -> int:
    replay.add_bookmark(replay.tick_at(args.at), args.bookmark)
    return 0


def _fork(args: argparse.Namespace, replay: Replay) -> int:
    start = replay.tick_at(args.fork) if args.fork else 0
    values, files = dict(map(parse_setting, args.set)), Bundle()
    for folder in args.assets:
        own = read_assets(folder)
        warn(stray_warnings(folder, own, replay.bundle_at(start)))
        files |= with_gathered_rooms(own)
    again = Resimulation(replay, load_plugins(args.plugin))
    fork = Fork(again, start)
    try:
        fork.change(values, files)
    except BadOverride as error:
        raise refuse(f"--set {error}") from None
    again.game_at(replay.last_tick)  # Or a change in the game's code would be blamed on the fork.
    with trace_writer(args.trace) as write:
        if args.record:
            fork.record(args.record)
        try:
            for frame in replay.frames(1, start if args.trace else 0):
                write(frame)
            while not fork.finished:
                write(fork.step())
        finally:
            problem = fork.close()
    change = fork.first_change
    if args.json:
        found = {key: getattr(change, key) for key in ("tick", "enemy", "was", "now")} if change else None
        print(json.dumps({"first_change": found}))
        warn([str(fork.misfit)] if fork.misfit else [])
    else:
        print(f"first change, at {clock(change.tick)}: {change}" if change else "no enemy decides differently")
        print(fork.misfit or "the recorded input fits to the end")
    if problem:
        raise refuse(problem.message, problem.file)
    return 0


def _export(args: argparse.Namespace, _replay: Replay) -> int:
    from game.app.viewer.clips.export import export_clip

    export_clip(args.file, args.export, getattr(args, "from"), args.to, args.overlay, args.enemy, args.plugin)
    return 0


_ACTIONS: dict[str, Callable[[argparse.Namespace, Replay], int]] = {
    "bookmark": _bookmark,
    "info": _info,
    "trace": _trace,
    "verify": _verify,
    "why": _why,
    "findings": _findings,
    "scenario": _scenario,
    "fork": _fork,
    "export": _export,
}
