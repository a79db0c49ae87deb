"""The list of controls, as the player has them."""

from collections.abc import Sequence

from game.view import Controls
from game.view.heads_up.prompts import key_cap
from game.view.input.gamepad import PAD_LAYOUT
from game.view.input.keyboard import key_label, shortcut_label
from game.view.widgets import Column, Ui, heading, theme

ACTIONS = {
    "up": "Move up",
    "left": "Move left",
    "down": "Move down",
    "right": "Move right",
    "sneak": "Sneak",
    "run": "Run",
    "shoot": "Shoot",
    "strike": "Strike",
    "dodge": "Dodge",
    "throw": "Throw a decoy",
    "place": "Place a sentry",
    "swap": "Next weapon",
    "use": "Revive a friend",
}
_MOVES = ("up", "left", "down", "right")

Rows = Sequence[tuple[str, Sequence[str]]]  # What it does, and its keys.

STUDY_KEYS: Rows = (
    ("AI overlay", ("F1",)),
    ("Keep this replay", ("F5",)),
    ("Fullscreen", ("F11",)),
    ("Freeze", ("P",)),
    ("One tick", (".",)),
    ("Slower, faster", ("[", "]")),
    ("Zoom", ("-", "+")),
    ("Pan", ("Mouse Middle",)),
    ("Follow again", ("Home",)),
)


def move_keys(controls: Controls) -> list[str]:
    return [PAD_LAYOUT["move"]] if controls.using_gamepad else [controls.label(action) for action in _MOVES]


def play_keys(controls: Controls) -> Rows:
    pad = controls.using_gamepad
    rows = [("Move", move_keys(controls)), ("Aim", [PAD_LAYOUT["aim"] if pad else "Mouse"])]
    for action, name in ACTIONS.items():
        if action not in _MOVES:
            rows.append((name, [controls.label(action)] if pad else [*map(key_label, controls.bindings[action])]))
    return rows


def on_this_keyboard(shortcuts: Rows) -> Rows:
    return [(name, [shortcut_label(key) for key in keys]) for name, keys in shortcuts]


def draw_keys(ui: Ui, column: Column, title: str, rows: Rows) -> None:
    heading(ui, column.row(18), title)
    for name, keys in rows:
        row = column.row(22)
        room = ui.text(name, row, theme.TEXT).right
        for key in reversed(keys):
            if row.right - ui.text_width(key, 12) - ui.px(16) > room:
                row.width = key_cap(ui, key, row).x - ui.px(3) - row.x
