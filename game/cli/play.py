"""`play`: the game in a window."""

import argparse
from dataclasses import replace
from pathlib import Path

from game.ai.problems import refuse
from game.app.playing.score import daily_seed, today
from game.app.playing.source import Live, random_seed
from game.cli.options import add_world_options, warn, world_options
from game.content.disk import builtin_bundle
from game.content.launch import ARENA, Launch, prepare
from game.records.units import tick_at

# With no display, nobody could close a game that has no time limit.
_IDLE_SECONDS, _GAME_SECONDS = 30, 3600


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_world_options(parser)
    parser.add_argument("--daily", action="store_true", help="a run with today's seed, the same for everyone")
    parser.add_argument("--overlay", action="store_true", help="start with the overlay open")
    parser.add_argument("--sandbox", action="store_true", help="open the world, or the arena, in the Sandbox")
    parser.add_argument("--screenshot", type=Path, metavar="OUT.png", help="save the last frame")


def run(args: argparse.Namespace) -> int:
    if args.daily:
        if args.seed is not None or args.scenario or args.level:
            raise refuse("--daily is a run with a seed of its own; leave out --seed, --level and any scenario")
        args.run, args.seed = True, daily_seed(today())
    world = world_options(args, needed=False, tuning=True)
    world = replace(world, built_in=ARENA) if args.sandbox else world
    launch = prepare(replace(world, seed=random_seed()) if world.run and world.seed is None else world)
    return _play(launch, args)


def _play(launch: Launch, args: argparse.Namespace) -> int:
    # Imported here, so that a bad file is refused without waiting for the window's code.
    from game.app.playing.scene import PlayOptions, PlayScene
    from game.app.sandbox import Harmless, SandboxScene
    from game.app.screens.title import TitleScene
    from game.app.window import App

    source = Harmless(launch) if args.sandbox else Live(launch)
    warn(launch.warnings)
    app = App(launch.bundle)
    closes = args.seconds is not None or args.screenshot is not None or app.unseen
    options = PlayOptions(args.overlay, closes, args.screenshot, args.record, lambda message: warn([message]))
    if not closes:
        app.push(TitleScene(app))
    elif app.unseen and source.session.last_tick is None:
        source.session.last_tick = tick_at(_GAME_SECONDS if source.driven and not launch.scenario else _IDLE_SECONDS)
    app.push(SandboxScene(app, source, options) if isinstance(source, Harmless) else PlayScene(app, source, options))
    app.run(hurry=app.unseen)
    return 0


def open_title() -> int:
    from game.app.screens.title import TitleScene
    from game.app.window import App

    app = App(builtin_bundle())
    app.push(TitleScene(app))
    app.run()
    return 0
