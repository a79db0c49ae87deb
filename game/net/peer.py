"""One guest, as the host sees it."""

from collections.abc import Iterator
from functools import reduce
from itertools import islice
from operator import or_

from msgspec.structs import replace

from game.net.art import Shelf
from game.net.jitter import JitterBuffer
from game.net.link import Link
from game.net.messages import FROM_GUEST, REFUSED, Act, FromHost, Malformed, Own, Piece, Ready, Want, decode, encode
from game.net.ticks import TickWriter
from game.records.frame import Frame
from game.records.input import Input
from game.records.snapshot import Motion, Pace

MAX_WAITING_INPUTS = 240  # An honest guest stops sending long before this.

_DEEPEST = 16
_HELD_TICKS = 20  # How long buttons stay down when no input comes.
_ART_BACKLOG = 256 << 10


class Peer:
    def __init__(self, link: Link) -> None:
        self.link = link
        self.is_ready = False  # It has had the art once, and can be shown the game.
        self._writer = TickWriter()
        self._inputs = JitterBuffer[Input](_DEEPEST)
        self._last_input, self._inputs_used, self._dry_ticks = Input(), 0, 0
        self._offered: Shelf | None = None
        self._awaited: type[Want | Ready] | None = None
        self._pieces: Iterator[Piece] = iter(())

    def send(self, message: FromHost) -> None:
        self.link.send(encode(message))

    def show(self, frame: Frame, slot: int, motion: Motion, pace: Pace) -> None:
        for message in self._writer.write(frame, Own(slot, self._inputs_used, motion, pace)):
            self.send(message)

    def poll(self, shelf: Shelf) -> None:
        """Take in what it has sent, and keep its art up to date."""
        try:
            for data in self.link.poll():
                self._take(decode(FROM_GUEST, data))
        except Malformed as error:
            self.link.close(REFUSED, f"it sent a bad message: {error}")
        if self._awaited is None and shelf is not self._offered:
            self._offered, self._awaited = shelf, Want
            self.send(shelf.catalogue)
        if self.link.backlog < _ART_BACKLOG:
            for piece in islice(self._pieces, 1):  # One at a time, so that compressing never holds up a tick.
                self.send(piece)

    def next_input(self) -> Input:
        """One tick's worth, however many were sent, so sending faster does not move a player faster."""
        inputs = self._inputs.pop()
        if not inputs:
            # Standing still until the late input comes leaves the player just where the guest predicted.
            self._dry_ticks += 1
            buttons = self._last_input.buttons if self._dry_ticks <= _HELD_TICKS else 0
            return replace(self._last_input, move_x=0, move_y=0, buttons=buttons, choice=0)
        self._last_input, self._dry_ticks = inputs[-1], 0
        self._inputs_used += len(inputs)
        buttons = reduce(or_, (given.buttons for given in inputs))
        return replace(inputs[-1], buttons=buttons, choice=max(given.choice for given in inputs))

    def _take(self, message: Want | Ready | Act) -> None:
        if isinstance(message, Act) and self.is_ready:
            if len(self._inputs) >= MAX_WAITING_INPUTS:
                raise Malformed("too much input")
            self._inputs.push(message.input)
        elif type(message) is not self._awaited or self._offered is None:
            raise Malformed("it spoke out of turn")
        elif isinstance(message, Want):
            self._pieces, self._awaited = self._offered.pieces(message), Ready
        else:
            self.is_ready, self._awaited = True, None
