"""Three layers of one piece, on the drone's A. The game plays them together, and fades each in as the alert rises."""

from collections.abc import Iterable

import numpy as np

from .synth import RATE, Wave, burst, driven, flutter, mix, ring, room, shaped, struck, thump, tone

MUSIC_RATE = RATE // 3  # Nothing in it is high, so a third of the samples will do.
BEAT = 0.6  # Seconds.
_A = 110  # Hertz.

Notes = Iterable[tuple[float, Wave]]  # Each with the beat that it starts on.


def layers() -> dict[str, tuple[Wave, float]]:
    """Each with its loudness in decibels. The longer loop is twice the shorter, so they stay in step."""
    return {
        "music_calm": (_loop(32, _calm()), -21),
        "music_wary": (_loop(16, _wary()), -19),
        "music_fight": (_loop(16, _fight()), -15),
    }


def _pitch(semitones: float) -> float:
    return float(_A * 2 ** (semitones / 12))


def _calm() -> Notes:
    """A slow tune on bells, over four chords that all hold the A."""
    chords = ((0, 7, 15), (0, 8, 15), (0, 8, 17), (0, 7, 14))
    for bar, chord in enumerate(chords):
        for step in chord:
            for detune in (0.998, 1.002):
                pad = tone(10 * BEAT, _pitch(step) * detune, (1, 0.4, 0.15))
                yield 8 * bar, 0.08 * shaped(pad, 0, 0.9, 1, 1, 0.8, 0)
    tune = ((0, 19), (3, 24), (4, 27), (8, 24), (11, 22), (12, 20), (16, 17), (19, 20), (20, 24), (24, 26), (27, 19))
    for beat, step in tune:
        yield beat, 0.55 * room(ring(4 * BEAT, _pitch(step), (1, 2, 3)), 1.2, 0.5)


def _wary() -> Notes:
    """A muted pulse that leans on the semitone, under a trembling fifth."""
    for eighth, step in enumerate((0, 0, 12, 0, 0, 12, 0, 13) * 4):
        pluck = struck(tone(0.28, _pitch(step), (1, 0.6, 0.3, 0.15)), 6, attack=0.004)
        yield eighth / 2, pluck * (1.0 if eighth % 8 in (0, 3, 6) else 0.5)
    for beat, step in ((0, 31), (8, 32)):
        yield beat, 0.1 * shaped(flutter(tone(8 * BEAT, _pitch(step), (1, 0.2)), 4 / BEAT, 0.6), 0, 1, 0.6, 0)


def _fight() -> Notes:
    """War drums in threes and twos, and a bass that follows them."""
    riffs = ((0, 0, 3), (0, 0, 1), (0, 0, 3), (5, 3, 1))
    for bar, riff in enumerate(riffs):
        for beat, step in zip((0, 1.5, 3), riff, strict=True):
            bass = driven(tone(1.3 * BEAT, _pitch(step - 12), (1, 0.9, 0.6, 0.5, 0.3, 0.2)), 1.2)
            yield 4 * bar + beat, 0.6 * struck(bass, 2.5, attack=0.008)
            yield 4 * bar + beat, room(thump(0.35, 150, 62), 0.5, 0.3)
        for beat in (1, 2.5, 3.5) if bar < 3 else (1, 2.5, 3.25, 3.5, 3.75):
            yield 4 * bar + beat, 0.55 * room(mix(thump(0.16, 260, 165), 0.5 * burst(0.1, 1300)), 0.4, 0.3)
    for sixteenth in range(64):
        yield sixteenth / 4, burst(0.04, 2400, 0.35) * (0.16 if sixteenth % 2 == 0 else 0.07)


def _loop(beats: int, notes: Notes) -> Wave:
    """Tails wrap round to the start, and the filter that lowers the rate wraps too, so there is no seam."""
    whole = np.zeros(round(beats * BEAT * RATE))
    for beat, note in notes:
        np.add.at(whole, (round(beat * BEAT * RATE) + np.arange(len(note))) % len(whole), note)
    count = len(whole) * MUSIC_RATE // RATE
    spectrum = np.fft.rfft(whole)[: count // 2 + 1]
    spectrum[0] = 0
    return np.fft.irfft(spectrum * np.minimum(1, np.linspace(5, 0, len(spectrum))), count)
