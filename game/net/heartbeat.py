"""Keeps connections alive while a window's loop is held up, as Windows holds it for as long as a window is dragged."""

import threading
from collections.abc import Callable, Iterable

from game.net.link import PING_EVERY, Link


class Heartbeat:
    """A thread that speaks for each of `links()` while nobody polls it. It reads nothing and never touches the game."""

    def __init__(self, links: Callable[[], Iterable[Link]]) -> None:
        self._links = links
        self._stopped = threading.Event()
        threading.Thread(target=self._run, name="heartbeat", daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()

    def _run(self) -> None:
        while not self._stopped.wait(PING_EVERY / 2):
            for link in self._links():
                link.beat()
