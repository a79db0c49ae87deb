"""What each floor of a run is made of."""

from typing import NamedTuple

from game.records.level import Post

# A pack of any size takes the first so many. Which kinds fill them is up to the kinds' files.
PACK_POSTS: tuple[Post, ...] = ("front", "front", "rear", "front", "front", "special")
CAMP_POSTS: tuple[Post, ...] = ("rival",)


class Recipe(NamedTuple):
    rooms: int  # Besides the side room and the arena.
    packs: tuple[int, ...]  # The size of each.
    wards: int  # Each is in a pack's room.
    lone: int  # Guards and patrols, in the rooms between.
    prize_guards: int  # The size of the side room's pack.
    rivals: int  # A camp of another faction, next door to a pack.
    hives: int
    weapon: int
    health: int
    ammo: int
    decoy: int
    sentry: int = 1

    def pickups(self) -> list[str]:
        return [item for item in ("weapon", "health", "ammo", "decoy", "sentry") for _ in range(getattr(self, item))]


# One for each floor; any deeper floor is made like the last.
RECIPES = (
    Recipe(6, (6,), wards=1, lone=2, prize_guards=4, rivals=0, hives=1, weapon=1, health=3, ammo=1, decoy=2),
    Recipe(6, (6, 6), wards=2, lone=2, prize_guards=5, rivals=0, hives=2, weapon=1, health=4, ammo=1, decoy=1),
    Recipe(7, (6, 6), wards=2, lone=1, prize_guards=5, rivals=3, hives=2, weapon=1, health=4, ammo=1, decoy=2),
    Recipe(8, (6, 6, 6), wards=2, lone=1, prize_guards=5, rivals=4, hives=3, weapon=0, health=4, ammo=1, decoy=2),
    Recipe(7, (6, 6), wards=2, lone=2, prize_guards=5, rivals=0, hives=3, weapon=0, health=5, ammo=4, decoy=2),
)


def recipe_for(floor: int) -> Recipe:
    return RECIPES[min(max(floor, 1), len(RECIPES)) - 1]
