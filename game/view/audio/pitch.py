"""A sound that repeats is played a little higher or lower each time, so that it does not sound like a machine."""

import random
import time

import numpy as np
import pygame

PITCHES = (0.92, 0.96, 1.0, 1.04, 1.09)  # Times the recorded one.
_REPEAT_SECONDS = 4.0
_LONGEST_SECONDS = 2.0  # A longer sound is a tune or a set piece.


class Variants:
    """One sound at several pitches, each made when first needed."""

    def __init__(self, sound: "pygame.mixer.Sound") -> None:
        self.recorded = sound
        self._made = {1.0: sound}
        self._pitch = 1.0
        self._played_at = -_REPEAT_SECONDS

    def __contains__(self, sound: object) -> bool:
        return sound in self._made.values()

    def next(self) -> "pygame.mixer.Sound":
        before, self._played_at = self._played_at, time.monotonic()
        repeats = self._played_at - before < _REPEAT_SECONDS and self.recorded.get_length() <= _LONGEST_SECONDS
        self._pitch = random.choice([pitch for pitch in PITCHES if pitch != self._pitch]) if repeats else 1.0
        if self._pitch not in self._made:
            self._made[self._pitch] = _resampled(self.recorded, self._pitch)
        return self._made[self._pitch]


def _resampled(sound: "pygame.mixer.Sound", pitch: float) -> "pygame.mixer.Sound":
    if not sound.get_length():
        return sound
    samples = pygame.sndarray.samples(sound)
    recorded, wanted = np.arange(len(samples)), np.arange(0, len(samples), pitch)
    ears = [np.interp(wanted, recorded, ear) for ear in samples.reshape(len(samples), -1).T]
    return pygame.mixer.Sound(buffer=np.stack(ears, axis=1).astype(samples.dtype).tobytes())
