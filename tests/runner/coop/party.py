"""A host and its guests in one process, on real loopback sockets, moved on a tick at a time."""

import socket
import time
from functools import cache

from game.content.disk import builtin_bundle
from game.content.launch import WorldOptions, prepare
from game.net.client import Client
from game.net.join_codes import LOOPBACK, Address
from game.net.link import Link
from game.net.listener import Door
from game.net.messages import VERSION, Hello, Ready, Want, encode
from game.records.input import Input
from game.runner.coop.guest import Guest
from game.runner.coop.host import HostSession

CODE = "ABC 123"
HALL = "map = '''\n" + "\n".join(["#" * 24, *["#" + "." * 22 + "#"] * 7, "#" * 24]) + "\n'''\n"
own_files = cache(builtin_bundle)


class Party:
    def __init__(self, folder, scenario=None, name=None, **options):
        if scenario:
            options["scenario"] = folder / "scenario.toml"
            options["scenario"].write_text(scenario)
        elif not options.get("run"):
            options["built_in"] = "levels/arena.tmx"
        self.host = HostSession(prepare(WorldOptions(**options)), Door(Address(LOOPBACK, 0), CODE), name)
        self.address = self.host.door.address
        self.guests, self.links, self.inputs, self.frames = [], [], {}, []
        self.host.listeners.append(self.frames.append)
        self.started = True

    def knock(self, name="", code=CODE, token="", files=None, bot=None, address=None):
        guest = Guest(Client(address or self.address, own_files() if files is None else files, code, name, token), bot)
        self.guests.append(guest)
        return guest

    def join(self, name="", **details):
        guest = self.knock(name, **details)
        self.until(lambda: guest.frame or guest.client.farewell)
        return guest

    def leave(self, guest):
        name = name_of(guest)
        guest.client.close()
        self.until(lambda: name not in self.host.guests)

    def raw(self, name=None):
        """A bare connection, for sending what no guest would. With a name, it has joined."""
        link = Link.to_host(socket.create_connection(self.address), self.address)
        self.links.append(link)
        self.until(lambda: link.is_open)
        if name:
            for message in (Hello(VERSION, CODE, name), Want(b""), Ready()):
                link.send(encode(message))
                self.run(3)
            self.until(lambda: name in self.host.guests)
        return link

    def player(self, name):
        return next(player for player in self.host.game.world.players if player.name == name)

    def run(self, ticks=1):
        for _ in range(ticks):
            self.host.advance() if self.started else self.host.poll()
            for link in self.links:
                link.poll()
            for guest in self.guests:
                guest.advance(self.inputs.get(guest, Input())) if guest.frame else guest.poll()

    def until(self, condition, seconds=10):
        deadline = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < deadline, "it never happened"
            self.run()
            time.sleep(0.001)

    def close(self):
        for guest in self.guests:
            guest.client.close()
        for link in self.links:
            link.abort()
        self.host.close()


def name_of(guest):
    return guest.frame.snapshot.players[guest.slot].name
