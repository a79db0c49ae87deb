"""Events as a user's hands would make them."""

import pygame
from pygame.event import Event


def press(at, button=1):
    return [Event(pygame.MOUSEBUTTONDOWN, pos=tuple(at), button=button)]


def release(at, button=1):
    return [Event(pygame.MOUSEBUTTONUP, pos=tuple(at), button=button)]


def move(at):
    return [Event(pygame.MOUSEMOTION, pos=tuple(at), rel=(0, 0), buttons=(0, 0, 0))]


def click(at, button=1):
    return move(at) + press(at, button) + release(at, button)


def wheel(turns):
    return [Event(pygame.MOUSEWHEEL, x=0, y=turns)]


def down(key, mod=0):
    return [Event(pygame.KEYDOWN, key=key, mod=mod, unicode="", scancode=0)]


def up(key):
    return [Event(pygame.KEYUP, key=key, mod=0, unicode="", scancode=0)]


def tap(key, mod=0):
    return down(key, mod) + up(key)


def typing(text):
    return [Event(pygame.TEXTINPUT, text=letter) for letter in text]


def pad_button(button, pressed=True):
    return [Event(pygame.CONTROLLERBUTTONDOWN if pressed else pygame.CONTROLLERBUTTONUP, button=button, instance_id=0)]


def pad_axis(axis, share):
    return [Event(pygame.CONTROLLERAXISMOTION, axis=axis, value=round(share * 32767), instance_id=0)]
