"""Music that follows the alert: three loops play in step, and each is faded to suit what nearby enemies know."""

from collections.abc import Callable

import numpy as np
import pygame

from game.ai.alerts import COMBAT, UNAWARE
from game.records.snapshot import ALERT, HEALTH, Snapshot, X, Y
from game.records.units import MILLI, Point

LAYERS = ("music_calm", "music_wary", "music_fight")
CALM, WARY, FIGHT = range(3)
_MIXES = {CALM: (1.0, 0.0, 0.0), WARY: (0.6, 1.0, 0.0), FIGHT: (0.4, 0.7, 1.0)}  # Each layer's level, by mood.
_NEAR = 22.0  # Tiles.
_HOLD_SECONDS = 2.5  # A mood outlasts its cause, so that a lull does not stop the drums.
_RISE_SECONDS = 0.6
_FALL_SECONDS = 2.5


def mood_of(snapshot: Snapshot, listener: Point) -> int:
    columns = snapshot.enemies.columns
    near = np.hypot(columns[X] / MILLI - listener[0], columns[Y] / MILLI - listener[1]) < _NEAR
    alerts = columns[ALERT, near & (columns[HEALTH] > 0)]
    if snapshot.outcome or (alerts == UNAWARE).all():
        return CALM
    return FIGHT if (alerts == COMBAT).any() else WARY


class Music:
    """It plays on one channel for each layer, from `first_channel`."""

    def __init__(self, first_channel: int) -> None:
        self.volume = 0.0
        self.levels = [0.0] * len(LAYERS)
        self._channels = range(first_channel, first_channel + len(LAYERS))
        self._held = dict.fromkeys(_MIXES, 0.0)  # Seconds left of each mood.

    def start(self, load: Callable[[str], "pygame.mixer.Sound | None"]) -> None:
        """Every layer is loaded before any plays, or they would start out of step."""
        channels = list(map(pygame.mixer.Channel, self._channels))
        if any(channel.get_busy() for channel in channels):
            return
        self.levels = [0.0] * len(LAYERS)
        for channel, sound in zip(channels, list(map(load, LAYERS)), strict=True):
            if sound:
                channel.play(sound, loops=-1)
                channel.set_volume(0)

    def stop(self) -> None:
        for index in self._channels:
            pygame.mixer.Channel(index).stop()

    def follow(self, snapshot: Snapshot, listener: Point) -> None:
        """Without snapshots, as in a pause or a menu, it calms down by itself."""
        self._held[mood_of(snapshot, listener)] = _HOLD_SECONDS

    def update(self, seconds: float) -> None:
        self._held = {mood: max(0.0, left - seconds) for mood, left in self._held.items()}
        wanted = _MIXES[max((mood for mood, left in self._held.items() if left), default=CALM)]
        self.levels = [
            max(level - seconds / _FALL_SECONDS, min(level + seconds / _RISE_SECONDS, goal))
            for level, goal in zip(self.levels, wanted, strict=True)
        ]
        if pygame.mixer and pygame.mixer.get_init():
            for index, level in zip(self._channels, self.levels, strict=True):
                pygame.mixer.Channel(index).set_volume(level * self.volume)
