import importlib
import os
import pkgutil
import secrets
import socket

import pygame
import pytest

import game.app
from game.app.canvas import SMALLEST
from game.app.coop.joining import GuestLobby, GuestPlay
from game.app.scene import Scene
from game.app.viewer import open_file
from game.content import disk
from game.net import link
from game.net.client import Client
from game.runner.coop.guest import Guest
from game.view import Renderer
from tests.app.monkey import Monkey
from tests.replay.games import hall_session, record
from tests.runner.coop.party import CODE, Party
from tests.view import driving

BITER = '[[enemies]]\nkind = "stalker"\nat = [3.5, 2.5]\nfacing = [-1, 0]\nhunts = "me"\n'
SEEDS = range(int(os.environ.get("OUTFLANK_MONKEY_SEEDS", "1")))


@pytest.fixture
def party(tmp_path, monkeypatch):
    """Whatever is clicked or typed, the game listens on loopback only, and calls only this host."""
    party = Party(tmp_path)
    listen, call = socket.create_server, socket.create_connection
    monkeypatch.setattr(socket, "create_server", lambda address, **options: listen(("127.0.0.1", 0)))
    monkeypatch.setattr(socket, "create_connection", lambda address, timeout: call(party.address, timeout))
    monkeypatch.setattr(link, "LINGER", 0.01)
    yield party
    party.close()


def every_scene():
    """Those that only others build on are left out."""
    for module in pkgutil.walk_packages(game.app.__path__, "game.app."):
        importlib.import_module(module.name)
    kinds = [Scene]
    for kind in kinds:
        kinds += kind.__subclasses__()
    return {kind for kind in kinds if kind.__module__.startswith("game.") and not kind.__subclasses__()}


@pytest.mark.parametrize("seed", SEEDS)
def test_no_key_click_or_size_crashes_any_scene(window, party, scenario, tmp_path, monkeypatch, seed):
    monkeypatch.setattr(disk, "INSTALLED", True)  # So Save writes to the user's folder, and not to the checkout.
    monkeypatch.setattr(secrets, "randbelow", lambda limit: seed)
    draw = Renderer.draw  # The world takes a quarter of the time, so it is drawn only at the odd sizes.
    monkeypatch.setattr(Renderer, "draw", lambda *given: pygame.display.get_window_size() == SMALLEST or draw(*given))
    record(hall_session(tmp_path), tmp_path / "hall.replay")
    app, monkey = window.app, Monkey(window.app, seed)

    def join():
        app.push(GuestLobby(app, Guest(Client(party.address, app.bundle, CODE))))
        party.until(lambda: window.send() and isinstance(window.top, GuestPlay))

    monkey.explore(lambda: open_file(app, tmp_path / "hall.replay") or window.send())
    monkey.explore(lambda: window.start(scenario=scenario()))
    monkey.explore(lambda: window.start().die())
    monkey.explore(lambda: window.start(scenario=scenario(BITER, "seconds = 1.5")).wait(1.6))
    monkey.explore(lambda: app.tell("A title", "A long message. " * 99) or window.send())
    monkey.explore(join)
    monkey.explore(window.title)
    assert every_scene() - monkey.explored == set(), "no key or button leads there; give the monkey a way in"


def test_a_tiny_window_shows_the_whole_screen_and_takes_clicks(open_window):
    window = open_window(size=(320, 400)).title()
    x, y = window.app.ui.rect_of("title.Settings").center
    shown = pygame.display.get_surface()
    assert pygame.transform.average_color(shown, (0, 0, 320, 100))[:3] == (0, 0, 0)
    assert pygame.transform.average_color(shown, (0, 100, 320, 200))[:3] != (0, 0, 0)
    assert type(window.send(driving.click((x // 2, 100 + y // 2))).top).__name__ == "SettingsScene"


def test_text_input_is_on_only_in_a_field(open_window, monkeypatch):
    states = []
    monkeypatch.setattr(pygame.key, "start_text_input", lambda: states.append("on"))
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: states.append("off"))
    window = open_window().title()
    assert set(states) == {"off"}
    window.click("title.seed")
    assert states[-1] == "on"
    window.tap(pygame.K_RETURN)
    assert window.play
    assert states[-1] == "off"


def test_fullscreen_leaves_the_size_to_the_windows_own_monitor(window, monkeypatch):
    asked = []
    monkeypatch.setattr(pygame.display, "set_mode", lambda *mode: asked.append(mode))
    window.app.unseen = False
    window.title().tap(pygame.K_F11)
    assert asked == [((0, 0), pygame.FULLSCREEN)]
