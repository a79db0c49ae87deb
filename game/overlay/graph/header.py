"""The strip above the graph: whose tree it is, what the marks mean, and the ways to frame it."""

import pygame

from game.overlay.bars import draw_bar
from game.overlay.context import Context
from game.overlay.graph.cards import STATUSES
from game.overlay.graph.trees import ShownTree
from game.view.widgets import button, theme, tooltip

_BUTTONS = {
    "Follow": "Keep the running nodes in sight.",
    "Fit": "Zoom to show all that is unfolded. The wheel zooms, and dragging the ground pans.",
    "Fold": "Fold all but the running path.",
    "Unfold": "Unfold everything.",
}


def draw_header(context: Context, tree: ShownTree, rect: pygame.Rect) -> str | None:
    """Returns the button that was clicked."""
    ui, enemy = context.ui, context.enemy
    room = draw_bar(ui, "graph.header", rect)

    def take(words: str, from_right: bool = False) -> pygame.Rect:
        cell = pygame.Rect(room.topleft, (min(ui.text_width(words, 12) + ui.px(18), ui.px(170)), room.height))
        room.width -= cell.width + ui.px(4)
        if from_right:
            cell.x = room.right + ui.px(4)
        else:
            room.x += cell.width + ui.px(4)
        return cell

    clicked = None
    for name in reversed(_BUTTONS):
        cell = take(name, from_right=True)
        if button(ui, f"graph.{name}", cell, name, primary=name == "Follow" and tree.view.follows, size=12):
            clicked = name
        tooltip(ui, cell, _BUTTONS[name])

    own = f"The {enemy.kind}'s tree"
    if button(ui, "graph.own", take(own), own, primary=tree.squad is None, size=12):
        context.choices.of_squad = False
    cell = take(squads := "Its squad's tree")
    if button(ui, "graph.squad", cell, squads, primary=tree.squad is not None, enabled=bool(enemy.squad), size=12):
        context.choices.of_squad = True
    tooltip(ui, cell, f"The tree that gives out roles in {enemy.squad.name}." if enemy.squad else "It is in no squad.")

    for words, icon, colour in STATUSES.values():
        cell = take(words).move(ui.px(10), 0)
        if room.width < ui.px(10):
            break
        ui.icon(icon, (cell.x + ui.px(5), cell.centery), colour, 8)
        ui.text(words, cell.move(ui.px(13), 0), theme.MUTED, theme.SMALL)
    return clicked
