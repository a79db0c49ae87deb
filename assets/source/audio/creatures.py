"""The sounds of the enemies. Each comes with its loudness in decibels."""

from .synth import (
    AH,
    EE,
    OO,
    Wave,
    at,
    bubbles,
    burst,
    driven,
    flutter,
    knock,
    mix,
    noise,
    ring,
    room,
    shaped,
    struck,
    thump,
    tone,
    voice,
    whoosh,
)


def calls() -> dict[str, tuple[Wave, float]]:
    hiss = flutter(noise(0.6, (3200, 5400, 4600), 0.45) + 0.25 * noise(0.6, 1700, 0.2), 42, 0.35)
    syllables = ((0, (2600, 1500)), (0.17, (5200, 4200)), (0.36, (900, 1900)), (0.52, (3400, 1100)))
    whisper = mix(*(at(start, shaped(noise(0.26, mouth, 0.22), 0, 1, 0.5, 0)) for start, mouth in syllables))
    throat = shaped(flutter(voice(0.55, (105, 130, 85), OO, 0.12), 17), 0.3, 0.5, 0)
    croaks = [at(t, shaped(flutter(voice(0.2, (150, 190, 120), AH, 0.08), 34, 1), 0.6, 1, 0)) for t in (0, 0.26)]
    growl = driven(flutter(voice(0.85, (58, 76, 68, 48), (280, 620, 1400), 0.1), 26, 0.6), 1.5)
    ticks = [at(t, knock(0.03, 1500 + 350 * (n % 2))) for n, t in enumerate((0, 0.11, 0.19, 0.25, 0.3, 0.34, 0.47))]
    chirps = [at(0.11 * n, shaped(tone(0.08, (1300, 2300 + 250 * n, 1900), (1, 0.3)), 0.5, 1, 0.2)) for n in range(3)]
    roar = voice(1.3, (80, 135, 125, 110, 62), AH, 0.1, 0.6) + 0.6 * voice(1.3, (240, 410, 380, 170), EE, 0.06)
    shriek = voice(0.95, (800, 1350, 1400, 1300, 900), EE, 0.025) + 0.6 * voice(0.95, (900, 1480, 1520, 1000), AH)
    horn = mix(*(voice(1, (pitch * 0.8, pitch, pitch, pitch * 0.95), OO, 0.01, 0.1) for pitch in (147, 208, 294)))
    return {
        "hiss": (room(shaped(hiss, 0.4, 1, 0.8, 0.5, 0)), -19),
        "whisper": (room(whisper, 0.5, 0.5), -23),
        "gurgle": (room(mix(throat, bubbles(0.55, 14, (220, 340, 200)))), -19),
        "croak": (room(mix(*croaks)), -19),
        "growl": (room(shaped(growl, 0.3, 1, 0.9, 0.6, 0)), -16),
        "clicks": (room(mix(*ticks), 0.3, 0.4), -22),
        "chirp": (room(mix(*chirps)), -21),
        "roar": (room(shaped(driven(roar, 1.2), 0.2, 1, 1, 0.8, 0.5, 0), 0.6, 0.4), -13),
        "shriek": (room(shaped(flutter(shriek, 30, 0.3), 0.4, 1, 1, 0.7, 0), 0.5, 0.4), -16),
        "summon": (room(mix(shaped(horn, 0.5, 1, 0.6, 0), thump(0.4, 140, 50), bubbles(0.9, 16, 300)), 0.5), -16),
    }


def attacks() -> dict[str, tuple[Wave, float]]:
    snap = mix(knock(0.06, 900), at(0.025, knock(0.08, 560)), thump(0.12, 240, 100), 0.6 * burst(0.12, 2200))
    claws = [at(0.035 * n, whoosh(0.14, (6000 - 900 * n, 1600))) for n in range(3)]
    hooves = [at(0.13 * n, mix(thump(0.16, 150, 55), 0.4 * burst(0.08, 600)) * 0.9**n) for n in range(5)]
    bellow = shaped(voice(0.6, (120, 140, 95), AH, 0.1), 0.7, 0.5, 0)
    rubble = [at(0.12 + 0.07 * n, knock(0.05, pitch) * 0.2 * 0.8**n) for n, pitch in enumerate((500, 800, 380, 660))]
    return {
        "bite": (driven(snap, 1.2), -17),
        "slash": (mix(*claws, at(0.06, 0.3 * ring(0.2, 1900))), -18),
        "spit": (mix(thump(0.08, 420, 160), 0.7 * burst(0.24, (900, 3200), 0.6), 0.5 * bubbles(0.14, 4, 600)), -18),
        "lob": (mix(thump(0.14, 260, 110), at(0.05, shaped(tone(1.1, (1500, 1350, 620)), 0, 0.3, 0.4, 0.2))), -20),
        "blast": (room(mix(driven(mix(thump(0.5, 120, 32), burst(0.6, (2600, 220), 1.4)), 2.5), *rubble), 0.6), -12),
        "charge": (room(mix(*hooves, bellow, 0.3 * whoosh(0.7, (250, 800)))), -15),
        "slam": (room(mix(driven(mix(thump(0.6, 140, 38), burst(0.4, (1000, 150), 1.2)), 2), *rubble), 0.5), -12),
    }


def windups() -> dict[str, tuple[Wave, float]]:
    """Every tell is audible at once and rises. They differ in texture, so that a crowd can be read by ear."""
    rattle = flutter(noise(0.33, (1800, 4200), 0.4), (24, 52), 1)
    blade = tone(0.36, (1700, 2900)) + 0.6 * tone(0.36, (2500, 4300)) + 0.6 * noise(0.36, (4000, 7500), 0.25)
    snorts = [at(t, mix(struck(noise(0.2, (900, 350), 0.6), 3, 0.015), thump(0.15, 130, 60))) for t in (0, 0.24)]
    rumble = shaped(voice(0.7, (55, 65, 115), OO, 0.08), 0.1, 0.3, 0.8)
    heave = voice(0.5, (70, 100, 190), AH, 0.04) + 0.6 * noise(0.5, (150, 600))
    snarl = flutter(voice(0.4, (170, 220, 380), EE, 0.14, 0.7), (14, 22), 0.9)
    gasp = noise(0.55, (700, 1300, 2600), 0.25) + 0.5 * tone(0.55, (500, 700, 1300), (1, 0.3))
    chant = flutter(mix(*(voice(0.7, (pitch, pitch * 1.2), OO, 0.01, 0.1) for pitch in (110, 156))), (5, 13))
    pulses = [at(0.075 * n, struck(tone(0.12, 440 * 1.16**n, (1, 0, 0.4)), 3) * (0.5 + n / 12)) for n in range(7)]
    return {
        "bite_windup": (shaped(rattle, 0.5, 0.8, 1), -19),
        "slash_windup": (shaped(blade, 0.4, 0.6, 1, 0.6), -21),
        "spit_windup": (mix(bubbles(0.42, 15, (200, 800)), shaped(noise(0.48, (400, 1500), 0.3), 0.1, 0.4)), -18),
        "lob_windup": (shaped(flutter(tone(0.45, (140, 420), (1, 0.7, 0.5, 0.3)), (18, 40), 1), 0.5, 0.8, 1), -19),
        "charge_windup": (mix(*snorts, rumble), -16),
        "slam_windup": (shaped(heave, 0.4, 0.7, 1), -17),
        "maul_windup": (shaped(snarl, 0.6, 0.8, 1), -18),
        "shriek_windup": (shaped(gasp, 0.3, 0.6, 1), -19),
        "summon_windup": (shaped(chant, 0.5, 0.7, 1), -18),
        "volley_windup": (mix(*pulses), -19),
    }
