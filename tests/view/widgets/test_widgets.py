import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.view import widgets as w
from game.view.widgets import text
from tests.view.driving import click, down, move, pad_axis, pad_button, press, release, tap, typing, wheel


class Form:
    """A panel with one of everything."""

    def __init__(self, size=(1280, 720)):
        self.ui, self.surface = w.Ui(), pygame.Surface(size, depth=32)
        self.speed, self.rings, self.on, self.kind, self.tab, self.name = 2.0, 3, False, "a", "One", ""
        self.log, self.asking, self.in_menu = [], False, False
        self.frame()
        self.frame()

    def frame(self, events=()):
        """Returns the events that were left for the game."""
        ui, left = self.ui, [event for event in events if not self.ui.handle(event)]
        self.surface.fill(0)
        ui.begin(self.surface)
        if self.in_menu:
            self.note(w.menu(ui, "menu", w.Column(ui, ui.anchored("center", 200, 200)), ["Go", "Off", "Quit"], ["Off"]))
            self.note(ui.back and "back")
        else:
            self.panel(ui)
        if self.asking and (answer := w.dialog(ui, "ask", "Quit?", "Changes will be lost.", ["Yes", "No"])):
            self.asking = self.note(answer)
        ui.end()
        return [event.type for event in left if event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN)]

    def panel(self, ui):
        with w.scroll_area(ui, "list", w.panel(ui, ui.anchored("topright", 340, 300))) as column:
            self.tab = w.tabs(ui, "tab", column.row(), ["One", "Two"], self.tab)
            self.note(w.button(ui, "save", column.row(), "Save") and "save")
            self.speed, _, finished = w.slider(ui, "speed", column.row(), "Speed", self.speed, 0, 10)
            self.note(finished and "finished")
            self.rings = w.slider(ui, "rings", column.row(), "Rings", self.rings, 1, 9, step=1).value
            self.on = w.switch(ui, "on", column.row(), "On", self.on)
            self.kind = w.choice(ui, "kind", column.row(), "Kind", ["a", "b", "c"], self.kind)
            self.name, entered = w.text_field(ui, "name", column.row(), self.name, limit=8)
            self.note(entered and "entered")
            for index in range(20):
                self.note(w.button(ui, f"row{index}", row := column.row(), "Row") and f"row{index}")
                w.tooltip(ui, row, "Some help.")

    def note(self, entry):
        self.log += [entry] if entry else []

    def at(self, id):
        return self.ui.rect_of(id).center


@pytest.mark.parametrize("size", [(1280, 720), (2560, 1440)])
def test_several_whole_clicks_within_one_frame_all_count(size):
    form = Form(size)
    assert form.frame(click(form.at("save")) + click(form.at("on")) + click(form.at("tab.Two"))) == []
    assert (form.log, form.on, form.tab) == (["save"], True, "Two")
    assert form.ui.rect_of("save").height == 24 * size[0] // 1280


def test_the_world_gets_only_what_is_not_for_a_widget():
    form = Form()
    assert form.frame(click(form.at("save")) + tap(pygame.K_SPACE) + tap(pygame.K_LEFT)) == [pygame.KEYDOWN] * 2
    assert form.ui.wants_mouse
    assert form.frame(click((5, 5))) == [pygame.MOUSEBUTTONDOWN]
    assert not form.ui.wants_mouse


def test_releasing_elsewhere_is_not_a_click():
    form = Form()
    form.frame(press(form.at("save")) + release((5, 5)))
    assert form.log == []


def test_a_drag_follows_the_mouse_anywhere_and_finishes_once():
    form = Form()
    form.frame(press(form.at("speed.track")))
    assert (form.speed, form.log) == (pytest.approx(5, abs=0.1), [])
    form.frame(move((0, 700)))
    form.frame(release((0, 700)))
    assert (form.speed, form.log) == (0, ["finished"])


def test_a_click_on_the_label_lets_keys_nudge_without_moving_it():
    form = Form()
    form.frame(click(form.ui.rect_of("speed").move(15, 0).midleft))
    assert form.frame(tap(pygame.K_RIGHT) * 3 + tap(pygame.K_LEFT, pygame.KMOD_LSHIFT)) == []
    assert form.speed == 1.3


@pytest.mark.parametrize(
    ("typed", "ending", "speed"),
    [
        ("7.125", tap(pygame.K_RETURN), 7.125),
        (" 0,5", click((5, 5)), 0.5),
        ("99", tap(pygame.K_TAB), 10),
        ("7", tap(pygame.K_ESCAPE), 2),
        ("nan", tap(pygame.K_RETURN), 2),
        ("fast", tap(pygame.K_RETURN), 2),
    ],
)
def test_a_number_can_be_typed(typed, ending, speed):
    form = Form()
    form.frame(click(form.at("speed.number")) + typing(typed))
    assert form.ui.wants_keyboard
    assert form.frame(tap(pygame.K_w)) == []
    form.frame(ending)
    assert (form.speed, form.ui.wants_keyboard) == (speed, False)


def test_a_whole_number_stays_whole():
    form = Form()
    form.frame(click(form.at("rings.number")) + typing("4.8") + tap(pygame.K_RETURN))
    assert repr(form.rings) == "5"
    form.frame(click(form.ui.rect_of("rings.track").move(17, 0).midleft))
    assert repr(form.rings) == "2"


def test_a_field_edits_at_its_caret_up_to_its_limit():
    form = Form()
    form.frame(click(form.at("name")) + typing("sééd") + tap(pygame.K_LEFT) + tap(pygame.K_BACKSPACE))
    form.frame(typing("0123456789") + tap(pygame.K_RETURN))
    assert (form.name, form.log) == ("sé01234d", ["entered"])


def test_a_choice_drops_down_over_other_widgets():
    form = Form()
    form.frame(click(form.at("kind")))
    form.frame(click(form.at("kind.c")))
    assert (form.kind, form.log) == ("c", [])
    form.frame(tap(pygame.K_RIGHT))
    assert form.kind == "a"
    form.frame(click(form.at("kind")))
    assert form.frame(click(form.at("save"))) == []
    assert ("kind.c" in form.ui.ids, form.log) == (False, [])


def test_rows_are_clickable_only_once_scrolled_into_view():
    form = Form()
    assert form.frame(click(form.at("row9"))) == [pygame.MOUSEBUTTONDOWN]
    form.frame(move(form.at("list")) + wheel(-99))
    form.frame(click(form.at("row19")))
    assert form.log == ["row19"]
    form.frame(press(form.at("list.bar")) + move((0, 0)) + release((0, 0)))
    assert form.ui.rect_of("tab.One").top == form.ui.rect_of("list").top
    form.ui.reveal("row9")
    form.frame()
    form.frame()
    assert form.ui.rect_of("list").contains(form.ui.rect_of("row9"))


@pytest.mark.parametrize(("keys", "answer"), [([pygame.K_RETURN], "Yes"), ([pygame.K_ESCAPE], "No")])
def test_a_dialog_blocks_everything_else(keys, answer):
    form = Form()
    form.asking = True
    form.frame()
    assert form.frame(click(form.at("save")) + click((5, 5)) + tap(pygame.K_w)) == []
    form.frame([event for key in keys for event in tap(key)])
    assert form.log == [answer]


@pytest.mark.parametrize(
    "events",
    [
        tap(pygame.K_DOWN) + tap(pygame.K_RETURN) + tap(pygame.K_ESCAPE),
        [
            event
            for button in ["DPAD_UP", "A", "B"]
            for event in pad_button(getattr(pygame, f"CONTROLLER_BUTTON_{button}"))
        ],
        pad_axis(1, 0.8) + pad_axis(1, 1) + down(pygame.K_SPACE) + tap(pygame.K_ESCAPE),
    ],
)
def test_a_menu_works_by_keys_or_gamepad_and_skips_what_is_disabled(events):
    form = Form()
    form.in_menu = True
    form.frame()
    form.frame(events)
    assert form.log == ["Quit", "back"]


def test_a_tooltip_waits_for_the_mouse_to_rest():
    form = Form()
    form.frame(move(form.at("row0")))
    before = pygame.image.tobytes(form.surface.subsurface(1000, 240, 200, 40), "RGB")
    for _ in range(20):
        form.frame()
    assert pygame.image.tobytes(form.surface.subsurface(1000, 240, 200, 40), "RGB") != before
    form.frame([pygame.event.Event(pygame.KEYDOWN, key=pygame.K_j, mod=0)])
    assert pygame.image.tobytes(form.surface.subsurface(1000, 240, 200, 40), "RGB") == before


@given(st.text("abW é/\n", max_size=80), st.integers(20, 200))
def test_wrapped_and_shortened_text_fits_and_wrapping_loses_nothing(words, room):
    lines = text.wrap(words, 13, room)
    assert all(text.width(line, 13) <= room for line in (*lines, text.shorten(words, 13, room)))
    assert "".join("".join(lines).split()) == "".join(words.split())


def test_text_survives_pygame_restarting():
    text.width("before", 13)
    pygame.quit()
    assert text.render("after the restart", 13, w.theme.TEXT).width > 0
