"""What each room of a floor is for. The plan grows to suit: an arena, a side room, and second doors for the packs."""

from collections.abc import Sequence
from typing import NamedTuple

from game.ai.rng import Rng
from game.content.floors.corridors import dig_second_door
from game.content.floors.layout import add_room
from game.content.floors.plan import Passage, Plan
from game.content.floors.recipes import Recipe
from game.content.floors.rooms import Room

ROOMY = 110  # Cells of floor on which a pack can spread out and a player can slip past it.


class Purposes(NamedTuple):
    """Indices of the plan's sites."""

    start: int
    goal: int  # Has the stairs. On the last floor it is the arena.
    side: int | None  # A dead end with a prize.
    packs: tuple[int, ...]
    camp: int | None
    between: tuple[int, ...]  # The rest, for lone guards.
    flankable: bool  # Whether every pack has a second door towards the start.
    start_is_quiet: bool  # Whether a room lies between it and every pack.

    def joins_factions(self, passage: Passage) -> bool:
        return self.camp is not None and self.camp in passage.ends and passage.other_end(self.camp) in self.packs


def give_purposes(plan: Plan, recipe: Recipe, side_room: Room, arena: Room | None, dice: Rng) -> Purposes | None:
    """None if there is no place for the arena."""
    main = range(len(plan.sites))
    if arena and not add_room(plan, arena, main, 1, dice):
        return None
    distances = plan.distances()
    goal = len(main) if arena else max(dice.shuffled(main), key=lambda site: max(distances[site]))
    offers_start = [any(thing.type == "player" for thing in site.room.things) for site in plan.sites]
    start = max(main, key=lambda site: distances[goal][site] * (6 if offers_start[site] else 5))
    others = [site for site in dice.shuffled(main) if site != start]

    packs, flankable = _pack_rooms(plan, len(recipe.packs), others, start, goal, dice)
    beside_packs = [site for site in others if site not in packs and plan.neighbours(site).intersection(packs)]
    camp = min(beside_packs, key=lambda site: site in plan.neighbours(start), default=None) if recipe.rivals else None
    between = [site for site in others if site not in (*packs, camp)]
    between.sort(key=lambda site: (site != goal, len(plan.neighbours(site)) == 1))  # Dead ends may never be entered.
    side = len(plan.sites) - 1 if add_room(plan, side_room, others, 1, dice) else None
    return Purposes(start, goal, side, packs, camp, tuple(between), flankable, plan.neighbours(start).isdisjoint(packs))


def _pack_rooms(
    plan: Plan, count: int, candidates: Sequence[int], start: int, goal: int, dice: Rng
) -> tuple[tuple[int, ...], bool]:
    """Rooms that can be given a second door, away from the start and from one another, as far as there are any."""
    from_start = plan.distances()[start]
    packs: list[int] = []

    def drawbacks(site: int) -> tuple[bool, ...]:
        neighbours = plan.neighbours(site)
        is_cramped = len(plan.sites[site].room.floor) < ROOMY
        return start in neighbours, is_cramped, not neighbours.isdisjoint(packs), site == goal

    def ways_in(site: int) -> list[Passage]:
        """The one that a player is likeliest to come by is first."""
        ways = [passage for passage in plan.passages if site in passage.ends and max(passage.ends) <= len(candidates)]
        return sorted(ways, key=lambda passage: from_start[passage.other_end(site)])

    left = list(candidates)
    while left and len(packs) < count:
        site = min(left, key=drawbacks)
        left.remove(site)
        likeliest, *rest = ways_in(site)
        if dig_second_door(plan, likeliest, dice):
            packs.append(site)
            for way in rest:
                dig_second_door(plan, way, dice)
    flankable = len(packs) == count
    packs += [site for site in candidates if site not in packs]
    return tuple(packs[:count]), flankable
