"""The same level in every form that Tiled can save, and maps from other games."""

import json

import msgspec
import pytest

from game.ai.problems import BadInput
from game.content.tiled import gather_level, load_level
from game.records.level import Level


def load(path):
    return load_level(*gather_level(path), ["stalker", "spitter"])


def test_every_form_is_the_same_level(shared):
    forms = shared / "levels/forms"
    expected = json.loads((forms / "expected.json").read_text())
    names = (forms / "maps.txt").read_text("utf-8").splitlines()
    assert len(names) == 41
    for name in names:
        level, _ = load(forms / name)
        assert list(level.rows) == expected["solid"], name
        assert level.all("player")[0].at == pytest.approx(expected["player"], abs=0.01), name
        enemies = [(enemy.kind, enemy.at) for enemy in sorted(level.all("enemy"), key=lambda enemy: enemy.at)]
        assert enemies == [(enemy["kind"], pytest.approx(enemy["at"], abs=0.01)) for enemy in expected["enemies"]], name
        assert msgspec.msgpack.decode(msgspec.msgpack.encode(level), type=Level) == level


def test_broken_maps_are_refused_with_their_cause(shared):
    broken = shared / "levels/forms/broken"
    for name, cause in json.loads((broken / "broken.json").read_text()).items():
        with pytest.raises(BadInput) as refusal:
            load(broken / name)
        (problem,) = refusal.value.problems
        assert cause.lower() in problem.message.lower()
        assert problem.file == str(broken / name)
        assert problem.line


def test_real_maps(shared):
    real = shared / "levels/real"
    for name, expected in json.loads((real / "expected.json").read_text()).items():
        level, _ = load(real / name)
        assert (level.width, level.height) == (expected["width"], expected["height"])
        assert "".join(level.rows).count("#") == expected["solid_cells"]
        starts = [start.at for start in level.all("player")]
        assert starts == ([pytest.approx(expected["player"], abs=0.01)] if expected["player"] else [])
