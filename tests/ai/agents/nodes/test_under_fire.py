import math

import pytest

from game.ai.rng import Rng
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
