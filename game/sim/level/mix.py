"""Which kind an enemy is when the level does not say. Only the `[spawn]` sections of the kinds' files decide."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from game.ai.problems import refuse
from game.records.level import Post, Thing
from game.sim.enemy.kinds import EnemyKind
from game.sim.rules import Rules
from game.sim.world import World


def draw_kind(world: World, rules: Rules) -> str:
    """Any kind of this floor but a rival."""
    common = [kind for kind in rules.kinds.values() if kind.spawn.weight > 0]
    if not common:
        raise refuse("no kind of enemy has a spawn.weight above 0")
    common = [kind for kind in common if kind.spawn.posts != ("rival",)] or common
    return _weighted(world, _of_this_floor(world, common) or common).name


def with_posts_filled(world: World, rules: Rules, enemies: Sequence[Thing]) -> Iterator[Thing]:
    """A rival's post that no kind can fill stays empty. Any other is left to `draw_kind`."""
    here = _of_this_floor(world, [kind for kind in rules.kinds.values() if kind.spawn.weight > 0])
    squads: dict[str, list[EnemyKind]] = {}
    for enemy in enemies:
        if enemy.kind or enemy.post is None:
            yield enemy
            continue
        mates = squads.setdefault(enemy.squad, []) if enemy.squad else []
        if fit := _fit_for(enemy.post, here, mates):
            mates.append(_weighted(world, fit))
            yield replace(enemy, kind=mates[-1].name)
        elif enemy.post != "rival":
            yield enemy


def _fit_for(post: Post, kinds: list[EnemyKind], mates: list[EnemyKind]) -> list[EnemyKind]:
    fit = [kind for kind in kinds if post in kind.spawn.posts or (not kind.spawn.posts and post != "rival")]
    fit = [kind for kind in fit if not mates or kind.faction == mates[0].faction]
    if post in ("special", "rival"):  # Each should bring something that its squad lacks.
        return [kind for kind in fit if all(kind is not mate for mate in mates)] or fit
    return fit


def _of_this_floor(world: World, kinds: list[EnemyKind]) -> list[EnemyKind]:
    return [kind for kind in kinds if not world.is_run or world.floor.number in kind.spawn.floors]


def _weighted(world: World, kinds: list[EnemyKind]) -> EnemyKind:
    return world.rng.weighted(kinds, [kind.spawn.weight for kind in kinds])
