"""`host`: a co-op game, in a window or without one."""

import argparse
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path

from game.ai.problems import refuse
from game.cli.options import add_world_options, warn, world_options
from game.cli.tracing import report_faults, trace_writer
from game.content.launch import Launch, prepare, random_seed
from game.net.addresses import reachable_at
from game.net.join_codes import DEFAULT_PORT, LOOPBACK, MAX_NAME, Address, parse_port, plain
from game.net.listener import Door
from game.records.frame import Frame
from game.records.units import MAX_PLAYERS, TICKS_PER_SECOND
from game.runner.collector import collecting_only_new_objects
from game.runner.coop.host import HostSession
from game.runner.coop.pacing import stopping, ticks
from game.runner.replaying import Recording


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_world_options(parser)
    add = parser.add_argument
    add("--port", type=parse_port, default=DEFAULT_PORT, metavar="P", help="0 picks a free one (default: %(default)s)")
    add("--listen", default=LOOPBACK, metavar="ADDRESS", help="0.0.0.0 opens to the LAN (default: this machine only)")
    add("--code", help="what guests must give (default: a new one)")
    add("--players", type=int, default=1, metavar="N", help="start once N guests have joined (default: 1)")
    add("--name", default="host", help="your player's name")
    add("--headless", action="store_true", help="no window, and no player of the host's")
    add("--overlay", action="store_true", help="start with the overlay open")
    add("--trace", type=Path, metavar="OUT.jsonl", help="write a line of JSON for each tick")


def run(args: argparse.Namespace) -> int:
    world = world_options(args, needed=False, tuning=not args.headless)
    if world.run and world.seed is None:
        world = replace(world, seed=random_seed())
    address = Address(args.listen.strip().strip("[]") or LOOPBACK, args.port)
    with ExitStack() as stack:
        door = stack.enter_context(closing(Door(address, args.code)))
        launch = prepare(world)
        warn(launch.warnings)
        trace = stack.enter_context(trace_writer(args.trace))
        return _run_headless(args, launch, door, trace) if args.headless else _run_windowed(args, launch, door, trace)


def _open(args: argparse.Namespace, session: HostSession, trace: Callable[[Frame], None]) -> None:
    if not 0 <= args.players <= session.room:
        raise refuse(f"--players {args.players}: use 0 to {session.room}, as a game has room for {MAX_PLAYERS} in all")
    session.listeners += [trace, report_faults]
    door = session.door
    print(f"hosting on {door.address} with code {door.code}", flush=True)
    if not door.is_private:
        print(f"friends join at {' or '.join(map(str, reachable_at(door.address)))}", flush=True)


def _run_headless(args: argparse.Namespace, launch: Launch, door: Door, trace: Callable[[Frame], None]) -> int:
    session = HostSession(launch, door)
    with collecting_only_new_objects(), ExitStack() as stack:
        stop = stack.enter_context(stopping())
        recording = stack.enter_context(Recording(session, args.record)) if args.record else None
        stack.callback(session.close)
        _open(args, session, trace)
        started = False
        for _ in ticks():
            started = started or len(session.guests) >= args.players
            if stop.is_set() or (started and session.outcome):
                break
            if started:
                session.advance()
            else:
                session.poll()
            while session.news:
                print(session.news.popleft(), flush=True)
    print(f"{session.outcome or 'stopped'} after {session.game.frame.tick / TICKS_PER_SECOND:.1f} s")
    return 2 if recording and recording.problem else 0


def _run_windowed(args: argparse.Namespace, launch: Launch, door: Door, trace: Callable[[Frame], None]) -> int:
    # Imported here, so that a headless host needs no pygame.
    from game.app.coop.hosting import HostLobby
    from game.app.playing.scene import PlayOptions
    from game.app.window import App

    app = App(launch.bundle)
    session = HostSession(launch, door, plain(args.name, MAX_NAME) or "host")
    _open(args, session, trace)
    options = PlayOptions(overlay=args.overlay, closes=args.seconds is not None or app.unseen, record=args.record)
    app.push(HostLobby(app, session, options, starts_with=args.players))
    app.run()
    return 0
