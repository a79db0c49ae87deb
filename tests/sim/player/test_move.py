import pytest

from game.records.input import RUN, SHOOT, SNEAK, WALK, make_input
from tests.staging import events, play, staged


def lane(mark="."):
    return "\n".join(["#" * 80, *["#" + mark * 78 + "#"] * 9, "#" * 80])


def east(gait, buttons=0):
    return make_input((1, 0), (1, 0), gait, buttons)


def speed(game, ticks, given):
    start = game.frame.snapshot.players[0].at[0]
    return (play(game, ticks, given)[-1].snapshot.players[0].at[0] - start) * 60 / ticks


def test_a_run_lasts_five_seconds_and_then_needs_a_walk():
    game = staged(rows=lane(), at=(1.5, 5.5))
    assert speed(game, 301, east(RUN)) == pytest.approx(5.6, abs=0.02)
    assert speed(game, 70, east(RUN)) == pytest.approx(3.6, abs=0.02)
    me = game.frame.snapshot.players[0]
    assert me.winded and me.pose == "walk" and 0.25 < me.stamina < 0.33
    play(game, 15, east(RUN))
    assert speed(game, 60, east(RUN)) == pytest.approx(5.6, abs=0.02)


@pytest.mark.parametrize(("ran_for", "gait", "strays"), [(0, WALK, False), (0, RUN, True), (301, WALK, True)])
def test_shots_stray_only_at_a_run_or_when_winded(ran_for, gait, strays):
    game = staged(rows=lane(), at=(1.5, 5.5))
    play(game, ran_for, east(RUN))
    frames = play(game, 70, east(gait, SHOOT))
    sideways = max(abs(shot.heading[1]) for frame in frames for shot in frame.snapshot.shots)
    assert 0.1 < sideways <= 0.5 if strays else sideways == 0


def test_water_slows_a_player():
    assert speed(staged(rows=lane("W"), at=(1.5, 5.5)), 60, east(WALK)) == pytest.approx(3.6 * 0.6, abs=0.02)


@pytest.mark.parametrize(("mark", "radii"), [(".", set()), (":", {7})])
def test_loud_floor_is_heard_even_at_a_sneak(mark, radii):
    frames = play(staged(rows=lane(mark), at=(1.5, 5.5)), 60, east(SNEAK))
    assert {event.radius for event in events(frames, "noise")} == radii


def test_no_light_reaches_a_player_in_darkness():
    assert [staged(rows=lane(mark), at=(1.5, 5.5)).step().snapshot.players[0].light for mark in ".%"] == [1, 0]
