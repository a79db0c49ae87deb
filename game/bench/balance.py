"""Bots play whole runs, and this reports how they went: `python -m game.bench.balance --seeds 50`."""

import argparse
import statistics
import sys
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field

import numpy as np

from game.content.launch import WorldOptions, prepare
from game.records import snapshot as seen
from game.records.frame import Frame
from game.records.thoughts import ABSENT, GOAL_X, GOAL_Y
from game.records.units import MILLI, TICKS_PER_SECOND
from game.runner.session import Session

LONGEST_RUN = 1800.0  # Seconds. A run that lasts longer counts as one that cannot be finished.
LONGEST_STALL = 5.0
FAIR_WINS = (0.1, 0.6)
_LOOK_EVERY = 6  # Ticks.
_FAR_GOAL, _PROGRESS = 1.0, 0.5  # Tiles.
_BUSY = ("windup", "attack", "stunned")


class Stalls:
    """Times enemies that have a distant goal, are not attacking or stunned, and get nowhere. For one floor."""

    def __init__(self) -> None:
        self.longest, self.where = 0.0, ""
        self._marks = np.zeros((3, 0))  # Where each last made progress, and the tick.

    def watch(self, frame: Frame) -> None:
        assert frame.thoughts
        crowd, goals = frame.snapshot.enemies, frame.thoughts.columns
        if not crowd.names:
            return
        x, y = crowd.columns[seen.X] / MILLI, crowd.columns[seen.Y] / MILLI
        now = np.stack([x, y, np.full(len(x), frame.tick)])
        marks = np.concatenate([self._marks, now[:, self._marks.shape[1] :]], axis=1)
        stalled = (goals[GOAL_X] != ABSENT) & (np.hypot(x - marks[0], y - marks[1]) < _PROGRESS)
        stalled &= np.hypot(goals[GOAL_X] / MILLI - x, goals[GOAL_Y] / MILLI - y) > _FAR_GOAL
        stalled &= ~np.array([pose in _BUSY for pose in crowd.poses])[crowd.columns[seen.POSE]]
        self._marks = np.where(stalled, marks, now)
        row = int(self._marks[2].argmin())
        if (seconds := (frame.tick - self._marks.item(2, row)) / TICKS_PER_SECOND) > self.longest:
            self.longest = seconds
            self.where = f"{crowd.names[row]} on floor {frame.stage.floor} at {frame.tick / TICKS_PER_SECOND:.0f} s"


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


def play(bot: str, seed: int, floors: int | None = None, seconds: float = LONGEST_RUN) -> Run:
    run, stalls = Run(bot, seed), [Stalls()]
    alerted: set[int] = set()
    try:
        session = Session(prepare(WorldOptions(run=True, seed=seed, bot=bot, seconds=seconds)))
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
    except Exception as error:  # Any crash is a finding, and the other seeds still count.
        run.outcome = "crash"
        run.problems.append(f"crashed: {error!r}")
    worst = max(stalls, key=lambda floor: floor.longest)
    run.stall = worst.longest
    if worst.longest > LONGEST_STALL:
        run.problems.append(f"{worst.where} was stuck for {worst.longest:.1f} s")
    if run.outcome == "timeout":
        run.problems.append(f"not finished after {seconds:.0f} s, on floor {run.floor}")
    return run


def _note_events(run: Run, frame: Frame) -> None:
    crowd = frame.snapshot.enemies
    for event in frame.snapshot.events:
        if event.type == "fault":
            run.problems.append(f"tree fault: {event.name}")
        elif event.type == "damage" and event.by in crowd.names:
            run.damage[crowd.kinds[crowd.names.index(event.by)]] += round((event.amount or 0) * 100)


def report(runs: Sequence[Run]) -> tuple[list[str], list[str]]:
    """The figures, and the targets that were missed."""
    fights, sneaks = ([run for run in runs if run.bot == bot] for bot in ("fighter", "sneaker"))
    figures = [f"longest stall of an enemy: {max(run.stall for run in runs):.1f} s"]
    misses = [f"{run.bot}, seed {run.seed}: {problem}" for run in runs for problem in run.problems]
    if fights:
        wins = [run.seconds / 60 for run in fights if run.outcome == "won"]
        deaths = Counter(run.floor for run in fights if run.outcome == "lost")
        damage = sum((run.damage for run in fights), Counter[str]())
        figures += [
            f"fighter: won {len(wins)} of {len(fights)}"
            + (f", in a median of {statistics.median(wins):.1f} minutes" if wins else ""),
            "  deaths by floor: " + ", ".join(f"{floor}: {count}" for floor, count in sorted(deaths.items())),
            "  health lost in a run: "
            + ", ".join(f"{k} {lost / len(fights):.0f}%" for k, lost in damage.most_common()),
        ]
        if not FAIR_WINS[0] <= len(wins) / len(fights) <= FAIR_WINS[1]:
            misses.append(f"the fighter should win {FAIR_WINS[0]:.0%} to {FAIR_WINS[1]:.0%} of runs")
    if sneaks:
        quiet = [run for run in sneaks if run.floor > 1 and run.alerted < 0.5]
        figures.append(f"sneaker: left floor 1 with fewer than half alerted in {len(quiet)} of {len(sneaks)}")
        if len(quiet) * 2 <= len(sneaks):
            misses.append("the sneaker should do so in most runs")
    return figures, misses


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m game.bench.balance", description=__doc__)
    parser.add_argument("--seeds", type=int, default=50, help="how many seeds each bot plays")
    parser.add_argument("--first", type=int, default=1, help="the first seed")
    parser.add_argument("--processes", type=int, default=1, help="how many runs to play at once")
    parser.add_argument("--bot", choices=("fighter", "sneaker"), help="play only this bot")
    parser.add_argument("--sneak-floors", type=int, default=1, help="how many floors the sneaker plays")
    options = parser.parse_args(arguments)
    if min(options.seeds, options.processes, options.sneak_floors) < 1:
        parser.error("--seeds, --processes and --sneak-floors must be at least 1")
    jobs = [
        (bot, seed, floors)
        for bot, floors in (("sneaker", options.sneak_floors), ("fighter", None))
        for seed in range(options.first, options.first + options.seeds)
        if options.bot in (None, bot)
    ]
    runs = []
    with ProcessPoolExecutor(options.processes) as pool:
        for run in pool.map(play, *zip(*jobs, strict=True)):
            runs.append(run)
            ending = f"{run.outcome} on floor {run.floor} after {run.seconds:.0f} s"
            print(f"{run.bot}, seed {run.seed}: {ending}; {run.alerted:.0%} of floor 1 alerted", flush=True)
    figures, misses = report(runs)
    print("", *figures, *(f"MISSED {miss}" for miss in misses), sep="\n")
    return int(bool(misses))


if __name__ == "__main__":
    sys.exit(main())
