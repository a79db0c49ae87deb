"""Grows a floor room by room. Each tries several places and likes best the one that closes a loop."""

from collections.abc import Sequence

from game.ai.rng import Rng
from game.content.floors.plan import Passage, Plan, Site, steps_between
from game.content.floors.rooms import EAST, NORTH, SIDES, SOUTH, WEST, Cell, Room
from game.content.floors.tunnels import dig_tunnel

PLACES_TRIED = 8
LONGEST_GAP = 6  # Cells of rock that a straight corridor may cross.
SHORT_TUNNEL = 14


def lay_out(rooms: Sequence[Room], dice: Rng) -> Plan | None:
    """Join the rooms, which keep their order as the plan's sites, with at least one loop. None if that fails."""
    plan = Plan([Site(rooms[0], 0, 0)])
    if not all(_add(plan, room, dice) for room in rooms[1:]):
        return None
    dig_tunnel(plan, SHORT_TUNNEL, dice)
    if not plan.loops:
        dig_tunnel(plan, 2 * max(room.width + room.height for room in rooms), dice)
    return plan.from_origin() if plan.loops else None


def _add(plan: Plan, room: Room, dice: Rng) -> bool:
    # Now and then a room is left as a dead end, where loot is worth a detour.
    loop_worth = 0 if plan.loops and dice.below(3) == 0 else 30
    options: list[tuple[int, Site, list[Passage]]] = []
    for attempt in range(PLACES_TRIED * 35):
        site = _beside(dice.pick(plan.sites), room, dice)
        if site and _fits(plan, site) and (passages := _corridors(plan, site, dice)):
            # Growing away from the first room makes a floor a journey and not a huddle.
            onward = steps_between(site.centre, plan.sites[0].centre) // 2
            options.append((loop_worth * (len(passages) > 1) + onward + dice.below(24), site, passages))
        if len(options) == PLACES_TRIED or (options and attempt > PLACES_TRIED * 5):
            break
    if not options:
        return False
    _, site, passages = max(options, key=lambda option: option[0])
    plan.sites.append(site)
    for passage in passages[:2]:
        if plan.reserved.isdisjoint(passage.cells + passage.second_lane):
            plan.dig(passage)
    return True


def _beside(anchor: Site, room: Room, dice: Rng) -> Site | None:
    """A site for the room such that one of its doorways faces one of the anchor's."""
    dx, dy = dice.pick(SIDES)
    theirs, ours = anchor.room.doorways[dx, dy], room.doorways[-dx, -dy]
    if not theirs or not ours:
        return None
    (ax, ay), (x, y), reach = dice.pick(theirs)[0], dice.pick(ours)[0], 1 + dice.below(3)
    return Site(room, anchor.x + ax + dx * reach - x, anchor.y + ay + dy * reach - y)


def _fits(plan: Plan, site: Site) -> bool:
    if any(site.overlaps(other) for other in plan.sites):
        return False
    return not any(site.holds(cell) for passage in plan.passages for cell in passage.cells + passage.second_lane)


def _corridors(plan: Plan, site: Site, dice: Rng) -> list[Passage]:
    """A straight corridor to each site that this one could open onto."""
    found = []
    for index, other in enumerate(plan.sites):
        gaps = {
            EAST: other.x - site.right,
            WEST: site.x - other.right,
            SOUTH: other.y - site.bottom,
            NORTH: site.y - other.bottom,
        }
        sides = [side for side, gap in gaps.items() if gap >= 0]
        if len(sides) == 1 and gaps[sides[0]] <= LONGEST_GAP:
            passage = _corridor(plan, site, index, sides[0], gaps[sides[0]], dice)
            found += [passage] if passage else []
    return found


def _corridor(plan: Plan, site: Site, index: int, side: Cell, gap: int, dice: Rng) -> Passage | None:
    dx, dy = side
    across = abs(dx)  # The coordinate that a corridor in this direction keeps.
    theirs = {cut[0][across]: cut for cut in plan.sites[index].doorways((-dx, -dy))}
    ours = {cut[0][across]: cut for cut in site.doorways(side) if cut[0][across] in theirs}

    def lane(line: int) -> tuple[Cell, ...]:
        if line not in ours:
            return ()
        x, y = ours[line][0]
        rock = [(x + dx * step, y + dy * step) for step in range(1, gap + 1)]
        cells = (*ours[line], *rock, *theirs[line])
        blocked = any(other.holds(cell) for cell in rock for other in plan.sites)
        return cells if not blocked and plan.reserved.isdisjoint(cells) else ()

    # A doorway with others possible on both hands is not squeezed into a corner.
    for line in sorted(dice.shuffled(list(ours)), key=lambda line: (line - 1 in ours) + (line + 1 in ours) < 2):
        if cells := lane(line):
            return Passage((len(plan.sites), index), cells, (ours[line][0], theirs[line][0]), lane(line + 1))
    return None
