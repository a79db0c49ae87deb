"""Why an enemy is doing what it does, told from frames alone. So it works live and in replays."""

from collections.abc import Iterable

from game.ai.why import History, Situation, story
from game.ai.why import Reason as Reason
from game.ai.why.wording import Outline, clock
from game.explain.findings import Finding
from game.records import snapshot as seen
from game.records import thoughts as thought
from game.records.frame import Frame
from game.records.units import MILLI


def why(frame: Frame, minds: History, enemy: int, findings: Iterable[Finding] = ()) -> list[Reason]:
    """From the first cause to this frame, which `minds` must have taken last. The last Reason sums up the present."""
    names = frame.snapshot.enemies.names
    *causes, present = story(minds, names, _situation(frame, enemy))
    own = [finding for finding in findings if finding.enemy == names[enemy] and finding.is_under_way(frame.tick)]
    faults = "".join(f"\nA likely fault, since {clock(finding.start)}: it {finding.text}." for finding in own)
    return [*causes, Reason(present.tick, present.text + faults)]


def outline_of(frame: Frame, enemy: int) -> Outline:
    kind = frame.legend.kinds.get(frame.snapshot.enemies.kinds[enemy]) if frame.legend else None
    return kind.outline if kind else ()


def _situation(frame: Frame, enemy: int) -> Situation:
    crowd, thoughts = frame.snapshot.enemies, frame.thoughts
    column = crowd.columns[:, enemy].tolist()
    visible = Situation(
        frame.tick,
        enemy,
        crowd.kinds[enemy],
        outline_of(frame, enemy),
        at=(column[seen.X] / MILLI, column[seen.Y] / MILLI),
        health=column[seen.HEALTH] / MILLI,
        alert=seen.ALERTS[column[seen.ALERT]],
        awareness=column[seen.AWARENESS] / MILLI,
        stunned=crowd.poses[column[seen.POSE]] == "stunned",
    )
    if thoughts is None:
        return visible
    slot = int(thoughts.columns[thought.TARGET, enemy])
    squad = thoughts.squad_of(enemy)
    return visible._replace(
        squad=squad.name if squad else "",
        role=squad.role_of(enemy) if squad else "",
        target=frame.snapshot.name_of(slot) if slot >= 0 else "",
        last_known=thoughts.place(thought.LAST_KNOWN_X, enemy),
        senses_target=bool(thoughts.columns[thought.SENSING, enemy]),
        goal=thoughts.place(thought.GOAL_X, enemy),
    )
