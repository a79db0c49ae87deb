"""Keyboard layouts as SDL reports them: what each position of a US keyboard types."""

import pygame
from pygame.event import Event

from game.view.input import keyboard

_US = "1234567890-=qwertyuiop[]asdfghjkl;'zxcvbnm,./"
_TYPES = {
    "us": _US,
    "fr": "1234567890)=azertyuiop $qsdfghjklmùwxcvbn,;:!",  # A space stands for a dead key.
    "de": "1234567890ß qwertzuiopü+asdfghjklöäyxcvbnm,.-",
    "ru": "1234567890-=йцукенгшщзхъфывапролджэячсмитьбю.",
    "cz": "+ěščřžýáíé= qwertzuiopú)asdfghjklů§yxcvbnm,.-",
    "dvorak": "1234567890[]',.pyfgcrl/=aoeuidhtns-;qjkxbmwvz",
}
_SCANCODES = {name: scancode for scancode, name in keyboard._POSITIONS.items()}


class Layout:
    def __init__(self, monkeypatch, name):
        self.types = {position: typed for position, typed in zip(_US, _TYPES[name], strict=True) if typed != " "}
        monkeypatch.setattr(keyboard, "layout", lambda: self.types)

    def down(self, position, mod=0):
        key = ord(self.types[position]) if position in self.types else 1 << 30
        return [Event(pygame.KEYDOWN, key=key, scancode=_SCANCODES[position], mod=mod)]

    def tap(self, position, mod=0):
        return [*self.down(position, mod), Event(pygame.KEYUP, self.down(position, mod)[0].dict)]
