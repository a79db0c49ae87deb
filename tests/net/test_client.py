"""A guest, against a host of the test's own that says what it likes."""

import hashlib
import io
import socket
import time
import wave

import pytest

from game.net import client as client_module
from game.net import link as link_module
from game.net.art import Download
from game.net.client import Client
from game.net.join_codes import LOOPBACK, Address
from game.net.link import Link
from game.net.messages import MAX_HOST_MESSAGE, REFUSED, Catalogue, Listing, Piece, Welcome, encode
from game.records.bundle import Bundle


def listing(key, data):
    return Listing(key, len(data), hashlib.sha256(data).digest()[:16])


def until(condition, *polled):
    deadline = time.monotonic() + 10
    while not condition():
        assert time.monotonic() < deadline
        for each in polled:
            each.poll()
        time.sleep(0.001)


@pytest.fixture
def call():
    """A client, and the bare socket at the other end."""
    with socket.create_server((LOOPBACK, 0)) as listener:
        client = Client(Address(*listener.getsockname()), Bundle())
        client.poll()
        with listener.accept()[0] as other:
            yield client, other
        client.close()


@pytest.fixture
def admitted(call):
    client, host = call[0], Link.to_guest(call[1])
    until(lambda: host.is_open, client, host)
    host.send(encode(Welcome("token")))
    until(lambda: client.is_admitted, client, host)
    return client, host


@pytest.mark.parametrize(
    ("messages", "cause"),
    [
        (lambda: [b"\xc1"], "bad data"),
        (lambda: [bytes(MAX_HOST_MESSAGE + 1)], "oversized"),
        (lambda: [encode(Welcome(""))] * 30_000, "too many"),
        (lambda: [encode(Piece(b"x"))], "out of turn"),
        (lambda: [encode(Catalogue((Listing("a", 1 << 30, b""),)))], "too much art"),
        (lambda: [encode(Catalogue((listing("a", b"x"),))), encode(Piece(b"y"))], "damaged"),
        (lambda: [encode(Catalogue((listing("a", b"x"),))), encode(Piece(b"xx"))], "not asked for"),
    ],
)
def test_a_guest_leaves_a_host_that_misbehaves(admitted, messages, cause):
    client, host = admitted
    for message in messages():
        host.send(message)
    until(lambda: client.farewell, client, host)
    assert cause in client.farewell.text
    assert not client.farewell.orderly


def test_a_host_cannot_have_a_file_written(admitted, tmp_path, monkeypatch, user_home):
    client, host = admitted
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    keys = ["../escaped.png", str(tmp_path / "absolute.png"), "sprites/a.png"]
    host.send(encode(Catalogue(tuple(listing(key, b"x") for key in keys))))
    host.send(encode(Piece(b"xxx")))
    until(lambda: client.bundle.files, client, host)
    assert [path.name for path in (*tmp_path.rglob("*"), *user_home.rglob("*"))] == ["here"]


def test_a_hosts_last_words_cannot_drive_the_terminal(admitted):
    client, host = admitted
    host._protocol.send_close(REFUSED, "\x1b[2Jgo\naway")
    until(lambda: client.farewell, client, host)
    assert client.farewell.text.endswith(": [2Jgo away")


def test_a_host_that_falls_silent_is_given_up_on(admitted, monkeypatch):
    assert max(link_module.OF_A_HOST.silence + link_module.PING_EVERY, client_module._ANSWER_SECONDS) < 5
    client, _ = admitted
    client._link._manners = link_module.OF_A_HOST._replace(silence=0.05)
    monkeypatch.setattr(link_module, "PING_EVERY", 0.01)
    until(lambda: client.farewell, client)
    assert "stopped answering" in client.farewell.text


def test_another_program_on_the_port_is_named_as_such(call):
    client, other = call
    other.sendall(b"HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nhi")
    until(lambda: client.farewell, client)
    assert "not an Outflank game" in client.farewell.text


@pytest.mark.parametrize(("rate", "kept"), [(8000, True), (1, False)])
def test_a_sound_that_would_swell_when_loaded_is_left_out(rate, kept):
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 1, rate, 0, "NONE", ""))
        sound.writeframes(bytes(100))
    download = Download(Catalogue((listing("sounds/a.wav", file.getvalue()),)), Bundle())
    download.take(Piece(file.getvalue()))
    assert bool(download.bundle.files["sounds/a.wav"]) == kept
