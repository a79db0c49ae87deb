"""From runs to tables, and to the targets that they miss."""

import statistics
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from game.bench.balance.runs import Run
from game.bench.tables import table
from game.runner.experiments.fights import Fight
from game.sim.rules import FLOORS

FAIR_WINS = (0.05, 0.4)


class Share(NamedTuple):
    part: int
    whole: int

    @property
    def value(self) -> float:
        return self.part / self.whole if self.whole else 0.0

    def __str__(self) -> str:
        return f"{self.part}/{self.whole} {self.value:4.0%}" if self.whole else "-"


class Record(NamedTuple):
    """How one bot did. A figure is 0 of 0 if runs were stopped before it was settled."""

    first_floor: Share
    last_floor: Share
    won: Share
    packs: Share
    pincers: Share
    surrounds: Share
    harmless: Share


def record_of(runs: Sequence[Run]) -> Record:
    stopped_at = [run.floor for run in runs if run.outcome == "through"]
    ended = [] if stopped_at else runs
    far_enough = runs if min(stopped_at, default=FLOORS) == FLOORS else []
    fights = [fight for run in runs for fight in run.fights if not fight.has_boss]
    packs = [fight for fight in fights if fight.is_pack]
    return Record(
        first_floor=_share(run.floor > 1 for run in runs),
        last_floor=_share(run.floor == FLOORS for run in far_enough),
        won=_share(run.outcome == "won" for run in ended),
        packs=_share(fight.is_pack for fight in fights),
        pincers=_share(fight.has_pincer for fight in packs),
        surrounds=_share(fight.has_surround for fight in packs),
        harmless=_share(not fight.damage for fight in fights),
    )


def report(runs: Sequence[Run]) -> tuple[list[str], list[str]]:
    """The figures, and the targets that were missed. A target is checked only if its bots played far enough."""
    by_bot = {bot: [run for run in runs if run.bot == bot] for bot in dict.fromkeys(run.bot for run in runs)}
    records = {bot: record_of(own) for bot, own in by_bot.items()}
    kinds = _kinds([fight for run in by_bot.get("fair", ()) for fight in run.fights])

    run_rows: list[Sequence[str]] = [("runs", "past floor 1", "last floor", "won", "median win", "deaths by floor")]
    fight_rows: list[Sequence[str]] = [("fights", "with a pack", "packs: pincer", "packs: surround", "harmless", "")]
    for bot, each in records.items():
        shares = map(str, (each.first_floor, each.last_floor, each.won))
        run_rows.append((bot, *shares, _median_win(by_bot[bot]), _deaths(by_bot[bot])))
        fight_rows.append((bot, *map(str, (each.packs, each.pincers, each.surrounds, each.harmless)), ""))
    figures = [table(run_rows), "", table(fight_rows), ""]
    if kinds:
        kind_rows = [(kind, str(acts), str(attacks), "") for kind, (acts, attacks) in kinds.items()]
        figures += [table([("fights against fair", "attacks or acts", "attacks", ""), *kind_rows]), ""]
    figures += [f"health that {bot} lost in a run: {_losses(own)}" for bot, own in by_bot.items()]
    if sneaks := by_bot.get("sneaker"):
        quiet = _share(run.floor > 1 and run.alerted < 0.5 for run in sneaks)
        figures.append(f"the sneaker left floor 1 with fewer than half alerted: {quiet}")
    outcomes = Counter(run.outcome for run in runs)
    figures += [
        f"longest stall of an enemy: {max(run.stall for run in runs):.1f} s",
        f"crashes: {outcomes['crash']}, tree faults: {sum(run.faults for run in runs)}, "
        f"unfinished runs: {outcomes['timeout']}",
    ]

    misses = [f"{run.bot}, seed {run.seed}: {problem}" for run in runs for problem in run.problems]
    misses += [target for target, shares, holds in _targets(records) if not holds and all(s.whole for s in shares)]
    idle = (kind for kind, (acts, _) in kinds.items() if acts.value < 0.5)
    return figures, misses + [f"a {kind} should attack or act in half of its fights against fair" for kind in idle]


def _targets(records: dict[str, Record]) -> Iterator[tuple[str, list[Share], bool]]:
    """Each target, the figures that it rests on, and whether they meet it."""
    bots = ("fair", "fighter", "sneaker", "sprinter")
    fair, fighter, sneaker, sprinter = (records.get(bot, record_of([])) for bot in bots)
    yield "half of the fighter's fights should be with a pack", [fighter.packs], fighter.packs.value >= 0.5
    yield "half of its pack fights should have a pincer", [fighter.pincers], fighter.pincers.value >= 0.5
    yield "a fifth of its pack fights should have a surround", [fighter.surrounds], fighter.surrounds.value >= 0.2
    yield "at most half of its fights should be harmless", [fighter.harmless], fighter.harmless.value <= 0.5
    yield "fair should survive floor 1 in four runs of five", [fair.first_floor], fair.first_floor.value >= 0.8
    least, most = FAIR_WINS
    yield f"fair should win {least:.0%} to {most:.0%} of runs", [fair.won], least <= fair.won.value <= most
    yield "the fighter should win more often than fair", [fighter.won, fair.won], fighter.won.value > fair.won.value
    yield (
        "the sneaker should reach the last floor at least half as often as fair",
        [sneaker.last_floor, fair.last_floor],
        sneaker.last_floor.value >= fair.last_floor.value / 2,
    )
    yield (
        "the sprinter should reach the last floor in at most one run of ten",
        [sprinter.last_floor],
        sprinter.last_floor.value <= 0.1,
    )
    for bot in ("camper", "kiter"):
        won = records.get(bot, record_of([])).won
        yield f"the {bot} should win no more often than fair", [won, fair.won], won.value <= fair.won.value


def _kinds(fights: Sequence[Fight]) -> dict[str, tuple[Share, Share]]:
    """For each kind, the fights that it joined in which it began any action, and those in which it attacked."""
    shares = {}
    for kind in sorted({kind for fight in fights for kind in fight.kinds.values()}):
        joined = [fight for fight in fights if kind in fight.kinds.values()]
        acts = _share(kind in fight.acting_kinds for fight in joined)
        shares[kind] = acts, _share(kind in fight.attacking_kinds for fight in joined)
    return shares


def _share(outcomes: Iterable[bool]) -> Share:
    listed = list(outcomes)
    return Share(sum(listed), len(listed))


def _median_win(runs: Sequence[Run]) -> str:
    minutes = [run.seconds / 60 for run in runs if run.outcome == "won"]
    return f"{statistics.median(minutes):.1f} min" if minutes else "-"


def _deaths(runs: Sequence[Run]) -> str:
    deaths = Counter(run.floor for run in runs if run.outcome == "lost")
    return " ".join(str(deaths[floor]) for floor in range(1, FLOORS + 1))


def _losses(runs: Sequence[Run]) -> str:
    damage = sum((run.damage for run in runs), Counter[str]())
    return ", ".join(f"{source} {lost / len(runs):.0f}%" for source, lost in damage.most_common()) or "none"
