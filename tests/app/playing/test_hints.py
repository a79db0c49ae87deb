import pygame

from game.app.playing.hints import Hints
from game.records.commands import Spawn
from game.records.setup import EnemyStart
from tests.view import driving


def teaching(window, scenario):
    window.start(scenario=scenario()).play.addons.append(Hints(window.play.show, teaches=True))
    return window.wait(0.1)


def prompt(window):
    return window.play.show.hud.prompt


def test_a_run_opens_by_teaching_the_players_own_keys_once(window):
    window.app.controls.bindings["up"] = ("z",)
    assert "[Z][A][S][D]" in prompt(window.start(run=True))
    assert prompt(window.send(driving.down(pygame.K_z)).wait(0.1).send(driving.up(pygame.K_z)).wait(2.6)) == ""
    window.play.restart()
    assert "Move" not in prompt(window.wait(0.2))


def test_lessons_follow_what_the_player_meets(window, scenario):
    window.app.taught |= {"move", "light"}
    assert prompt(teaching(window, scenario)) == ""
    window.game.apply(Spawn(EnemyStart("stalker", at=(6.5, 2.5), frozen=True)))
    assert "[Left Ctrl] to sneak" in prompt(window.wait(0.2))
    assert "kind stalker" in window.app.taught
    assert "from behind" in prompt(window.send(driving.down(pygame.K_c)).wait(3.6))
    window.game.apply(Spawn(EnemyStart("stalker", at=(9.5, 3.5), hunts="me")))
    assert "shoot with [Mouse Left]" in prompt(window.wait(0.2))
    assert any("Dodge with [Space]" in prompt(window.wait(0.5)) for _ in range(12))


def test_hints_can_be_switched_off(window, scenario):
    window.app.settings.hints = False
    assert prompt(teaching(window, scenario)) == ""
