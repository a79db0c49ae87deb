import re

import pytest

from game.content.disk import DATA_ROOT
from game.content.launch import WorldOptions, prepare
from game.records.commands import Hurt, MakeNoise, Move, Remove
from game.records.minds import Minds
from game.replay import why
from game.runner.session import Session

ROOMS = '''
map = """
################################################
#.........#....................................#
#.........#....................................#
#.........#....................................#
################################################
"""
[[players]]
name = "hero"
at = [45.5, 2.5]
invulnerable = true
[[enemies]]
name = "a"
kind = "stalker"
at = [14.5, 2.5]
frozen = {frozen}
[[enemies]]
name = "b"
kind = "stalker"
at = [11.5, 1.5]
facing = [-1, 0]
frozen = true
'''
SHOW, HIDE = Move("hero", (18.5, 2.5)), Move("hero", (1.5, 1.5))


@pytest.fixture
def story(tmp_path):
    def tell(commands, until, row=0, frozen="false"):
        """The story at the first tick, after the last command, on which it matches `until`."""
        (tmp_path / "s.toml").write_text(ROOMS.format(frozen=frozen))
        session, minds = Session(prepare(WorldOptions(tmp_path / "s.toml"))), Minds()
        for tick in range(1, 900):
            if tick in commands:
                session.game.apply(commands[tick])
            minds.take(frame := session.advance())
            if tick >= max(commands, default=0) and tick % 5 == 0:
                reasons = why(frame, minds, row)
                assert [reason.tick for reason in reasons] == sorted(reason.tick for reason in reasons)
                if re.search(until, text := "\n".join(map(str, reasons))):
                    return text
        pytest.fail(text)

    return tell


def in_order(text, *parts):
    return re.search(".*".join(map(re.escape, parts)), text, re.DOTALL)


def test_a_fight_runs_from_the_sighting_to_the_chosen_point(story):
    text = story({1: SHOW}, "set off for that point")
    assert in_order(text, "s  a saw hero at (18.5, 2.5)", "took hero as its target", "entered combat", "branch 'fight")
    assert in_order(text, "because alert == 'combat'", "query 'surround'", "chose (", "angle", "is in combat")
    file, line = re.search(r"query 'surround' \((\S+):(\d+)\)", text).groups()
    assert "<RunQuery" in (DATA_ROOT / "assets" / file).read_text().split("\n")[int(line) - 1]


def test_an_alarm_leads_back_to_what_the_ally_saw(story):
    assert in_order(story({1: SHOW}, "in combat", row=1), "a saw hero", "b heard a's alarm", "It took hero")


def test_a_noise_makes_it_suspicious(story):
    text = story({1: MakeNoise((17.5, 2.5), 8)}, "set off for 'lead'")
    assert in_order(text, "heard a noise at (17.5, 2.5)", "look into", "became suspicious", "investigate")


def test_a_noise_does_not_take_the_credit_for_a_sighting(story):
    text = story({1: Move("hero", (21.5, 2.5)), 10: MakeNoise((21.5, 2.5), 12, "hero")}, "in combat", frozen="true")
    assert in_order(text, "a saw hero", "became sure, and took hero")


def test_losing_the_target_starts_a_search(story):
    text = story({1: SHOW, 70: HIDE}, "is searching")
    assert in_order(text, "saw hero", "lost track of hero", "began to search", "believes hero to be at (18.5, 2.5)")


def test_the_unaware_and_the_dead_have_stories_too(story):
    assert in_order(story({}, "branch"), "branch 'roam", "is unaware", "sensed nothing so far")
    assert in_order(story({1: SHOW, 70: Remove("hero")}, "is unaware"), "gave up its target: hero is down or gone")
    assert in_order(story({1: SHOW, 70: Hurt("a", 9.0, "hero")}, "dead"), "saw hero", "killed by hero", "lies dead")
