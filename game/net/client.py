"""A guest's connection: the greeting, the art, and then checked frames."""

import socket
import time
from concurrent.futures import Future
from typing import NamedTuple

from game.ai.problems import refuse
from game.net import messages
from game.net.art import Download
from game.net.dial import dial
from game.net.join_codes import MAX_CODE, MAX_NAME, Address, plain, tidy_code
from game.net.link import LOST, Ending, Link
from game.net.messages import FINISHED, FROM_HOST, REFUSED, VERSION, FromHost, Hello, Malformed, decode, encode
from game.net.ticks import TickReader, Update
from game.records.bundle import Bundle
from game.records.input import Input

# With the time that a slow machine takes to start, a failure is still told within five seconds.
_DIAL_SECONDS, _ANSWER_SECONDS = 2.0, 2.5


class Farewell(NamedTuple):
    text: str
    orderly: bool  # The game ended or the host quit. Otherwise something went wrong.


class Client:
    """Poll it until there is a `farewell`. `own_files` are those that need not be sent."""

    def __init__(self, address: Address, own_files: Bundle, code: str = "", name: str = "", token: str = "") -> None:
        if len(tidy_code(code)) > MAX_CODE:
            raise refuse(f"a code has at most {MAX_CODE} letters or digits")
        self.address, self.token = address, token
        self.bundle = own_files
        self.is_admitted = False
        self.lobby: tuple[str, ...] = ()  # Who waits for the game to start.
        self.download: Download | None = None
        self.farewell: Farewell | None = None
        self._own_files = own_files
        self._code, self._name, self._has_greeted = tidy_code(code), plain(name, MAX_NAME), False
        self._dialling: Future[socket.socket] | None = None
        self._deadline = 0.0
        self._link: Link | None = None
        self._reader = TickReader()

    @property
    def links(self) -> list[Link]:
        return [self._link] if self._link else []

    def poll(self) -> list[Update]:
        """The ticks that have arrived."""
        if self.farewell:
            return []
        if self._dialling is None:
            self._dialling, self._deadline = dial(self.address, _DIAL_SECONDS), time.monotonic() + _ANSWER_SECONDS
        elif self._link is None and self._dialling.done():
            self._pick_up(self._dialling)
        updates = self._listen(self._link) if self._link else []
        if not self.is_admitted and time.monotonic() > self._deadline:
            self._fail("the host does not answer")
        return updates

    def again(self) -> "Client":
        """A new connection for the same player."""
        return Client(self.address, self._own_files, self._code, self._name, self.token)

    def send(self, given: Input) -> None:
        if self._link:
            self._link.send(encode(messages.Act(given)))

    def close(self) -> None:
        self.farewell = self.farewell or Farewell("you left", orderly=True)
        if self._link:
            self._link.close(FINISHED, "")
            self._link.abort()
        elif self._dialling and not self._dialling.cancel() and self._dialling.exception() is None:
            self._dialling.result().close()

    def _pick_up(self, dialled: Future[socket.socket]) -> None:
        try:
            self._link = Link.to_host(dialled.result(), self.address)
            self._deadline = time.monotonic() + _ANSWER_SECONDS
        except (ConnectionRefusedError, TimeoutError):
            self._fail("the host does not answer; check the address, and that the game is open to the LAN")
        except (socket.gaierror, ValueError):
            self._fail("no machine of that name was found")
        except OSError as error:
            self._fail(f"the host cannot be reached ({error.strerror})")

    def _listen(self, link: Link) -> list[Update]:
        updates = []
        try:
            for data in link.poll():
                if update := self._take(link, decode(FROM_HOST, data)):
                    updates.append(update)
        except Malformed as error:
            link.close(REFUSED, "bad data")
            self._fail(f"the host sent bad data: {plain(str(error))}")
        if link.is_open and not self._has_greeted:
            link.send(encode(Hello(VERSION, self._code, self._name, self.token)))
            self._has_greeted, self._deadline = True, time.monotonic() + _ANSWER_SECONDS
        if link.ending:
            self._part(link.ending)
        return updates

    def _take(self, link: Link, message: FromHost) -> Update | None:
        match message:
            case messages.Welcome(token):
                self.token, self.is_admitted = token, True
            case messages.Tick() if self.is_admitted:
                return self._reader.read(message)
            case messages.NewStage(stage):
                self._reader.set_stage(stage)
            case messages.NewLooks(looks):
                self._reader.set_looks(looks)
            case messages.Lobby(names):
                self.lobby = tuple(plain(name, MAX_NAME) for name in names)
            case messages.Catalogue() if self.download is None:
                self.download = Download(message, self.bundle)
                link.send(encode(self.download.want))
            case messages.Piece() if self.download:
                self.download.take(message)
            case _:
                raise Malformed("it spoke out of turn")
        if self.download and (complete := self.download.bundle):
            # The guest's own files stay, as the next floor may need them before its catalogue comes.
            self.bundle, self.download = Bundle({**self._own_files.files, **complete.files}), None
            link.send(encode(messages.Ready()))
        return None

    def _part(self, ending: Ending) -> None:
        if ending.theirs and ending.code == FINISHED and self.is_admitted:
            self.farewell = self.farewell or Farewell(ending.reason or "the host ended the game", orderly=True)
            self.close()
        elif ending.theirs:
            reason = ending.reason or "no reason was given"
            self._fail(f"the host dropped this guest: {reason}" if self.is_admitted else reason)
        elif ending.code == LOST and not self.is_admitted:
            self._fail("the host does not answer")
        else:
            self._fail(ending.reason)

    def _fail(self, cause: str) -> None:
        lead = "lost the game at" if self.is_admitted else "cannot join"
        self.farewell = self.farewell or Farewell(f"{lead} {self.address}: {cause}", orderly=False)
        self.close()
