import runpy

import pytest

from game.content.launch import WorldOptions, prepare
from game.records.trace import trace_line
from game.runner.experiments.fights import Attack, Fight, FightLog
from game.runner.session import Session


@pytest.mark.parametrize(
    ("second", "is_pincer"),
    [
        (Attack(180, "b", -90), True),
        (Attack(181, "b", -90), False),
        (Attack(0, "b", 71), False),
        (Attack(0, "b", -170), False),
        (Attack(0, "a", 0), False),
    ],
)
def test_a_pincer_is_two_enemies_far_apart_and_close_in_time(second, is_pincer):
    assert Fight(False, attacks=[Attack(0, "a", 170), second]).has_pincer == is_pincer


def test_fights_agree_with_the_reference_reader_of_traces(shared):
    reference = runpy.run_path(str(shared / "fights.py"))
    session = Session(prepare(WorldOptions(built_in="levels/arena.tmx", enemies=8, seed=2, bot="kiter", seconds=12)))
    log, lines = FightLog(), []
    session.listeners += [log, lambda frame: lines.append(trace_line(frame))]
    while not session.outcome:
        session.advance()
    theirs = [(f.end, f.peak, f.surrounded_ticks, f.damage, f.attacks, f.pincer) for f in reference["fights_in"](lines)]
    ours = [(f.last_tick, f.most_at_once, f.ticks_surrounded, f.damage, f.attacks, f.has_pincer) for f in log.fights]
    assert ours == theirs and any(fight.attacks for fight in log.fights)
