"""Simulating a replay again: to verify it, and to get at the world itself."""

import time
from collections.abc import Iterator

from game.ai.problems import BadInput, refuse
from game.content.plugins import BUILT_IN, Extensions
from game.records.frame import Frame
from game.records.units import STATE_VERSION
from game.replay import Replay
from game.runner.game import Game
from game.runner.replaying.checkpoints import Checkpoints
from game.runner.replaying.differences import Difference, difference

_COPY_EVERY = 0.25  # Seconds of work, which is then the longest wait for any tick.
_MOST_COPIES = 600


class Resimulation:
    """Plays a replay's input through today's code, checks each tick against the track, and keeps copies of the world.

    It uses no thread: call `work` with whatever time a drawn frame has to spare. Up to `reached`, `game_at` is quick.
    `obstacle` says why it cannot go on, once it cannot.
    """

    def __init__(self, replay: Replay, extensions: Extensions = BUILT_IN) -> None:
        self.replay = replay
        self.reached = 0
        self.obstacle: str | None = None
        self.difference: Difference | None = None  # The obstacle, if it is that the game plays differently.
        self._copies: Checkpoints[Game] = Checkpoints()
        self._latest: Game | None = None  # What `game_at` made last, so that playing on costs one step a tick.
        self._steps = self._run(extensions)
        self.work(0)

    @property
    def done(self) -> bool:
        return self.obstacle is not None or self.reached == self.replay.last_tick

    def work(self, seconds: float = float("inf"), until: int | None = None) -> bool:
        """Simulate for about so long, or as far as a tick. Returns `done`."""
        deadline = time.perf_counter() + seconds
        try:
            for _ in self._steps:
                if time.perf_counter() >= deadline or self.reached == until:
                    break
        except BadInput as error:
            own = error.problems[0].file == str(self.replay.path)
            self.obstacle = error.problems[0].message if own else f"its files do not load any more: {error.problems[0]}"
        return self.done

    def game_at(self, tick: int) -> Game:
        """Your own copy of the game after a tick; 0 is the start. Raises BadInput if it cannot get that far."""
        if tick > self.reached:
            self.work(until=tick)
        game = self.kept_before(tick)
        if game is None:
            cause = self.obstacle or f"it has no tick {tick}"
            raise refuse(f"this replay can be viewed, but not simulated: {cause}", str(self.replay.path))
        latest = self._latest
        game = self._latest = latest if latest and game.frame.tick <= latest.frame.tick <= tick else game.copy()
        while game.frame.tick < tick:
            _play(game, self.replay.frame(game.frame.tick + 1))
        return game.copy()

    def kept_before(self, tick: int) -> Game | None:
        """The latest kept game at or before a tick, to copy and play on at your own pace. None past `reached`."""
        return self._copies.before(tick) if tick <= self.reached else None

    def _run(self, extensions: Extensions) -> Iterator[None]:
        replay, setup = self.replay, self.replay.setup()
        if missing := [name for name in setup.plugins if name not in extensions.names]:
            wanted = " ".join(f"--plugin {name}" for name in missing)
            raise refuse(f"a replay never loads code, and this one needs {wanted}", str(replay.path))
        game = Game(replay.bundle_at(0), setup, extensions)
        self._copies.add(0, game.copy())
        yield
        spent, spacing = 0.0, _COPY_EVERY
        for recorded in replay.frames():
            if recorded.tick == replay.unknown_command_at:
                raise refuse(f"tick {recorded.tick} has a command that this version does not know", str(replay.path))
            start = time.thread_time()
            if what := self._check(game, recorded):
                self.difference = Difference(recorded.tick, what)
                self.obstacle = f"the game's code plays it differently now; {self.difference}"
                return
            self.reached, spent = recorded.tick, spent + time.thread_time() - start
            if spent >= spacing:
                spent = 0.0
                self._copies.add(recorded.tick, game.copy())
            if len(self._copies) > _MOST_COPIES:
                self._copies.thin()
                spacing *= 2
            yield

    def _check(self, game: Game, recorded: Frame) -> str | None:
        try:
            frame = _play(game, recorded)
        except BadInput as error:
            return f"it is refused now: {error.problems[0]}"
        if what := difference(recorded, frame):
            return what
        if self.replay.head.state_version != STATE_VERSION:
            return None  # Its hashes are of another form of the state. Every frame is still compared.
        state_hash = self.replay.hashes.get(recorded.tick)
        return "the hash of the world's hidden state" if state_hash and state_hash != game.hash() else None


def verify(replay: Replay, extensions: Extensions = BUILT_IN) -> Difference | None:
    """The first tick that differs, if any does. Raises BadInput if the replay cannot be simulated at all."""
    again = Resimulation(replay, extensions)
    again.work()
    if again.obstacle and not again.difference:
        raise refuse(f"cannot be verified: {again.obstacle}", str(replay.path))
    return again.difference


def _play(game: Game, recorded: Frame) -> Frame:
    for command in recorded.commands:
        game.apply(command)
    return game.step(recorded.inputs)
