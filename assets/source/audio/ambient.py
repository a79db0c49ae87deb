"""The bed under everything: a drone, draughts, drips and the hive's slow pulse."""

import numpy as np

from .synth import RATE, Wave, at, clock, mix, noise, room, struck, thump, tone

SECONDS = 12


def bed() -> Wave:
    """Every steady layer completes whole cycles, and every tail wraps round, so the loop has no seam."""
    time = clock(SECONDS)

    def cycles(count: int, offset: float = 0) -> Wave:
        return np.sin(2 * np.pi * (count * time / SECONDS + offset))

    partials = ((55, 0.25), (82.5, 0.18), (110, 0.2), (131, 0.1), (165, 0.15), (233, 0.08), (330, 0.05))
    drone = [
        gain * (cycles(round(hertz * SECONDS)) + 0.5 * cycles(round(hertz * SECONDS) + beat, beat / 5))
        for beat, (hertz, gain) in enumerate(partials, 1)
    ]
    draught = noise(SECONDS, 260, 0.7) * (0.25 + 0.12 * cycles(1)) + noise(SECONDS, 800, 0.2) * (1 + cycles(2)) / 25
    drips = [
        at(start, room(struck(tone(0.07, (pitch, pitch * 1.7))), 1.2, 1.2) * gain)
        for start, pitch, gain in ((1.3, 1100, 0.5), (4.9, 1500, 0.3), (5.6, 900, 0.4), (9.4, 1250, 0.45))
    ]
    pulse = [at(0.5 + 3 * beat + lag, (0.8 - lag) * thump(0.4, 85, 48)) for beat in range(4) for lag in (0, 0.32)]
    whole = mix(*drone, draught, *drips, *pulse)
    return mix(whole[: SECONDS * RATE], whole[SECONDS * RATE :])
