"""Questions about the AI: why, why not, and what looks wrong."""

import argparse
import json

from game.ai.problems import refuse
from game.ai.senses import WhyNot
from game.cli.options import warn
from game.content.compiler import compile_rules
from game.content.plugins import load_plugins
from game.explain import senses, story
from game.records.terrain import snapshot_grid
from game.records.units import tick_at
from game.replay import Replay, Timeline, clock
from game.runner.replaying import Resimulation
from game.runner.replaying.frame_source import Recorded, find_enemy
from game.runner.replaying.recall import Recall
from game.sim.rules import Rules

_FINDINGS_WITHIN = tick_at(120)  # How far back --why looks for a fault that is under way.
_HEARD_LATELY = tick_at(10)


def why(args: argparse.Namespace, replay: Replay) -> int:
    tick = _tick(replay, args.at)
    row = replay.row_of(args.why, tick)
    timeline = Timeline(replay.frames(max(1, tick - _FINDINGS_WITHIN), tick))
    timeline.work()
    told = story.why(replay.frame(tick), replay.minds_at(tick), row, timeline.findings)
    print(json.dumps({"why": [reason._asdict() for reason in told]}) if args.json else "\n".join(map(str, told)))
    return 0


def findings(args: argparse.Namespace, replay: Replay) -> int:
    timeline = Timeline(replay.frames())
    timeline.work()
    if args.json:
        print(json.dumps({"findings": [vars(finding) for finding in timeline.findings]}))
    else:
        print("\n".join(map(str, timeline.findings)) or "no likely faults")
    return 0


def why_not(args: argparse.Namespace, replay: Replay) -> int:
    answer = _why_not_do if args.do is not None else _why_not_see if args.see is not None else _why_not_hear
    found = answer(args, replay)
    print(json.dumps(found) if args.json else found["text"])
    return 0


def _why_not_see(args: argparse.Namespace, replay: Replay) -> dict[str, object]:
    tick = _tick(replay, args.at)
    row = replay.row_of(args.why_not, tick)
    frame = replay.frame(tick)
    again = Resimulation(replay, load_plugins(args.plugin))
    again.reach(tick)
    if again.is_ready(tick):
        game = again.game_at(tick)
        answer = senses.unseen_in_world(game.world, game.rules, row, args.see)
    else:
        grid = snapshot_grid(frame.stage.level, frame.snapshot)
        answer = senses.unseen_on_track(frame, replay.minds_at(tick), _rules(args, replay, tick), grid, row, args.see)
        warn([f"{replay.path}: this is worked out from the track with today's senses, as {again.obstacle_at(tick)}"])
    verb = "sees" if answer.reason is None else "does not see"
    return _told(answer, f"At {clock(tick)} {frame.snapshot.enemies.names[row]} {verb} {args.see.strip()}")


def _why_not_hear(args: argparse.Namespace, replay: Replay) -> dict[str, object]:
    tick = _tick(replay, args.at)
    row = replay.row_of(args.why_not, tick)
    seen = replay.history(tick, _HEARD_LATELY)
    level, name = seen[-1][0].level, seen[-1][1].enemies.names[row]
    there = [snapshot for stage, snapshot in seen if stage.level is level and row < len(snapshot.enemies.names)]
    noises = [noise for snapshot in there for noise in senses.noises_in(snapshot)]
    if not noises:
        raise refuse(f"no noise was made in the {clock(_HEARD_LATELY)} up to {clock(tick)}", str(replay.path))
    noise, made_at = noises[-1], noises[-1].snapshot.tick
    answer = senses.unheard(noise, _rules(args, replay, made_at), snapshot_grid(level, noise.snapshot), row)
    return _told(answer, f"At {clock(made_at)} {name} {'heard' if answer.reason is None else 'did not hear'} {noise}")


def _why_not_do(args: argparse.Namespace, replay: Replay) -> dict[str, object]:
    start, end = getattr(args, "from") or 0.0, args.to
    if end is not None and end < start:
        raise refuse(f"--to {end:g} is before --from {start:g}")
    first = max(1, replay.tick_at(start))
    last = replay.last_tick if end is None else max(first, min(tick_at(end), replay.last_tick))
    enemy = find_enemy(replay, args.why_not, first)
    reel = Recorded(replay, load_plugins(args.plugin))
    recall = Recall(reel, reel.again, enemy, first, last)
    recall.work()

    answer = recall.inquiry.why_not(args.do, recall.ticks)
    stretches = recall.inquiry.own.stretches
    if stretches:
        span = f"from {clock(stretches[0].ticks[0])} to {clock(stretches[-1].ticks[-1])}"
        text = f"{enemy}, {span}. " + answer.told(f"'{args.do.strip()}'")
    else:
        text = f"{enemy} was not alive at any time from {clock(first)} to {clock(last)}."
    if recall.watched < last and answer.blockers:
        text += f"\nFrom {clock(recall.watched + 1)} the replay cannot be simulated, so only scripts have values."
    blockers = [
        {"node": node.type, "file": node.file, "line": node.line, "times": times, "cause": cause, "values": values}
        for node, _, times, cause, values in answer.blockers
    ]
    return {"blocked_by": blockers, "text": text, "ticks": answer.ticks, "runs": answer.runs}


def _tick(replay: Replay, seconds: float | None) -> int:
    return replay.last_tick if seconds is None else max(1, replay.tick_at(seconds))


def _rules(args: argparse.Namespace, replay: Replay, tick: int) -> Rules:
    return compile_rules(replay.bundle_at(tick), replay.overrides_at(tick), load_plugins(args.plugin))


def _told(answer: WhyNot, lead: str) -> dict[str, object]:
    return {"reason": answer.reason, "text": f"{lead}: {answer.text}."}
