"""Simulating a replay again, to get at the world itself."""

import math
import time
from bisect import bisect_right

from game.ai.problems import BadInput, refuse
from game.ai.state import BadState
from game.content.plugins import BUILT_IN, Extensions
from game.replay import Replay, clock
from game.runner.game import Game, UnsoundState
from game.runner.replaying.differences import Difference
from game.runner.replaying.keyframes import game_from_keyframe
from game.runner.replaying.stretch import Stretch, play

_STRETCHES_KEPT = 16
_MOST_BAD = 8  # Keyframes. After so many, the rest are not tried.
_OTHER_RULES = "some of the replay's files or values do not load any more, so this version's own take their place"


class Resimulation:
    """Reaches any tick from the keyframe before it, or else from the game's start.

    It uses no thread: call `reach` with whatever time a drawn frame has to spare. Once `is_ready`, `game_at` is quick.
    A keyframe that is of no use is passed over, and `warnings` says so.
    """

    def __init__(self, replay: Replay, extensions: Extensions = BUILT_IN) -> None:
        self.replay = replay
        self.extensions = extensions
        self.warnings: list[str] = []
        self.difference: Difference | None = None  # The earliest that has been met.
        self._starts = [0, *replay.keyframes]
        self._stretches: dict[int, Stretch] = {}  # By start, the most recently used last.
        self._refusals: dict[int, str] = {}  # By start: why there is no game there.
        self._goal = 0  # Of `work`.

    @property
    def has_keyframes(self) -> bool:
        return len(self._starts) > 1

    @property
    def reached(self) -> int:
        return self.reached_toward(self._goal)

    @property
    def obstacle(self) -> str | None:
        return self.obstacle_at(self._goal)

    @property
    def done(self) -> bool:
        return self.obstacle is not None or self.reached == self.replay.last_tick

    def work(self, seconds: float = math.inf, until: int | None = None) -> bool:
        """As `reach`, by default toward the end. Returns `done`. That, `reached` and `obstacle` are of this goal."""
        self._goal = self.replay.last_tick if until is None else min(until, self.replay.last_tick)
        self.reach(self._goal, seconds)
        return self.done

    def start_before(self, tick: int) -> int:
        """The tick of the keyframe that a tick is reached from, or 0."""
        return self._starts[bisect_right(self._starts, tick) - 1]

    def reached_toward(self, tick: int) -> int:
        """How far the game has been simulated, on the way to a tick or past it."""
        stretch = self._stretches.get(start := self.start_before(tick))
        return stretch.reached if stretch else start

    def is_ready(self, tick: int) -> bool:
        return self.kept_before(tick) is not None

    def obstacle_at(self, tick: int) -> str | None:
        """Why a tick cannot be reached, once that is known."""
        stretch = self._stretches.get(start := self.start_before(tick))
        return (stretch.obstacle if stretch.reached < tick else None) if stretch else self._refusals.get(start)

    def kept_before(self, tick: int) -> Game | None:
        """A game at or before a tick, to copy at once and play on at your own pace. None unless the tick is reached."""
        stretch = self._stretches.get(self.start_before(tick))
        return stretch.kept_before(tick) if stretch else None

    def reach(self, until: int, seconds: float = math.inf) -> bool:
        """Simulate toward a tick for about so long. True once it is ready, or has an obstacle."""
        deadline = time.perf_counter() + seconds
        while not self.is_ready(until) and not self.obstacle_at(until):
            self._advance(self.start_before(until))
            if time.perf_counter() >= deadline:
                return self.is_ready(until) or bool(self.obstacle_at(until))
        return True

    def work_ahead(self, tick: int, seconds: float) -> None:
        """Get ready for playing on from a tick: as far as the next keyframe but one."""
        deadline = time.perf_counter() + seconds
        later = self._starts[bisect_right(self._starts, tick) :][:2]
        for end in [*later, self.replay.last_tick + 1][:2]:
            if not self.reach(end - 1, deadline - time.perf_counter()):
                return

    def game_at(self, tick: int) -> Game:
        """Your own copy of the game after a tick; 0 is the start. Raises BadInput if it cannot get there."""
        if tick <= self.replay.last_tick:
            self.reach(tick)
        kept = self.kept_before(tick)
        if kept is None:
            cause = self.obstacle_at(tick) or f"it has no tick {tick}"
            raise refuse(f"this replay can be viewed, but not simulated: {cause}", str(self.replay.path))
        game = kept.copy()
        while game.frame.tick < tick:
            play(game, self.replay.frame(game.frame.tick + 1))
        return game

    def fork_start(self, tick: int) -> int | None:
        """Where a fork for a tick begins: there, or at the keyframe before if today's code plays the way differently.

        None if there can be no fork, or `reach` has yet to find out.
        """
        if self.is_ready(tick):
            return tick
        stretch = self._stretches.get(start := self.start_before(tick))
        return start if start and stretch and stretch.difference else None

    def difference_in(self, first: int, last: int) -> Difference | None:
        """Where today's code, with no change of anyone's, first leaves the track between two ticks."""
        ends = [start - 1 for start in self._starts if first < start <= last]
        for end in (*ends, last):
            self.reach(end)
            stretch = self._stretches.get(self.start_before(end))
            if stretch and stretch.difference and stretch.difference.tick <= last:
                return stretch.difference
        return None

    def _advance(self, start: int) -> None:
        """One tick, or else open the stretch."""
        stretch = self._stretches.pop(start, None)
        try:
            if stretch:
                stretch.step()
            else:
                stretch = Stretch(self.replay, self._game_from(start))
        except (BadState, UnsoundState) as error:
            self._pass_over(start, str(error))
            return
        except BadInput as error:
            if not stretch:
                self._refusals[start] = cause_of(error, self.replay)
                return
            stretch.obstacle = cause_of(error, self.replay)
        self._stretches[start] = stretch
        if len(self._stretches) > _STRETCHES_KEPT:
            del self._stretches[next(iter(self._stretches))]
        self.difference = min(filter(None, (self.difference, stretch.difference)), default=None)

    def _game_from(self, start: int) -> Game:
        require_plugins(self.replay, self.extensions)
        replay = self.replay
        if not start:
            return Game(replay.bundle_at(0), replay.setup(), self.extensions)
        game = game_from_keyframe(replay, start, self.extensions)
        is_as_recorded = game.bundle is replay.bundle_at(start) and game.overrides == replay.overrides_at(start)
        if not is_as_recorded and _OTHER_RULES not in self.warnings:
            self.warnings.append(_OTHER_RULES)
        return game

    def _pass_over(self, start: int, cause: str) -> None:
        if not start:
            self._refusals[start] = cause
            return
        self._starts.remove(start)
        self.warnings.append(f"the keyframe at {clock(start)} is passed over: {cause}")
        if len(self.replay.keyframes) + 1 - len(self._starts) == _MOST_BAD:
            self._starts = sorted({0, *self._stretches})
            self.warnings.append("so many keyframes are of no use that the rest are passed over too")


def require_plugins(replay: Replay, extensions: Extensions) -> None:
    if missing := [name for name in replay.setup().plugins if name not in extensions.names]:
        wanted = " ".join(f"--plugin {name}" for name in missing)
        raise refuse(f"a replay never loads code, and this one needs {wanted}", str(replay.path))


def cause_of(error: BadInput, replay: Replay) -> str:
    """Why a replay's game cannot be set up or played."""
    problem = error.problems[0]
    return problem.message if problem.file == str(replay.path) else f"its files do not load any more: {problem}"
