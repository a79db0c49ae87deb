"""What enemies shout. Each sound comes with its loudness in decibels."""

from .synth import AH, EE, OO, Wave, at, driven, mix, room, shaped, voice


def barks() -> dict[str, tuple[Wave, float]]:
    """They differ in rhythm and pitch, so that each tactic can be told by ear."""

    def bark(start: float, seconds: float, pitches: tuple[float, ...], mouth: tuple[float, ...] = AH) -> Wave:
        return at(start, shaped(driven(voice(seconds, pitches, mouth, 0.06), 1.3), 0.3, 1, 0.7, 0))

    sounds = {
        "callout": mix(bark(0, 0.12, (300, 340)), bark(0.16, 0.16, (340, 290))),
        "callout_flank": mix(bark(0, 0.11, (260, 300)), bark(0.14, 0.11, (340, 390)), bark(0.28, 0.3, (430, 620), EE)),
        "callout_strike": mix(bark(0, 0.42, (330, 420, 390, 240)), bark(0.02, 0.4, (165, 210, 120))),
        "callout_rally": mix(bark(0, 0.22, (200, 250), OO), bark(0.28, 0.34, (200, 265, 250), OO)),
        "callout_retreat": mix(*(bark(0.15 * n, 0.13, (620 - 130 * n, 500 - 120 * n), EE) for n in range(3))),
    }
    return {name: (room(samples, 0.35, 0.35), -15) for name, samples in sounds.items()}
