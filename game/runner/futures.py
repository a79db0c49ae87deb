"""What will happen next. The game is deterministic, so playing on in a copy is not a guess."""

import copy
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from game.ai.problems import BadInput
from game.ai.space import Floats
from game.records.snapshot import Event
from game.records.units import Point, tick_at
from game.runner.experiments.fights import HARMLESS_ACTIONS
from game.runner.game import Game
from game.runner.session import Session

HORIZON = tick_at(3)

Advance = Callable[[], Sequence[Event]]  # Plays one tick, and returns its events.
Driver = Callable[[Game], Advance]  # What plays a copy of a game on: it supplies the input.


class Attack(NamedTuple):
    ahead: int  # Ticks from now to its wind-up.
    row: int
    name: str
    aim: Point | None


def standing_still(game: Game) -> Advance:
    return game.step_unseen


def as_scripted(session: Session) -> Driver:
    """A live game's bots, scripts and events go on, and people stand still."""

    def driver(game: Game) -> Advance:
        if not session.is_scripted:
            return standing_still(game)
        stage = game.frame.stage
        # Bots know a floor by its objects, so those are shared.
        shared = {id(kept): kept for kept in (session.launch, stage, stage.level)}
        twin = copy.deepcopy(session, shared | {id(session.game): game, id(session.listeners): []})
        return lambda: twin.advance().snapshot.events

    return driver


class Future:
    """The next three seconds of a game, worked out a little at a time. It ends early where the floor does."""

    def __init__(self, game: Game, driver: Driver = standing_still) -> None:
        self.reached = 0  # Ticks ahead.
        self.is_whole = False
        self.attacks: list[Attack] = []
        self.deaths: dict[int, int] = {}  # By row: ticks ahead.
        self._game = game.copy()
        self._advance = driver(self._game)
        self._floor = self._game.world.floor
        agents = self._floor.agents
        self._rows = {name: row for row, name in enumerate(agents.names)}
        self._enemies = np.empty((HORIZON + 1, 2, agents.bodies.count))
        self._players = np.empty((HORIZON + 1, len(game.world.players), 2))
        self._note_places()

    def trail(self, row: int) -> Floats:
        """An enemy's places as [tick, axis], from now to as far as is known. Empty for one that has come since."""
        return self._enemies[: self.reached + 1, :, row] if row < len(self._rows) else np.empty((0, 2))

    def player_trail(self, slot: int) -> Floats:
        return self._players[: self.reached + 1, slot] if slot < self._players.shape[1] else np.empty((0, 2))

    def work(self, seconds: float = float("inf")) -> None:
        """For about so long, and at least one tick."""
        deadline = time.perf_counter() + seconds
        while not self.is_whole:
            self._step()
            if time.perf_counter() >= deadline:
                return

    def _step(self) -> None:
        world = self._game.world
        try:
            events = self._advance()
        except BadInput:  # The game itself will say so when it gets there.
            self.is_whole = True
            return
        if world.floor is not self._floor:
            self.is_whole = True
            return
        self.reached += 1
        self.is_whole = self.reached == HORIZON or world.outcome is not None
        self._note_places()
        for event in events:
            if event.type == "windup" and event.by in self._rows and event.name not in HARMLESS_ACTIONS:
                self.attacks.append(Attack(self.reached, self._rows[event.by], event.name or "", event.at))
            elif event.type == "death" and event.to in self._rows:
                self.deaths[self._rows[event.to]] = self.reached

    def _note_places(self) -> None:
        bodies, count = self._floor.agents.bodies, len(self._rows)
        self._enemies[self.reached, 0] = bodies.x[:count]
        self._enemies[self.reached, 1] = bodies.y[:count]
        for slot in range(self._players.shape[1]):
            self._players[self.reached, slot] = self._game.world.players[slot].at
