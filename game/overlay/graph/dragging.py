"""Dragging a node to another place in its tree."""

from typing import NamedTuple

import pygame

from game.overlay.graph.cards import Picture
from game.overlay.graph.layout import title_of
from game.view.widgets import Ui, theme


class Drop(NamedTuple):
    parent: int
    position: int  # Among the parent's children, once the node has left its old place.
    marker: pygame.Rect


def drop_at(ui: Ui, picture: Picture, dragged: int, at: tuple[int, int]) -> Drop | None:
    """The top or bottom of a stack means before or after it. The middle of a control node means into it."""
    view = picture.tree.view

    def takes_children(index: int) -> bool:
        return view.category(index, picture.registry) == "Control"

    def others(parent: int) -> list[int]:
        return [child for child in view.children[parent] if child != dragged]

    for stack in picture.stacks:
        first, last = stack.cards[0].index, stack.cards[-1].index
        whole = picture.places[first].union(picture.places[last])
        if not whole.inflate(0, ui.px(8)).collidepoint(at) or dragged in (last, *view.ancestors(last)):
            continue
        for index in reversed([card.index for card in stack.cards]):
            place = picture.places[index]
            if takes_children(index) and place.inflate(0, -place.height // 2).collidepoint(at):
                return Drop(index, len(others(index)), place)
        parent = view.nodes[first].parent
        if parent >= 0 and takes_children(parent):
            after = at[1] > whole.centery
            edge = whole.bottom + ui.px(1) if after else whole.top - ui.px(5)
            return Drop(parent, others(parent).index(first) + after, pygame.Rect(whole.x, edge, whole.width, ui.px(4)))
    return None


def draw_drag(ui: Ui, picture: Picture, dragged: int) -> None:
    if drop := drop_at(ui, picture, dragged, ui.mouse):
        ui.box(drop.marker, (*theme.ACCENT_LIGHT, 110), theme.ACCENT_LIGHT)
    words = title_of(picture.tree.view.nodes[dragged])
    tag = pygame.Rect(ui.mouse[0] + ui.px(12), ui.mouse[1] + ui.px(6), ui.text_width(words, 12) + ui.px(16), ui.px(20))
    ui.box(tag, (*theme.RAISED, 230), theme.ACCENT_LIGHT if drop else theme.FAINT)
    ui.text(words, tag, theme.BRIGHT, 12, "centre")
