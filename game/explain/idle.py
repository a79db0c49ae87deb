"""The finding "in combat and never attacks", with what kept the enemy from it."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from game.ai.alerts import COMBAT, UNAWARE
from game.ai.why import Tally
from game.ai.why.outline import attributes, deeds
from game.ai.why.results import ResultLog
from game.ai.why.wording import source
from game.records import snapshot as seen
from game.records import thoughts as thought
from game.records.frame import Frame
from game.records.thoughts import KindLegend, Thought
from game.records.units import Point, tick_at

IDLE_FOR = tick_at(12)  # In combat. Time spent searching in between neither counts nor starts it again.
IDLE_AFTER_ATTACK = tick_at(20)  # One that has attacked may well fall back or heal for a while.

_RETELL_EVERY = tick_at(10)
_FIRST_ALARMS = ("call", "shriek")  # In the first recordings, these are aimed at the target too.
_MOST_NAMED = 2
_WORTH_NAMING = 0.15  # A share of the time.


@dataclass
class _Fight:
    since: int
    began_at: Point
    patience: int
    ticks: int = 0  # In combat.
    has_moved: bool = False
    had_goal: bool = False
    retell_at: int = 0
    text: str = ""


class IdleFighters:
    """For one floor."""

    def __init__(self) -> None:
        self._fights: dict[int, _Fight] = {}
        self._attacked: set[int] = set()  # Since they were last calm.
        self._logs: dict[int, ResultLog] = {}

    def note_statuses(self, tick: int, change: Thought) -> None:
        if change.enemy not in self._logs:
            self._logs[change.enemy] = ResultLog()
        self._logs[change.enemy].add(tick, change.detail)

    def note_attack(self, row: int) -> None:
        self._fights.pop(row, None)
        self._attacked.add(row)

    def look(self, frame: Frame, ticks: int) -> Iterator[tuple[int, int, str]]:
        """Each idle fighter's row, since when it has been, and what to say. `ticks` have passed since the last look."""
        if frame.thoughts is None or frame.legend is None:
            return
        crowd = frame.snapshot.enemies
        alerts = np.where(crowd.columns[seen.HEALTH] > 0, crowd.columns[seen.ALERT], UNAWARE).tolist()
        places = list(zip(*crowd.columns[seen.X : seen.Y + 1].tolist(), strict=True))
        has_goal = (frame.thoughts.columns[thought.GOAL_X] != thought.ABSENT).tolist()
        self._fights = {row: fight for row, fight in self._fights.items() if alerts[row] != UNAWARE}
        self._attacked = {row for row in self._attacked if alerts[row] != UNAWARE}
        for row in (row for row, alert in enumerate(alerts) if alert == COMBAT):
            if row not in self._fights:
                patience = IDLE_AFTER_ATTACK if row in self._attacked else IDLE_FOR
                self._fights[row] = _Fight(frame.tick, places[row], patience)
            fight = self._fights[row]
            fight.ticks += ticks
            fight.has_moved |= places[row] != fight.began_at
            fight.had_goal |= has_goal[row]
            # A scenario can freeze an enemy. All that the track shows of that is a goal, and not a step toward it.
            if fight.ticks < fight.patience or (fight.had_goal and not fight.has_moved):
                continue
            if frame.tick >= fight.retell_at:
                fight.retell_at = frame.tick + _RETELL_EVERY + row % 8 * ticks  # A crowd's are spread out.
                fight.text = self._describe(frame.legend.kinds[crowd.kinds[row]], row, range(fight.since, frame.tick))
            if fight.text:
                yield row, fight.since, fight.text

    def _describe(self, kind: KindLegend, row: int, ticks: range) -> str:
        """Empty for a kind that has no attack."""
        nodes = attack_nodes(kind)
        if not nodes:
            return "is in combat and never attacks: its tree performs none of its attacks" if kind.attacks else ""
        tally = Tally()
        tally.add(kind.outline, nodes, self._logs[row].entries if row in self._logs else (), ticks)
        answer = tally.answer()
        main = [b for b in answer.blockers[1:_MOST_NAMED] if b.times >= _WORTH_NAMING * answer.ticks]
        causes = [
            f"{answer.share(blocker)} of the time, {blocker.cause} ({blocker.node.type}, {source(blocker.node)})"
            for blocker in answer.blockers[:1] + main
        ]
        return "is in combat and never attacks" + (": " + "; ".join(causes) if causes else "")


def attack_nodes(kind: KindLegend) -> list[int]:
    """Where a recording does not say which actions are attacks, those aimed at the target are taken to be."""
    actions = deeds(kind.outline)["action"]
    if kind.attacks is not None:
        return sorted(node for name in kind.attacks for node in actions.get(name, ()))
    nodes = [node for name, own in actions.items() if name not in _FIRST_ALARMS for node in own]
    aims = {node: attributes(kind.outline[node]).get("at", "") for node in nodes}
    return sorted(node for node, aim in aims.items() if aim.strip("{@} ") in ("target", "last_known"))
