"""The sounds of the player, the ruin and the menus. Each comes with its loudness in decibels."""

import numpy as np

from .synth import (
    AH,
    OO,
    Wave,
    at,
    bubbles,
    burst,
    driven,
    flutter,
    knock,
    melody,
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

SHARDS = (3100, 4300, 2600, 3700)  # Hertz.


def gunshot(seconds: float, crack: float, body: float) -> Wave:
    blast = burst(seconds, (crack, crack / 2.5, crack / 5), 1.3)
    return driven(mix(burst(0.02, 5000), blast, 0.8 * thump(seconds * 0.6, body * 2.4, body)), 1.6)


def latch(pitch: float) -> Wave:
    return mix(burst(0.025, pitch * 2, 0.6), 0.6 * ring(0.06, pitch))


def weapons() -> dict[str, tuple[Wave, float]]:
    pump = mix(latch(700), 0.3 * whoosh(0.1, (1200, 2400)), at(0.12, latch(1000)))
    string = struck(tone(0.22, (260, 195, 185, 180), (1, 0.8, 0.6, 0.3, 0.2)), 7)
    ready = 0.3 * struck(tone(0.16, (1500, 2000)))
    winding_down = struck(tone(0.6, (1400, 500, 120)))
    stab = mix(thump(0.25, 170, 55), 0.7 * burst(0.16, (1800, 500)), 0.3 * bubbles(0.16, 5, 300))
    return {
        "pistol": (room(gunshot(0.18, 2600, 110), 0.3), -15),
        "shotgun": (mix(room(gunshot(0.42, 1500, 55), 0.5, 0.35), at(0.4, 0.25 * pump)), -12),
        "rifle": (room(mix(gunshot(0.2, 4500, 80), 0.3 * struck(tone(0.14, (3200, 900, 500)))), 0.45, 0.4), -14),
        "crossbow": (mix(0.7 * knock(0.05, 520), string, 0.25 * whoosh(0.18, (4500, 2000))), -21),
        "empty": (mix(latch(1700), at(0.05, 0.4 * latch(1200))), -27),
        "swap": (mix(0.7 * latch(800), 0.2 * whoosh(0.13, (900, 2600)), at(0.13, latch(1350))), -25),
        "impact": (mix(burst(0.08, (3200, 1400)), 0.6 * knock(0.06, 420), 0.12 * ring(0.16, 2300)), -25),
        "strike": (mix(whoosh(0.17, (1500, 4800, 2800)), at(0.05, 0.2 * ring(0.18, 3100))), -22),
        "backstab": (room(mix(0.5 * whoosh(0.08, (2500, 6000)), at(0.06, stab), at(0.06, ring(0.3, 2500) / 5))), -17),
        "throw": (flutter(whoosh(0.24, (600, 1700, 1300)), 22, 0.5), -25),
        "decoy": (room(mix(*(at(t, ring(0.35, 1320 + 200 * t) * (1 - 2 * t)) for t in (0, 0.15, 0.26, 0.33)))), -19),
        "sentry_place": (mix(knock(0.08, 300), at(0.12, latch(900)), at(0.3, latch(1300)), at(0.42, ready)), -21),
        "sentry_shot": (room(mix(gunshot(0.09, 3800, 170), 0.25 * ring(0.06, 1900)), 0.2), -21),
        "sentry_die": (room(mix(thump(0.3, 190, 50), burst(0.25, (3000, 600)), 0.4 * winding_down)), -17),
        "hit": (mix(thump(0.11, 290, 110), 0.8 * burst(0.08, (2200, 700))), -19),
    }


def body() -> dict[str, tuple[Wave, float]]:
    grunt = shaped(voice(0.22, (210, 180, 120), AH), 1, 0.8, 0)
    groan = shaped(voice(0.75, (230, 200, 140, 80), OO, 0.05), 1, 0.9, 0.5, 0)
    fall = mix(thump(0.35, 130, 45), 0.5 * burst(0.2, 500), at(0.1, 0.2 * latch(900)))
    return {
        "step": (mix(thump(0.07, 170, 90), 0.5 * burst(0.06, 700), at(0.03, 0.15 * burst(0.06, 2600))), -30),
        "bump": (mix(thump(0.16, 150, 70), 0.5 * burst(0.1, 350)), -23),
        "dodge": (mix(whoosh(0.28, (450, 1300, 500)), at(0.24, 0.8 * thump(0.12, 150, 75))), -23),
        "hurt": (driven(mix(thump(0.2, 220, 60), burst(0.06, 1800), at(0.02, 0.7 * grunt)), 1.3), -14),
        "player_die": (room(mix(thump(0.3, 200, 50), 0.7 * groan, at(0.6, fall)), 0.7, 0.4), -14),
    }


def ruin() -> dict[str, tuple[Wave, float]]:
    creak = shaped(voice(0.36, (55, 85, 70, 120), (560, 1150, 1900), 0.08, 0.05), 0.3, 1, 0.7, 0.2)
    splinters = [at(0.045 * n, knock(0.09, pitch) * 0.8**n) for n, pitch in enumerate((210, 470, 330, 640, 390, 560))]
    wail = shaped(flutter(voice(0.9, (330, 240, 120, 60), OO, 0.08), (22, 8)), 0.8, 0.6, 0)
    rupture = mix(thump(0.5, 160, 40), burst(0.5, (1800, 300)), 0.5 * bubbles(0.9, 22, (520, 160)))
    shards = [at(0.03 * n, mix(burst(0.04, hertz), 0.4 * ring(0.05, hertz))) for n, hertz in enumerate(SHARDS)]
    steps = [at(0.17 * n, knock(0.13, 230 * 0.88**n) * 0.78**n) for n in range(5)]
    return {
        "door": (room(mix(0.7 * latch(620), at(0.04, 0.4 * creak), at(0.38, knock(0.2, 115)))), -20),
        "crate": (room(mix(thump(0.2, 190, 70), 0.7 * burst(0.25, (2600, 900)), *splinters), 0.25), -17),
        "hive_die": (room(mix(rupture, 0.6 * wail), 0.5), -14),
        "stairs": (room(mix(*steps, 0.15 * whoosh(1, (700, 180))), 0.6, 0.5), -19),
        "crunch": (mix(*shards), -22),
        "splash": (mix(burst(0.2, (2400, 900)), 0.6 * bubbles(0.2, 5, (500, 900))), -26),
        "ward": (struck(tone(0.2, (620, 700), (1, 0.3, 0.2)), 4), -26),
        "ward_break": (room(mix(burst(0.2, 5000), melody((19, 12, 7, 0), 0.05, 0.4, 660), thump(0.3, 140, 50))), -16),
        "gate": (room(mix(latch(400), at(0.12, thump(0.4, 120, 40)), at(0.12, 0.6 * ring(0.4, 170)))), -14),
        "clank": (mix(latch(900), 0.8 * ring(0.18, 640)), -20),
        "ratchet": (mix(*(at(0.05 * n, latch(900 + 130 * n)) for n in range(6))), -19),
        "whirr": (mix(shaped(flutter(tone(0.4, (240, 620), (1, 0.6, 0.5, 0.3)), 34), 0.4, 1, 0), latch(1200)), -19),
    }


def signals() -> dict[str, tuple[Wave, float]]:
    def chord(seconds: float, *pitches: float) -> Wave:
        notes = [tone(seconds, pitch * detune, (1, 0.4, 0.2, 0.1)) for pitch in pitches for detune in (0.998, 1.003)]
        return shaped(np.mean(notes, axis=0), 0, 1, 0.8, 0.4, 0.15, 0)

    fanfare = mix(melody((0, 4, 7, 12, 7, 12, 16), 0.14, 0.9, 392), at(0.6, chord(1.6, 196, 294, 392, 494)))
    return {
        "click": (mix(struck(tone(0.05, (1100, 800))), 0.3 * burst(0.012, 3500)), -27),
        "pickup": (melody((0, 7), 0.065, 0.25, 880), -21),
        "heal": (room(mix(melody((0, 4, 9), 0.09, 0.45, 523), 0.3 * bubbles(0.25, 6, (400, 900)))), -21),
        "revive": (room(mix(melody((0, 5, 7, 12, 17), 0.11, 0.5, 330), chord(0.9, 165, 247, 330))), -18),
        "upgrade": (room(mix(melody((0, 7, 12, 16, 19), 0.06, 0.6), 0.1 * burst(0.7, 7000, 0.3))), -18),
        "win": (room(fanfare, 0.6, 0.35), -16),
        "lose": (room(mix(melody((7, 3, 2, -5), 0.3, 1.1, 220), at(0.7, chord(1.5, 82, 123, 196))), 0.6, 0.4), -17),
        "suspicious": (room(shaped(tone(0.26, (420, 400, 480, 700), (1, 0.3, 0.15)), 0.8, 0.3, 1, 0.3)), -22),
        "stun": (mix(knock(0.2, 190), 0.5 * flutter(struck(tone(0.7, (1500, 1250, 1150)), 3), 11)), -19),
        "enemy_die": (room(mix(squeal(), 0.7 * burst(0.2, (1600, 400)), at(0.1, 0.5 * bubbles(0.25, 7, 260)))), -17),
    }


def squeal() -> Wave:
    return shaped(voice(0.36, (620, 480, 260, 130), AH, 0.08) + 0.2 * noise(0.36, 3000), 0.8, 0.6, 0.3, 0)
