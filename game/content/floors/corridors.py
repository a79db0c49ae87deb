"""Straight corridors between rooms that face each other, and the second doors that let a pack flank."""

from game.ai.rng import Rng
from game.content.floors.plan import Passage, Plan, Site, steps_between
from game.content.floors.rooms import EAST, NORTH, SOUTH, WEST, Cell

LONGEST_GAP = 6  # Cells of rock that a straight corridor may cross.
# Cells between two doors: too far for one gun to hold both, and near enough that going round takes a few seconds.
SECOND_DOOR_GAPS = range(4, 10)


def corridors_between(plan: Plan, site: Site, ends: tuple[int, int], dice: Rng) -> list[Passage]:
    """Every corridor that could join `site`, which is or will be the first of `ends`, to the second. Best first."""
    other = plan.sites[ends[1]]
    gaps = {
        EAST: other.x - site.right,
        WEST: site.x - other.right,
        SOUTH: other.y - site.bottom,
        NORTH: site.y - other.bottom,
    }
    sides = [side for side, gap in gaps.items() if gap >= 0]
    if len(sides) != 1 or gaps[sides[0]] > LONGEST_GAP:
        return []
    dx, dy = side = sides[0]
    across = abs(dx)  # The coordinate that a corridor in this direction keeps.
    theirs = {cut[0][across]: cut for cut in other.doorways((-dx, -dy))}
    ours = {cut[0][across]: cut for cut in site.doorways(side) if cut[0][across] in theirs}
    lanes: dict[int, tuple[Cell, ...]] = {}
    for line, cut in ours.items():
        x, y = cut[0]
        rock = [(x + dx * step, y + dy * step) for step in range(1, gaps[side] + 1)]
        cells = (*cut, *rock, *theirs[line])
        if plan.reserved.isdisjoint(cells) and not any(each.holds(cell) for cell in rock for each in plan.sites):
            lanes[line] = cells
    # A doorway with others possible on both hands is not squeezed into a corner.
    lines = sorted(dice.shuffled(list(lanes)), key=lambda line: (line - 1 in ours) + (line + 1 in ours) < 2)
    return [Passage(ends, lanes[line], (ours[line][0], theirs[line][0]), lanes.get(line + 1, ())) for line in lines]


def dig_second_door(plan: Plan, first: Passage, dice: Rng) -> bool:
    """Join the same two rooms again, a little way along the wall. False if there is no room for it."""
    if sum(passage.ends == first.ends for passage in plan.passages) > 1:
        return True
    if first.winding:
        return False
    for second in corridors_between(plan, plan.sites[first.ends[0]], first.ends, dice):
        if steps_between(first.thresholds[0], second.thresholds[0]) in SECOND_DOOR_GAPS:
            plan.dig(second)
            return True
    return False
