import pygame
import pytest

from game.records.snapshot import Event, Prop
from game.view import Hud, Renderer, Ui
from game.view.heads_up.notices import Toasts, why_noticed
from tests.view.staging import art, changed_area, enemy, photo, player, snapshot, stage


def hud_of(shown, size=(640, 360), me=0, prompt=""):
    renderer, ui, surface, hud = Renderer(stage(), art(), shown), Ui(), pygame.Surface(size, depth=32), Hud()
    photo(renderer)
    hud.prompt = prompt
    ui.begin(surface)
    hud.draw(ui, renderer, me)
    ui.end()
    assert not ui.ids, "the HUD must let every click through"
    return pygame.surfarray.array3d(surface)


@pytest.mark.parametrize(
    "change",
    [
        {"health": 0.5},
        {"light": 0.1},
        {"hidden": True},
        {"weapon": "rifle"},
        {"ammo": 3},
        {"decoys": 0},
        {"upgrades": ("a",)},
    ],
)
def test_it_shows_the_players_state(change):
    assert changed_area(hud_of(snapshot()), hud_of(snapshot(1, [player(**change)])))


@pytest.mark.parametrize(("at", "shown"), [((6.5, 5.5), True), ((9.5, 1.5), False)])
def test_the_exit_is_on_the_minimap_once_seen(at, shown):
    door, stairs = Prop(1, "door", (8.5, 3.5), "closed"), Prop(2, "exit", at, "open")
    assert bool(changed_area(hud_of(snapshot(props=(door,))), hud_of(snapshot(props=(door, stairs))))) == shown


@pytest.mark.parametrize(("alert", "shown"), [("combat", True), ("unaware", False)])
def test_a_boss_gets_a_bar_once_roused(alert, shown):
    assert (
        bool(changed_area(hud_of(snapshot()), hud_of(snapshot(enemies=[enemy((6, 5), "queen", alert=alert)])))) == shown
    )


def test_it_says_who_noticed_you_and_how():
    events = (Event("noticed", "e0", "you", "noise"), Event("noticed", "e1", "you", "alarm"))
    renderer = Renderer(stage(), art(), snapshot(enemies=[enemy((6, 5)), enemy((6, 6))], events=events))
    assert why_noticed(renderer, "you") == "A listener heard you  ·  1 more"
    assert why_noticed(renderer, "mate") == ""


@pytest.mark.parametrize("size", [(1, 1), (90, 700), (700, 60)])
@pytest.mark.parametrize("me", [0, None, 7])
def test_odd_windows_and_names_do_no_harm(size, me):
    players = [player(), player(name="\0\n𝕏\ud800" + "w" * 9000, colour=9, health=0.0)]
    assert hud_of(snapshot(1, players), size, me, "A long prompt " * 40).shape[:2] == size


def test_toasts_expire_and_do_not_repeat():
    toasts = Toasts()
    toasts.add("Saved", seconds=600)
    toasts.add("Gone", seconds=-1)
    toasts.add("Saved", seconds=600)
    assert toasts.showing == ["Saved"]
