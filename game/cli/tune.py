"""`tune`: values that meet a designer's goals."""

import argparse
import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from game.ai.problems import refuse
from game.bench.tables import table
from game.cli import experiments as shared
from game.cli.options import world_options
from game.content.launch import Launch
from game.content.values.saving import check_draft, draft_scenario, draft_values, write_files
from game.runner.experiments.comparison import Metrics, contrasts, fit_for_comparing, play_worlds, setting
from game.runner.experiments.dials import Dial, objection, parse_dial
from game.runner.experiments.goals import Goal, parse_goal, shortfall
from game.runner.experiments.measures import Figures
from game.runner.experiments.race import Values
from game.runner.experiments.search import FEWEST_GAMES, Search
from game.runner.experiments.workers import Workers

MAX_GAMES = 1_000_000
MAX_KEYS = 32
_NOT_MET = 1
_INTERRUPTED = 130


def add_arguments(parser: argparse.ArgumentParser) -> None:
    shared.add_experiment_options(parser)
    add = parser.add_argument
    add("--vary", action="append", required=True, metavar="KEY[=LOW..HIGH]", help="a key to search; repeatable")
    add("--goal", action="append", required=True, metavar='"MEASURE>=X"', help="or <=; X is a number or baseline")
    add("--games", type=int, default=400, metavar="N", help="the most games to play in all; 400 by default")
    add("--save", action="store_true", help="if the goals are met, write the values to their files")


class Answer(NamedTuple):
    values: Values
    metrics: Metrics  # Empty if it was interrupted before any were known.
    seeds: range
    is_confirmed: bool  # The seeds are fresh ones. If not, it was interrupted.


def run(args: argparse.Namespace) -> int:
    options = world_options(args)
    goals = [parse_goal(text) for text in args.goal]
    shared.check_count("--games", args.games, FEWEST_GAMES, MAX_GAMES)
    launch = fit_for_comparing(options)
    dials = _dials(args.vary, launch)
    kind = shared.check_experiment(args, launch)

    values, metrics, seeds, is_confirmed = _search(args, launch, dials, goals, kind)
    met = is_confirmed and not shortfall(goals, metrics)
    if args.json:
        answer = {
            "met": met,
            "set": {dial.key: value for dial, value in zip(dials, values, strict=True)},
            "metrics": shared.metrics_json(metrics),
            "goals": {str(goal): not goal.shortfall(metrics) for goal in goals if metrics},
            "interrupted": not is_confirmed,
            "seeds": len(seeds),
            "first_seed": seeds[0],
        }
        print(json.dumps(answer))
    elif not metrics:
        print("Interrupted before anything was measured. The best values so far are those that it started from.\n")
        print(_values_table(dials, values))
    else:
        if not is_confirmed:
            print("Interrupted. These are the best values so far, and no fresh seeds have confirmed them.\n")
        else:
            print("The goals are met.\n" if met else "The goals were NOT met. These values came nearest.\n")
        print(f"{_values_table(dials, values)}\n\n{_goals_table(goals, metrics)}\n")
        print(f"On {'fresh' if is_confirmed else 'its own'} {shared.describe_games(launch, seeds, kind)}:\n")
        print(shared.metrics_table(metrics))
    if args.save:
        sys.stdout.flush()
        print(_save(launch, _changes(dials, values)) if met else "Nothing was saved.", file=sys.stderr)
    return 0 if met else _NOT_MET if is_confirmed else _INTERRUPTED


def _search(
    args: argparse.Namespace, launch: Launch, dials: Sequence[Dial], goals: Sequence[Goal], kind: str | None
) -> Answer:
    def play(candidates: Sequence[Values], seeds: range, record: Path | None = None) -> list[list[Figures]]:
        worlds = [setting(launch.options, _changes(dials, values)) for values in candidates]
        return play_worlds(workers, worlds, seeds, kind, bar.update, record)

    def is_allowed(values: Values) -> bool:
        return objection(launch, _changes(dials, values)) is None

    search = Search(dials, goals, args.games, launch.setup.seed, play, is_allowed)
    try:
        with Workers(args.processes) as workers, shared.progress_bar(args.games) as bar:
            sides = list(dict.fromkeys([tuple(dial.now for dial in dials), search.run()]))
            bar.total = search.race.played + len(sides) * len(search.fresh_seeds)
            games = play(sides, search.fresh_seeds, args.record)
    except KeyboardInterrupt:
        metrics = search.race.metrics(search.best) if search.race.leader else {}
        return Answer(search.best, metrics, search.race.seeds, is_confirmed=False)
    return Answer(search.best, contrasts(games[0], games[-1]), search.fresh_seeds, is_confirmed=True)


def _changes(dials: Sequence[Dial], values: Values) -> dict[str, Any]:
    return {dial.key: value for dial, value in zip(dials, values, strict=True) if value != dial.now}


def _dials(texts: Sequence[str], launch: Launch) -> list[Dial]:
    if len(texts) > MAX_KEYS:
        raise refuse(f"--vary is given {len(texts)} times; the limit is {MAX_KEYS}")
    dials: dict[str, Dial] = {}
    for dial in (parse_dial(text, launch) for text in texts):
        if dials.setdefault(dial.key, dial) is not dial:
            raise refuse(f"--vary {dial.key} is given twice")
    if error := objection(launch, {key: dial.start for key, dial in dials.items() if dial.start != dial.now}):
        raise refuse(f"--vary: the search would start from values that are refused: {error}")
    return list(dials.values())


def _values_table(dials: Sequence[Dial], values: Sequence[Any]) -> str:
    return table(
        [
            (f"--set {dial.key}={shared.as_typed(value)}", f"was {shared.as_typed(dial.now)}")
            if value != dial.now
            else (f"      {dial.key}={shared.as_typed(value)}", "unchanged")
            for dial, value in zip(dials, values, strict=True)
        ]
    )


def _goals_table(goals: Sequence[Goal], metrics: Metrics) -> str:
    def verdict(goal: Goal) -> str:
        if goal.shortfall(metrics):
            return "NOT met"
        return "met, but within noise of missing" if goal.shortfall(metrics, caution=1) else "met"

    return table([(str(goal), shared.cell(metrics[goal.measure].changed), verdict(goal)) for goal in goals])


def _save(launch: Launch, changes: dict[str, Any]) -> str:
    """A key that the scenario sets is saved there, since the scenario would hide a change to its file."""
    if not changes:
        return "Nothing was saved, since nothing needs to change."
    staged = {key: changes[key] for key in (launch.scenario.overrides() if launch.scenario else ()) if key in changes}
    draft = draft_values(
        launch.bundle, {key: value for key, value in changes.items() if key not in staged}, launch.extensions
    )
    check_draft(launch.bundle, {**launch.setup.overrides, **staged}, draft, launch.extensions)
    files = draft.files | draft_scenario(launch.scenario.path, staged) if launch.scenario and staged else draft.files
    write_files(files)
    return f"Saved {', '.join(files.origins.values())}"
