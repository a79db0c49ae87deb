"""`replay`: view, trace, verify, explain, fork or export a recorded game."""

import argparse
from collections.abc import Callable
from pathlib import Path

from game.ai.problems import refuse
from game.cli.file_options import add_rule_options, check_outputs
from game.cli.options import seconds, warn
from game.cli.replay import asking, making, reading
from game.replay import Replay

# The actions that each option goes with. "view" is having none.
_GOES_WITH = {
    "at": ("view", "why", "why_not", "scenario", "bookmark"),
    "see": ("why_not",),
    "hear": ("why_not",),
    "do": ("why_not",),
    "enemy": ("view", "export", "scenario"),
    "finding": ("scenario",),
    "set": ("fork",),
    "assets": ("view", "fork"),
    "screenshot": ("view",),
    "record": ("fork",),
    "from": ("export", "why_not"),
    "to": ("export", "why_not"),
    "overlay": ("view", "export"),
    "json": ("fork", "verify", "why", "why_not", "findings", "info"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="a replay; with no action below, it opens in the viewer")
    add("--at", type=seconds, metavar="SECONDS", help="the moment to view, explain, stage or bookmark")
    add("--enemy", metavar="NAME", help="the enemy to select in the viewer or a clip, or whose finding to save")
    add("--screenshot", type=Path, metavar="OUT.png", help="save a picture of the viewer --at a moment, or at the end")
    add("--trace", type=Path, metavar="OUT.jsonl", help="write the recorded trace, or with --fork the fork's")
    add("--verify", action="store_true", help="simulate again, and name the first tick that differs")
    add("--why", metavar="ENEMY", help="print the causes of what an enemy is doing --at a moment")
    add("--why-not", metavar="ENEMY", help="print what kept an enemy from what --see, --hear or --do names")
    add("--see", metavar="NAME", help="a player, enemy or sentry that it did not see --at a moment")
    add("--hear", action="store_true", help="the latest noise --at a moment")
    add("--do", metavar="NAME", help="a node, action or query that did not run between --from and --to")
    add("--findings", action="store_true", help="list likely faults of the AI")
    add("--info", action="store_true", help="print its length, world, values and bookmarks")
    add("--scenario", type=Path, metavar="OUT.toml", help="save the moment --at, or a finding there, as a scenario")
    add("--finding", type=int, metavar="N", help="the line of --findings for --scenario to save; 0 for only the moment")
    add("--bookmark", metavar="NOTE", help="add a bookmark --at a moment")
    add("--fork", type=seconds, metavar="SECONDS", help="continue from then with --set or --assets")
    add("--record", type=Path, metavar="OUT", help="record the fork")
    add("--export", type=Path, metavar="OUT.gif", help="write a clip: a GIF, or an MP4 with the mp4 extra")
    add("--from", type=seconds, metavar="S", help="where the clip or --do starts")
    add("--to", type=seconds, metavar="S", help="where the clip or --do ends")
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
            others = [f"--{name.replace('_', '-')}" for name in actions if name != "view"]
            raise refuse(f"--{option} goes with {' or '.join(others) or 'the viewer alone'}")
    if args.at is None and (needy := {"bookmark", *(() if args.finding else ["scenario"])} & set(asked)):
        raise refuse(f"--{min(needy)} needs --at SECONDS")
    if "why_not" in asked:
        _check_question(args, asked)
    outputs = [path for path in (args.trace, args.scenario, args.record, args.export, args.screenshot) if path]
    for path in outputs:
        if path.exists() and args.file.exists() and path.samefile(args.file):
            raise refuse("this is the replay itself; name another file to write", str(path))
    if len({path.resolve() for path in outputs}) < len(outputs):
        raise refuse("two outputs have the same name")
    check_outputs(args)


def _check_question(args: argparse.Namespace, asked: list[str]) -> None:
    if sum(map(_is_given, (args.see, args.hear, args.do))) != 1:
        raise refuse("--why-not needs one of --see NAME, --hear and --do NAME")
    if asked == ["why_not"] and args.do is not None and args.at is not None:
        raise refuse("--do looks at a stretch of time: give --from and --to, not --at")
    if asked == ["why_not"] and args.do is None and (getattr(args, "from"), args.to) != (None, None):
        raise refuse("--see and --hear look at one moment: give --at, not --from or --to")


_ACTIONS: dict[str, Callable[[argparse.Namespace, Replay], int]] = {
    "bookmark": making.bookmark,
    "info": reading.info,
    "trace": reading.trace,
    "verify": reading.verify,
    "why": asking.why,
    "why_not": asking.why_not,
    "findings": asking.findings,
    "scenario": making.scenario,
    "fork": making.fork,
    "export": making.export,
}
