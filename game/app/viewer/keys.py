"""The viewer's keys as they are shown, and the screen that lists them all."""

from game.app.screens.keys import Rows, draw_keys, on_this_keyboard
from game.app.screens.menus import MenuScene
from game.view.widgets import Column, Ui, button, modal

IN_BRIEF = (
    ("Space", "play"),
    ("Left Right", "step"),
    ("Up Down", "marks"),
    ("[ ]", "speed"),
    ("Wheel", "zoom"),
    ("N", "next enemy"),
    ("B", "bookmark"),
    ("F", "fork"),
    ("T", "take over"),
    ("H", "all keys"),
)
STEERING = (("Esc", "hand back the controls"), ("P", "pause"), (".", "one tick"), ("[ ]", "speed"), ("F1", "overlay"))

_ALL: dict[str, Rows] = {
    "Time": (
        ("Play or pause", ("Space",)),
        ("One tick", ("Left", "Right")),
        ("One second", ("Shift", "Left", "Right")),
        ("Previous, next mark", ("Up", "Down")),
        ("The enemy's marks", ("Shift", "Up", "Down")),
        ("Start, end", ("0", "End")),
        ("Slower, faster", ("[", "]")),
        ("Zoom the timeline", ("Z", "X", "Wheel")),
        ("Slide the timeline", ("Shift", "Wheel")),
    ),
    "Looking": (
        ("Overlay", ("F1",)),
        ("Next enemy", ("N",)),
        ("Why it does that", ("Y",)),
        ("Zoom", ("-", "+", "Wheel")),
        ("Pan", ("Mouse Middle",)),
        ("Follow the player", ("Home",)),
        ("Findings", ("L",)),
        ("Bookmarks", ("M",)),
        ("Add a bookmark", ("B",)),
    ),
    "Forks and files": (
        ("Fork here", ("F",)),
        ("Take over the player", ("T",)),
        ("Show ghosts", ("G",)),
        ("Back to the original", ("O",)),
        ("Undo a slider", ("Ctrl", "Z")),
        ("Save the values", ("Ctrl", "S")),
        ("Export", ("E",)),
        ("Keep this replay", ("F5",)),
        ("Close", ("Esc",)),
    ),
}


class KeysScene(MenuScene):
    def draw_menu(self, ui: Ui) -> None:
        inside, escaped = modal(ui, "keys", 860, 356, "The viewer's keys")
        for cell, (title, rows) in zip(Column(ui, inside, gap=24).cells(len(_ALL)), _ALL.items(), strict=True):
            draw_keys(ui, Column(ui, cell), title, on_this_keyboard(rows))
        close = inside.move_to(size=(ui.px(120), ui.px(28))).move_to(bottomright=inside.bottomright)
        if button(ui, "keys.close", close, "Close", primary=True) or escaped:
            self.dismiss()
