"""One floor of a run, from its seed and number."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from game.ai.problems import refuse
from game.ai.rng import Rng, mix
from game.ai.space import Grid, line_clear, walk_distances
from game.content.floors import furnish
from game.content.floors.draft import Draft
from game.content.floors.dressing import floor_scenery
from game.content.floors.guards import place_guards
from game.content.floors.layout import lay_out
from game.content.floors.plan import GOOD_LOOP
from game.content.floors.purposes import give_purposes
from game.content.floors.recipes import Recipe, recipe_for
from game.content.floors.rooms import FOLDER, Room
from game.records.level import Level
from game.records.regions import REGIONS, region_of_floor
from game.records.terrain import TERRAIN_FLAGS, level_grid
from game.records.units import MAX_MAP_SIDE

ATTEMPTS = 40
GOOD_WALK = 38  # Tiles from the start to the exit.
# Tiny rooms cannot give a good loop, a good walk and second doors, so only the first attempts insist on them.
CHOOSY_ATTEMPTS = 20


def generate_floor(rooms: Sequence[Room], seed: int, floor: int, last: bool) -> Level:
    """Floors count from 1. Enemies have a post but no kind. On the `last` floor, one named "boss" guards the exit."""
    recipe, region = recipe_for(floor), region_of_floor(floor)
    dice = Rng(mix("floor", seed, floor))
    for attempt in range(ATTEMPTS):
        if draft := _attempt(rooms, region, recipe, last, dice, choosy=attempt < CHOOSY_ATTEMPTS):
            scenery = floor_scenery(draft.marks, draft.plan.sites, REGIONS[region].image, dice.below(1 << 32))
            light = REGIONS[region].ambient
            return replace(draft.level(), name=f"floor {floor}", light=light, scenery=scenery, region=region)
    raise refuse("these rooms cannot be joined into a floor; add some whose floor reaches all four walls", FOLDER)


def _attempt(rooms: Sequence[Room], region: str, recipe: Recipe, last: bool, dice: Rng, choosy: bool) -> Draft | None:
    chosen = _choose(rooms, region, recipe.rooms + 1, dice)
    side_room = chosen.pop(chosen.index(min(chosen, key=lambda room: len(room.floor))))
    plan = lay_out(chosen, dice)
    if plan is None or (choosy and plan.longest_loop() < GOOD_LOOP):
        return None
    purposes = give_purposes(plan, recipe, side_room, _arena(rooms, region, dice) if last else None, dice)
    if purposes is None or (
        choosy and not (purposes.flankable and purposes.start_is_quiet and purposes.side is not None)
    ):
        return None
    plan = plan.from_origin()
    if max(plan.shape()) > MAX_MAP_SIDE:
        return None
    draft = Draft(plan, purposes, dice)
    _furnish(draft, recipe, last)
    if _start_is_seen(draft.level()) or (choosy and _walk_to_exit(draft.level()) < GOOD_WALK):
        return None
    return draft if place_guards(draft, recipe) or not choosy else None


def _start_is_seen(level: Level) -> bool:
    """Guards keep out of its sight, but the boss has to stand in its arena."""
    grid, start = Grid.from_text(level.rows, TERRAIN_FLAGS), level.all("player")[0].at
    return any(line_clear(grid, enemy.at, start) for enemy in level.all("enemy"))


def _walk_to_exit(level: Level) -> float:
    x, y = np.array([level.all("exit")[0].at]).T
    return float(walk_distances(level_grid(level), level.all("player")[0].at, x, y)[0])


def _in_region(rooms: Sequence[Room], region: str) -> Sequence[Room]:
    """A room that names no region belongs to all. A region with no rooms borrows the others'."""
    return [room for room in rooms if room.region in (region, "")] or rooms


def _choose(rooms: Sequence[Room], region: str, count: int, dice: Rng) -> list[Room]:
    """No room twice while there are others."""
    ordinary = _in_region([room for room in rooms if not room.is_arena] or rooms, region)
    chosen: list[Room] = []
    while len(chosen) < count:
        chosen += dice.shuffled(ordinary)
    return chosen[:count]


def _arena(rooms: Sequence[Room], region: str, dice: Rng) -> Room:
    arenas = [room for room in rooms if room.is_arena] or [max(rooms, key=lambda room: len(room.floor))]
    return dice.pick(_in_region(arenas, region))


def _furnish(draft: Draft, recipe: Recipe, last: bool) -> None:
    furnish.open_passages(draft, last)
    furnish.place_fixtures(draft)
    furnish.place_ends(draft, last)
    furnish.place_wards(draft, recipe.wards)
    furnish.place_prize(draft)
    furnish.place_hives(draft, recipe.hives)
    furnish.place_pickups(draft, recipe.pickups())
