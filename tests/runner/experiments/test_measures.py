from game.explain.findings import LOOK_EVERY
from game.runner.experiments.measures import Tally
from tests.staging import hunter, play, staged, tree

BITES = tree('<Sequence><IsSet key="target"/><Perform action="bite" at="{target}"/><Sleep msec="9000"/></Sequence>')
RING = [hunter("a", (11.6, 7.5)), hunter("b", (9.8, 6.6)), hunter("c", (9.8, 8.4))]


def figures(frames, kind=None):
    tally = Tally(kind)
    for frame in frames:
        tally(frame)
    return tally.figures()


def test_a_ring_that_bites_together_is_a_pincer_and_a_surround():
    frames = play(staged(*RING, files=BITES, invulnerable=False), 70)
    own, other = figures(frames), figures(frames, "brute")
    assert (own["pincers"], own["surrounds"], own["attacks_from_behind"], own["win_rate"]) == (1, 1, 2 / 3, 0)
    assert figures(frames, "stalker") == own
    assert (other["pincers"], other["surrounds"], other["damage_dealt"]) == (0, 0, 0)
    assert other["time_to_detection"] == other["game_length"] > own["time_to_detection"]


def test_a_row_on_one_side_is_neither():
    row = [hunter(name, (11.6, y)) for name, y in (("a", 6.7), ("b", 7.5), ("c", 8.3))]
    own = figures(play(staged(*row, files=BITES, invulnerable=False), 70))
    assert own["damage_dealt"] > 0 and (own["pincers"], own["surrounds"]) == (0, 0)


def test_findings_are_counted_by_kind():
    frames = play(staged(hunter(), files=tree('<Script code="x := 1 / (health - 1)"/>')), 5)
    assert figures(frames, "stalker")["findings"] >= 1 and figures(frames, "brute")["findings"] == 0


def test_brief_thoughts_give_the_same_figures():
    game = staged(*RING, files=BITES, invulnerable=False)
    brief = game.copy()
    brief.full_thoughts_every = LOOK_EVERY
    frames = play(brief, 70)
    assert figures(frames) == figures(play(game, 70))
    assert [frame.tick for frame in frames if frame.thoughts.values.any()] == [15, 30, 45, 60]
