"""Sound effects and music, synthesised and brought to their stated loudness."""

import wave
from pathlib import Path

import numpy as np

from . import ambient, callouts, creatures, gear, music
from .synth import RATE, Wave

CEILING = 0.89
SILENCE = 0.006


def sounds() -> dict[str, Wave]:
    effects = gear.weapons() | gear.body() | gear.ruin() | gear.signals()
    effects |= creatures.calls() | callouts.barks() | creatures.attacks() | creatures.windups()
    finished = {name: _levelled(_tidied(samples), decibels) for name, (samples, decibels) in effects.items()}
    return finished | {"ambient": _levelled(ambient.bed(), -22)}


def build(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, samples in sounds().items():
        _save(folder / f"{name}.wav", samples, RATE)
    for name, (samples, decibels) in music.layers().items():
        _save(folder / f"{name}.wav", _levelled(samples, decibels, music.MUSIC_RATE), music.MUSIC_RATE)


def _save(path: Path, samples: Wave, rate: int) -> None:
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes(np.round(samples * 32767).astype("<i2").tobytes())


def _tidied(samples: Wave) -> Wave:
    """Without rumble below hearing or a silent tail, and starting and ending at zero."""
    padded = len(samples) + RATE // 4
    hertz = np.fft.rfftfreq(padded, 1 / RATE)
    samples = np.fft.irfft(np.fft.rfft(samples, padded) * hertz**2 / (hertz**2 + 20**2), padded)[: len(samples)]
    samples = samples[: np.flatnonzero(abs(samples) > SILENCE * abs(samples).max())[-1]]
    index = np.arange(len(samples))
    return np.asarray(samples * np.minimum(1, index / 16) * np.minimum(1, index[::-1] / 160))


def _levelled(samples: Wave, decibels: float, rate: int = RATE) -> Wave:
    """The loudest tenth of a second is set to the level, and peaks are rounded off below the ceiling."""
    window = rate // 10
    energy = np.cumsum(np.pad(samples * samples, window))
    loudest = np.sqrt((energy[window:] - energy[:-window]).max() / window)
    return np.asarray(CEILING * np.tanh(samples * 10 ** (decibels / 20) / loudest / CEILING))
