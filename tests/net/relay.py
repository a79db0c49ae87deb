"""A bad network on loopback: every piece of data is held up in each direction, and stays in order."""

import queue
import random
import socket
import threading
import time
from contextlib import suppress


class Relay:
    def __init__(self, port, delay=0.1, jitter=0.03):
        self._target, self._delay, self._jitter = ("127.0.0.1", port), delay, jitter
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._sockets = [self._listener]
        self.port = self._listener.getsockname()[1]
        self.bytes_to_guests = 0
        _start(self._accept)

    def close(self):
        for each in self._sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                guest = self._listener.accept()[0]
                host = socket.create_connection(self._target)
                self._sockets += (guest, host)
                for source, sink in ((guest, host), (host, guest)):
                    sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    held = queue.SimpleQueue()
                    _start(self._read, source, held, sink is guest)
                    _start(self._write, sink, held)

    def _read(self, source, held, to_guest):
        dice, data = random.Random(to_guest), b"?"
        while data:
            try:
                data = source.recv(65536)
            except OSError:
                data = b""
            self.bytes_to_guests += len(data) * to_guest
            held.put((time.monotonic() + self._delay + dice.uniform(-self._jitter, self._jitter), data))

    def _write(self, sink, held):
        with suppress(OSError):
            while True:
                due, data = held.get()
                time.sleep(max(0, due - time.monotonic()))
                if not data:
                    sink.shutdown(socket.SHUT_WR)
                    return
                sink.sendall(data)


def _start(work, *args):
    threading.Thread(target=work, args=args, daemon=True).start()
