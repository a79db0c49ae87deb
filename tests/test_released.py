"""Module paths of earlier releases still import."""

import importlib

from game.ai.compat import _MOVED


def test_every_old_module_path_gives_the_module_that_took_its_place():
    assert "game.app.viewer.reel" in _MOVED.new_names
    done = set()
    while waiting := _MOVED.new_names.keys() - done:  # A package adds its own when it is imported.
        for old in sorted(waiting):
            assert importlib.import_module(old) is importlib.import_module(_MOVED.new_names[old]), old
        done |= waiting


def test_a_module_that_was_split_keeps_its_names():
    reel = importlib.import_module("game.app.viewer.reel")
    assert {"Reel", "Recorded", "find_enemy", "wind"} <= set(vars(reel))
