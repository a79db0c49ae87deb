import math

import pytest

from game.ai.agents import Entity
from game.ai.rng import Rng
from game.sim.combat.damage import damage
from tests.staging import hunter, room, staged, tree


@pytest.mark.parametrize("within", [0, 3, 5, 40])
def test_was_hit_counts_exactly_the_recent_hits_on_allies_within_reach(within):
    dice = Rng(within)
    spots = dice.shuffled([(x + 1.5, y + 1.5) for x in range(18) for y in range(12)])[:60]
    enemies = [hunter(f"e{n}", at, hunts=None, frozen=True) for n, at in enumerate(spots)]
    body = f'<WasHit msec="500" within="{within}" _onSuccess="hit := true" _onFailure="hit := false"/>'
    game = staged(*enemies, rows=room(30, 15), at=(28.5, 1.5), files=tree(body))
    bodies = game.world.agents.bodies
    bodies.faction[::3] = 5
    bodies.hit_at[:6] = 0.0
    bodies.hit_at[6:12] = -0.6
    for _ in range(5):
        game.step()
    found = [mind.brain.blackboard["hit"] == 1 for mind in game.world.agents.minds]
    allies = [[hit for hit in range(6) if bodies.faction[hit] == faction] for faction in bodies.faction]
    assert found == [
        any(math.dist(at, spots[hit]) <= within for hit in own) for at, own in zip(spots, allies, strict=True)
    ]
    assert any(found) and all(found) == (within == 40)


@pytest.mark.parametrize("points", [1, 1000], ids=["a wound", "a killing"])
@pytest.mark.parametrize(("source", "is_fire"), [(Entity("enemy", 2, "e2"), False), (Entity("player", 0, "p"), True)])
def test_an_allys_accident_puts_nobody_under_fire(points, source, is_fire):
    enemies = [hunter(f"e{n}", (n + 2.5, 2.5), hunts=None, frozen=True) for n in range(3)]
    body = '<WasHit within="5" _onSuccess="hit := true" _onFailure="hit := false"/>'
    game = staged(*enemies, rows=room(30, 15), at=(28.5, 1.5), files=tree(body))
    damage(game.world, game.rules, source, game.world.agents.entity(0), points, "test")
    game.step()
    assert game.world.agents.minds[1].brain.blackboard["hit"] == is_fire
