import pygame
import pytest

from game.records.input import DODGE, THROW
from game.view import Camera, Controls
from game.view.input import keyboard
from game.view.input.bindings import by_position, is_reserved
from game.view.input.keyboard import as_shortcut, key_label, shortcut_label
from tests.view.input.layouts import Layout


def read(controls, events):
    for event in events:
        controls.handle(event)
    return controls.read(Camera(), (0, 0))


def test_sdls_own_table_is_read():
    pygame.display.init()
    keyboard.forget_layout()
    assert [keyboard.layout()[position] for position in "aw0[/"] == list("aw0[/")


@pytest.mark.parametrize(("name", "labels"), [("us", "WASD"), ("fr", "ZQSD"), ("ru", "ЦФЫВ"), ("dvorak", ",AOE")])
def test_controls_go_by_position_and_show_the_local_name(monkeypatch, name, labels):
    layout, controls = Layout(monkeypatch, name), Controls()
    given = read(controls, layout.down("w") + layout.down("d") + layout.tap("q"))
    assert (given.move_x, given.move_y, given.buttons) == (100, -100, THROW)
    assert "".join(controls.label(action) for action in ("up", "left", "down", "right")) == labels


@pytest.mark.parametrize(
    ("name", "positions", "meant"),
    [("fr", "w;.[]-", "zm.[]-"), ("de", "y]/[", "z+-["), ("ru", "pz.[", "pz.["), ("cz", "123", "123")],
)
def test_shortcuts_go_by_letter_where_there_is_one(monkeypatch, name, positions, meant):
    layout = Layout(monkeypatch, name)
    assert "".join(chr(as_shortcut(layout.down(position)[0]).key) for position in positions) == meant


@pytest.mark.parametrize(
    ("name", "shown"),
    [("us", ". [ ] - +"), ("fr", ": Page Down $ ) +"), ("de", ". Ü Page Up - +"), ("ru", ". Х Ъ - +")],
)
def test_a_shortcut_is_named_by_a_key_that_gives_it(monkeypatch, name, shown):
    Layout(monkeypatch, name)
    assert shortcut_label(". [ ] - +") == shown


def test_the_reserved_keys_move_with_their_letters(monkeypatch):
    Layout(monkeypatch, "dvorak")
    assert (is_reserved("r"), is_reserved("p")) == (True, False)


def test_a_mac_has_its_own_names(monkeypatch):
    monkeypatch.setattr(keyboard, "ON_MAC", True)
    assert (shortcut_label("Ctrl+Z"), key_label("left alt")) == ("Cmd+Z", "Left Option")


@pytest.mark.parametrize(
    ("name", "stored", "position"),
    [
        ("us", "v", "v"),
        ("fr", "m", ";"),
        ("fr", "z", "w"),
        ("de", "key 246", ";"),
        ("ru", "key 1084", "v"),
        ("ru", "v", "v"),
        ("dvorak", "l", "p"),
    ],
)
def test_a_key_that_was_stored_by_its_letter_still_does_that_and_nothing_else(monkeypatch, name, stored, position):
    layout = Layout(monkeypatch, name)
    given = read(Controls(by_position({"Dodge": [stored]})), layout.tap(position))
    assert (given.buttons, given.move_x, given.move_y) == (DODGE, 0, 0)


def test_a_letter_of_another_layout_waits_for_that_layout(monkeypatch):
    Layout(monkeypatch, "us")
    controls = Controls(by_position({"dodge": ["key 1084"]}))
    assert read(controls, Layout(monkeypatch, "ru").tap("v")).buttons == DODGE
    assert controls.label("dodge") == "М"
