"""A small immediate-mode widget kit. Each frame, call a widget's function with its value and keep what it returns.

    for event in pygame.event.get():
        if not ui.handle(event):          # True: the event was meant for a widget.
            controls.handle(event)
    ui.begin(screen)                      # navigate=True on menu screens: arrows, Enter and a gamepad move the focus.
    inside = panel(ui, ui.anchored("topright", 320, 400), "Tuning")
    with scroll_area(ui, "tuning", inside) as column:
        paragraph(ui, column, "Drag a slider and watch.")
        slid = slider(ui, "speed", column.row(), "Speed", speed, 0, 10, unit="tiles/s")
        speed = slid.value
        left, right = column.cells(2)
        if button(ui, "save", left, "Save", primary=True): ...
    ui.end()

Rectangles are in window pixels. Plain numbers (row heights, text sizes) are pixels at 1280×720; `ui.px` scales them.
Every widget has an id, unique in its frame, and `ui.rect_of(id)` says where it was drawn. Parts have ids too:
`speed.track`, `speed.number`, `<choice or tabs>.<option>`, `<menu or dialog>.<label>`.

For a widget of your own, call `ui.claim(id, rect)` and read the Signals that it returns; draw with `ui.text` and
`ui.box`. The font has … × · ° • – ± ≥ ≤ ‹ › and accents, but no arrows, ticks or triangles: use `icon` for those.
"""

from game.view.widgets import theme
from game.view.widgets.buttons import button, switch, tabs
from game.view.widgets.choice import choice
from game.view.widgets.dialogs import dialog, menu, modal, tooltip
from game.view.widgets.field import Typed, text_field
from game.view.widgets.layout import Column, heading, panel, paragraph, scroll_area
from game.view.widgets.shapes import icon
from game.view.widgets.signals import Signal
from game.view.widgets.slider import Slid, slider
from game.view.widgets.ui import Ui

__all__ = [
    "Column",
    "Signal",
    "Slid",
    "Typed",
    "Ui",
    "button",
    "choice",
    "dialog",
    "heading",
    "icon",
    "menu",
    "modal",
    "panel",
    "paragraph",
    "scroll_area",
    "slider",
    "switch",
    "tabs",
    "text_field",
    "theme",
    "tooltip",
]
