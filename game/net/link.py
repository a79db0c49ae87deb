"""One WebSocket on a socket that never blocks. `websockets` does the handshake, framing and compression."""

import logging
import socket
import threading
import time
from contextlib import suppress
from typing import NamedTuple

from websockets.client import ClientProtocol
from websockets.extensions.permessage_deflate import ClientPerMessageDeflateFactory, ServerPerMessageDeflateFactory
from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import State
from websockets.server import ServerProtocol
from websockets.uri import WebSocketURI

from game.net.join_codes import Address, plain
from game.net.messages import MAX_GUEST_MESSAGE, MAX_HOST_MESSAGE, REFUSED

MAX_BACKLOG = 8 << 20  # Bytes that may wait for a reader.
PING_EVERY = 0.5
LINGER = 2.0  # Seconds that the other side gets to read the last words.
LOST = CloseCode.ABNORMAL_CLOSURE

_MAX_REASON_BYTES = 123
# The library logs tracebacks for bad peers. Here they become an Ending.
_SILENT = logging.Logger("outflank.net", logging.CRITICAL + 1)


class Manners(NamedTuple):
    """What the other side is held to."""

    bytes_a_poll: int
    frames_a_second: float
    burst: float  # Frames.
    silence: float  # Seconds without answering a ping.


OF_A_GUEST = Manners(4 << 10, 150, 400, 10.0)
OF_A_HOST = Manners(64 << 10, 5000, 20_000, 4.0)


class Ending(NamedTuple):
    code: int
    reason: str
    theirs: bool = False  # The other side said so.


class Link:
    """Once `ending` is set no more is sent or received, but it needs polling until `closed` to part politely."""

    def __init__(self, connected: socket.socket, protocol: ServerProtocol | ClientProtocol, manners: Manners) -> None:
        connected.setblocking(False)
        with suppress(OSError):
            connected.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.ending: Ending | None = None
        self.closed = False
        self._socket, self._protocol, self._manners = connected, protocol, manners
        self._unsent = bytearray()
        self._allowance = manners.burst
        self._unanswered = 0
        self._lock = threading.RLock()  # `beat` is called from another thread.
        self._polled_at = self._pinged_at = self._ended_at = time.monotonic()

    @classmethod
    def to_guest(cls, connected: socket.socket) -> "Link":
        # Browsers always name an origin, so no web page can reach the game.
        protocol = ServerProtocol(
            origins=[None], extensions=[ServerPerMessageDeflateFactory()], max_size=MAX_GUEST_MESSAGE, logger=_SILENT
        )
        return cls(connected, protocol, OF_A_GUEST)

    @classmethod
    def to_host(cls, connected: socket.socket, address: Address) -> "Link":
        uri = WebSocketURI(False, address.host.encode("idna").decode(), address.port, "/", "")
        protocol = ClientProtocol(
            uri, extensions=[ClientPerMessageDeflateFactory()], max_size=MAX_HOST_MESSAGE, logger=_SILENT
        )
        protocol.send_request(protocol.connect())
        return cls(connected, protocol, OF_A_HOST)

    @property
    def is_open(self) -> bool:
        return self.ending is None and self._protocol.state is State.OPEN

    @property
    def backlog(self) -> int:
        return len(self._unsent)

    def send(self, message: bytes) -> None:
        with self._lock:
            if self.is_open:
                self._protocol.send_binary(message)
                self._write()

    def poll(self) -> list[bytes]:
        """The messages that have arrived."""
        with self._lock:
            if self.closed:
                return []
            now = time.monotonic()
            earned = (now - self._polled_at) * self._manners.frames_a_second
            self._allowance, self._polled_at = min(self._allowance + earned, self._manners.burst), now
            messages = self._read()
            if self.is_open and now - self._pinged_at >= PING_EVERY:
                self._ping(now)
            self._write()
            if self.ending and now - self._ended_at > LINGER:
                self.abort()
            return messages

    def beat(self) -> None:
        """If polling has stopped, tell the other side that this one is still here. A pong needs no answer."""
        with self._lock:
            if self.is_open and time.monotonic() - self._polled_at >= PING_EVERY:
                self._protocol.send_pong(b"")
                self._write()

    def close(self, code: int, reason: str) -> None:
        with self._lock:
            if self.is_open:
                self._protocol.fail(code, plain(reason).encode()[:_MAX_REASON_BYTES].decode(errors="ignore"))
            self._end(Ending(code, reason))
            self._write()

    def abort(self, reason: str = "the connection was lost") -> None:
        with self._lock:
            self._end(Ending(LOST, reason))
            self._socket.close()
            self._unsent.clear()
            self.closed = True

    def _end(self, ending: Ending) -> None:
        if self.ending is None:
            self.ending, self._ended_at = ending, time.monotonic()

    def _ping(self, now: float) -> None:
        # Counting pings, not seconds, keeps a stall on this side from being blamed on the other.
        if self._unanswered * PING_EVERY >= self._manners.silence:
            self.abort("it stopped answering")
            return
        # A host that is being heard needs no ping. They would pile up while it is held up, and then look like a flood.
        if self._unanswered or isinstance(self._protocol, ServerProtocol):
            self._protocol.send_ping(b"")
        self._unanswered, self._pinged_at = self._unanswered + 1, now

    def _read(self) -> list[bytes]:
        try:
            data = self._socket.recv(self._manners.bytes_a_poll)
        except BlockingIOError:
            return []
        except OSError:
            data = b""
        if not data:
            self.abort()
        if self.ending:
            return []
        self._protocol.receive_data(data)
        messages = []
        for event in self._protocol.events_received():
            if isinstance(event, Request) and isinstance(self._protocol, ServerProtocol):
                self._protocol.send_response(self._protocol.accept(event))
            elif isinstance(event, Frame) and not self.ending and self._is_message(event):
                messages.append(bytes(event.data))
        self._notice_ending()
        return messages

    def _is_message(self, frame: Frame) -> bool:
        self._allowance -= 1
        # A guest must prove that it reads. A host's answer may be queued behind much else, so anything will do.
        if frame.opcode is Opcode.PONG or isinstance(self._protocol, ClientProtocol):
            self._unanswered = 0
        if self._allowance < 0:
            self.close(REFUSED, "it sent too many messages")
        elif frame.opcode is Opcode.TEXT or not frame.fin:
            self.close(REFUSED, "it sent a malformed message")
        return frame.opcode is Opcode.BINARY and not self.ending

    def _notice_ending(self) -> None:
        protocol = self._protocol
        if protocol.close_rcvd:
            self._end(Ending(protocol.close_rcvd.code, plain(protocol.close_rcvd.reason), theirs=True))
        elif protocol.handshake_exc:
            self._end(Ending(REFUSED, "it is not an Outflank game"))
        elif protocol.close_sent:
            too_big = protocol.close_sent.code == CloseCode.MESSAGE_TOO_BIG
            self._end(Ending(REFUSED, f"it sent {'an oversized' if too_big else 'a malformed'} message"))

    def _write(self) -> None:
        if self.closed:
            return
        for data in self._protocol.data_to_send():
            self._unsent += data
        try:
            if self._unsent:
                del self._unsent[: self._socket.send(self._unsent)]
            if self.ending and not self._unsent:
                self._socket.shutdown(socket.SHUT_WR)
        except BlockingIOError:
            pass
        except OSError:
            self._unsent.clear()  # Reading goes on, as the other side's last words may still be waiting.
        if len(self._unsent) > MAX_BACKLOG:
            self.abort("it stopped reading")
