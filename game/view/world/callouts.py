"""What enemies say, in speech bubbles. They show through fog, and point the way to a caller who is off screen."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import pygame

from game.records.snapshot import HEALTH
from game.view.playback import Effect, in_earshot
from game.view.widgets import text, theme
from game.view.widgets.ui import scale_for
from game.view.world.moment import PLAIN_LOOK, Moment, lift

MOST_BUBBLES = 4
PAPER = theme.BRIGHT
_FRESH_PAPER = theme.GOLD
_FRESH_SECONDS = 0.15
_FADE_SECONDS = 0.25
_LONGEST_WORDS = 40  # Letters.
_SAME_VOICE = 6.0  # Tiles within which the same words share one bubble.
# In pixels at 1280×720:
_SIZE = 18
_WIDEST = 300
_HUD_CORNER = (240, 150)
_EDGE = (28, 84)  # Kept clear at the sides, and at the top and bottom.


class Bubble(NamedTuple):
    words: str
    box: pygame.Rect
    caller: tuple[int, int]  # The pixel that it points to.
    off_screen: bool
    effect: Effect
    age: float


def draw_bubbles(surface: pygame.Surface, bubbles: Sequence[Bubble]) -> None:
    scale = scale_for(surface.size)
    dot = max(1, round(2 * scale))
    for bubble in bubbles:
        (_draw_arrow if bubble.off_screen else _draw_tail)(surface, bubble, dot)
    for bubble in bubbles:
        image = bubble_picture(bubble.words, scale, _paper(bubble)).copy()
        image.set_alpha(min(255, round(255 * (bubble.effect.lifetime - bubble.age) / _FADE_SECONDS)))
        surface.blit(image, bubble.box)


def place_bubbles(moment: Moment, scale: float, covered: Sequence[pygame.Rect] = ()) -> list[Bubble]:
    """The oldest is placed first, so that a new one never pushes aside one that is being read.

    They keep out of what is `covered`, and out of the HUD's corners.
    """
    view = moment.camera.viewport
    room = view.inflate(-2 * _EDGE[0] * scale, -2 * _EDGE[1] * scale)
    corner = pygame.Rect(0, 0, _HUD_CORNER[0] * scale, _HUD_CORNER[1] * scale)
    corners = [corner.move_to(topleft=view.topleft), corner.move_to(topright=view.topright), *covered]
    bubbles: list[Bubble] = []
    for words, head, effect, age in reversed(list(_newest_callouts(moment))):
        box = bubble_picture(words, scale).get_rect(midbottom=(head[0], head[1] - round(10 * scale)))
        off_screen = not view.collidepoint(head)
        if off_screen:
            box.center = _toward(head, room.inflate(-box.width, -box.height))
        box = _clear_of(box.clamp(room), corners + [other.box for other in bubbles], room, round(6 * scale))
        bubbles.append(Bubble(words, box, head, off_screen, effect, age))
    return bubbles


def _newest_callouts(moment: Moment) -> Iterator[tuple[str, tuple[int, int], Effect, float]]:
    """One for each living caller, with the pixel over its head."""
    crowd = moment.playback.current.enemies
    said: list[tuple[str, Effect]] = []
    for effect, age in moment.effects("callout", anywhere=True):
        event, row = effect.event, moment.playback.enemy_index(effect.event.by)
        words = (event.text or event.name or "")[:_LONGEST_WORDS].strip()
        if row is None or crowd.columns[HEALTH, row] <= 0 or not words or not in_earshot(event, moment.camera.centre):
            continue
        if any(
            other.event.by == event.by or (same == words and math.dist(other.at, effect.at) < _SAME_VOICE)
            for same, other in said
        ):
            continue
        said.append((words, effect))
        x, y = moment.playback.enemies_at(moment.alpha)[:, row].tolist()
        height = moment.sprites.creature(moment.look_of(event.by) or PLAIN_LOOK).height
        height += next((lift(body.pose, body.pose_seconds) for body in moment.bodies if body.number == row), 0.0)
        yield words, moment.to_screen((x, y - height)), effect, age
        if len(said) == MOST_BUBBLES:
            return


def _toward(pixel: tuple[int, int], room: pygame.Rect) -> tuple[int, int]:
    """Where the line from the middle of the room to a pixel outside it leaves the room."""
    way = pygame.Vector2(pixel) - room.center
    share = min(1.0, room.width / 2 / max(1, abs(way.x)), room.height / 2 / max(1, abs(way.y)))
    return round(room.centerx + way.x * share), round(room.centery + way.y * share)


def _clear_of(box: pygame.Rect, taken: list[pygame.Rect], room: pygame.Rect, gap: int) -> pygame.Rect:
    """The nearest place, straight up or down, at which a box covers nothing."""
    tops = [box.top, *(other.top - gap - box.height for other in taken), *(other.bottom + gap for other in taken)]
    places = (box.move_to(top=top) for top in sorted(tops, key=lambda top: abs(top - box.top)))
    return next((place for place in places if room.contains(place) and place.collidelist(taken) < 0), box)


def _paper(bubble: Bubble) -> theme.Colour:
    return _FRESH_PAPER if bubble.age < _FRESH_SECONDS else PAPER


@lru_cache(maxsize=64)
def bubble_picture(words: str, scale: float, paper: theme.Colour = PAPER) -> pygame.Surface:
    size, dot = round(_SIZE * scale), max(1, round(2 * scale))
    line = text.render(text.shorten(words, size, round(_WIDEST * scale), True), size, theme.INK, pixel=True)
    image = pygame.Surface((line.width + 7 * dot, line.height + 2 * dot), pygame.SRCALPHA)
    whole = image.get_rect()
    for colour, across, down in ((theme.INK, 0, 2), (theme.INK, 1, 1), (theme.INK, 2, 0), (paper, 1, 2), (paper, 2, 1)):
        image.fill(colour, whole.inflate(-2 * across * dot, -2 * down * dot))
    image.blit(line, (4 * dot, dot))
    return image


def _draw_tail(surface: pygame.Surface, bubble: Bubble, dot: int) -> None:
    root = pygame.Rect(bubble.caller, (0, 0)).clamp(bubble.box.inflate(-12 * dot, -6 * dot)).topleft
    if way := pygame.Vector2(bubble.caller) - root:
        side = way.normalize().rotate(90) * 4 * dot
        _draw_shape(surface, [root + side, root - side, root + way], _paper(bubble), dot)


def _draw_arrow(surface: pygame.Surface, bubble: Bubble, dot: int) -> None:
    if way := pygame.Vector2(bubble.caller) - bubble.box.center:
        way.scale_to_length(dot)
        throb = 1 + math.sin(bubble.age * 12)
        base = _toward(bubble.caller, bubble.box.inflate(6 * dot, 6 * dot)) + way * throb
        _draw_shape(surface, [base + way.rotate(90) * 5, base - way.rotate(90) * 5, base + way * 9], theme.GOLD, dot)


def _draw_shape(surface: pygame.Surface, points: list[pygame.Vector2], colour: theme.Colour, dot: int) -> None:
    pygame.draw.polygon(surface, colour, points)
    pygame.draw.polygon(surface, theme.INK, points, dot)
