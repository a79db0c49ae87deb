"""Guests that misbehave, against a host of the test's own."""

import math
import os
import socket
import time

import msgspec
import pytest
from websockets.frames import Frame, Opcode

from game.net import link
from game.net import listener as door
from game.net.messages import VERSION, Act, Hello, Ready, encode
from game.records.commands import Reload
from game.records.input import RUN, Input, make_input
from tests.runner.coop.party import CODE, HALL

pack = msgspec.msgpack.encode
BAD = {
    "junk": [b"\xc1junk"],
    "empty": [b""],
    "NaN": [pack(["Act", [math.nan, 0, 0, 0, 1, 0, 0]])],
    "too fast": [pack(["Act", [5000, 0, 0, 0, 1, 0, 0]])],
    "no such gait": [pack(["Act", [0, 0, 0, 0, 9, 0, 0]])],
    "a host's message": [pack(["Welcome", "x"])],
    "out of turn": [encode(Ready())],
    "deeply nested": [b"\x93\xa3Act\x90" + b"\x91" * 4000],
    "oversized": [os.urandom(100_000)],
    "oversized once inflated": [bytes(2_000_000)],
    "too many": [encode(Act(Input()))] * 2000,
}


def plays_on(game, guest):
    tick = guest.frame.tick
    game.run(10)
    return guest.frame.tick > tick and not guest.client.farewell


@pytest.mark.parametrize("case", BAD)
def test_a_guest_that_sends_bad_messages_is_dropped(party, case):
    game = party()
    good, bad = game.join("good"), game.raw("bad")
    for message in BAD[case]:
        bad.send(message)
    game.until(lambda: bad.ending)
    assert bad.ending.theirs
    assert not game.player("bad").present
    assert game.host.news[-1].startswith("bad dropped out: it sent")
    assert plays_on(game, good)


@pytest.mark.parametrize(
    "frames", [[Frame(Opcode.TEXT, b"{}")], [Frame(Opcode.BINARY, b"", fin=False)], [Frame(Opcode.PING, b"")] * 2000]
)
def test_so_is_one_that_sends_odd_frames(party, frames):
    game = party()
    bad = game.raw("bad")
    bad._socket.sendall(b"".join(frame.serialize(mask=True) for frame in frames))
    game.until(lambda: not game.player("bad").present, seconds=3)


def test_sending_input_faster_does_not_move_a_player_faster(party):
    game = party(HALL + '[[players]]\nname = "bad"\nat = [1.5, 4.5]\n')
    bad = game.raw("bad")
    for _ in range(30):
        for _ in range(5):
            bad.send(encode(Act(make_input((1, 0), gait=RUN))))
        game.run()
    assert 1 < game.player("bad").at[0] - 1.5 <= 30 * game.player("bad").pace.strides[RUN] + 1e-9


def test_a_guest_that_stops_reading_is_dropped_before_its_backlog_grows(party, monkeypatch):
    monkeypatch.setattr(link, "MAX_BACKLOG", 20_000)
    game = party(enemies=100)
    good, deaf = game.join("good"), game.raw("deaf")
    held = game.host._seats[-1].peer.link
    deaf._socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    held._socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1024)
    game.links.remove(deaf)
    backlogs = []
    game.until(lambda: backlogs.append(held.backlog) or held.closed)
    assert 10_000 < max(backlogs) <= 20_000
    assert plays_on(game, good)
    assert "deaf dropped out: it stopped reading" in game.host.news
    deaf.abort()


def test_a_guest_that_sends_but_never_reads_is_dropped(party, monkeypatch):
    monkeypatch.setattr(link, "PING_EVERY", 0.02)
    monkeypatch.setattr(link, "OF_A_GUEST", link.OF_A_GUEST._replace(silence=0.2))
    game = party()
    good, deaf = game.join("good"), game.raw("deaf")
    game.links.remove(deaf)
    game.until(lambda: deaf.send(encode(Act(Input()))) or "deaf" not in game.host.guests)
    assert game.host.news[-1] == "deaf dropped out: it stopped answering"
    assert plays_on(game, good)
    deaf.abort()


def test_large_art_does_not_pile_up_on_the_host(party):
    game = party()
    guest, noise = game.join(), os.urandom(link.MAX_BACKLOG + 1)
    game.host.game.apply(Reload({"sprites/large.png": noise}))
    game.until(lambda: "sprites/large.png" in guest.client.bundle.files)
    assert guest.client.bundle.files["sprites/large.png"] == noise


def test_codes_forgive_case_and_spaces(party):
    assert party().join(code=" abc1 23\n").frame


def test_guesses_are_slowed_even_when_made_at_once(party, monkeypatch):
    monkeypatch.setattr(door, "GUESS_EVERY", 0.2)
    game = party()
    start, guessers = time.monotonic(), [game.knock(code=f"no{number}") for number in range(3)]
    game.until(lambda: all(guesser.client.farewell for guesser in guessers))
    assert all("wrong code" in guesser.client.farewell.text for guesser in guessers)
    assert game.join().frame
    assert time.monotonic() - start >= 3 * 0.2


def test_another_version_is_told_both(party):
    game = party()
    other = game.raw()
    other.send(pack({"version": "9.9", "code": CODE, "new_field": 1}))
    game.until(lambda: other.ending)
    assert other.ending.reason == f"the host has version {VERSION} and you have 9.9"


def test_nothing_is_sent_or_accepted_before_the_code(party):
    game = party()
    for message in (encode(Act(Input())), encode(Hello(VERSION))):
        caller, got = game.raw(), []
        game.links.remove(caller)
        caller.send(message)
        game.until(lambda caller=caller, got=got: got.extend(caller.poll()) or caller.ending)
        caller.abort()
        assert not got
    assert not game.host.game.world.players


@pytest.mark.parametrize(("origin", "status"), [("", b"101"), ("Origin: http://127.0.0.1\r\n", b"403")])
def test_browsers_are_refused(party, origin, status):
    game = party()
    with socket.create_connection(game.address, timeout=5) as browser:
        browser.sendall(
            f"GET / HTTP/1.1\r\nHost: {game.address}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n{origin}"
            "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n".encode()
        )
        game.run(5)
        assert browser.recv(100).split()[1] == status


def test_idle_and_garbled_connections_keep_nobody_out(party):
    game, strangers = party(), []
    for number in range(3 * door.MAX_CALLERS):
        strangers.append(socket.create_connection(game.address))
        strangers[-1].sendall((b"", b"\xff\r\n\r\n", b"POST / HTTP/1.1\r\nContent-Length: 1\r\n\r\nx")[number % 3])
        game.run()
    assert game.join().frame
    assert len(game.host.door._callers) <= door.MAX_CALLERS
    for stranger in strangers:
        stranger.close()
