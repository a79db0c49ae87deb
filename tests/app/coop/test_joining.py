"""Whatever a host sends is either refused or safe to show."""

import math
import random
from types import SimpleNamespace

import msgspec
import numpy as np
import pytest

from game.app.coop.joining import GuestPlay
from game.content.launch import WorldOptions, prepare
from game.net.messages import FROM_HOST, Malformed, NewStage, Own, decode, encode
from game.net.ticks import TickReader, TickWriter
from game.records.commands import Join, Paint, Place
from game.records.level import Thing
from game.records.setup import PlayerStart
from game.records.snapshot import CROWD_COLUMNS, Event, Shot
from game.runner.coop.guest import Guest
from game.runner.session import Session
from game.view.playback import LIFETIMES
from tests.app.window_driver import Driver
from tests.runner.coop.party import HALL

WHOLES = [-(1 << 31), -1, 0, 3, 17, 500, 1 << 31, 1 << 62]
ODD = {
    int: WHOLES,
    float: [math.nan, math.inf, -1e6, -4000.0, -1.0, 0.0, 1e-300, 1.0, 15.0, 359.0, 4000.0, 1e6, 1e300],
    str: ["", "\0", "\n", "#", "{0}", "x" * 4000, "\U0001f600\u202e", "won", "door", "exit", "light", "a"],
    bytes: [b"", bytes(7)],
}
CAST = HALL + '[[players]]\nname = "a"\nat = [5.5, 4.5]\n[[enemies]]\nname = "e"\nkind = "queen"\nat = [8.5, 4.5]\n'


@pytest.fixture(scope="module")
def honest(tmp_path_factory):
    """A stage and a tick with something of everything in view."""
    path = tmp_path_factory.mktemp("hostile") / "scene.toml"
    path.write_text(CAST)
    session = Session(prepare(WorldOptions(path)))
    for command in (Join(PlayerStart("b")), Paint(2, 2, "~")):
        session.game.apply(command)
    for x, kind in enumerate(("light", "door", "crate", "hive", "exit")):
        session.game.apply(Place(Thing(kind, (4.5 + x, 2.5))))
    frame, player = session.advance(), session.game.world.players[0]
    stage, tick = TickWriter().write(frame, Own(0, 0, player.motion, player.pace))
    events = tuple(Event(kind, "e", "a", "slash", (6.0, 4.0), 0.5, 3.0) for kind in (*LIFETIMES, "sound", "fault"))
    shots = (Shot(1, "spit", (6.0, 5.0), (1.0, 0.0), True),)
    looks = {"queen": stage.stage.looks["queen"]}
    change = msgspec.structs.replace
    return NewStage(change(stage.stage, looks=looks)), change(tick, events=events, shots=shots)


def places(value):
    for key, part in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(part, dict | list):
            yield from places(part)


def spoil(messages, dice):
    plain = msgspec.msgpack.decode(encode(messages))
    holder, key = dice.choice([place for message in plain for place in places(message)])
    old = holder[key]
    holder[key] = dice.choice(ODD.get(type(old)) or ([[], old * 2, old[1:]] if isinstance(old, list) else [None]))
    return [encode(message) for message in plain], (key, old, holder[key])


def read(stage, tick):
    reader = TickReader()
    reader.set_stage(decode(FROM_HOST, stage).stage)
    return reader.read(decode(FROM_HOST, tick))


def show(driver, update):
    waiting = [update]
    client = SimpleNamespace(bundle=driver.app.bundle, farewell=None, send=bool, close=bool, links=[])
    client.poll = lambda: [waiting.pop()] if waiting else []
    guest = Guest(client, "fighter")
    guest.poll()
    driver.app.push(GuestPlay(driver.app, guest, closes=False))
    driver.play.show.renderer.playback.current = msgspec.structs.replace(guest.frame.snapshot, tick=-1)
    driver.send()
    driver.close()


def test_spoilt_messages_are_refused_or_shown(honest):
    driver, dice, refused, rounds = Driver((320, 200)), random.Random(7), 0, 30
    for _ in range(rounds):
        messages, _ = spoil(honest, dice)
        try:
            update = read(*messages)
        except Malformed:
            refused += 1
        else:
            show(driver, update)
    assert rounds / 5 < refused < rounds * 4 / 5


@pytest.mark.parametrize("column", range(CROWD_COLUMNS))
def test_each_of_an_enemys_columns_is_bounded(honest, column):
    stage, tick = honest
    assert read(encode(stage), encode(tick)).frame.snapshot.enemies.names == ("e",)
    planes = np.frombuffer(tick.columns, np.uint8).reshape(4, CROWD_COLUMNS).copy()
    planes[3, column] = 200
    with pytest.raises(Malformed, match="an enemy"):
        read(encode(stage), encode(msgspec.structs.replace(tick, columns=planes.tobytes())))
