"""Searching together: those who have lost a target share an occupancy map of where it could be.

The map is made from beliefs alone. It starts where the target was last sensed, and is cleared by what the searchers
themselves see, so each one's looking saves the others a walk. Queries read it through the `occupancy` test.
"""

import numpy as np

from ...senses import SEARCHING, Sight
from ...space import Bools, Floats, Ints, length, lines_clear, unit_vector
from ...space.occupancy import REACH, OccupancyMap
from ..host import Host
from .searches import Search

_EVERY = 8  # Ticks between two updates of a map.
_SAME_PLACE = 8.0  # Tiles between two searchers' last sightings within which they share a map.
_NEWER = 1.0  # Seconds by which a sighting must be later to start the map afresh.
_ARMS_LENGTH = 1.0  # Tiles that even a blind searcher clears.

# The budgets. Searchers beyond the first have no map, and those beyond the second take turns to clear theirs.
_MOST_SEARCHES = 6
_MOST_LOOKING = 6


def update_searches(host: Host) -> None:
    agents = host.agents
    if host.tick % _EVERY == 0:
        _enlist(host, (agents.beliefs.alert == SEARCHING).nonzero()[0])
    # Each map has a tick of its own, so that their costs never fall together.
    for search in agents.searches[host.tick % _EVERY :: _EVERY]:
        steps = int((host.now - search.sensed_at) * search.pace) - search.map.steps
        if steps > 0:
            search.map = search.map.spread(agents.grid, min(steps, REACH))
        _clear(host, search)


def _enlist(host: Host, rows: Ints) -> None:
    """Put each searcher in a search, and end those that have nobody left."""
    agents, beliefs = host.agents, host.agents.beliefs
    waiting = agents.searches
    agents.searches = []
    while len(rows) and len(agents.searches) < _MOST_SEARCHES:
        slots = beliefs.target[rows]
        search = waiting.pop(0) if waiting else _begin(host, rows.item(0))
        gaps = length(beliefs.x[slots, rows] - search.start[0], beliefs.y[slots, rows] - search.start[1])
        joins = (slots == search.slot) & (agents.bodies.faction[rows] == search.faction) & (gaps <= _SAME_PLACE)
        if not joins.any():
            continue
        members, rows = rows[joins], rows[~joins]
        latest = members.item(beliefs.sensed_at[search.slot, members].argmax())
        if beliefs.sensed_at[search.slot, latest] > search.sensed_at + _NEWER:
            search = _begin(host, latest)
        search.members = tuple(members.tolist())
        agents.searches.append(search)


def _begin(host: Host, row: int) -> Search:
    agents, beliefs = host.agents, host.agents.beliefs
    slot = beliefs.target.item(row)
    start = beliefs.believed(row, slot)
    faction = agents.bodies.faction.item(row)
    pace = agents.perception.profiles.memory["search_pace"].item(beliefs.profile[row])
    return Search(slot, faction, start, beliefs.sensed_at.item(slot, row), pace, OccupancyMap.at(agents.grid, start))


def _clear(host: Host, search: Search) -> None:
    x, y = search.map.places()
    bodies = host.agents.bodies
    turns = -(-len(search.members) // _MOST_LOOKING)
    empty = np.zeros(len(x), np.bool_)
    for row in search.members[host.tick // _EVERY % turns :: turns]:
        if bodies.alive[row]:
            empty |= _would_notice(host, row, x, y)
    if empty.any():
        search.map = search.map.cleared(x[empty], y[empty])


def _would_notice(host: Host, row: int, x: Floats, y: Floats) -> Bools:
    """Whether it would sense its target at each place: by the cone, range and light that `Sight` uses for one known."""
    agents = host.agents
    at, facing = agents.bodies.at(row), agents.bodies.facing(row)
    gaps = length(x - at[0], y - at[1])
    ahead = (x - at[0]) * facing[0] + (y - at[1]) * facing[1]
    noticed: Bools = gaps < _ARMS_LENGTH
    for _, sight in agents.perception.profiles.polled[agents.beliefs.profile[row]]:
        if isinstance(sight, Sight):
            light = host.light()[agents.grid.indices(x, y)]
            ranges = sight.range_in(0.0) + (sight.range_in(1.0) - sight.range_in(0.0)) * light
            noticed |= (gaps < ranges * sight.keep) & (ahead >= gaps * unit_vector(sight.fov / 2)[0])
    noticed[noticed] = lines_clear(agents.grid, at[0], at[1], x[noticed], y[noticed])
    return noticed
