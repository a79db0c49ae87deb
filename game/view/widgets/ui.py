"""What the widgets share: the surface, the scale, the mouse and the focus."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Any, Literal

import pygame

from game.view.widgets import shapes, text, theme
from game.view.widgets.signals import Region, Role, Router, Signal
from game.view.widgets.theme import Colour

Anchor = Literal[
    "topleft", "midtop", "topright", "midleft", "center", "midright", "bottomleft", "midbottom", "bottomright"
]
_KEY_REPEAT_MS = (350, 40)
_ROOMY = 1.5  # The scale of a window up to which tools keep their size.


def scale_for(size: tuple[int, int]) -> float:
    """How much larger than at 1280×720 the interface is in a window of this size."""
    return max(0.6, min(size[0] / 1280, size[1] / 720))


def tool_scale_for(size: tuple[int, int]) -> float:
    """The scale of a designer's panels. A larger window gives them more rows before it gives them larger ones."""
    scale = scale_for(size)
    return min(scale, max(1.0, scale / _ROOMY))


class Ui:
    """One for each window. `on_click` is called when a button or a switch is used, to play a sound."""

    def __init__(self, on_click: Callable[[], object] = lambda: None) -> None:
        self.on_click = on_click
        self.surface = pygame.Surface((1280, 720))
        self.scale = 1.0
        self.pixel = False  # Set inside `pixel_art`.
        self.hovered: str | None = None
        self.still_frames = 0  # For how long the mouse has rested.
        self.tips_dismissed = False  # By a key or a click, until the mouse moves again.
        self.back = False  # Escape or the gamepad's B was pressed on a menu screen since the last frame.
        self.memory: dict[str, Any] = {}  # Widgets' own state by id: scroll offsets, half-typed text.
        self._router = Router()
        self._regions: dict[str, Region] = {}
        self._inbox: dict[str, list[Signal]] = {}
        self._on_top: list[Callable[[], None]] = []
        self._navigate = self._repeating = self._covered = False
        self._barrier: str | None = None
        self._last_mouse = self.mouse
        self._typing_in: pygame.Rect | None = None
        self._set_text_input()

    def handle(self, event: pygame.event.Event) -> bool:
        """Take an event. True means that it was for a widget, and nothing else should act on it."""
        if event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN):
            self.tips_dismissed = True
        elif event.type == pygame.WINDOWFOCUSGAINED:  # On Windows, SDL can change only a window that has the focus.
            self._set_text_input()
        return self._router.handle(event)

    def begin(self, surface: pygame.Surface, navigate: bool = False) -> None:
        router = self._router
        self.surface, self.scale, self._navigate = surface, scale_for(surface.size), navigate
        self._regions, self._inbox, router.inbox = {}, router.inbox, {}
        self.back, router.back = router.back, False
        self.hovered = router.held or router.under_mouse()
        self._barrier = router.barrier
        self._covered = self._barrier is not None
        self.still_frames = self.still_frames + 1 if self.mouse == self._last_mouse and not router.held else 0
        self.tips_dismissed &= self.mouse == self._last_mouse
        self._last_mouse = self.mouse

    def end(self) -> None:
        while self._on_top:
            self._on_top.pop(0)()
        router = self._router
        router.regions = self._regions
        router.navigating = self._navigate or router.barrier is not None
        if router.focus is not None and router.focus not in router.reachable():
            router.set_focus(None)
        if router.navigating and router.focus is None and router.held is None:
            router.focus = next(iter(router.stops()), None)
        if (repeating := router.role_in_focus in ("dial", "field")) != self._repeating and pygame.display.get_init():
            pygame.key.set_repeat(*(_KEY_REPEAT_MS if repeating else ()))
            self._repeating = repeating
        field = router.regions[router.focus].rect if router.focus and router.role_in_focus == "field" else None
        if field != self._typing_in:
            self._typing_in = field
            self._set_text_input()

    def _set_text_input(self) -> None:
        """On only in a text field, because an input method for Chinese or Japanese takes every letter while it is."""
        if not pygame.display.get_init():
            return
        if self._typing_in is None:
            pygame.key.stop_text_input()
        else:
            pygame.key.start_text_input()
            pygame.key.set_text_input_rect(self._typing_in)

    @property
    def mouse(self) -> tuple[int, int]:
        return self._router.mouse

    @property
    def held(self) -> str | None:
        """The widget on which the left button went down, while it is down."""
        return self._router.held

    @property
    def focus(self) -> str | None:
        return self._router.focus

    @property
    def wants_mouse(self) -> bool:
        return self.held is not None or self._router.under_mouse() is not None

    @property
    def wants_keyboard(self) -> bool:
        return self._router.navigating or self._router.role_in_focus == "field"

    def set_focus(self, id: str | None) -> None:
        self._router.set_focus(id)
        self.reveal(id)

    def reveal(self, id: str | None) -> None:
        """Have the scroll area that holds a widget bring it into view."""
        self._router.reveal = id

    def navigate(self) -> None:
        """Let keys and a gamepad move the focus after this frame."""
        self._navigate = True

    @property
    def ids(self) -> list[str]:
        """The widgets of the last whole frame, in the order drawn."""
        return list(self._router.regions)

    def rect_of(self, id: str) -> pygame.Rect:
        """Where a widget was in the last whole frame. KeyError if it was not there."""
        return self._router.regions[id].rect.copy()

    def shown_rect_of(self, id: str) -> pygame.Rect:
        """What scrolling left in view of a widget that has been drawn in this frame. Empty if nothing."""
        return self._regions[id].shown.copy() if id in self._regions else pygame.Rect()

    def claim(self, id: str, rect: pygame.Rect, role: Role = "surface", stop: bool = True) -> Sequence[Signal]:
        """Take the events in a rectangle from now on, and return those that came since the last frame."""
        self._regions.pop(id, None)
        self._regions[id] = Region(rect, rect.clip(self.surface.get_clip()), role, stop)
        self._covered = self._covered and id != self._barrier
        return self.signals(id)

    def mark(self, id: str, rect: pygame.Rect) -> None:
        """Name a part of a widget for `rect_of`, without taking its events."""
        self._regions[id] = Region(rect, pygame.Rect(), "surface", False)

    def signals(self, id: str) -> Sequence[Signal]:
        return self._inbox.pop(id, ())

    def wanted_in_view(self, since: str) -> pygame.Rect | None:
        """The rectangle passed to `reveal`, if it was claimed in this frame after the widget `since`."""
        id = self._router.reveal
        if id not in self._regions or (ids := list(self._regions)).index(id) < ids.index(since):
            return None
        self._router.reveal = None
        return self._regions[id].rect

    def pointing_at(self, rect: pygame.Rect) -> bool:
        """Whether the mouse is in a rectangle, and neither clipped nor behind a dialog."""
        return not self._covered and rect.clip(self.surface.get_clip()).collidepoint(self.mouse)

    def on_top(self, draw: Callable[[], None]) -> None:
        """Draw something at the end of the frame, unclipped, at the scale and in the style that hold now."""
        scale, pixel = self.scale, self.pixel

        def later() -> None:
            with self.scaled(scale), self.pixel_art(pixel):
                draw()

        self._on_top.append(later)

    @contextmanager
    def scaled(self, scale: float) -> Iterator[None]:
        outer, self.scale = self.scale, scale
        try:
            yield
        finally:
            self.scale = outer

    def as_tool(self) -> AbstractContextManager[None]:
        """Draw at `tool_scale_for` the window."""
        return self.scaled(tool_scale_for(self.surface.size))

    @contextmanager
    def pixel_art(self, on: bool = True) -> Iterator[None]:
        """Draw in the game's own style, with bitmap letters and stepped corners, and not in that of the tools."""
        outer, self.pixel = self.pixel, on
        try:
            yield
        finally:
            self.pixel = outer

    def cached(self, id: str, rect: pygame.Rect, key: object, draw: Callable[[], None]) -> None:
        """Draw an opaque panel, or repeat its last picture if `key` is the same and nobody is using the widgets."""
        router = self._router
        in_use = self._inbox or router.held or router.barrier or self.wants_keyboard
        pointer = rect.collidepoint(self.mouse) and (self.mouse, self.tips_dismissed)
        stamp, kept = (key, tuple(rect), self.scale, router.focus, router.reveal, pointer), self.memory.pop(id, None)
        if in_use or not self.surface.get_rect().contains(rect):
            draw()
            return
        if kept and kept[0] == stamp:
            self.surface.blit(kept[1], rect)
            self._regions.update(kept[2])
            self._on_top += kept[3]
        else:
            earlier, waiting = set(self._regions), len(self._on_top)
            draw()
            regions = {name: region for name, region in self._regions.items() if name not in earlier}
            kept = stamp, self.surface.subsurface(rect).copy(), regions, self._on_top[waiting:]
        self.memory[id] = kept

    @contextmanager
    def clipped(self, rect: pygame.Rect) -> Iterator[None]:
        outer = self.surface.get_clip()
        self.surface.set_clip(rect.clip(outer))
        try:
            yield
        finally:
            self.surface.set_clip(outer)

    def shows(self, rect: pygame.Rect) -> bool:
        return self.surface.get_clip().colliderect(rect)

    def px(self, length: float) -> int:
        return round(length * self.scale)

    def anchored(self, anchor: Anchor, width: float, height: float, margin: float = theme.PADDING) -> pygame.Rect:
        """A rectangle against a side or corner of the window, shrunk if it would not fit."""
        room = self.surface.get_rect().inflate(-2 * self.px(margin), -2 * self.px(margin))
        rect = pygame.Rect(0, 0, min(self.px(width), room.width), min(self.px(height), room.height))
        setattr(rect, anchor, getattr(room, anchor))
        return rect

    def box(self, rect: pygame.Rect, fill: Colour, edge: Colour | None = None, radius: float = theme.RADIUS) -> None:
        if rect.width <= 0 or rect.height <= 0:
            return
        if self.pixel:
            steps = 2 if radius > theme.RADIUS else min(1, int(radius))
            self.surface.blit(shapes.stepped_box(rect.size, fill, edge, steps, max(1, self.px(2))), rect)
        else:
            self.surface.blit(shapes.box(rect.size, fill, edge, self.px(radius), max(1, int(self.scale))), rect)

    def text_width(self, words: str, size: float = theme.BODY) -> int:
        return text.width(words, self.px(size), self.pixel)

    def wrap(self, words: str, room: int, size: float = theme.BODY) -> tuple[str, ...]:
        return text.wrap(words, self.px(size), room, self.pixel)

    def text(
        self,
        words: str,
        rect: pygame.Rect,
        colour: Colour = theme.TEXT,
        size: float = theme.BODY,
        align: Literal["left", "centre", "right"] = "left",
        outlined: bool = False,
    ) -> pygame.Rect:
        """One line, centred on the rectangle's height and shortened to its width. Returns where it went."""
        real = self.px(size)
        image = text.render(text.shorten(words, real, rect.width, self.pixel), real, colour, outlined, self.pixel)
        spare = rect.width - image.width
        x = rect.x + (0 if align == "left" else spare if align == "right" else spare // 2)
        place = pygame.Rect(x, rect.y + (rect.height - image.height + 1) // 2, image.width, image.height)
        self.surface.blit(image, place)
        return place

    def icon(self, name: shapes.Icon, centre: tuple[int, int], colour: Colour = theme.TEXT, size: float = 10) -> None:
        image = shapes.icon(name, self.px(size), colour)
        self.surface.blit(image, image.get_rect(center=centre))
