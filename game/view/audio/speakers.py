"""Plays `sound` events, placed left and right of a listener. Without an audio device it does nothing."""

import io
import math
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import pygame

from game.ai.problems import Problem
from game.records.bundle import Bundle
from game.records.snapshot import Event
from game.records.units import Point
from game.view.audio.music import LAYERS, Music
from game.view.audio.pitch import Variants
from game.view.playback import in_earshot

_CHANNELS, _MOST_COPIES, _MOST_NEW_SOUNDS = 27, 3, 6
_RESERVED = 1 + len(LAYERS)  # Channels: the ambient bed's, then the music's.
_FULL_WITHIN, _SILENT_BEYOND, _WIDEST_PAN_AT = 3.0, 26.0, 10.0
_AMBIENT_LEVEL = 0.6
_SHOUT_SILENT_BEYOND = 70.0  # Tiles. A callout is a warning, so it is still clear from well off screen.


def stereo_gains(at: Point, listener: Point, carries: float = _SILENT_BEYOND) -> tuple[float, float]:
    """How loud a sound is in the left ear and in the right, 0 to 1."""
    nearness = min(1.0, max(0.0, (carries - math.dist(at, listener)) / (carries - _FULL_WITHIN)))
    pan = 0.8 * max(-1.0, min(1.0, (at[0] - listener[0]) / _WIDEST_PAN_AT))
    return nearness**2 * min(1.0, 1 - pan), nearness**2 * min(1.0, 1 + pan)


class Speakers:
    def __init__(self, bundle: Bundle, volume: float = 1.0) -> None:
        self.problems: list[Problem] = []  # Sounds that could not be read, and so stay silent.
        self._bundle, self._volume = bundle, volume
        self._sounds: dict[str, Variants | None] = {}
        self.music = Music(first_channel=1)
        self._loudness: dict[int, tuple[float, int]] = {}  # By channel: how loud its sound is, and how recent.
        self._played = 0
        with suppress(pygame.error, NotImplementedError), _hushed():
            # Left to adopt a 5.1 device's channels, the mixer would ignore the two gains. SDL spreads stereo itself.
            pygame.mixer.init(channels=2, buffer=512, allowedchanges=pygame.AUDIO_ALLOW_FREQUENCY_CHANGE)
            pygame.mixer.set_num_channels(_CHANNELS)
            pygame.mixer.set_reserved(_RESERVED)

    @property
    def available(self) -> bool:
        return bool(pygame.mixer and pygame.mixer.get_init())

    def use(self, bundle: Bundle) -> None:
        """Take sounds from another bundle from now on."""
        if bundle is not self._bundle:
            self._bundle, self._sounds, self.problems = bundle, {}, []

    def set_volume(self, volume: float, music: float = 0.0) -> None:
        """The music's volume is a share of the whole."""
        self._volume = max(0.0, min(1.0, volume))
        self.music.volume = self._volume * music
        if self.available:
            pygame.mixer.Channel(0).set_volume(self._volume * _AMBIENT_LEVEL)

    def ambient(self, playing: bool) -> None:
        """Start or stop the background loop and the music. Asking again changes nothing."""
        if not self.available:
            return
        channel = pygame.mixer.Channel(0)
        if not playing:
            channel.stop()
            self.music.stop()
            return
        self.music.start(self._loop)
        if not channel.get_busy() and (sound := self._loop("ambient")):
            channel.play(sound, loops=-1)
            channel.set_volume(self._volume * _AMBIENT_LEVEL)

    def hear(self, events: Iterable[Event], listener: Point) -> None:
        """Play one tick's sounds. Of several with one name, only the nearest is played."""
        loudest: dict[str, tuple[float, float]] = {}
        events = tuple(events)
        callers = {event.by for event in events if event.type == "callout" and in_earshot(event, listener)}
        shouts: set[str] = set()
        for event in events:
            if event.type == "sound" and event.name:
                if event.by in callers:
                    shouts.add(event.name)
                carries = _SHOUT_SILENT_BEYOND if event.by in callers else _SILENT_BEYOND
                gains = stereo_gains(event.at or listener, listener, carries)
                loudest[event.name] = max(gains, loudest.get(event.name, gains), key=max)
        for name in sorted(loudest, key=lambda name: (name not in shouts, -max(loudest[name])))[:_MOST_NEW_SOUNDS]:
            self.play(name, loudest[name])

    def click(self) -> None:
        self.play("click")

    def play(self, name: str, gains: tuple[float, float] = (1.0, 1.0)) -> None:
        if not self.available or max(gains) * self._volume < 0.01 or not (sound := self._sound(name)):
            return
        channels = [pygame.mixer.Channel(index) for index in range(_RESERVED, _CHANNELS)]
        copies = [channel for channel in channels if channel.get_busy() and channel.get_sound() in sound]
        idle = [channel for channel in channels if not channel.get_busy()]
        # When there is no room, a new sound takes the place of the faintest, unless it is fainter still.
        rivals = copies if len(copies) >= _MOST_COPIES else idle or channels
        channel = min(rivals, key=lambda rival: self._loudness.get(rival.id, (0.0, 0)))
        if channel.get_busy() and self._loudness.get(channel.id, (0.0, 0))[0] > round(max(gains), 1):
            return
        self._played += 1
        self._loudness[channel.id] = round(max(gains), 1), self._played
        channel.play(sound.next())
        channel.set_volume(gains[0] * self._volume, gains[1] * self._volume)

    def _loop(self, name: str) -> "pygame.mixer.Sound | None":
        sound = self._sound(name)
        return sound.recorded if sound else None

    def _sound(self, name: str) -> Variants | None:
        if name not in self._sounds:
            paths = (f"sounds/{name}.ogg", f"sounds/{name}.wav")  # Built-in sounds are WAV, so a user's Ogg wins.
            path = next((path for path in paths if path in self._bundle.files), None)
            if path is None:
                return None
            try:
                self._sounds[name] = Variants(pygame.mixer.Sound(file=io.BytesIO(self._bundle.files[path])))
            except pygame.error as error:
                self._sounds[name] = None
                self.problems.append(Problem(f"not a WAV or Ogg sound ({error})", self._bundle.shown(path)))
        return self._sounds[name]


@contextmanager
def _hushed() -> Iterator[None]:
    """With no sound card, ALSA prints a page of errors straight to the process's stderr."""
    try:
        stderr = os.dup(2)
    except OSError:  # There is no console.
        yield
        return
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(stderr, 2)
        os.close(stderr)
