"""Playing a replay's input through today's code from one starting point, and checking each tick against the track."""

import time

from game.ai.problems import BadInput
from game.records.frame import Frame
from game.records.units import STATE_VERSION
from game.replay import Replay
from game.runner.game import Game, UnsoundState
from game.runner.replaying.checkpoints import Checkpoints
from game.runner.replaying.differences import Difference, difference

_COPY_EVERY = 0.25  # Seconds of work, which is then the longest wait for any tick.
_MOST_COPIES = 600


class Stretch:
    """The game is as recorded from `start` to `reached`. `obstacle` says why it cannot go on, once it cannot."""

    def __init__(self, replay: Replay, game: Game) -> None:
        self.start = self.reached = game.frame.tick
        self.obstacle: str | None = None
        self.difference: Difference | None = None  # The obstacle, if it is that the game plays differently.
        self.game = game  # At `reached`, until there is an obstacle.
        self._replay = replay
        self._copies: Checkpoints[Game] = Checkpoints()
        self._copies.add(self.start, game.copy())
        self._spacing = _COPY_EVERY
        self._spent = 0.0

    def kept_before(self, tick: int) -> Game | None:
        """A game at or before a tick, to copy and play on."""
        if tick == self.reached and not self.obstacle:
            return self.game
        return self._copies.before(tick) if tick <= self.reached else None

    def step(self) -> None:
        """Raises BadInput if the next tick cannot be read, and UnsoundState."""
        replay, tick = self._replay, self.reached + 1
        if gap := replay.gap_at(tick):
            self.obstacle = f"damage has cost the input of {gap}"
            return
        if tick == replay.unknown_command_at:
            self.obstacle = f"tick {tick} has a command that this version does not know"
            return
        recorded, began = replay.frame(tick), time.thread_time()
        if what := self._check(recorded):
            self.difference = Difference(tick, what)
            self.obstacle = f"the game's code plays it differently now; {self.difference}"
            return
        self.reached = tick
        self._spent += time.thread_time() - began
        if self._spent >= self._spacing:
            self._spent = 0.0
            self._copies.add(tick, self.game.copy())
        if len(self._copies) > _MOST_COPIES:
            self._copies.thin()
            self._spacing *= 2

    def _check(self, recorded: Frame) -> str | None:
        try:
            frame = play(self.game, recorded)
        except UnsoundState:
            raise
        except BadInput as error:
            return f"it is refused now: {error.problems[0]}"
        if what := difference(recorded, frame):
            return what
        if self._replay.head.state_version != STATE_VERSION:
            return None  # Its hashes are of another form of the state. Every frame is still compared.
        state_hash = self._replay.hashes.get(recorded.tick)
        return "the hash of the world's hidden state" if state_hash and state_hash != self.game.hash() else None


def play(game: Game, recorded: Frame) -> Frame:
    for command in recorded.commands:
        game.apply(command)
    return game.step(recorded.inputs)
