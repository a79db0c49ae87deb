"""Reaching a host without holding up the window."""

import socket
import threading
import time
from concurrent.futures import Future

from game.net.join_codes import Address

_RETRY_EVERY = 0.1


def dial(address: Address, seconds: float) -> Future[socket.socket]:
    """Keeps trying while nothing listens there, as the host may be just starting. Cancel the result to give up.

    It takes a thread, because looking up a name can be neither polled nor interrupted.
    """
    result: Future[socket.socket] = Future()
    deadline = time.monotonic() + seconds

    def attempt() -> None:
        try:
            connected = _connect(address, deadline)
        except (OSError, ValueError) as error:
            if result.set_running_or_notify_cancel():
                result.set_exception(error)
        else:
            if result.set_running_or_notify_cancel():
                result.set_result(connected)
            else:
                connected.close()

    threading.Thread(target=attempt, name="dial", daemon=True).start()
    return result


def _connect(address: Address, deadline: float) -> socket.socket:
    while True:
        try:
            return socket.create_connection(address, max(deadline - time.monotonic(), _RETRY_EVERY))
        except ConnectionRefusedError:
            if time.monotonic() + _RETRY_EVERY > deadline:
                raise
            time.sleep(_RETRY_EVERY)
