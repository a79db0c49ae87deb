import socket
import time

import pygame
import pytest

from game.app.coop import menu
from game.app.coop.hosting import HostLobby, HostPlay
from game.app.coop.joining import GuestPlay
from game.app.dialog import DialogScene
from game.app.screens.ending import EndScene
from game.net import heartbeat, link
from game.net.client import Client
from game.records.commands import Hurt
from game.runner.coop.guest import Guest
from tests.app.window_driver import FRAME, Driver
from tests.runner.coop.party import CODE, Party
from tests.view import driving


@pytest.fixture
def driver(monkeypatch):
    monkeypatch.setattr(link, "LINGER", 0.01)  # One thread plays both sides, so neither can wait for the other.
    driver = Driver().title().click("title.Co-op")
    yield driver
    driver.close()


@pytest.fixture
def party(tmp_path):
    party = Party(tmp_path)
    yield party
    party.close()


def fill(driver, **fields):
    for label, text in fields.items():
        driver.click(f"coop.{label.replace('_', ' ')}").send(driving.typing(str(text)))
    return driver


def until(driver, condition, other=lambda: None):
    deadline = time.monotonic() + 10
    while not condition():
        assert time.monotonic() < deadline
        other()
        driver.app.frame(FRAME, draw=False)
        time.sleep(0.001)
    driver.send()


def test_hosting_from_the_title(driver):
    fill(driver, Your_name="Marta", Port=0).click("coop.Host")
    assert isinstance(driver.top, HostLobby)
    door = driver.top.session.door
    assert door.is_private
    guest = Guest(Client(door.address, driver.app.bundle, door.code, "Jo"))
    until(driver, lambda: guest.client.lobby == ("Marta", "Jo"), guest.poll)
    driver.click("lobby.Start").tap(pygame.K_F1, pygame.K_F1, pygame.K_ESCAPE)
    assert isinstance(driver.play, HostPlay)
    until(
        driver, lambda: guest.frame and guest.frame.tick > 20, lambda: guest.advance() if guest.frame else guest.poll()
    )
    assert guest.frame.stage.floors > 1
    driver.click("pause.Back to the title")
    until(driver, lambda: guest.client.farewell, guest.poll)
    assert guest.client.farewell == ("the host has quit", True)


def test_only_the_switch_opens_to_the_lan(driver, monkeypatch):
    monkeypatch.setattr(menu, "EVERYWHERE", "localhost")
    asked, door = [], menu.Door
    monkeypatch.setattr(menu, "Door", lambda address, code: asked.append(address.host) or door(address, code))
    fill(driver, Port=0).click("coop.Host").click("lobby.Cancel").click("coop.LAN").click("coop.Host")
    assert asked == ["127.0.0.1", "localhost"]


def test_a_port_in_use_is_told(driver):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        fill(driver, Port=taken.getsockname()[1]).click("coop.Host")
    assert "already in use" in driver.top.message


def test_joining_moving_rejoining_and_the_end(driver, party):
    fill(driver, Your_name="Jo", Address=party.address, Code=CODE.lower()).click("coop.Join")
    until(driver, lambda: isinstance(driver.top, GuestPlay), party.run)
    driver.tap(pygame.K_F1).send()
    assert not driver.play.inspecting
    assert not driver.play.show.renderer.reveal
    assert driver.play.source.session is driver.play.show.frame.thoughts is None
    start = party.player("Jo").at
    driver.send(driving.down(pygame.K_d))
    assert driver.play.show.player.at[0] > start[0] == party.player("Jo").at[0]
    driver.send(driving.up(pygame.K_d))

    party.host._seats[0].peer.link.abort()
    until(driver, lambda: isinstance(driver.top, DialogScene), party.run)
    driver.click("dialog.Rejoin")
    until(driver, lambda: isinstance(driver.top, GuestPlay), party.run)
    assert [player.name for player in party.host.game.world.players] == ["Jo"]

    party.host.game.apply(Hurt("Jo", 1.0))
    party.run()
    party.host.close()
    until(driver, lambda: isinstance(driver.top, EndScene))
    assert driver.play.guest.client.farewell == ("the game is over: you lost", True)


@pytest.fixture
def impatient(monkeypatch):
    """Either side gives up on the other after a fifth of a second."""
    for module in (link, heartbeat):
        monkeypatch.setattr(module, "PING_EVERY", 0.01)
    for name in ("OF_A_HOST", "OF_A_GUEST"):
        monkeypatch.setattr(link, name, getattr(link, name)._replace(silence=0.2))


def hold_the_window(other):
    for _ in range(40):  # Twice as many pings as may go unanswered.
        other()
        time.sleep(0.011)


@pytest.mark.parametrize("started", [False, True])
def test_guests_stay_while_the_hosts_window_is_dragged(impatient, driver, started):
    session = fill(driver, Port=0).click("coop.Host").top.session
    guest = Guest(Client(session.door.address, driver.app.bundle, session.door.code, "Jo"))
    until(driver, lambda: session.guests, guest.poll)
    if started:
        driver.click("lobby.Start")
    hold_the_window(guest.poll)
    assert guest.client.farewell is None
    guest.client.close()


def test_a_guest_stays_while_its_own_window_is_dragged(impatient, driver, party):
    fill(driver, Your_name="Jo", Address=party.address, Code=CODE).click("coop.Join")
    until(driver, lambda: isinstance(driver.top, GuestPlay), party.run)
    hold_the_window(party.run)
    assert party.host.guests == ["Jo"]
