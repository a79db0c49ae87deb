"""A Game that keeps up with the playhead, a little at a time, so that no seek waits for the simulation."""

import time

from game.runner.game import Game
from game.runner.replaying.checkpoints import Checkpoints
from game.runner.replaying.frame_source import Reel

_TRAIL_EVERY = 15  # Ticks between the copies left just behind a paused playhead.
_TRAIL = 10  # Copies.
_LAST_FEW = 4  # These are played whatever the time, or the sliders would flicker on a slow machine.


class Follower:
    def __init__(self) -> None:
        self._game: Game | None = None
        self._applied = 0  # How many of the next tick's commands the game has had.
        self._trail: Checkpoints[Game] = Checkpoints(_TRAIL)  # These make stepping back instant.

    def forget(self) -> None:
        """When the ticks that it has played are no longer the reel's."""
        self._game = None
        self._trail = Checkpoints(_TRAIL)

    def drop_after(self, tick: int) -> None:
        self._trail.drop_after(tick - 1)
        if self._game and self._game.frame.tick > tick:
            self._game = None

    def reach(self, reel: Reel, tick: int, seconds: float, paused: bool = False) -> Game | None:
        """Work for about so long. Returns the game once it stands at `tick`, with the user's edits there."""
        deadline, game = time.perf_counter() + seconds, self._nearest(reel, tick)
        while game and game.frame.tick < tick:
            frame = reel.frame(game.frame.tick + 1)
            for command in frame.commands[self._applied :]:
                game.apply(command)
            game.step(frame.inputs)
            self._applied, left = 0, tick - frame.tick
            if paused and frame.tick % _TRAIL_EVERY == 0 and left < _TRAIL_EVERY * _TRAIL:
                self._trail.add(frame.tick, game.copy())
            if left > (_TRAIL_EVERY if paused else _LAST_FEW) and time.perf_counter() > deadline:
                return None
        for command in reel.edits_at(tick)[self._applied :] if game else ():
            assert game
            game.apply(command)
            self._applied += 1
        return game

    def _nearest(self, reel: Reel, tick: int) -> Game | None:
        if self._game and self._game.frame.tick == tick:
            return self._game
        kept = reel.kept_before(tick)
        if kept is None:
            return None
        usable = [game for game in (self._game, kept, self._trail.before(tick)) if game and game.frame.tick <= tick]
        nearest = max(usable, key=lambda game: game.frame.tick)
        if nearest is not self._game:
            self._game, self._applied = nearest.copy(), len(nearest.peek().commands)
        return self._game
