"""A live game that guests can join. All sensing, deciding and querying happens here."""

import time
from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

import msgspec

from game.ai.problems import BadInput
from game.content.launch import Launch
from game.net.art import Shelf
from game.net.join_codes import MAX_NAME, plain
from game.net.link import Link
from game.net.listener import Door
from game.net.messages import FINISHED, REFUSED, Hello, Lobby, Welcome
from game.net.peer import Peer
from game.records.commands import Join, Remove
from game.records.frame import Frame
from game.records.input import Input
from game.records.setup import PlayerStart
from game.records.units import MAX_BODIES, MAX_PLAYERS
from game.runner.coop.seats import Seat, former_seat, unused_name
from game.runner.session import Session

_ENDINGS = {"won": "the game is over: you won", "lost": "the game is over: you lost", "timeout": "the game is over"}


class HostSession(Session):
    """Call `poll` every frame, in the lobby and while paused too, and `close` at the end.

    `name` is that of the host's own player; None for a host that has none.
    """

    def __init__(self, launch: Launch, door: Door, name: str | None = None) -> None:
        super().__init__(_with_host_player(launch, name))
        self.door = door
        self.news: deque[str] = deque(maxlen=50)  # Who came and went. Take from the left.
        players = [player.name for player in self.game.world.players]
        self._spare = [player for player in players if not self.is_driven(player)]  # A scenario's, for guests to play.
        self.own_player: str | None = None
        if launch.options.bot and players and (name is not None or not launch.scenario):
            self.own_player = players[0]
        elif name is not None:
            self.own_player = self._spare.pop(0) if self._spare else self._add_player(name)
        self._seats: list[Seat] = []
        self._parting: list[Link] = []
        self._lobby: tuple[str, ...] = ()
        self._shelved = self.game.bundle, self.game.frame.stage.level
        self._shelf = Shelf(*self._shelved)

    @property
    def room(self) -> int:
        """How many guests the game holds."""
        return MAX_PLAYERS - (self.own_player is not None)

    @property
    def guests(self) -> list[str]:
        """Those who are playing, or ready to."""
        return [seat.name for seat in self._seats if seat.peer and seat.peer.is_ready]

    @property
    def people(self) -> tuple[str, ...]:
        return (*filter(None, [self.own_player]), *self.guests)

    @property
    def links(self) -> list[Link]:
        return [peer.link for peer in self._peers()]

    def poll(self) -> None:
        self._restock()
        for seat in list(self._seats):
            if seat.peer:
                seat.peer.poll(self._shelf)
                if ending := seat.peer.link.ending:
                    self._vacate(seat, "left" if ending.theirs else f"dropped out: {plain(ending.reason)}")
        for link, hello in self.door.poll():
            self._admit(link, hello)
        self._see_off()
        if self.game.frame.tick == 0 and self.people != self._lobby:
            self._lobby = self.people
            for peer in self._peers():
                peer.send(Lobby(tuple(plain(name, MAX_NAME) for name in self._lobby)))

    def advance(self, people: Mapping[str, Input] | None = None) -> Frame:
        self.poll()
        for seat in list(self._seats):
            if seat.peer and seat.peer.is_ready and not seat.playing:
                self._enter(seat)
        playing = {seat.player: seat.peer for seat in self._seats if seat.peer and seat.playing}
        frame = super().advance({**(people or {}), **{name: peer.next_input() for name, peer in playing.items()}})
        for slot, player in enumerate(self.game.world.players):
            if player.name in playing:
                playing[player.name].show(frame, slot, player.motion, player.pace)
        return frame

    def close(self) -> None:
        """Tell the guests, and give them a moment to hear it."""
        self.door.close()
        for peer in self._peers():
            peer.link.close(FINISHED, _ENDINGS.get(self.outcome or "", "the host has quit"))
            self._parting.append(peer.link)
        self._seats = []
        while self._parting:
            self._see_off()
            time.sleep(0.002)

    def _peers(self) -> list[Peer]:
        return [peer for seat in tuple(self._seats) if (peer := seat.peer)]  # A Heartbeat's thread asks too.

    def _see_off(self) -> None:
        for link in self._parting:
            link.poll()
        self._parting = [link for link in self._parting if not link.closed]

    def _restock(self) -> None:
        """A new floor or a reload may bring new art."""
        bundle, level = self.game.bundle, self.game.frame.stage.level
        if bundle is not self._shelved[0] or level is not self._shelved[1]:
            self._shelved = bundle, level
            with suppress(BadInput):  # With too much art to send, guests keep what they have.
                shelf = Shelf(bundle, level)
                self._shelf = self._shelf if shelf.catalogue == self._shelf.catalogue else shelf

    def _admit(self, link: Link, hello: Hello) -> None:
        name = plain(hello.name, MAX_NAME)
        seat = former_seat(self._seats, hello.token, name) or Seat(name)
        if seat.peer:
            seat.peer.link.close(REFUSED, "it has joined again from elsewhere")
            self._vacate(seat, "is reconnecting")
        if len(self._peers()) >= self.room:
            link.close(REFUSED, f"the game is full; it has room for {MAX_PLAYERS} players")
            self._parting.append(link)
            return
        seat.peer = Peer(link)
        seat.peer.send(Welcome(seat.token))
        if seat not in self._seats:
            self._seats.append(seat)

    def _vacate(self, seat: Seat, why: str) -> None:
        if seat.peer:
            self._parting.append(seat.peer.link)
        if seat.playing:
            self.game.apply(Remove(seat.player))
        if not seat.player:
            self._seats.remove(seat)
        seat.peer, seat.playing = None, False
        self.news.append(f"{seat.name} {why}")

    def _enter(self, seat: Seat) -> None:
        returning = bool(seat.player)
        try:
            seat.player = seat.player or self._player_for(seat)
            if not any(player.name == seat.player and player.present for player in self.game.world.players):
                self.game.apply(Join(PlayerStart(seat.player)))
        except BadInput as error:
            if seat.peer:
                seat.peer.link.close(REFUSED, str(error))
            return
        seat.playing = True
        self.news.append(f"{seat.player} {'is back' if returning else 'joined'}")

    def _player_for(self, seat: Seat) -> str:
        if self._spare:
            asked = {other.asked.casefold() for other in self._seats if not other.player}
            # Their own choice if it is there, and otherwise the first that nobody else has asked for.
            name = min(self._spare, key=lambda n: (n.casefold() != seat.asked.casefold(), n.casefold() in asked))
            self._spare.remove(name)
            return name
        abandoned = next((other for other in self._seats if other.peer is None), None)
        if abandoned and len(self.game.world.players) >= MAX_BODIES:
            self._seats.remove(abandoned)
            return abandoned.player
        return self._add_player(seat.name)

    def _add_player(self, wanted: str) -> str:
        world = self.game.world
        name = unused_name(wanted, (*world.agents.names, *(player.name for player in world.players)))
        self.game.apply(Join(PlayerStart(name)))
        return name


def _with_host_player(launch: Launch, name: str | None) -> Launch:
    """Outside a scenario, the world starts with the host's player, or with nobody."""
    if launch.scenario:
        return launch
    players = (PlayerStart(name or "host"),) if name is not None or launch.options.bot else ()
    return replace(launch, setup=msgspec.structs.replace(launch.setup, players=players))
