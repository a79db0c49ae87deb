"""`play`: the game in a window."""

import argparse
from dataclasses import replace
from pathlib import Path

from game.app.play import PlayOptions, PlayScene
from game.app.source import Live, random_seed
from game.app.title import TitleScene
from game.app.window import App
from game.cli.options import add_world_options, warn, world_options
from game.content.disk import builtin_bundle
from game.content.launch import prepare


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_world_options(parser)
    parser.add_argument("--overlay", action="store_true", help="start with the overlay open")
    parser.add_argument("--screenshot", type=Path, metavar="OUT.png", help="save the last frame")


def run(args: argparse.Namespace) -> int:
    world = world_options(args, needed=False, tuning=True)
    launch = prepare(replace(world, seed=random_seed()) if world.run and world.seed is None else world)
    source = Live(launch)
    warn(launch.warnings)
    app = App(launch.bundle)
    closes = args.seconds is not None or args.screenshot is not None or app.unseen
    options = PlayOptions(args.overlay, closes, args.screenshot, args.record, lambda message: warn([message]))
    app.push(PlayScene(app, source, options))
    app.run(hurry=app.unseen)
    return 0


def open_title() -> int:
    app = App(builtin_bundle())
    app.push(TitleScene(app))
    app.run()
    return 0
