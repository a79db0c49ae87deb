"""What is made from a replay: a scenario, a bookmark, a fork or a clip."""

import argparse
import json
from typing import Any

from game.ai.problems import refuse
from game.cli.options import warn
from game.cli.tracing import trace_writer
from game.content.check.misplaced import stray_warnings
from game.content.disk import read_assets
from game.content.floors.gathering import with_gathered_rooms
from game.content.plugins import load_plugins
from game.content.values.overrides import BadOverride, parse_setting
from game.records.bundle import Bundle
from game.records.units import tick_at
from game.replay import Finding, Replay, clock
from game.runner.replaying import Fork, Resimulation
from game.runner.replaying.frame_source import Recorded, find_enemy
from game.runner.scenario.regression import Exported, export_finding, finding_at
from game.runner.scenario.staging import save_scenario, stage

_SHOWS_WITHIN = tick_at(60)  # A finding is dated from its first sign, which is some time before it is made.


def scenario(args: argparse.Namespace, replay: Replay) -> int:
    original = Recorded(replay, load_plugins(args.plugin))
    if finding := _finding(args, original):
        work = export_finding(original, original, finding, args.scenario)
        try:
            while True:
                next(work)
        except StopIteration as end:
            exported: Exported = end.value
        warn(original.again.warnings)
        print(f"{finding}\n{args.scenario}: {exported}")
        return 0
    tick, again = replay.tick_at(args.at), original.again
    again.reach(tick)
    warn(again.warnings)
    # Only the world knows who is frozen or patrols, but the track alone puts everyone in place.
    game = again.game_at(tick) if again.is_ready(tick) else None
    save_scenario(args.scenario, stage(replay.frame(tick), replay.overrides_at(tick), game), replay.bundle_at(tick))
    return 0


def _finding(args: argparse.Namespace, original: Recorded) -> Finding | None:
    """The one that --finding names, or else one that is under way --at that moment."""
    if args.finding == 0:
        return None
    replay, timeline = original.replay, original.timeline
    if args.finding is None:
        tick = replay.tick_at(args.at)
        enemy = find_enemy(replay, args.enemy, tick) if args.enemy else None
        while timeline.reached < tick + _SHOWS_WITHIN and not timeline.work(0.05):
            pass
        return finding_at(timeline.findings, tick, enemy)
    timeline.work()
    if not 0 < args.finding <= len(timeline.findings):
        raise refuse(f"there is no finding {args.finding}; --findings lists {len(timeline.findings)}", str(replay.path))
    return timeline.findings[int(args.finding) - 1]


def bookmark(args: argparse.Namespace, replay: Replay) -> int:
    replay.add_bookmark(replay.tick_at(args.at), args.bookmark)
    return 0


def fork(args: argparse.Namespace, replay: Replay) -> int:
    start = replay.tick_at(args.fork) if args.fork else 0
    values, files = dict(map(parse_setting, args.set)), Bundle()
    for folder in args.assets:
        own = read_assets(folder)
        warn(stray_warnings(folder, own, replay.bundle_at(start)))
        files |= with_gathered_rooms(own)
    again = Resimulation(replay, load_plugins(args.plugin))
    fork = _begin_fork(args, again, start)
    _change(fork.copy(), values, files)  # So that a mistake is refused before any file is written.
    with trace_writer(args.trace) as write:
        if args.record:
            fork.record(args.record)
        try:
            for frame in replay.frames(1, fork.start if args.trace else 0):
                write(frame)
            while fork.frame.tick < start and not fork.finished:
                write(fork.step())
            _change(fork, values, files)
            while not fork.finished:
                write(fork.step())
        finally:
            problem = fork.close()
    change = fork.first_change
    if change and (differs := again.difference_in(fork.start, change.tick)):
        warn([f"{args.file}: that change may not be yours, as this version plays the replay differently: {differs}"])
    if args.json:
        found = {key: getattr(change, key) for key in ("tick", "enemy", "was", "now")} if change else None
        print(json.dumps({"first_change": found} | ({"from_keyframe": fork.start} if fork.start != start else {})))
        warn([str(fork.misfit)] if fork.misfit else [])
    else:
        print(f"first change, at {clock(change.tick)}: {change}" if change else "no enemy decides differently")
        gap = replay.gap_at(fork.frame.tick + 1)
        print(fork.misfit or f"the recorded input fits {f'up to the gap of {gap}' if gap else 'to the end'}")
    if problem:
        raise refuse(problem.message, problem.file)
    return 0


def _begin_fork(args: argparse.Namespace, again: Resimulation, tick: int) -> Fork:
    again.reach(tick)
    if tick == 0 and again.obstacle_at(tick) and again.has_keyframes:
        again.reach(tick := 1)
    warn([f"{args.file}: {warning}" for warning in again.warnings])
    start = again.fork_start(tick)
    if start is not None and start < tick:
        warn([f"{args.file}: forking from the keyframe at {clock(start)}, as {again.obstacle_at(tick)}"])
    return Fork(again, tick if start is None else start)


def _change(fork: Fork, values: dict[str, Any], files: Bundle) -> None:
    try:
        fork.change(values, files)
    except BadOverride as error:
        raise refuse(f"--set {error}") from None


def export(args: argparse.Namespace, _replay: Replay) -> int:
    from game.app.viewer.clips.export import export_clip

    export_clip(args.file, args.export, getattr(args, "from"), args.to, args.overlay, args.enemy, args.plugin)
    return 0
