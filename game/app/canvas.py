"""What scenes draw on. It is never smaller than their layouts need, so no panel has to allow for a tiny window."""

import pygame

SMALLEST = 640, 400  # Pixels.


class Canvas:
    """The window's own surface, or for a smaller window a picture that is shrunk to fit it."""

    def __init__(self) -> None:
        self._picture = pygame.Surface((0, 0))

    @property
    def surface(self) -> pygame.Surface:
        window = _window()
        size = max(window.width, SMALLEST[0]), max(window.height, SMALLEST[1])
        if size == window.size:
            return window
        if self._picture.size != size:
            self._picture = pygame.Surface(size, depth=32)
        return self._picture

    def show(self) -> None:
        window, place = _window(), self._place()
        if self.surface is not window:
            window.fill("black")
            window.blit(pygame.transform.smoothscale(self._picture, place.size), place)
        pygame.display.flip()

    def locate(self, event: pygame.event.Event) -> pygame.event.Event:
        """The event, with the mouse in the canvas's pixels."""
        if not hasattr(event, "pos") or self.surface is _window():
            return event
        place = self._place()
        x = (event.pos[0] - place.x) * self._picture.width // place.width
        y = (event.pos[1] - place.y) * self._picture.height // place.height
        return pygame.event.Event(event.type, event.dict | {"pos": (x, y)})

    def _place(self) -> pygame.Rect:
        place = self.surface.get_rect().fit(_window().get_rect())
        return place.move_to(size=(max(1, place.width), max(1, place.height)))


def _window() -> pygame.Surface:
    surface = pygame.display.get_surface()
    assert surface is not None
    return surface
