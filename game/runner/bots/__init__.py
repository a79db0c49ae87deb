"""Players that play themselves. A bot sees only snapshots, and gives only the input that a person can."""

from collections.abc import Callable
from typing import Protocol

from game.records.input import Input
from game.records.snapshot import Snapshot, Stage
from game.runner.bots.camper import Camper
from game.runner.bots.fair import Fair
from game.runner.bots.fighter import Fighter
from game.runner.bots.kiter import Kiter
from game.runner.bots.sneaker import Sneaker
from game.runner.bots.sprinter import Sprinter


class Bot(Protocol):
    def decide(self, stage: Stage, snapshot: Snapshot, slot: int) -> Input: ...


class Idle:
    """Stands still, and takes the first upgrade so that it holds nobody up."""

    def decide(self, stage: Stage, snapshot: Snapshot, slot: int) -> Input:
        return Input(choice=1 if snapshot.players[slot].offers else 0)


_MAKERS: dict[str, Callable[[int], Bot]] = {
    "idle": lambda _seed: Idle(),
    "sneaker": Sneaker,
    "fighter": Fighter,
    "fair": Fair,
    "sprinter": Sprinter,
    "camper": Camper,
    "kiter": Kiter,
}
BOTS = tuple(_MAKERS)


def make_bot(name: str, seed: int) -> Bot:
    return _MAKERS[name](seed)
