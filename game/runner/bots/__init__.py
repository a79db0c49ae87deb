"""Players that play themselves. A bot sees only snapshots, and gives only the input that a person can."""

from typing import Protocol

from game.records.input import Input
from game.records.snapshot import Snapshot, Stage
from game.runner.bots.fighter import Fighter
from game.runner.bots.sneaker import Sneaker

BOTS = ("idle", "sneaker", "fighter")


class Bot(Protocol):
    def decide(self, stage: Stage, snapshot: Snapshot, slot: int) -> Input: ...


class Idle:
    """Stands still, and takes the first upgrade so that it holds nobody up."""

    def decide(self, stage: Stage, snapshot: Snapshot, slot: int) -> Input:
        return Input(choice=1 if snapshot.players[slot].offers else 0)


def make_bot(name: str, seed: int) -> Bot:
    return Idle() if name == "idle" else {"sneaker": Sneaker, "fighter": Fighter}[name](seed)
