"""Keyboard layouts.

A control such as W A S D is a shape under the hand, so it goes by position (SDL's scancode), and is stored under the
name that the position has on a US keyboard. A shortcut such as P for pause is a letter to remember, so it goes by
the letter, and by position only where the layout has no Latin letters or other punctuation.
"""

import re
import sys
from functools import cache
from string import ascii_lowercase

import pygame

from game.view.widgets import text

ON_MAC = sys.platform == "darwin"

# Scancode to name, for the keys that type something. `#` and `<` are the two that only European keyboards have.
_POSITIONS = {
    **dict(enumerate(ascii_lowercase + "1234567890", pygame.KSCAN_A)),
    **dict(enumerate("-=[]\\#;'`,./", pygame.KSCAN_MINUS)),
    pygame.KSCAN_NONUSBACKSLASH: "<",
}
_SHORTCUT_LETTERS = frozenset(ascii_lowercase)
_SHORTCUT_SIGNS = frozenset(".,[]-=+")
_STAND_INS = {"[": "Page Down", "]": "Page Up"}
_MAC_WORDS = {"Meta": "Cmd", "Alt": "Option"}
_ALPHABETS = range(0x21, 0x1200)  # Code points, from Latin to Georgian and Korean.


@cache
def layout() -> dict[str, str]:
    """What each position types. A dead key is left out."""
    if not pygame.display.get_init():
        return {}
    # pygame offers SDL's table only through this type, which looks a keycode up by its scancode.
    scancode_of = pygame.key.ScancodeWrapper(range(512))  # type: ignore[arg-type]
    return {_POSITIONS[scancode]: chr(code) for code in _ALPHABETS if (scancode := scancode_of[code]) in _POSITIONS}


forget_layout = layout.cache_clear  # For when the user switches to another.


def is_position(name: str) -> bool:
    return name in _POSITIONS.values()


def position_of(event: pygame.event.Event) -> str | None:
    """None for a key that types nothing, such as Shift, whose meaning a user may have moved on purpose."""
    return _POSITIONS.get(getattr(event, "scancode", 0))


def position_typing(letter: str) -> str | None:
    return next((position for position, typed in layout().items() if typed == letter), None)


def letter_of(name: str) -> str:
    """`key 1094` names whichever key types that code point. Any other name is returned as it is."""
    match = re.fullmatch(r"key ([0-9]{1,4})", name)
    return chr(int(match[1])) if match else name


def shortcut_at(position: str, typed: str | None = None) -> str:
    """The letter, digit or sign that a key stands for in shortcuts. Any other name stands for itself.

    >>> shortcut_at("w", "z"), shortcut_at("p", "з"), shortcut_at("2", "é"), shortcut_at(".", ":")
    ('z', 'p', '2', '.')
    """
    typed = layout().get(position, position) if typed is None else typed
    if position.isdigit():
        return position
    if typed in _SHORTCUT_LETTERS or typed in _SHORTCUT_SIGNS:
        return typed
    typed_elsewhere = position.isalpha() and position_typing(position)
    return typed if typed_elsewhere else position


def as_shortcut(event: pygame.event.Event) -> pygame.event.Event:
    """The event, with a `key` that can be compared with `pygame.K_p` and its like on any layout."""
    if event.type not in (pygame.KEYDOWN, pygame.KEYUP) or not (position := position_of(event)):
        return event
    meant = shortcut_at(position, chr(event.key) if event.key in _ALPHABETS else "")
    return pygame.event.Event(event.type, event.dict | {"key": ord(meant) if meant else pygame.K_UNKNOWN})


def key_label(name: str) -> str:
    """What is printed on the key or button that a binding names."""
    if is_position(name):
        typed = name if name.isdigit() else layout().get(name, name)
        # Keyboards for scripts that the font lacks carry the US letters too.
        shown = typed if typed.isprintable() and text.has_glyph(typed) else name
        return _capital(shown)
    return " ".join(_MAC_WORDS.get(word, word) if ON_MAC else word for word in letter_of(name).title().split())


def shortcut_label(keys: str) -> str:
    """Shortcuts as they are on a US keyboard, such as `Ctrl+Z` or `[ ]`, as they are on this one."""
    return " ".join(map(_one_shortcut_label, keys.split()))


def _one_shortcut_label(key: str) -> str:
    if key not in _SHORTCUT_SIGNS or not layout():
        return key.replace("Ctrl", "Cmd") if ON_MAC else key
    signs = ("+", "=") if key == "+" else (key,)  # Either zooms in.
    found = [typed for position, typed in layout().items() if shortcut_at(position) in signs]
    if any(sign in found for sign in signs):
        return key
    if not found:
        return _STAND_INS.get(key, key)
    return _capital(found[0]) if text.has_glyph(found[0]) else key


def _capital(letter: str) -> str:
    return letter.upper() if len(letter.upper()) == 1 else letter  # No key says SS.
