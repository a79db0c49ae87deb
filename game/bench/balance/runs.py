"""One bot plays one run, and everything that the report needs is noted as it goes."""

import dataclasses
from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from game.bench.balance.stalls import Headway, Stalls
from game.content.launch import WorldOptions
from game.records import snapshot as seen
from game.records.frame import Frame
from game.records.units import TICKS_PER_SECOND
from game.runner.experiments.comparison import prepared, session_of
from game.runner.experiments.fights import Fight, FightLog

LONGEST_RUN = 1800.0  # Seconds. A run that lasts longer counts as one that cannot be finished.
LONGEST_IDLE = 150.0  # Seconds. So does one in which the bot makes no headway for this long.
LONGEST_STALL = 5.0  # Seconds.
_LOOK_EVERY = 6  # Ticks.
_AS_SHIPPED = WorldOptions()


@dataclass
class Run:
    bot: str
    seed: int
    outcome: str = ""  # won, lost, timeout, crash, or through once it is past the last floor asked for.
    floor: int = 1
    seconds: float = 0.0
    alerted: float = 0.0  # The share of the first floor's enemies that were ever anything but unaware.
    stall: float = 0.0
    damage: Counter[str] = field(default_factory=Counter)  # Percent of the player's health, by kind.
    problems: list[str] = field(default_factory=list)
    faults: int = 0
    fights: list[Fight] = field(default_factory=list)


def play(
    bot: str, seed: int, floors: int | None = None, seconds: float = LONGEST_RUN, rules: WorldOptions = _AS_SHIPPED
) -> Run:
    """`rules` gives the overrides and assets."""
    log = FightLog()
    run = Run(bot, seed, fights=log.fights)
    stalls = [Stalls()]
    headway = Headway()
    alerted: set[int] = set()
    try:
        session = session_of(prepared(dataclasses.replace(rules, run=True, bot=bot, seconds=seconds)), seed)
        session.listeners += [log, headway.watch]
        session.game.full_thoughts_every = _LOOK_EVERY
        while not run.outcome:
            frame = session.advance()
            if frame.stage.floor != run.floor:
                run.floor = frame.stage.floor
                stalls.append(Stalls())
            if frame.tick % _LOOK_EVERY == 0:
                stalls[-1].watch(frame)
                if run.floor == 1 and (crowd := frame.snapshot.enemies).names:
                    alerted.update(np.flatnonzero(crowd.columns[seen.ALERT]).tolist())
                    run.alerted = len(alerted) / len(crowd.names)
            _note_events(run, frame)
            run.seconds = frame.tick / TICKS_PER_SECOND
            run.outcome = session.outcome or ("through" if floors and run.floor > floors else "")
            if not run.outcome and headway.idle_seconds > LONGEST_IDLE:
                run.outcome = "timeout"
    except Exception as error:  # Any crash is a finding, and the other seeds still count.
        run.outcome = "crash"
        run.problems.append(f"crashed: {error!r}")
    worst = max(stalls, key=lambda floor: floor.longest)
    run.stall = worst.longest
    if worst.longest > LONGEST_STALL:
        run.problems.append(f"{worst.where} was stuck for {worst.longest:.1f} s")
    if run.outcome == "timeout":
        run.problems.append(f"not finished after {run.seconds:.0f} s, on floor {run.floor}")
    return run


def _note_events(run: Run, frame: Frame) -> None:
    crowd = frame.snapshot.enemies
    for event in frame.snapshot.events:
        if event.type == "fault":
            run.faults += 1
            if (problem := f"tree fault: {event.name}") not in run.problems:
                run.problems.append(problem)
        elif event.type == "damage" and event.to == frame.snapshot.players[0].name:
            source = crowd.kinds[crowd.names.index(event.by)] if event.by in crowd.names else event.name or "other"
            run.damage[source] += round((event.amount or 0) * 100)
