"""Where each node's card goes. The tree grows to the right, and children run from the top down.

A decorator or a subtree sits on top of its child, as in Unreal, which keeps a deep tree narrow.
"""

from dataclasses import dataclass, field

import pygame

from game.ai.behavior import NodeInfo, NodeRegistry
from game.overlay.graph.view import TreeView
from game.view.widgets import Ui, text

TITLE_SIZE = 12
PORT_SIZE = 11
TITLE_ROW = 20
PORT_ROW = 13
ICON_ROOM = 20  # Left of the title, for the status.
RIM = 8
COLUMN_GAP = 26
_ROW_GAP = 6
_STACK_GAP = 2
_WIDEST = 176
_MOST_PORT_ROWS = 4
_BETWEEN = " · "


@dataclass
class Card:
    index: int
    title: str
    rows: tuple[str, ...]
    height: int


@dataclass
class Stack:
    """Cards that touch. `block` is as wide as they are, and as tall as all that hangs from them."""

    cards: list[Card]
    block: pygame.Rect
    height: int
    below: list["Stack"] = field(default_factory=list)


def lay_out(ui: Ui, view: TreeView, registry: NodeRegistry) -> list[Stack]:
    """In pixels at the Ui's scale, parents first."""
    stacks: list[Stack] = []
    waiting: list[tuple[int, Stack | None]] = [(0, None)] if view.nodes else []
    while waiting:
        index, parent = waiting.pop()
        stack = _stack(ui, view, registry, index)
        stacks.append(stack)
        if parent:
            stack.block.x = parent.block.right + ui.px(COLUMN_GAP)
            parent.below.append(stack)
        if (last := stack.cards[-1].index) not in view.folded:
            waiting += [(child, stack) for child in reversed(view.children[last])]
    gap = ui.px(_ROW_GAP)
    for stack in reversed(stacks):
        stack.block.height = max(stack.height, _span(stack, gap))
    for stack in stacks:
        y = stack.block.y + (stack.block.height - _span(stack, gap)) // 2
        for child in stack.below:
            child.block.y = y
            y = child.block.bottom + gap
    return stacks


def place_cards(ui: Ui, stacks: list[Stack], window: pygame.Rect) -> dict[int, pygame.Rect]:
    """Each stack goes midway down what `window` shows of its block, so a branch's parents stay in sight with it."""
    places = {}
    for stack in stacks:
        block = stack.block
        middle = (max(block.top, window.top) + min(block.bottom, window.bottom)) // 2
        y = max(block.top, min(block.bottom - stack.height, middle - stack.height // 2))
        for card in stack.cards:
            places[card.index] = pygame.Rect(block.x, y, block.width, card.height)
            y += card.height + ui.px(_STACK_GAP)
    return places


def title_of(node: NodeInfo) -> str:
    return node.name or (node.attributes.get("ID") if node.type == "SubTree" else "") or node.type


def ports_of(node: NodeInfo) -> str:
    """What the title leaves out."""
    return _BETWEEN.join(_ports(node))


def _ports(node: NodeInfo) -> list[str]:
    kind = node.attributes.get("ID", node.type) if node.type == "SubTree" else node.type
    ports = (
        value if port == "code" else f"{port}: {value}"
        for port, value in node.attributes.items()
        if port != "name" and (node.type, port) != ("SubTree", "ID")
    )
    return [*([kind] if node.name else []), *ports]


def _span(stack: Stack, gap: int) -> int:
    return sum(child.block.height + gap for child in stack.below) - gap


def _stack(ui: Ui, view: TreeView, registry: NodeRegistry, index: int) -> Stack:
    indices = [index]
    while len(view.children[indices[-1]]) == 1 and indices[-1] not in view.folded:
        if view.category(indices[-1], registry) == "Control":
            break
        indices.append(view.children[indices[-1]][0])
    cards = [_card(ui, view.nodes[each]) for each in indices]
    widths = [ui.text_width(card.title, TITLE_SIZE) + ui.px(ICON_ROOM) for card in cards]
    widths += [ui.text_width(row, PORT_SIZE) + ui.px(RIM) for card in cards for row in card.rows]
    width = min(max(widths), ui.px(_WIDEST + ICON_ROOM + 30)) + ui.px(RIM + 3)
    height = sum(card.height + ui.px(_STACK_GAP) for card in cards) - ui.px(_STACK_GAP)
    return Stack(cards, pygame.Rect(0, 0, width, height), height)


def _card(ui: Ui, node: NodeInfo) -> Card:
    rows: tuple[str, ...] = ()
    for port in map(text.printable, _ports(node)):  # A port is broken only if it is too long for a row of its own.
        if rows and ui.text_width(joined := rows[-1] + _BETWEEN + port, PORT_SIZE) <= ui.px(_WIDEST):
            rows = (*rows[:-1], joined)
        else:
            rows += text.wrap(port, ui.px(PORT_SIZE), ui.px(_WIDEST))
    if len(rows) > _MOST_PORT_ROWS:
        rows = (*rows[: _MOST_PORT_ROWS - 1], " ".join(rows[_MOST_PORT_ROWS - 1 :]))
    height = ui.px(TITLE_ROW) + len(rows) * ui.px(PORT_ROW) + ui.px(2) * bool(rows)
    return Card(node.index, title_of(node), rows, height)
