"""Which keys and mouse buttons do what, as plain names that can be stored: `w`, `left shift`, `mouse left`, `wheel`.

A letter, digit or sign names a position: the key that types it on a US keyboard.
"""

from collections.abc import Mapping, Sequence

import pygame

from game.view.input.keyboard import ON_MAC, is_position, letter_of, position_of, position_typing, shortcut_at

Bindings = Mapping[str, Sequence[str]]

WHEEL = "wheel"
_PC_BINDINGS: Bindings = {
    "up": ("w", "up"),
    "down": ("s", "down"),
    "left": ("a", "left"),
    "right": ("d", "right"),
    "run": ("left shift", "right shift"),
    "sneak": ("left ctrl", "c"),
    "shoot": ("mouse left",),
    "strike": ("mouse right", "f"),
    "dodge": ("space",),
    "throw": ("q",),
    "place": ("g",),
    "swap": ("tab", WHEEL),
    "use": ("e",),
}
# On macOS, Ctrl with an arrow changes the desktop, with Space the layout, and with a click opens a menu.
_MAC_BINDINGS: Bindings = {**_PC_BINDINGS, "sneak": ("c", "left alt")}
DEFAULT_BINDINGS = _MAC_BINDINGS if ON_MAC else _PC_BINDINGS
# The scenes' own keys: menus, the clock, the camera, the overlay and choosing an upgrade.
RESERVED = frozenset(
    {"escape", "page up", "page down", "home", "mouse middle", "[+]", "[-]", *"p.[]-=+0123456789"}
    | {f"f{number}" for number in range(1, 13)}
)

_SPARE_KEYS = "gvxzbnm"  # For `place`, which bindings from before it existed know nothing of.
_MOUSE_NAMES = {1: "mouse left", 2: "mouse middle", 3: "mouse right"}
_WHEEL_BUTTONS = (pygame.BUTTON_WHEELUP, pygame.BUTTON_WHEELDOWN)  # pygame reports each turn twice.


def control_name(event: pygame.event.Event) -> str | None:
    """The name of the key or mouse button that an event presses or releases."""
    if event.type in (pygame.KEYDOWN, pygame.KEYUP):
        return position_of(event) or pygame.key.name(event.key) or f"key {event.key}"
    if event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) and event.button not in _WHEEL_BUTTONS:
        return _MOUSE_NAMES.get(event.button, f"mouse {event.button}")
    return WHEEL if event.type == pygame.MOUSEWHEEL and event.y else None


def is_reserved(name: str) -> bool:
    return shortcut_at(name) in RESERVED


def complete_bindings(stored: Bindings, defaults: Bindings = DEFAULT_BINDINGS) -> dict[str, tuple[str, ...]]:
    """Stored bindings in their one spelling, with the defaults for actions that they leave out."""
    given = {action.strip().casefold(): names for action, names in stored.items()}
    complete = {
        action: tuple(" ".join(name.casefold().split()) for name in given.get(action, default))
        for action, default in defaults.items()
    }
    if "place" not in given:
        taken = {name for action, names in complete.items() if action != "place" for name in names}
        complete["place"] = tuple(key for key in _SPARE_KEYS if key not in taken)[:1]
    return complete


def by_position(lettered: Bindings) -> dict[str, tuple[str, ...]]:
    """Stored bindings that name keys by what they type, as the same keys of this keyboard by position."""
    changed = {action.strip().casefold() for action in lettered}
    before = {
        action: tuple(map(_position_for, names)) for action, names in complete_bindings(lettered, _PC_BINDINGS).items()
    }
    chosen = {action: names for action, names in before.items() if action in changed}
    taken = {name for names in chosen.values() for name in names}
    # The other actions get today's defaults, unless one of those keys is taken: then every key stays where it was.
    if all(taken.isdisjoint(names) for action, names in DEFAULT_BINDINGS.items() if action not in (*chosen, "place")):
        return chosen
    return {action: names for action, names in before.items() if names != DEFAULT_BINDINGS[action]}


def _position_for(name: str) -> str:
    """A letter that this layout lacks was bound under another. If it is not on a US keyboard, it keeps its keycode."""
    letter = letter_of(name)
    if len(letter) != 1:
        return name
    return position_typing(letter) or (letter if is_position(letter) else f"key {ord(letter)}")


def rebind(bindings: Bindings, action: str, name: str, slot: int = 0) -> dict[str, tuple[str, ...]]:
    """Bindings with `name` in one of an action's slots. An action that had that name gets the replaced one instead.

    >>> swapped = rebind(DEFAULT_BINDINGS, "throw", "e")
    >>> swapped["throw"], swapped["use"]
    (('e',), ('q',))
    """
    changed = complete_bindings(bindings)
    if is_reserved(name):
        return changed
    replaced = changed[action][slot : slot + 1]
    for other, names in changed.items():
        changed[other] = tuple(new for old in names for new in (replaced if old == name else (old,)))
    changed[action] = (*changed[action][:slot], name, *changed[action][slot + 1 :])
    return changed
