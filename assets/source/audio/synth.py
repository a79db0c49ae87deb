"""A small synthesiser. A curve is a number, or values spread evenly over the sound's length."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

RATE = 22_050
Wave = NDArray[np.float64]
Curve = float | Sequence[float]

# The resonances of a throat, in hertz.
AH, EE, OO = (750, 1250, 2700), (380, 2300, 3200), (320, 720, 2400)


def clock(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def curve(values: Curve, count: int) -> Wave:
    points = np.atleast_1d(np.array(values, float))
    return np.asarray(np.interp(np.linspace(0, len(points) - 1, count), np.arange(len(points)), points))


def unit(wave: Wave) -> Wave:
    """Scaled to the power of a full sine, so that layers mix by their stated gains."""
    return wave / float(np.sqrt(2 * np.mean(wave * wave)))


def white(count: int, seed: int) -> Wave:
    # RandomState, unlike Generator, gives the same numbers in every numpy release.
    return np.random.RandomState(seed).standard_normal(count)


def band(wave: Wave, centre: float, octaves: float) -> Wave:
    """A bell-shaped filter. It wraps around, so a loop stays seamless."""
    return np.fft.irfft(np.fft.rfft(wave) * _bell(len(wave), centre, octaves), len(wave))


def _bell(count: int, centre: float | Wave, octaves: float) -> Wave:
    hertz = np.maximum(np.fft.rfftfreq(count, 1 / RATE), 1)
    return np.asarray(np.exp(-0.5 * (np.log2(hertz / centre) / octaves) ** 2))


def noise(seconds: float, centre: Curve, octaves: float = 0.7) -> Wave:
    """Noise in a band whose centre may move."""
    count = len(clock(seconds))
    source = white(count, count + round(float(np.sum(centre))))
    path = np.log2(curve(centre, count))
    stops = np.arange(path.min(), path.max() + 0.25, 0.25)
    layers = [unit(band(source, 2**stop, octaves)) * np.maximum(0, 1 - abs(path - stop) / 0.25) for stop in stops]
    return unit(np.sum(layers, axis=0))


def tone(seconds: float, pitch: Curve, harmonics: Sequence[float] = (1,)) -> Wave:
    phase = 2 * np.pi * np.cumsum(curve(pitch, len(clock(seconds)))) / RATE
    return unit(np.sum([gain * np.sin(phase * n) for n, gain in enumerate(harmonics, 1)], axis=0))


def voice(seconds: float, pitch: Curve, vowel: Sequence[float], rough: float = 0.03, breath: float = 0.3) -> Wave:
    """A buzz with an unsteady pitch, shaped by a throat."""
    hertz = curve(pitch, len(clock(seconds))) * (1 + rough * noise(seconds, 35, 1))
    phase = 2 * np.pi * np.cumsum(hertz) / RATE
    top = min(60, int(0.48 * RATE / hertz.max()))
    buzz = unit(np.sum([np.sin(phase * n) / n**0.7 for n in range(1, top + 1)], axis=0))
    source = buzz + breath * white(len(buzz), top)
    throat = np.sum([band(source, formant, 0.25) * 0.7**n for n, formant in enumerate(vowel)], axis=0)
    return unit(throat + 0.2 * buzz)


def struck(wave: Wave, fall: float = 6, attack: float = 0.001) -> Wave:
    """A quick attack and an exponential decay that ends in silence."""
    through = np.linspace(0, 1, len(wave))
    rise = np.minimum(1, np.arange(len(wave)) / (attack * RATE))
    return np.asarray(wave * rise * np.exp(-fall * through) * (1 - through**4))


def shaped(wave: Wave, *levels: float) -> Wave:
    """An envelope through the levels, eased in and out."""
    edge = np.minimum(1, np.arange(len(wave)) / (0.012 * RATE))
    return np.asarray(wave * curve(levels, len(wave)) * edge * edge[::-1])


def flutter(wave: Wave, rate: Curve, depth: float = 0.8) -> Wave:
    phase = 2 * np.pi * np.cumsum(curve(rate, len(wave))) / RATE
    return np.asarray(wave * (1 - depth * (0.5 + 0.5 * np.cos(phase))))


def driven(wave: Wave, amount: float) -> Wave:
    return np.tanh(wave * amount)


def mix(*layers: Wave) -> Wave:
    total = np.zeros(max(map(len, layers)))
    for layer in layers:
        total[: len(layer)] += layer
    return total


def at(seconds: float, wave: Wave) -> Wave:
    return np.concatenate([np.zeros(round(seconds * RATE)), wave])


def room(wave: Wave, seconds: float = 0.35, wet: float = 0.25) -> Wave:
    """The echo of a stone hall."""
    echo = at(0.018, struck(noise(seconds, (1800, 600), 1.6), 5, attack=0.01))
    count = len(wave) + len(echo)
    tail = np.fft.irfft(np.fft.rfft(wave, count) * np.fft.rfft(echo, count), count)
    return mix(wave, tail * wet * float(np.sqrt(np.sum(wave * wave) / np.sum(tail * tail))))


def thump(seconds: float, high: float, low: float) -> Wave:
    return struck(tone(seconds, (high, (high + 2 * low) / 3, low * 1.1, low, low), (1, 0.35, 0.12)), 5)


def burst(seconds: float, centre: Curve, octaves: float = 0.9) -> Wave:
    return struck(noise(seconds, centre, octaves))


def whoosh(seconds: float, centre: Curve) -> Wave:
    return shaped(noise(seconds, centre, 0.5), 0, 0.4, 1, 0.5, 0.15, 0)


def ring(seconds: float, pitch: float, ratios: Sequence[float] = (1, 2.76, 5.4)) -> Wave:
    """Something struck. The default overtones are those of a metal bar."""
    audible = [ratio for ratio in ratios if pitch * ratio < 0.48 * RATE]
    return mix(*(struck(tone(seconds, pitch * ratio), 5 + 3 * n) * 0.55**n for n, ratio in enumerate(audible)))


def knock(seconds: float, pitch: float) -> Wave:
    return mix(ring(seconds, pitch, (1, 1.58, 2.31, 3.4)), 0.6 * burst(0.018, min(pitch * 4, 6000)))


def bubbles(seconds: float, count: int, pitch: Curve) -> Wave:
    chance = np.random.RandomState(count)
    pops = []
    for index, hertz in enumerate(curve(pitch, count) * chance.uniform(0.7, 1.4, count)):
        pop = struck(tone(0.06, (hertz, hertz * 2)), 3.5, attack=0.004) * chance.uniform(0.5, 1)
        pops.append(at(seconds * (index + chance.uniform(0, 0.7) * (index > 0)) / count, pop))
    return mix(*pops)


def melody(semitones: Sequence[int], gap: float, hold: float, root: float = 440) -> Wave:
    """Soft bells, one after another."""
    return mix(*(at(gap * n, ring(hold, root * 2 ** (step / 12), (1, 2, 3, 4.2))) for n, step in enumerate(semitones)))
