"""Nodes that draw on the brain's own seeded generator."""

from typing import Any

from .. import ports
from ..brain import Brain
from ..node import Action, Condition, Control, Rearrangement
from ..status import FAILURE, RUNNING, SKIPPED, SUCCESS, Status
from ..values import Fault, to_number
from .branches import OneOf


class Chance(Condition[Any]):
    """Succeeds by chance. It rolls again each time it is ticked."""

    probability = ports.number("How often it succeeds.", low=0, high=1)

    def holds(self, brain: Brain[Any]) -> bool:
        return brain.rng.share() < self.probability.get(brain)


class RandomNumber(Action[Any]):
    """Writes a random number to a key, for a wait or a distance that varies."""

    low = ports.number("The least it can be.", 0.0, low=-1e12, high=1e12)
    high = ports.number("The most it can be.", 1.0, low=-1e12, high=1e12)
    result = ports.number("The key to write.").output()

    def update(self, brain: Brain[Any]) -> Status:
        self.result.set(brain, brain.rng.between(self.low.get(brain), self.high.get(brain)))
        return SUCCESS


class RandomChoice(OneOf):
    """Picks one child at random and runs it to its end. If that child is skipped, it picks another."""

    weights = ports.text("A weight for each child, such as 3;1;1. Left out, all are as likely.").optional()

    def prepare(self, literals: dict[str, Any]) -> None:
        self._odds(literals.get("weights"))

    def tick(self, brain: Brain[Any]) -> Status:
        if picked := brain.progress[self.index]:
            return self.follow(brain, picked - 1)
        try:
            odds = self._odds(self.weights.get(brain))
        except Fault as error:
            return self.fail(brain, error)
        while odds:
            position = brain.rng.weighted(list(odds), list(odds.values()))
            if (result := self.follow(brain, position)) is not SKIPPED:
                return result
            del odds[position]
        return SKIPPED

    def carry_progress(self, progress: Any, change: Rearrangement) -> Any:
        place = change.places[progress - 1]
        return None if place is None else place + 1

    def _odds(self, text: str | None) -> dict[int, float]:
        if text is None:
            return dict.fromkeys(range(len(self.children)), 1.0)
        weights = [to_number(part) for part in text.strip().removesuffix(";").split(";")]
        if len(weights) != len(self.children):
            raise Fault(f"weights needs a number for each of the {len(self.children)} children, with ';' between them")
        if min(weights) < 0 or max(weights) == 0:
            raise Fault("weights cannot be negative, or all be 0")
        return {position: weight for position, weight in enumerate(weights) if weight}


class _Shuffled(Control):
    """Its progress is the positions still to try, and how many children were skipped."""

    goes_on: Status

    def tick(self, brain: Brain[Any]) -> Status:
        size = len(self.children)
        order, skipped = brain.progress[self.index] or (tuple(brain.rng.shuffled(range(size))), 0)
        for done, position in enumerate(order):
            result = self.children[position].tick(brain)
            if result is RUNNING:
                brain.progress[self.index] = (order[done:], skipped)
                brain.status[self.index] = RUNNING
                return RUNNING
            if result is SKIPPED:
                skipped += 1
            elif result is not self.goes_on:
                return self.finish(brain, result)
        return self.finish(brain, SKIPPED if skipped == size else self.goes_on)

    def carry_progress(self, progress: Any, change: Rearrangement) -> Any:
        order, skipped = progress
        kept = [change.places[position] for position in order if change.places[position] is not None]
        added = [position for position in range(len(self.children)) if position not in change.places]
        return (*kept, *added), skipped


class RandomSequence(_Shuffled):
    """A Sequence that shuffles its children each time it starts."""

    goes_on = SUCCESS


class RandomFallback(_Shuffled):
    """A Fallback that shuffles its children each time it starts."""

    goes_on = FAILURE
