"""The settings screen."""

import pygame

from game.app.screens.keys import ACTIONS, draw_keys
from game.app.screens.menus import MenuScene, is_key, split
from game.app.window import App
from game.view import DEFAULT_BINDINGS, control_name, rebind
from game.view.input.bindings import is_reserved
from game.view.input.gamepad import PAD_LAYOUT
from game.view.input.keyboard import key_label
from game.view.widgets import Column, Ui, button, heading, modal, slider, switch, theme

_PRESSES = (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, pygame.MOUSEWHEEL)
_PAD_ROWS = [(ACTIONS.get(action, action.capitalize()), (name,)) for action, name in PAD_LAYOUT.items()]


class SettingsScene(MenuScene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._waiting: tuple[str, int] | None = None  # The action and the slot that the next key is for.
        self._refusal = ""

    def intercept(self, event: pygame.event.Event) -> bool:
        if self._waiting is None or event.type not in (*_PRESSES, pygame.CONTROLLERBUTTONDOWN):
            return False
        name = control_name(event)
        if is_key(event, pygame.K_ESCAPE) or event.type == pygame.CONTROLLERBUTTONDOWN:
            self._waiting, self._refusal = None, ""
        elif name and is_reserved(name):
            self._refusal = f"The game keeps {key_label(name)} for itself. Press another key."
        elif name:
            action, slot = self._waiting
            self._bind(rebind(self.app.controls.bindings, action, name, slot))
        return True

    def draw_menu(self, ui: Ui) -> None:
        inside, escaped = modal(ui, "settings", 800, 604)
        column = Column(ui, inside.inflate(-ui.px(24), -ui.px(16)))
        ui.text("Settings", column.row(34), theme.BRIGHT, theme.TITLE)
        body = column.row(484)
        left, right = split(ui, body, 320, 40)
        self._draw_options(ui, Column(ui, left))
        self._draw_bindings(ui, Column(ui, right))
        note, done = column.cells((4, 1), 32)
        ui.text(self._note(), note, theme.GOLD)
        if button(ui, "settings.Done", done, "Done", primary=True) or escaped:
            self.dismiss()

    def _draw_options(self, ui: Ui, column: Column) -> None:
        app, settings = self.app, self.app.settings
        heading(ui, column.row(18), "Game")
        for name in ("volume", "music"):
            percent = round(getattr(settings, name) * 100)
            slid = slider(ui, f"settings.{name}", column.row(), name.capitalize(), percent, 0, 100, step=5, unit="%")
            if slid.moved:
                setattr(settings, name, slid.value / 100)
                app.apply_settings()
            if slid.finished:
                app.save_settings()
                if name == "volume":
                    app.speakers.play("pickup")
        for name, label in (("fullscreen", "Fullscreen"), ("shake", "Screen shake"), ("hints", "Hints")):
            was = getattr(settings, name)
            if switch(ui, f"settings.{name}", column.row(), label, was) != was:
                setattr(settings, name, not was)
                app.save_settings()
        column.skip(8)
        draw_keys(ui, column, "Gamepad", _PAD_ROWS)

    def _draw_bindings(self, ui: Ui, column: Column) -> None:
        heading(ui, column.row(18), "Keyboard and mouse")
        for action, name in ACTIONS.items():
            label, *slots = column.cells(3, 26)
            keys = self.app.controls.bindings[action]
            ui.text(name, label, theme.TEXT if keys else theme.BAD)
            for slot, cell in enumerate(slots):
                waiting = self._waiting == (action, slot)
                words = "Press a key…" if waiting else key_label(keys[slot]) if slot < len(keys) else "–"
                if button(ui, f"settings.{action}.{slot}", cell, words, primary=waiting):
                    self._waiting = action, slot
        column.skip(2)
        if button(ui, "settings.reset", column.cells((1, 2), 26)[1], "Back to the usual keys"):
            self._bind({})

    def _note(self) -> str:
        if self._waiting:
            return self._refusal or "Press a key or a mouse button. Escape leaves it as it is."
        unbound = [name for action, name in ACTIONS.items() if not self.app.controls.bindings[action]]
        return f"No key for: {', '.join(unbound)}" if unbound else ""

    def _bind(self, bindings: dict[str, tuple[str, ...]]) -> None:
        self.app.settings.bindings = {name: keys for name, keys in bindings.items() if keys != DEFAULT_BINDINGS[name]}
        self._waiting, self._refusal = None, ""
        self.app.save_settings()
