import pytest

from game.ai.space import Grid
from game.records.commands import Move, Remove
from game.records.input import Input
from game.runner.bots.marks import out_of_marks
from game.sim.combat.lobs import can_lob
from tests.staging import events, hunter, play, room, staged


def thrown(rows=None):
    """A game in which a pod has just left for the player."""
    game = staged(hunter(at=(17.5, 7.5), kind="lobber"), rows=rows)
    while not any(shot.lands_at for shot in game.step().snapshot.shots):
        assert game.world.tick < 300
    return game


def hits(frames):
    return [event for event in events(frames, "damage") if event.name == "pod"]


def test_the_mark_stays_where_it_was_thrown_until_it_lands_even_if_the_thrower_dies():
    game = thrown()
    game.apply(Remove("a"))
    frames = play(game, 90, Input())
    pods = [shot for frame in frames for shot in frame.snapshot.shots]
    assert {(pod.lands_at, pod.radius) for pod in pods} == {((10.5, 7.5), 1.8)} and len(pods) == 77
    assert [blast.at for blast in events(frames, "blast")] == [(10.5, 7.5)] and len(hits(frames)) == 1


@pytest.mark.parametrize(("at", "is_hit"), [((8.8, 7.5), True), ((8.6, 7.5), False), ((9.5, 6.3), False)])
def test_the_blast_reaches_the_edge_of_the_mark_but_not_behind_a_wall(at, is_hit):
    rows = [list(row) for row in room().split()]
    rows[6][10] = "#"
    game = thrown("\n".join(map("".join, rows)))
    game.apply(Move("p", at))
    assert bool(hits(play(game, 90))) == is_hit


def test_it_does_not_throw_into_a_crowd_of_its_own():
    allies = [hunter(f"b{n}", (10.5, y), frozen=True) for n, y in enumerate((6.5, 8.5))]
    game = staged(hunter(at=(17.5, 7.5), kind="lobber"), *allies)
    assert not any(shot.lands_at for frame in play(game, 150) for shot in frame.snapshot.shots)


def test_its_range_is_measured_round_corners():
    grid = Grid.from_text([".#.", ".#.", ".#.", ".~."])
    assert can_lob(grid, (0.5, 0.5), (2.5, 0.5), 9) and not can_lob(grid, (0.5, 0.5), (2.5, 0.5), 6)


def test_a_bot_steps_out_of_a_mark_and_does_not_walk_into_one():
    game = thrown()
    snapshot, grid = play(game, 30)[-1].snapshot, game.world.floor.grid
    assert out_of_marks(grid, snapshot, (10.5, 8.0), (0, 0))[1] > 0.9
    assert out_of_marks(grid, snapshot, (10.5, 9.9), (0, -1)) == (0, 0)
    assert out_of_marks(grid, snapshot, (10.5, 12), (0, -1)) == (0, -1)
