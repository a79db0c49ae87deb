"""Side routes: winding tunnels through the rock between rooms that are otherwise a long walk apart."""

from game.ai.rng import Rng
from game.content.floors.plan import Passage, Plan
from game.content.floors.rooms import SIDES, Cell

ROOMS_TRIED = 3


def dig_tunnel(plan: Plan, longest: int, dice: Rng) -> None:
    """Add the tunnel that saves most walking, if any fits. Without a loop so far, any tunnel is worth digging."""
    blocked = set(plan.reserved)
    for site in plan.sites:
        blocked.update((x, y) for x in range(site.x, site.right) for y in (site.y, site.bottom - 1))
        blocked.update((x, y) for x in (site.x, site.right - 1) for y in range(site.y, site.bottom))
    mouths = [
        {mouth: cut for mouth, cut in site.all_doorways() if mouth not in blocked and plan.reserved.isdisjoint(cut)}
        for site in plan.sites
    ]
    distances = plan.distances()
    neighbours = {ends for passage in plan.passages for ends in (passage.ends, passage.ends[::-1])}
    options: list[tuple[int, Passage]] = []
    for tried, start in enumerate(dice.shuffled(range(len(plan.sites))), 1):
        came_from = _burrow(list(mouths[start]), blocked, longest)
        for end, exits in enumerate(mouths):
            if end == start or (plan.loops and (start, end) in neighbours):
                continue
            if (mouth := next((cell for cell in came_from if cell in exits), None)) is not None:
                path = _path_to(mouth, came_from)
                first, last = mouths[start][path[0]], exits[mouth]
                passage = Passage((start, end), (*first, *path, *last), (first[0], last[0]), winding=True)
                options.append((distances[start][end] - len(path), passage))
        if tried >= ROOMS_TRIED and (options or plan.loops):
            break
    if options:
        plan.dig(max(options, key=lambda option: option[0])[1])


def _burrow(starts: list[Cell], blocked: set[Cell], longest: int) -> dict[Cell, Cell]:
    """The rock within reach, nearest first, each cell with the one before it."""
    came_from = {cell: cell for cell in starts}
    frontier = starts
    for _ in range(longest):
        reached = []
        for x, y in frontier:
            for dx, dy in SIDES:
                cell = x + dx, y + dy
                if cell not in came_from and cell not in blocked:
                    came_from[cell] = x, y
                    reached.append(cell)
        frontier = reached
    return came_from


def _path_to(end: Cell, came_from: dict[Cell, Cell]) -> list[Cell]:
    path = [end]
    while came_from[path[-1]] != path[-1]:
        path.append(came_from[path[-1]])
    return path[::-1]
