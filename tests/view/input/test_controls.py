import pygame
import pytest
from pygame.event import Event

from game.records.input import DODGE, RUN, SHOOT, SNEAK, STRIKE, SWAP, THROW, USE, Input
from game.view import DEFAULT_BINDINGS, Camera, Controls, control_name, rebind
from game.view.input.bindings import complete_bindings
from tests.view.driving import click, down, move, pad_axis, pad_button, press, tap, up, wheel


def tick(controls, events=()):
    for event in events:
        controls.handle(event)
    return controls.read(Camera(), (0, 0))


def test_keys_move_and_the_mouse_aims():
    events = down(pygame.K_w) + down(pygame.K_RIGHT) + down(pygame.K_LSHIFT) + move((720, 340))
    assert tick(Controls(), events) == Input(100, -100, 2000, -500, RUN)


@pytest.mark.parametrize(
    ("events", "button"),
    [
        (click((9, 9)), SHOOT),
        (click((9, 9), 3), STRIKE),
        (tap(pygame.K_f), STRIKE),
        (tap(pygame.K_SPACE), DODGE),
        (tap(pygame.K_q), THROW),
        (tap(pygame.K_e), USE),
        (wheel(-1), SWAP),
        (pad_button(pygame.CONTROLLER_BUTTON_A) + pad_button(pygame.CONTROLLER_BUTTON_A, False), DODGE),
    ],
)
def test_a_tap_between_ticks_acts_exactly_once(events, button):
    controls = Controls()
    assert [tick(controls, each).buttons for each in (events, (), events)] == [button, 0, button]


def test_a_held_trigger_repeats_but_a_held_dodge_does_not():
    controls = Controls()
    assert tick(controls, press((9, 9)) + down(pygame.K_SPACE)).buttons == SHOOT | DODGE
    assert tick(controls, down(pygame.K_SPACE)).buttons == SHOOT


def test_an_action_lasts_while_either_of_its_keys_is_down():
    controls = Controls()
    tick(controls, down(pygame.K_a) + down(pygame.K_LEFT))
    assert tick(controls, up(pygame.K_a)).move_x == -100


@pytest.mark.parametrize("loss", [pygame.WINDOWFOCUSLOST, pygame.CONTROLLERDEVICEREMOVED])
def test_nothing_stays_held_after_losing_focus_or_a_pad(loss):
    controls = Controls()
    tick(controls, down(pygame.K_c) + press((9, 9)) + pad_axis(pygame.CONTROLLER_AXIS_LEFTX, 1))
    after = tick(controls, [Event(loss, instance_id=0)])
    assert (after.move_x, after.gait, after.buttons) == (0, Input().gait, 0)


def test_a_gamepad_has_a_dead_zone_and_keeps_its_aim():
    controls = Controls()
    assert tick(controls, pad_axis(pygame.CONTROLLER_AXIS_LEFTX, 0.15)) == Input()
    axes = (pygame.CONTROLLER_AXIS_RIGHTY, pygame.CONTROLLER_AXIS_TRIGGERLEFT, pygame.CONTROLLER_AXIS_TRIGGERRIGHT)
    assert tick(controls, [pad_axis(axis, 1)[0] for axis in axes]) == Input(0, 0, 0, 5000, SNEAK, SHOOT)
    assert tick(controls, [pad_axis(axis, 0)[0] for axis in axes]) == Input(0, 0, 0, 5000)
    assert controls.label("dodge") == "A"
    assert tick(controls, move((680, 360))).aim_x == 1000
    assert controls.label("dodge") == "Space"


def test_rebinding_takes_the_key_from_its_old_action():
    bindings = rebind(DEFAULT_BINDINGS, "dodge", control_name(down(pygame.K_q)[0]))
    assert [tick(Controls(bindings), tap(key)).buttons for key in (pygame.K_q, pygame.K_SPACE)] == [DODGE, THROW]
    assert rebind(bindings, "dodge", "escape") == bindings
    assert rebind(bindings, "up", "up")["up"] == ("up", "w")


def test_stored_bindings_may_be_partial_and_untidy():
    controls = Controls({" Dodge": ["Left  Alt "], "fly": ["x"]})
    assert tick(controls, tap(pygame.K_LALT) + tap(pygame.K_q)).buttons == DODGE | THROW


def test_a_choice_is_sent_once():
    controls = Controls()
    controls.choose(2)
    assert [tick(controls).choice for _ in range(2)] == [2, 0]


def test_placing_gets_another_key_if_stored_bindings_use_its_own():
    assert complete_bindings({})["place"] == ("g",)
    assert complete_bindings({"throw": ["G"], "use": ["v"]})["place"] == ("x",)
