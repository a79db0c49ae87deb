"""Watching a scenario's frames to see whether its `[[expect]]` entries hold."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, pairwise
from typing import Any

from game.ai.problems import Problem
from game.content.scenarios.format import Expectation
from game.content.scenarios.reading import Scenario
from game.explain.findings import FaultFinder, Finding
from game.records.frame import Frame
from game.records.snapshot import POSE
from game.records.trace import trace_line
from game.records.units import TICKS_PER_SECOND

Body = dict[str, Any]  # A player, enemy or sentry of a trace line, with `pose`, `branch` and `findings` added.
_NOWHERE: Body = {"at": [-1e9, -1e9], "facing": [0.0, 0.0]}


class Judge:
    """A listener for a Session."""

    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self._watches = [_Watch(expected) for expected in scenario.entries.expect]
        self._running: dict[int, tuple[int, ...]] = {}
        self._faults = FaultFinder() if any(expected.fault for expected in scenario.entries.expect) else None

    def __call__(self, frame: Frame) -> None:
        assert frame.thoughts and frame.legend
        self._running.update(
            (change.enemy, change.nodes) for change in frame.thoughts.changes if change.what == "branch"
        )
        line, crowd = trace_line(frame), frame.snapshot.enemies
        if self._faults:
            self._faults.take(frame)
        findings = self._faults.findings if self._faults else []
        for row, enemy in enumerate(line["enemies"]):
            # One that is no enemy's own, such as a squad's, counts for all.
            enemy["findings"] = [f for f in findings if f.enemy == enemy["name"] or f.enemy not in crowd.names]
            outline, enemy["branch"] = frame.legend.kinds[enemy["kind"]].outline, []
            enemy["pose"] = crowd.poses[crowd.columns[POSE, row]]
            for node in self._running.get(row, ()):
                while node >= 0:
                    enemy["branch"].append(outline[node].name or outline[node].type)
                    node = outline[node].parent
        for player, view in zip(line["players"], frame.snapshot.players, strict=True):
            player["pose"] = view.pose
        bodies = line["players"] + line["enemies"] + line.get("sentries", [])
        moment = _Moment(line, {body["name"]: body for body in bodies})
        for watch in self._watches:
            watch.observe(moment)

    def failures(self) -> list[Problem]:
        toml = self._scenario.toml
        return [
            Problem(f"expectation failed: {cause}", toml.file, toml.line(("expect", index)))
            for index, watch in enumerate(self._watches)
            if (cause := watch.failure())
        ]


@dataclass(frozen=True)
class _Moment:
    line: dict[str, Any]
    bodies: dict[str, Body]

    @property
    def seconds(self) -> float:
        return float(self.line["tick"] / TICKS_PER_SECOND)

    def group(self, who: str) -> list[Body]:
        """One body by name, or the living of a group: a kind, a pack, `enemies` or `players`."""
        if who in self.bodies:
            return [self.bodies[who]]
        everyone = (
            self.line["players"]
            if who == "players"
            else self.line["enemies"] + self.line.get("sentries", []) * (who != "enemies")
        )
        whole = who in ("players", "enemies")
        chosen = (b for b in everyone if whole or who in (b.get("kind"), b["name"].rstrip("0123456789")))
        return [body for body in chosen if body["health"] > 0]

    def place(self, written: Any) -> list[float]:
        """A sentry that has yet to be put down is far off the map."""
        return list(self.bodies.get(written, _NOWHERE)["at"] if isinstance(written, str) else written)


class _Watch:
    def __init__(self, expected: Expectation) -> None:
        self.expected = expected
        self.latest: str | None = "the scenario ended before its time"
        self.first_miss: str | None = None
        self.first_met: float | None = None
        self.found = ""  # The fault that first met it, in words.
        self.tallies: Counter[tuple[str, str]] = Counter()
        self.before: dict[str, Body] = {}

    def observe(self, moment: _Moment) -> None:
        expected = self.expected
        if not expected.after - 1e-6 <= moment.seconds <= expected.before + 1e-6:
            return
        group = moment.group(expected.who)
        self._count(moment, group)
        miss = self._miss(moment, group)
        self.latest = miss and f"at {moment.seconds:.2f} s, {miss}"
        self.first_miss = self.first_miss or self.latest
        if not miss and self.first_met is None:
            self.first_met = moment.seconds
            self.found = next((f": {f.enemy} {f.text}" for body in group for f in self._findings(body)), "")

    def failure(self) -> str | None:
        when, unseen = self.expected.when, self.first_met is None and self.first_miss is None
        if when == "end" or unseen:
            return self.latest
        if when == "never":
            return None if self.first_met is None else f"it happened at {self.first_met:.2f} s{self.found}"
        return self.first_miss if when == "always" else None if self.first_met else f"it never happened; {self.latest}"

    def _count(self, moment: _Moment, group: list[Body]) -> None:
        for body in group:
            name, old = body["name"], self.before.get(body["name"], body)
            self.tallies[name, "events"] += len(self._events(moment, body))
            self.tallies[name, "switches"] += old.get("target") not in (None, body.get("target"))
            self.tallies[name, "walked"] += round(math.dist(old["at"], body["at"]) * 1000)
            self.before[name] = body

    def _events(self, moment: _Moment, body: Body) -> list[Any]:
        wanted = self.expected
        own = (
            event
            for event in moment.line["events"]
            if event["type"] == wanted.event and event.get("by") == body["name"]
        )
        return [event for event in own if wanted.named in (None, event.get("name"), event.get("to"))]

    def _findings(self, body: Body) -> list[Finding]:
        wanted = self.expected
        alike = (found for found in body.get("findings", ()) if found.fault == wanted.fault)
        return [found for found in alike if wanted.named is None or f"'{wanted.named}'" in found.text]

    def _miss(self, moment: _Moment, group: list[Body]) -> str | None:
        expected = self.expected
        misses = [f"{body['name']} {miss}" for body in group if (miss := next(self._misses(moment, body), None))]
        met = len(group) - len(misses)
        some = expected.at_most is not None or expected.when == "never"
        least = (
            expected.at_least
            if expected.at_least is not None
            else int(expected.at_most is None)
            if some
            else max(len(group), 1)
        )
        if met < least:
            return misses[0] if misses else f"there are only {met} of '{expected.who}'"
        if expected.at_most is not None and met > expected.at_most:
            return f"{met} of '{expected.who}' meet it"
        goals = [(body["name"], body["goal"]) for body in group if body.get("goal")]
        for (first, here), (second, there) in combinations(goals, 2) if expected.goals_apart else ():
            if math.dist(here, there) < (expected.goals_apart or 0):
                return f"the goals of {first} and {second} are {math.dist(here, there):.2f} apart"
        if expected.widest_gap is not None:
            x, y = moment.place(expected.near)
            turns = sorted(math.degrees(math.atan2(body["at"][1] - y, body["at"][0] - x)) for body in group) or [0.0]
            if (gap := max(b - a for a, b in pairwise([*turns, turns[0] + 360]))) > expected.widest_gap:
                return f"there is a gap of {gap:.0f} degrees"
        return None

    def _misses(self, moment: _Moment, body: Body) -> Iterator[str]:
        wanted, name = self.expected, body["name"]
        for key in ("alert", "target", "pose", "squad", "role"):
            if getattr(wanted, key) not in (None, actual := body.get(key) or "nobody"):
                yield f"has {key} {actual}, not {getattr(wanted, key)}"
        if wanted.branch and wanted.branch not in body.get("branch", ()):
            yield f"is running {' < '.join(body.get('branch', ())) or 'nothing'}, not {wanted.branch}"
        too_low = wanted.health_above is not None and body["health"] <= wanted.health_above
        if too_low or (wanted.health_below is not None and body["health"] >= wanted.health_below):
            yield f"has health {body['health']}"
        for what, at, place in (("is", body["at"], wanted.near), ("has its goal", body.get("goal"), wanted.goal_near)):
            if place is None:
                continue
            if at is None:
                yield "has no goal"
            elif not wanted.beyond <= (gap := math.dist(at, moment.place(place))) <= wanted.within:
                yield f"{what} at {at}, {gap:.2f} from {place}"
        if wanted.behind:
            other = moment.bodies.get(wanted.behind, _NOWHERE)
            if sum((body["at"][axis] - other["at"][axis]) * other["facing"][axis] for axis in (0, 1)) >= 0:
                yield f"is in front of {wanted.behind}"
        if wanted.fault and not self._findings(body):
            yield f"has no fault '{wanted.fault}'"
        if wanted.event and wanted.most_events is None and not self._events(moment, body):
            yield f"has no {wanted.event} event"
        limits = {"events": wanted.most_events, "switches": wanted.most_switches, "walked": wanted.most_walked}
        for what, most in limits.items():
            tally = self.tallies[name, what] / (1000 if what == "walked" else 1)
            if most is not None and tally > most:
                yield f"has {tally:g} {what.replace('walked', 'tiles walked')}, more than {most:g}"
