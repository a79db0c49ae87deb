import pytest

from game.view.audio.music import CALM, FIGHT, WARY, Music, mood_of
from tests.view.staging import enemy, snapshot


@pytest.mark.parametrize(
    ("enemies", "mood"),
    [
        ([], CALM),
        ([enemy((5, 5)), enemy((60, 5), alert="combat"), enemy((5, 5), alert="combat", health=0)], CALM),
        ([enemy((5, 5), alert="searching")], WARY),
        ([enemy((5, 5), alert="suspicious"), enemy((9, 5), alert="combat")], FIGHT),
    ],
)
def test_the_mood_is_that_of_the_living_nearby(enemies, mood):
    assert mood_of(snapshot(enemies=enemies), (3, 3)) == mood


def test_the_drums_come_in_quickly_outlast_a_lull_and_fade():
    music = Music(first_channel=1)

    def drums_after(seconds, alert):
        for _ in range(round(seconds * 10)):
            music.follow(snapshot(enemies=[enemy((5, 5), alert=alert)]), (3, 3))
            music.update(0.1)
        return music.levels[FIGHT]

    assert drums_after(1, "unaware") == 0
    assert drums_after(1, "combat") == drums_after(2, "unaware") == 1
    assert 0 < drums_after(1.5, "unaware") < 1
    assert drums_after(2, "unaware") == 0
