import pytest

from game.records.commands import Hurt, Move
from game.records.input import RUN, make_input
from game.records.setup import EnemyStart
from tests.staging import events, play, staged

MAP = "###########\n#!.......!#\n#....>....#\n###########"


def states(game, wanted):
    return [prop.state for prop in game.frame.snapshot.props if prop.type == wanted]


def test_the_stairs_open_when_the_last_ward_has_been_stood_by_for_three_seconds():
    game = staged(rows=MAP, at=(5.5, 2.5), endless=False)
    assert play(game, 5)[-1].snapshot.outcome is None
    game.apply(Move("p", (2.5, 1.5)))
    play(game, 175)
    assert states(game, "ward") == ["lit", "lit"]
    frames = play(game, 10)
    assert (states(game, "ward"), states(game, "exit")) == (["dead", "lit"], ["locked"])
    assert not events(frames, "noise")
    game.apply(Move("p", (8.5, 1.5)))
    assert [event.name for event in events(play(game, 185), "unlock")] == ["exit"]
    game.apply(Move("p", (5.5, 2.5)))
    assert game.step().snapshot.outcome == "won"


def test_a_hit_or_a_step_away_starts_a_ward_again():
    for setback in (Hurt("p", 0.1), Move("p", (5.5, 1.5))):
        game = staged(rows=MAP, at=(2.5, 1.5))
        assert play(game, 170)[-1].snapshot.props[0].health < 0.2
        game.apply(setback)
        assert game.step().snapshot.props[0].health == 1
        game.apply(Move("p", (2.5, 1.5)))
        play(game, 170)
        assert states(game, "ward") == ["lit", "lit"]


@pytest.mark.parametrize(("hunts", "running", "rings"), [(None, 0, False), ("p", 0, True), (None, 280, True)])
def test_one_who_is_hunted_or_out_of_breath_is_slow_and_rings_it(hunts, running, rings):
    rows = "#############\n#!.....#..#.#\n#############"
    cast = EnemyStart("stalker", "a", (8.5, 1.5), hunts=hunts, frozen=True), EnemyStart("stalker", "b", (11.5, 1.5))
    game = staged(*cast, rows=rows, at=(3.5, 1.5), overrides={"enemies.stalker.noise.enabled": False})
    play(game, running, make_input((0, 1), (1, 0), RUN))
    game.apply(Move("p", (2.5, 1.5)))
    frames = play(game, 190)
    assert states(game, "ward") == ["lit" if rings else "dead"]
    assert ("b" in {event.by for event in events(frames, "noticed")}) == rings
