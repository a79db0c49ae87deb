"""Ticking a tree with no game, with scripted leaves in place of a game's own."""

from typing import Any, NoReturn

from .. import ports
from ..brain import Brain
from ..node import Node
from ..status import FAILURE, HALTED, RUNNING, SUCCESS, Status
from ..values import Fault

_LETTERS = {"R": RUNNING, "S": SUCCESS, "F": FAILURE}


class DryRun:
    """The agent of a dry run. `events` gathers what the scripted leaves did, unless it is None."""

    __slots__ = ("events",)

    def __init__(self, *, log: bool = True) -> None:
        self.events: list[str] | None = [] if log else None


class NoGame(DryRun):
    """A DryRun that tells a node which asks for its agent that there is none."""

    def __getattr__(self, name: str) -> NoReturn:
        raise Fault("it needs a game, so it fails in a dry run")


class _Scripted(Node):
    """Its progress is its place in `results`, which nothing resets."""

    letters: str
    steps: tuple[tuple[Status, int, str], ...]

    def prepare(self, literals: dict[str, Any]) -> None:
        letters = "".join(literals.get("results", "").upper().split())
        if not letters or letters.strip(self.letters):
            raise Fault(f"results must be a row of the letters {', '.join(self.letters)}")
        self.steps = tuple(
            (_LETTERS[letter], (place + 1) % len(letters), f"{self.info.label}:{letter}")
            for place, letter in enumerate(letters)
        )


class Check(_Scripted):
    """A scripted condition."""

    category = "Condition"
    letters = "SF"
    results = ports.text("What it returns on each tick, wrapping round: S or F.")

    def tick(self, brain: Brain[DryRun]) -> Status:
        index = self.index
        place: int = brain.progress[index]
        result, brain.progress[index], event = self.steps[place]
        if brain.agent.events is not None:
            brain.agent.events.append(event)
        brain.status[index] = result
        return result


class Stub(_Scripted):
    """A scripted action."""

    letters = "RSF"
    results = ports.text("What it returns on each tick, wrapping round: R, S or F.")

    def tick(self, brain: Brain[DryRun]) -> Status:
        index = self.index
        place: int = brain.progress[index]
        result, brain.progress[index], event = self.steps[place]
        if brain.agent.events is not None:
            brain.agent.events.append(event)
        if brain.status[index] is not result:
            brain.status[index] = result
            if result is RUNNING:
                brain.active.add(index)
            else:
                brain.active.discard(index)
        return result

    def halt(self, brain: Brain[DryRun]) -> None:
        if brain.status[self.index] is RUNNING:
            brain.status[self.index] = HALTED
            brain.active.discard(self.index)
            if brain.agent.events is not None:
                brain.agent.events.append(f"{self.info.label}:halt")
