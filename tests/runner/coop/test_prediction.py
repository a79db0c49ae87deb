import math
from contextlib import closing
from itertools import islice, pairwise

import pytest

from game.bench.coop import measure
from game.net.join_codes import LOOPBACK, Address
from game.records.commands import Move
from game.records.input import DODGE, RUN, SHOOT, WALK, Input, make_input
from game.runner.coop.pacing import ticks
from game.runner.coop.prediction import MOST_AHEAD
from tests.net.relay import Relay
from tests.runner.coop.party import HALL

ALONE = HALL + '[[players]]\nname = "ann"\nat = [2.5, 4.5]\n'


def at(guest):
    return guest.frame.snapshot.players[guest.slot].at


def sounds(frames):
    return [event for frame in frames for event in frame.snapshot.events if event.type == "sound"]


def test_with_100_ms_of_delay_and_30_of_jitter_moves_show_at_once_and_sounds_once(party):
    game = party(ALONE)
    game.started = False
    with closing(Relay(game.address.port, delay=0.1, jitter=0.03)) as relay:
        guest = game.knock(address=Address(LOOPBACK, relay.port))
        game.until(lambda: game.host.guests)
        game.started, shown = True, []
        for _ in islice(ticks(), 600):
            game.host.advance()
            guest.poll()
            if guest.frame:
                break
        for tick, _ in enumerate(islice(ticks(), 170)):
            game.host.advance()
            shown.append(guest.advance(make_input((1, 0), (0, 1), buttons=SHOOT) if 40 <= tick < 120 else Input()))

    xs, stride = [frame.snapshot.players[0].at[0] for frame in shown], game.player("ann").pace.strides[WALK]
    assert (xs[39], xs[40]) == (2.5, pytest.approx(2.5 + stride))
    assert shown[40].snapshot.players[0].pose == "walk"
    assert all(-stride / 2 < after - before < 1.5 * stride for before, after in pairwise(xs))
    assert xs[-1] == pytest.approx(game.player("ann").at[0], abs=0.02)
    assert len(sounds(shown)) > 5
    assert sounds(shown) == sounds(game.frames[: shown[-1].tick])
    assert all(after.tick > before.tick for before, after in pairwise(shown) if after.snapshot.events)


def test_prediction_agrees_with_the_host_through_walls_and_dodges(party):
    game = party(ALONE)
    guest, predicted = game.join(), []
    for tick in range(120):
        game.inputs[guest] = make_input((1, -1), gait=RUN, buttons=DODGE * (tick % 70 == 10))
        game.run()
        predicted.append(at(guest))
    game.run(5)
    true = [frame.snapshot.players[0].at for frame in game.frames]
    assert predicted[-1][1] < 1.5
    assert all(any(math.dist(place, other) < 0.001 for other in true) for place in predicted)


@pytest.mark.parametrize(("x", "eased"), [(3.5, True), (20.5, False)])
def test_a_small_correction_is_eased_and_a_large_one_is_not(party, x, eased):
    game = party(ALONE)
    guest = game.join()
    game.host.game.apply(Move("ann", (x, 4.5)))
    game.until(lambda: at(guest)[0] > 2.5)
    assert (at(guest)[0] < x) == eased
    game.run(40)
    assert at(guest) == pytest.approx((x, 4.5), abs=0.001)


def test_a_guest_waits_out_a_host_that_stands_still(party):
    game = party(ALONE)
    guest = game.join()
    game.inputs[guest], game.started = make_input((1, 0)), False
    game.run(500)
    assert at(guest)[0] <= 2.51 + MOST_AHEAD * game.player("ann").pace.strides[WALK]
    game.inputs, game.started = {}, True
    game.run(90)
    assert not guest.client.farewell
    assert at(guest) == pytest.approx(game.player("ann").at, abs=0.01)


def test_a_guest_needs_at_most_50_kb_a_second_with_100_enemies():
    assert 5 < measure()["coop_kb_in_worst_second_100_enemies"] <= 50


def test_prediction_agrees_with_the_host_about_water_and_getting_winded(party):
    rows = "\n".join(["#" * 30, *["#....WW" + "." * 22 + "#"] * 3, "#" * 30])
    game = party(
        f'map = """\n{rows}\n"""\n[set]\n"player.body.stamina" = 1\n[[players]]\nname = "ann"\nat = [2.5, 2.5]\n'
    )
    guest, predicted = game.join(), []
    game.inputs[guest] = make_input((1, 0), gait=RUN)
    for _ in range(170):
        game.run()
        predicted.append(at(guest))
    game.run(5)
    true = [frame.snapshot.players[0] for frame in game.frames]
    assert any(player.winded for player in true) and predicted[-1][0] > 8
    assert all(any(math.dist(place, player.at) < 0.001 for player in true) for place in predicted)
