"""What the playing bots share: a few decisions a second, turned into input on every tick."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from game.ai.rng import Rng, mix
from game.ai.space import direction, distance
from game.records.input import DODGE, SHOOT, USE, WALK, Input, make_input
from game.records.snapshot import Snapshot, Stage
from game.records.units import Point
from game.runner.bots.marks import out_of_marks
from game.runner.bots.reflexes import Reflexes
from game.runner.bots.survey import Survey

THINK_EVERY = 6  # Ticks.
_HELD = SHOOT | USE  # The other buttons act when pressed, so they are let go at once.
_THERE = 0.1  # Tiles.


@dataclass(slots=True)
class Intent:
    to: Point | None = None  # Walk straight there.
    aim: Point | None = None  # By default, the way it is going.
    gait: int = WALK
    buttons: int = 0


class Player(ABC):
    """Times are the snapshots' ticks, since a guest's snapshots may repeat or skip."""

    survey_type = Survey  # How much of a snapshot it takes in.

    def __init__(self, seed: int) -> None:
        self.dice = Rng(mix("bot", seed))
        self._survey: Survey | None = None
        self._reflexes = Reflexes(self.dice)
        self._intent = Intent()
        self._thought_at = 0

    @abstractmethod
    def arrive(self) -> None:
        """Forget the last floor."""

    @abstractmethod
    def think(self, survey: Survey) -> Intent: ...

    def decide(self, stage: Stage, snapshot: Snapshot, slot: int) -> Input:
        me = snapshot.players[slot]
        if me.offers:
            return Input(choice=1 + self.dice.below(len(me.offers)))
        if me.health <= 0 or any(player.offers for player in snapshot.players):
            return Input()
        survey = self._survey
        if survey is None or snapshot.tick < self._thought_at or not _same_floor(stage, survey.stage):
            survey = self._survey = self.survey_type(stage, snapshot, slot)
            self._reflexes, self._thought_at = Reflexes(self.dice), snapshot.tick - THINK_EVERY
            self.arrive()
        survey.listen(snapshot)
        if snapshot.tick >= self._thought_at + THINK_EVERY:
            survey.update(stage, snapshot, slot)
            self._intent, self._thought_at = self.think(survey), snapshot.tick

        intent = self._intent
        move = direction(me.at, intent.to) if intent.to and distance(me.at, intent.to) > _THERE else (0.0, 0.0)
        aim = (intent.aim[0] - me.at[0], intent.aim[1] - me.at[1]) if intent.aim else move
        move = out_of_marks(survey.grid, snapshot, me.at, move)
        if roll := self._reflexes.dodge(survey.grid, snapshot, me):
            return self.act(roll, aim, intent.gait, DODGE)
        buttons, intent.buttons = intent.buttons, intent.buttons & _HELD
        return self.act(move, aim, intent.gait, buttons)

    def act(self, move: Point, aim: Point, gait: int, buttons: int) -> Input:
        """What its hands make of what it wants on this tick."""
        return make_input(move, aim, gait, buttons)


def _same_floor(stage: Stage, other: Stage) -> bool:
    return stage is other or (stage.floor, stage.level.rows) == (other.floor, other.level.rows)
