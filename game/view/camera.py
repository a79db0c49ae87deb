"""Which part of the world is shown, where in the window, and how large."""

import math

import pygame

from game.records.units import Point

ART_PX = 20  # Sprites are drawn with this many pixels to a tile.
_WANTED_TILES = (32, 18)
_TILE_SIZES = (4, 6, 10, 14, 20, 30, 40, 60, 80, 100, 120, 160, 200, 240)
_VOID = 2.0  # Tiles shown past a map's edge, so that the HUD hides nobody who stands there.
_LEAN, _MAX_LEAN, _LEAN_RATE = 0.18, 2.2, 7.0


class Camera:
    """World positions are in tiles; screen positions are pixels of the window, not of the viewport.

    >>> camera = Camera((1280, 720))
    >>> camera.follow((10, 10))
    >>> camera.to_screen((11, 10)), camera.to_world((640, 400))
    ((680, 360), (10.0, 11.0))
    """

    def __init__(self, window: tuple[int, int] = (1280, 720)) -> None:
        self.centre: Point = (0.0, 0.0)
        self.free = False  # Set by panning. While it is set, `follow` does nothing.
        self.shakes = True
        self.jolt: Point = (0.0, 0.0)  # This frame's shake in tiles; the renderer sets it.
        self._zoom_steps = 0
        self._lean: Point = (0.0, 0.0)
        self.fit(window)

    def fit(self, window: tuple[int, int], viewport: pygame.Rect | None = None) -> None:
        """Adapt to a window's size. The world is drawn in `viewport` alone, which does not change the scale."""
        whole = pygame.Rect((0, 0), window)
        self.viewport = viewport.clip(whole) if viewport is not None else whole
        scale = math.sqrt(window[0] * window[1] / math.prod(_WANTED_TILES)) / ART_PX
        self._home = min(range(len(_TILE_SIZES)), key=lambda i: abs(_TILE_SIZES[i] - ART_PX * max(1, round(scale))))

    @property
    def tile_px(self) -> int:
        return _TILE_SIZES[self._step(self._zoom_steps)]

    @property
    def origin(self) -> tuple[int, int]:
        """The pixel on which the map's top-left corner lies."""
        x, y = self.centre
        if self.shakes:
            x, y = x + self.jolt[0], y + self.jolt[1]
        return self.viewport.centerx - round(x * self.tile_px), self.viewport.centery - round(y * self.tile_px)

    def follow(self, at: Point, aim: Point = (0.0, 0.0), seconds: float = math.inf) -> None:
        """Centre on `at`, easing toward `aim` (tiles from it) over the `seconds` since the last frame."""
        if self.free:
            return
        reach = math.hypot(*aim)
        share = min(_LEAN, _MAX_LEAN / reach) if reach else 0.0
        ease = 1 - math.exp(-_LEAN_RATE * seconds)
        x, y = self._lean
        self._lean = x + (aim[0] * share - x) * ease, y + (aim[1] * share - y) * ease
        self.centre = at[0] + self._lean[0], at[1] + self._lean[1]

    def confine(self, width: float, height: float) -> None:
        """After `follow`: show little of the void round a map, and centre one that fits."""
        if not self.free:
            halves = (side / 2 / self.tile_px - _VOID for side in self.viewport.size)
            x, y = (
                side / 2 if half * 2 >= side else max(half, min(side - half, at))
                for at, side, half in zip(self.centre, (width, height), halves, strict=True)
            )
            self.centre = x, y

    def pan(self, pixels: Point) -> None:
        """Drag the world by this many pixels, and stop following."""
        self.free = True
        self.centre = self.centre[0] - pixels[0] / self.tile_px, self.centre[1] - pixels[1] / self.tile_px

    def zoom(self, steps: int, about: Point | None = None) -> None:
        """Zoom in (positive) or out. A free camera keeps what is under the pixel `about` in place."""
        pivot = about if about is not None and self.free else self.viewport.center
        before = self.to_world(pivot)
        self._zoom_steps = self._step(self._zoom_steps + steps) - self._home
        after = self.to_world(pivot)
        if self.free:
            self.centre = self.centre[0] + before[0] - after[0], self.centre[1] + before[1] - after[1]

    def frame(self, width: float, height: float) -> None:
        """Stop following, and show the whole of a map as large as it fits."""
        largest = min(self.viewport.width / width, self.viewport.height / height)
        self._zoom_steps = max((i for i, size in enumerate(_TILE_SIZES) if size <= largest), default=0) - self._home
        self.centre, self.free = (width / 2, height / 2), True

    def reset(self) -> None:
        """Go back to following at the usual scale."""
        self.free, self._zoom_steps = False, 0

    def to_screen(self, at: Point) -> tuple[int, int]:
        (left, top), size = self.origin, self.tile_px
        return left + round(at[0] * size), top + round(at[1] * size)

    def to_world(self, pixel: Point) -> Point:
        (left, top), size = self.origin, self.tile_px
        return (pixel[0] - left) / size, (pixel[1] - top) / size

    def bounds(self, margin: float = 0.0) -> tuple[float, float, float, float]:
        """Left, top, right and bottom of what is in view, in tiles."""
        (left, top), (right, bottom) = self.to_world(self.viewport.topleft), self.to_world(self.viewport.bottomright)
        return left - margin, top - margin, right + margin, bottom + margin

    def _step(self, zoom_steps: int) -> int:
        return max(0, min(len(_TILE_SIZES) - 1, self._home + zoom_steps))
