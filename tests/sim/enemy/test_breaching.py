import pytest

from tests.staging import events, hunter, play, staged, tree

PLUGGED = """\
#############
#....#......#
#....CC..C..#
#....#......#
#############"""


@pytest.mark.parametrize("kind", ["stalker", "spitter", "lurker", "listener", "brute", "lobber", "queen"])
def test_every_kind_breaks_the_crates_that_shut_it_out(kind):
    game = staged(hunter(at=(7.5, 1.5), kind=kind), rows=PLUGGED.replace("CC..", "C..."), at=(1.5, 1.5))
    assert any(events([game.step()], "break") for _ in range(360))


def test_a_plain_move_breaks_only_the_crates_that_it_must():
    game = staged(
        hunter(at=(11.5, 2.5)), rows=PLUGGED, at=(1.5, 2.5), files=tree('<MoveTo goal="3.5;2.5" gait="run"/>')
    )
    assert [event.at for event in events(play(game, 360), "break")] == [(6.5, 2.5), (5.5, 2.5)]
    assert game.world.agents.bodies.at(0) == pytest.approx((3.5, 2.5), abs=0.2)


def test_a_crate_that_can_be_walked_round_is_left():
    game = staged(hunter(at=(8.5, 2.5)), rows=PLUGGED.replace("#....#......#", "#...........#", 1), at=(1.5, 2.5))
    frames = play(game, 200)
    assert events(frames, "damage") and not events(frames, "break")
