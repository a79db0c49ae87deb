"""Over the world while there is a fork: where it parts from its original, and what can be done with it."""

import re

import pygame

from game.app.viewer.fork.forking import Forking
from game.app.viewer.transport.ruler import FORK
from game.app.viewer.transport.visible_range import minutes
from game.app.viewer.viewing import Viewing
from game.runner.replaying.branch import Branch
from game.view.input.keyboard import shortcut_label
from game.view.widgets import Column, Ui, button, theme, tooltip
from game.view.widgets.buttons import clicks

HEIGHT = 50
_BACKGROUND = (40, 22, 46)
_SOURCE = re.compile(r" \([^()]*:\d+\)")  # A node's file and line.


def draw_fork_bar(ui: Ui, rect: pygame.Rect, viewing: Viewing, forking: Forking, branch: Branch) -> None:
    ui.claim("fork.bar", rect)
    ui.surface.fill(_BACKGROUND, rect)
    column = Column(ui, rect.inflate(-ui.px(20), -ui.px(8)), gap=2)
    top, low = column.row(22), column.row(18)
    top.width -= _draw_buttons(ui, top, viewing, forking, branch)
    title = ui.text(f"Fork from {'the keyframe at ' * branch.from_keyframe}{minutes(branch.start)}", top, FORK)
    rest = pygame.Rect(title.right + ui.px(12), top.y, top.right - title.right - ui.px(16), top.height)
    if misfit := branch.fork.misfit:
        if _link(ui, "fork.misfit", rest, f"Input stops fitting at {minutes(misfit.tick)}: {misfit.cause}", theme.GOLD):
            viewing.go_to(misfit.tick)
    else:
        ui.text("you are playing" if viewing.steering else "with the recorded input", rest, theme.MUTED, 12)
    if change := branch.fork.first_change:
        again, words = viewing.original.again, f"First change at {minutes(change.tick)}: {change}"
        if again.difference and again.difference.tick <= change.tick:
            words = f"This version plays differently from {minutes(again.difference.tick)}. {words}"
        if _link(ui, "fork.change", low, words, theme.BRIGHT):
            viewing.go_to(change.tick, change.enemy)
    elif not branch.unsaved and not branch.edits:
        ui.text("Move a slider, save an edited tree or query, or take over the player.", low, theme.TEXT, 12)
    else:
        ui.text("No enemy decides differently" + ("." if branch.finished else " so far."), low, theme.TEXT, 12)


def _draw_buttons(ui: Ui, row: pygame.Rect, viewing: Viewing, forking: Forking, branch: Branch) -> int:
    right, game, files = row.right, viewing.subject.game, forking.unlike_the_replay

    def pressed(name: str, label: str, help: str, on: bool = False, enabled: bool = True) -> bool:
        nonlocal right
        width = ui.text_width(label, 12) + ui.px(16)
        rect = pygame.Rect(right - width, row.y, width, row.height)
        right = rect.x - ui.px(3)
        tooltip(ui, rect, help)
        return button(ui, f"fork.{name}", rect, label, primary=on, enabled=enabled, size=12)

    if pressed("original", "Original", "End the fork, and go back to the original (O)"):
        forking.end()
    if pressed("save", "Save fork", "Keep it among your replays", enabled=branch.unsaved):
        forking.save()
    changed = bool(game and viewing.overlay.tuner.unsaved(game))
    tip = f"Write the changed values to your files ({shortcut_label('Ctrl+S')})"
    if pressed("values", "Save values", tip, enabled=changed) and game:
        viewing.overlay.save(game)
    listed = "\n".join(["Go on from here with your own", *list(files.files)[:12]])
    if files.files and pressed("files", "Use my files", listed):
        forking.use(files)
    if viewing.steering:
        if pressed("steer", "Hand back", "Go on with the recorded input (Esc)", on=True):
            forking.hand_back()
    elif pressed("steer", "Take over", "Play on from here yourself (T)"):
        forking.take_over()
    return row.right - right


def _link(ui: Ui, id: str, rect: pygame.Rect, words: str, colour: theme.Colour) -> bool:
    brief = words if ui.text_width(words, 12) <= rect.width else _SOURCE.sub("", words)
    place = ui.text(brief, rect, theme.ACCENT_LIGHT if ui.hovered == id else colour, 12)
    tooltip(ui, place, f"{words}\nClick to go there.")
    return clicks(ui, ui.claim(id, place, "button")) > 0
