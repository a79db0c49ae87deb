"""A joined game. It sends input and hands out frames to show; it has no world, no rules and no AI."""

from collections.abc import Callable

from msgspec.structs import replace

from game.net.client import Client
from game.net.jitter import JitterBuffer
from game.net.ticks import Update
from game.records.frame import Frame
from game.records.input import Input
from game.records.snapshot import Event
from game.runner.bots import make_bot
from game.runner.coop.prediction import Prediction

_STILL = Input()
_DEEPEST = 20  # Ticks by which what is shown may trail what has arrived.


class Guest:
    """Call `poll` until there is a `frame`, and from then on `advance` once a tick.

    `listeners` get each tick exactly as the host simulated it. `frame` is what to show: the ticks evenly spaced, for
    the renderer to glide between, with this guest's own player predicted. Each event is in exactly one such frame.
    """

    def __init__(self, client: Client, bot: str | None = None) -> None:
        self.client = client
        self.bot = make_bot(bot, 0) if bot else None
        self.listeners: list[Callable[[Frame], None]] = []
        self.frame: Frame | None = None
        self.slot = 0
        self._arrived = JitterBuffer[Update](_DEEPEST)
        self._prediction: Prediction | None = None

    @property
    def is_over(self) -> bool:
        """The connection has ended, and every tick has been shown."""
        return self.client.farewell is not None and not self._arrived

    def listen(self) -> list[Update]:
        """Take what has arrived, without keeping it to be shown."""
        updates = self.client.poll()
        for update in updates:
            for listener in self.listeners:
                listener(update.frame)
        return updates

    def poll(self) -> None:
        for update in self.listen():
            self._arrived.push(update)
            if self._prediction is None:
                self._prediction, self.slot = Prediction(update), update.own.slot
                self.frame = Frame(update.frame.stage, replace(update.frame.snapshot, events=()))

    def advance(self, given: Input = _STILL) -> Frame:
        """With a bot, `given` is ignored."""
        self.poll()
        if self.frame is None or self._prediction is None:
            raise RuntimeError("the game has not started")
        shown = self.frame
        if self.bot:
            given = self.bot.decide(shown.stage, shown.snapshot, self.slot)
        events: list[Event] = []
        if due := self._arrived.pop():
            shown = due[-1].frame
            events = [event for update in due for event in update.frame.snapshot.events]
            self._prediction.correct(due[-1])
        if self._prediction.has_room:
            self.client.send(given)
            self._prediction.act(given)
        players = list(shown.snapshot.players)
        players[self.slot] = self._prediction.player()
        self.frame = Frame(shown.stage, replace(shown.snapshot, players=tuple(players), events=tuple(events)))
        return self.frame
