"""Which keys and mouse buttons do what, as plain names that can be stored: `w`, `left shift`, `mouse left`, `wheel`."""

from collections.abc import Mapping, Sequence

import pygame

Bindings = Mapping[str, Sequence[str]]

WHEEL = "wheel"
DEFAULT_BINDINGS: Bindings = {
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
    "swap": ("tab", WHEEL),
    "use": ("e",),
}
# The scenes' own keys: menus, the clock, the camera, the overlay and choosing an upgrade.
RESERVED = frozenset(
    {"escape", "page up", "page down", "home", "mouse middle", "[+]", "[-]", *"p.[]-=+0123456789"}
    | {f"f{number}" for number in range(1, 13)}
)

_MOUSE_NAMES = {1: "mouse left", 2: "mouse middle", 3: "mouse right"}
_WHEEL_BUTTONS = (pygame.BUTTON_WHEELUP, pygame.BUTTON_WHEELDOWN)  # pygame reports each turn twice.


def control_name(event: pygame.event.Event) -> str | None:
    """The name of the key or mouse button that an event presses or releases."""
    if event.type in (pygame.KEYDOWN, pygame.KEYUP):
        return pygame.key.name(event.key) or f"key {event.key}"
    if event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) and event.button not in _WHEEL_BUTTONS:
        return _MOUSE_NAMES.get(event.button, f"mouse {event.button}")
    return WHEEL if event.type == pygame.MOUSEWHEEL and event.y else None


def complete_bindings(stored: Bindings) -> dict[str, tuple[str, ...]]:
    """Stored bindings in their one spelling, with the defaults for actions that they leave out."""
    given = {action.strip().casefold(): names for action, names in stored.items()}
    return {
        action: tuple(" ".join(name.casefold().split()) for name in given.get(action, default))
        for action, default in DEFAULT_BINDINGS.items()
    }


def rebind(bindings: Bindings, action: str, name: str, slot: int = 0) -> dict[str, tuple[str, ...]]:
    """Bindings with `name` in one of an action's slots. An action that had that name gets the replaced one instead.

    >>> swapped = rebind(DEFAULT_BINDINGS, "throw", "e")
    >>> swapped["throw"], swapped["use"]
    (('e',), ('q',))
    """
    changed = complete_bindings(bindings)
    if name in RESERVED:
        return changed
    replaced = changed[action][slot : slot + 1]
    for other, names in changed.items():
        changed[other] = tuple(new for old in names for new in (replaced if old == name else (old,)))
    changed[action] = (*changed[action][:slot], name, *changed[action][slot + 1 :])
    return changed
