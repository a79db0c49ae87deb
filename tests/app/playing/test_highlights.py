from game.app.playing.highlights import Highlights
from game.content.bestiary import read_lore
from game.records.frame import Frame
from game.records.snapshot import Event
from tests.view.staging import art, enemy, player, snapshot, stage

STAGE, ME = stage(), player((5, 3))
PACK = [enemy((3, 3)), enemy((7, 3)), enemy((3, 4))]
FOUND = [Event("noticed", "e0", "you"), Event("noticed", "e1", "you"), Event("noticed", "e2", "someone else")]


def says(by, name):
    return Event("callout", by, name=name, at=(3, 3))


def bites(by, amount=0.12):
    return Event("damage", by, "you", "bite", amount=amount)


def watched(events_by_second, seconds=50):
    highlights, quiet = Highlights(read_lore(art())[0]), snapshot(enemies=PACK)
    for tick in range(seconds * 60):
        events = FOUND if tick == 0 else events_by_second.get(tick / 60, ())
        highlights.take(Frame(STAGE, type(quiet)(tick, (ME,), quiet.enemies, events=tuple(events))), ME)
    return highlights


def test_a_flank_that_lands_beats_a_harder_plain_hit():
    best = watched({5: [bites("e0", 0.3)], 20: [says("e1", "flank")], 25: [bites("e1")], 40: [bites("e0")]}).latest
    assert (best.headline, best.cast) == ("They went round you", {"e1"})
    assert best.caption == "Flank  ·  It cost you 12% of your health"
    assert [frame.tick for frame in best.frames] == list(range(18 * 60, int(27.5 * 60) + 1))


def test_hits_from_opposite_sides_are_a_pincer():
    assert watched({1: [bites("e0")], 2: [bites("e1")]}, 3).latest.headline == "They hit you from both sides"
    assert watched({1: [bites("e0")], 2: [bites("e2")]}, 3).latest.headline == "They caught you out"


def test_a_fight_with_someone_else_is_not_a_highlight():
    assert watched({1: [says("e2", "flank")]}, 2).latest is None


def test_a_new_floor_starts_afresh_but_a_death_there_can_show_the_last():
    highlights = watched({1: [says("e0", "my_own_tactic")]}, 2)
    highlights.take(Frame(stage(), snapshot(999)), ME)
    assert highlights.on_this_floor is None
    assert (highlights.latest.headline, highlights.latest.caption) == ("They had a plan", "My own tactic")
