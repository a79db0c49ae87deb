from game.ai.budgets import Budgets
from game.ai.senses import UNAWARE
from game.records.commands import MakeNoise
from game.sim.state import world_from_state, world_hash, world_state
from tests.staging import hunter, play, room, staged


def startled(budgets):
    """Ten in a row have just heard a noise. The last row is nearest to it."""
    enemies = [hunter(f"e{n}", (20.5 - n, 1.5), hunts=None, facing=(1, 0)) for n in range(10)]
    game = staged(*enemies, rows=room(60, 3), at=(58.5, 1.5))
    game.world.agents.budgets = budgets
    play(game, 3)
    game.apply(MakeNoise((9.5, 1.5), 14))
    return game


def test_a_small_group_hears_at_once():
    assert (startled(Budgets()).world.agents.beliefs.alert != UNAWARE).all()


def test_a_crowd_hears_nearest_first_and_sends_no_more_scouts_for_that():
    game = startled(Budgets(hearers=4))
    beliefs = game.world.agents.beliefs
    assert (beliefs.alert != UNAWARE).tolist() == [False] * 6 + [True] * 4
    play(game, 2)
    assert (beliefs.alert != UNAWARE).all() and not game.world.agents.spreading
    at_once = startled(Budgets()).world.agents.beliefs
    assert list(map(beliefs.lead, range(10))) == list(map(at_once.lead, range(10)))


def test_a_noise_that_is_still_spreading_is_saved():
    game = startled(Budgets(hearers=2))
    play(game, 1)
    restored = world_from_state(world_state(game.world), game.rules, game.world.floor.level)
    assert restored.agents.spreading == game.world.agents.spreading != ()
    assert world_hash(restored) == game.hash()
