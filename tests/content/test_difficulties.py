import pytest

from game.ai.problems import BadInput
from game.content.difficulties import read_difficulties
from game.content.disk import builtin_bundle
from game.content.launch import WorldOptions, prepare
from game.replay import Replay
from game.runner.session import Session
from tests.replay.games import record

HEALTH = "player.body.health"


def test_normal_changes_nothing_and_the_others_only_set_values():
    assert list(read_difficulties(builtin_bundle())) == ["easy", "normal", "hard"]
    easy, normal, hard = (prepare(WorldOptions(difficulty=name)).setup for name in (" Easy", "normal", "HARD"))
    assert normal == prepare(WorldOptions()).setup
    assert easy.overrides[HEALTH] > 100 > hard.overrides[HEALTH]


def test_a_replay_keeps_the_difficulty_and_set_wins_over_it(tmp_path):
    options = WorldOptions(difficulty="hard", overrides={"player.body.stamina": 9}, seconds=0.1)
    record(Session(prepare(options)), tmp_path / "hard.replay")
    setup = Replay(tmp_path / "hard.replay").setup()
    assert (setup.difficulty, setup.overrides[HEALTH], setup.overrides["player.body.stamina"]) == ("hard", 80, 9)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[brutal]", "no difficulty 'own'; choose from brutal, normal"),
        ("[own]\nscore = -1", "difficulties.toml:2"),
        ("[own]\nset = 3", "difficulties.toml:2"),
        ("\ufeff[Own.set]\r\n\r\nplayer.body.helth = 1", "difficulties.toml:3.*did you mean 'health'"),
        ('[own.set]\n\n"player.body.health" = 0', "difficulties.toml:3"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, text, message):
    (tmp_path / "difficulties.toml").write_bytes(text.encode())
    with pytest.raises(BadInput, match=message):
        prepare(WorldOptions(difficulty="own", assets=[tmp_path]))
