"""Evidence: signs that someone is about, which give nobody away.

A death and a near miss happen once, and are reported to whoever senses them then. A body and an open door lie there
until someone looks that way, so they are kept as clues and polled. With no clues that costs nothing.
Only those who have no target go to look, as the rest already know that something is wrong.
"""

import numpy as np

from ...clock import TICKS_PER_SECOND
from ...senses import NOBODY, SenseInput, Stimulus
from ...senses.witnessing import heeding, take_in, witnesses
from ...space import Bools, Ints, Point, line_clear, sound_distances
from ...space.geometry import along
from ..host import Host
from ..sensing import apply_events, reconsider_targets, report_stimulus, sense_input
from .clues import Clue

_LOOK_EVERY = 16  # Ticks between two checks of one clue.
_BACK_ALONG = (4.0, 2.0, 1.0, 0.0)  # Tiles. How far back along a shot's path it looks, as far as walls allow.


def report_death(host: Host, row: int) -> None:
    """An agent has just died. Its foes let go of it, its allies may see it fall, and its body stays as a clue."""
    agents = host.agents
    if (slot := host.target_slot(agents.entity(row))) != NOBODY:
        reconsider_targets(host, slot)
    at = agents.bodies.at(row)
    allies = agents.bodies.allies(row)
    seen_by = _who_sees(host, allies & _heeding(host, "death"), at)
    is_idle = agents.beliefs.target[seen_by] == NOBODY
    _take_in(host, Stimulus("death", at), seen_by[is_idle])
    if (allies & _heeding(host, "body")).any():
        number = agents.clues.add(Clue("body", at, agents.bodies.faction.item(row)))
        # One who saw it fall in a fight has no need to find it afterwards.
        agents.clues.known[number, seen_by[~is_idle]] = True


def report_shot(host: Host, start: Point, heading: Point, flown: float, faction: int) -> None:
    """A faction's shot has flown so many tiles in this tick. Foes whom it passed close look back along its path."""
    bodies, beliefs = host.agents.bodies, host.agents.beliefs
    widest = max(host.agents.perception.profiles.evidence["close"].tolist())
    if all(beliefs.scalars.target[row] != NOBODY for row in bodies.within(start, flown + widest)):
        return
    x = bodies.x - start[0]
    y = bodies.y - start[1]
    ahead = x * heading[0] + y * heading[1]
    rows = np.flatnonzero((ahead >= 0) & (ahead < flown) & (beliefs.target == NOBODY))
    if not len(rows):
        return
    close = host.agents.perception.profiles.evidence["close"][beliefs.profile[rows]]
    passed = np.abs(x[rows] * heading[1] - y[rows] * heading[0]) < close
    grid = host.agents.grid
    for row in rows[passed & _heeding(host, "shot")[rows] & (bodies.faction[rows] != faction)].tolist():
        beside = along(start, heading, ahead.item(row))
        if line_clear(grid, bodies.at(row), beside):
            back = (along(beside, heading, -tiles) for tiles in _BACK_ALONG)
            where = next((point for point in back if line_clear(grid, beside, point)), beside)
            _take_in(host, Stimulus("shot", beside, where=where), np.array([row]))


def find_clues(host: Host) -> None:
    """Check the clues whose turn it is, and let those who have found a body raise the alarm."""
    lying = host.agents.clues.lying
    for number in list(lying):
        clue = lying[number]
        if clue.finder != NOBODY and host.tick >= clue.call_at:
            _raise_alarm(host, number, clue)
        elif (host.tick + number) % _LOOK_EVERY == 0:
            _look_for(host, number, clue)


def _look_for(host: Host, number: int, clue: Clue) -> None:
    agents = host.agents
    able = (agents.beliefs.target == NOBODY) & agents.bodies.alive & ~agents.clues.known[number]
    furthest = max(agents.perception.profiles.reach.tolist())
    if not np.count_nonzero(able) or not any(map(able.item, agents.bodies.within(clue.at, furthest))):
        return
    able &= _heeding(host, clue.sign)
    if clue.sign == "body":
        able &= agents.bodies.faction == clue.faction
    finders = _who_sees(host, able, clue.at)
    if not len(finders):
        return
    agents.clues.known[number, finders] = True
    if clue.sign == "body":
        agents.beliefs.wary[finders] = True
        if not clue.reported and clue.finder == NOBODY:
            finder = finders.item(0)
            delay = _setting(host, finder, "call_after")
            agents.clues.lying[number] = clue._replace(finder=finder, call_at=host.tick + int(delay * TICKS_PER_SECOND))
    _take_in(host, Stimulus(clue.sign, clue.at), finders)


def _raise_alarm(host: Host, number: int, clue: Clue) -> None:
    """If the finder has been silenced, it falls to another who has seen the body, or to the next who does."""
    agents = host.agents
    bodies = agents.bodies
    able = bodies.alive & agents.clues.known[number] & (agents.schedule.stunned_until <= host.tick)
    if not able.any():
        if not bodies.alive[clue.finder]:
            agents.clues.lying[number] = clue._replace(finder=NOBODY)
        return
    caller = clue.finder if able[clue.finder] else int(able.argmax())
    # One call does for all the bodies that it knows of.
    for each, body in list(agents.clues.lying.items()):
        if body.sign == "body" and agents.clues.known[each, caller]:
            agents.clues.lying[each] = body._replace(finder=NOBODY, reported=True)
    radius = _setting(host, caller, "call_radius")
    if radius > 0:
        host.on_body_reported(caller, radius)
        rows = np.flatnonzero(bodies.allies(caller) & ~agents.clues.known[number] & (agents.beliefs.target == NOBODY))
        gaps = sound_distances(agents.grid, bodies.at(caller), bodies.x[rows], bodies.y[rows], radius)
        report_stimulus(host, Stimulus("alarm", clue.at, to=rows[gaps <= radius]), told_by=caller)


def _setting(host: Host, row: int, name: str) -> float:
    return host.agents.perception.profiles.evidence[name].item(host.agents.beliefs.profile.item(row))


def _heeding(host: Host, sign: str) -> Bools:
    return heeding(host.agents.beliefs, host.agents.perception.profiles, sign)


def _who_sees(host: Host, among: Bools, at: Point) -> Ints:
    agents = host.agents
    rows = among.nonzero()[0]
    if not len(rows):
        return rows
    light = min(host.light().item(agents.grid.index(*at)), 1.0)
    bodies = agents.bodies
    around = SenseInput(agents.grid, bodies.x, bodies.y, bodies.facing_x, bodies.facing_y, [])
    return witnesses(agents.beliefs, agents.perception.profiles, around, rows, at, light)


def _take_in(host: Host, sign: Stimulus, rows: Ints) -> None:
    if len(rows):
        perception = host.agents.perception
        events = take_in(perception.beliefs, sign, rows, host.now)
        apply_events(host, events + perception.reconsider(host.now, sense_input(host), rows), sudden=True)
