"""`join`: a guest in a co-op game. Without a window it imports none of the AI."""

import argparse
from contextlib import closing
from pathlib import Path

from game.ai.problems import refuse
from game.cli.file_options import check_outputs
from game.cli.tracing import trace_writer
from game.content.disk import builtin_bundle
from game.net.client import Client, Farewell
from game.net.join_codes import parse_address
from game.records.bundle import Bundle
from game.runner.bots import BOTS
from game.runner.coop.guest import Guest
from game.runner.coop.pacing import stopping, ticks


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("address", type=parse_address, metavar="HOST:PORT", help="where the game is")
    add("--code", default="", help="the code that the host shows")
    add("--name", default="", help="your player's name; give it again to come back as the same player")
    add("--bot", type=str.lower, choices=BOTS, help="drive your player")
    add("--headless", action="store_true", help="no window")
    add("--trace", type=Path, metavar="OUT.jsonl", help="write a line of JSON for each tick that is received")


def run(args: argparse.Namespace) -> int:
    check_outputs(args)
    bundle = builtin_bundle()
    with trace_writer(args.trace) as trace:
        guest = Guest(
            Client(args.address, bundle, args.code, args.name), args.bot or ("idle" if args.headless else None)
        )
        guest.listeners.append(trace)
        with closing(guest.client):
            farewell = _run_headless(guest) if args.headless else _run_windowed(guest, bundle)
        # A guest that was never let in leaves an older trace as it is; one that was cut off keeps what it saw.
        if farewell and not farewell.orderly and guest.frame is None:
            raise refuse(farewell.text)
    if farewell and not farewell.orderly:
        raise refuse(farewell.text)
    print(farewell.text if farewell else "you left")
    return 0


def _run_headless(guest: Guest) -> Farewell | None:
    with stopping() as stop:
        for _ in ticks():
            if stop.is_set() or guest.client.farewell:
                break
            if guest.frame:
                guest.advance()
            else:
                guest.poll()
    return guest.client.farewell


def _run_windowed(guest: Guest, bundle: Bundle) -> Farewell | None:
    from game.app.coop.joining import GuestLobby
    from game.app.window import App

    app = App(bundle)
    lobby = GuestLobby(app, guest, closes=True)
    app.push(lobby)
    app.run()
    return guest.client.farewell
