import pytest

from tests.staging import events, hunter, play, staged, tree

HALL = "\n".join(["#" * 50, "#.#" + "." * 46 + "#", "#" * 50])
BEAT = '<Sequence><PlaySound sound="hiss"/><Sleep msec="700"/></Sequence>'


@pytest.mark.parametrize("body", [BEAT, f"<KeepRunningUntilFailure>{BEAT}</KeepRunningUntilFailure>"])
def test_a_timetable_is_the_same_at_every_level_of_detail(body):
    enemies = [hunter(f"a{n}", (x, 1.5), hunts=None) for n, x in enumerate((5.5, 25.5, 45.5))]
    game = staged(*enemies, rows=HALL, at=(1.5, 1.5), files=tree(body))
    beats = [event.by for event in events(play(game, 200), "sound")]
    assert game.world.agents.schedule.lod.tolist() == [0, 1, 2]
    assert beats == ["a0", "a1", "a2"] * 5
