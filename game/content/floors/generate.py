"""One floor of a run, from its seed and number."""

from collections.abc import Sequence
from typing import NamedTuple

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
from game.content.floors.plan import GOOD_LOOP, Plan
from game.content.floors.rooms import FOLDER, Room
from game.records.level import Level
from game.records.terrain import TERRAIN_FLAGS, level_grid
from game.records.units import MAX_MAP_SIDE

AMBIENT_LIGHT = 0.25
ATTEMPTS = 30
GOOD_WALK = 38  # Tiles from the start to the exit.
# Tiny rooms cannot give a good loop and a good walk, so only the first attempts insist on them.
CHOOSY_ATTEMPTS = 10


class Recipe(NamedTuple):
    rooms: int
    enemies: int
    hives: int
    weapon: int
    health: int
    ammo: int
    decoy: int


# One for each floor; any deeper floor is made like the last.
RECIPES = (
    Recipe(rooms=6, enemies=8, hives=1, weapon=1, health=2, ammo=2, decoy=2),
    Recipe(rooms=7, enemies=12, hives=2, weapon=1, health=2, ammo=3, decoy=1),
    Recipe(rooms=8, enemies=16, hives=2, weapon=1, health=2, ammo=3, decoy=2),
    Recipe(rooms=8, enemies=19, hives=3, weapon=0, health=2, ammo=4, decoy=2),
    Recipe(rooms=9, enemies=22, hives=3, weapon=0, health=3, ammo=5, decoy=2),
)


def generate_floor(rooms: Sequence[Room], seed: int, floor: int, last: bool) -> Level:
    """Floors count from 1. Enemies have no kind. On the `last` floor, one named "boss" guards the exit."""
    recipe = RECIPES[min(max(floor, 1), len(RECIPES)) - 1]
    dice = Rng(mix("floor", seed, floor))
    for attempt in range(ATTEMPTS):
        choosy = attempt < CHOOSY_ATTEMPTS
        plan = lay_out(_choose(rooms, recipe.rooms, last, dice), dice)
        if plan is None or max(plan.shape()) > MAX_MAP_SIDE or (choosy and plan.longest_loop() < GOOD_LOOP):
            continue
        draft = _furnish(plan, recipe, last, dice)
        if _start_is_seen(draft.level()) or (choosy and _walk_to_exit(draft.level()) < GOOD_WALK):
            continue
        place_guards(draft, recipe.enemies - last)
        scenery = floor_scenery(draft.marks, plan.sites, dice.below(1 << 32))
        return replace(draft.level(), name=f"floor {floor}", light=AMBIENT_LIGHT, scenery=scenery)
    raise refuse("these rooms cannot be joined into a floor; add some whose floor reaches all four walls", FOLDER)


def _start_is_seen(level: Level) -> bool:
    """Guards keep out of its sight, but the boss has to stand in its arena."""
    grid, start = Grid.from_text(level.rows, TERRAIN_FLAGS), level.all("player")[0].at
    return any(line_clear(grid, enemy.at, start) for enemy in level.all("enemy"))


def _walk_to_exit(level: Level) -> float:
    x, y = np.array([level.all("exit")[0].at]).T
    return float(walk_distances(level_grid(level), level.all("player")[0].at, x, y)[0])


def _choose(rooms: Sequence[Room], count: int, last: bool, dice: Rng) -> list[Room]:
    """No room twice while there are others. An arena comes last, so that it lies at the floor's edge."""
    ordinary = [room for room in rooms if not room.is_arena] or list(rooms)
    chosen: list[Room] = []
    if last:
        arenas = [room for room in rooms if room.is_arena] or [max(rooms, key=lambda room: len(room.floor))]
        chosen.append(dice.pick(arenas))
    while len(chosen) < count:
        chosen += dice.shuffled([room for room in ordinary if room not in chosen] or ordinary)
    return chosen[:count][::-1]


def _furnish(plan: Plan, recipe: Recipe, last: bool, dice: Rng) -> Draft:
    distances, every = plan.distances(), range(len(plan.sites))
    goal = every[-1] if last else max(dice.shuffled(every), key=lambda site: max(distances[site]))
    offers_start = [any(thing.type == "player" for thing in site.room.things) for site in plan.sites]
    start = max(every, key=lambda site: distances[goal][site] * (6 if offers_start[site] else 5))
    draft = Draft(plan, plan.sites[start], plan.sites[goal], dice)
    furnish.open_passages(draft)
    furnish.place_fixtures(draft)
    furnish.place_ends(draft, last)
    furnish.place_hives(draft, recipe.hives)
    items = ("weapon", "health", "ammo", "decoy")
    furnish.place_pickups(draft, [item for item in items for _ in range(getattr(recipe, item))])
    return draft
