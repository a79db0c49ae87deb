"""Pickups, which double as HUD icons, and everything that flies."""

from functools import partial
from math import cos, sin, tau

from .canvas import from_text
from .model import ORIGIN, SIDES, Model, Paint, glow
from .render import render
from .sheet import Animation, Picture, Sheet, drawn

WHITE = glow("bone", 3)

PICKUPS = {
    "health": """
        ....eed....
        ....dcc....
        ...zyyyx...
        ....y4x....
        ..yynnmxx..
        .ynznzmmlx.
        ynznmzmmmlx
        ynnzzzzzmlx
        ynmmmzmmllx
        .xmmmzmllx.
        ..xlllllw..
        ...xxwww...
    """,
    "upgrade": """
        ..z....r....z..
        .......z.......
        ..pqqqqqqqqqp..
        .pqvvvvvvvvuqo.
        .pqvuuuuuuutqo.
        .pqqqqrzrqqqqo.
        .ooooorVqooooo.
        .pquuuqUpuutqo.
        .pquuuuuuuttqo.
        .pqqqqqqqqqqpo.
        ..oo.......oo..
    """,
    "ammo": """
        ..z...z...z..
        .zyx.zyx.zyx.
        .rqp.rqp.rqp.
        .rqp.rqp.rqp.
        .qpo.qpo.qpo.
        iiiiiiiiiiiih
        ihhhhqqqhhhhg
        ihhhhqopghhhg
        ihhhhhgghhhhg
        hgggggggggggf
    """,
    "decoy": """
        ....qqp....
        ....q.o....
        ...rqqpo...
        ..rrqqppo..
        ..rqqqppo..
        ..rqqqppo..
        ..UVUUUTT..
        .rqqqqpppo.
        rqqqqppppoo
        .aaayxaaaa.
        ....xw.....
    """,
    "sentry": """
        ....ji.......
        ..yzzzyy.....
        qpzzyyyx44445
        poyyyyxx22223
        .oxxxxxw.....
        ....343......
        ..5544344....
        .54..4..43...
        54...4...43..
        4....3....3..
    """,
    "pistol": """
        .4..........5.
        45555555555554
        43434444444443
        .333333333222.
        .ddc3.4.3.....
        .decb333......
        ddcb..........
        dccb..........
        4433..........
    """,
    "crossbow": """
        .........54......
        ........y.edd....
        .......y....dd...
        ......y......dc..
        .....y.......dc..
        eeedmnzzzzzzz5554
        ddddddcccccccc3..
        ccb..x.......dc..
        ......x......dc..
        .......x....dc...
        ........x.dcc....
        .........43......
    """,
    "shotgun": """
        .......4...........q
        ......qq555555555554
        ..eeddqp333333333332
        eeddccpp444444444443
        ddccb.3.3deeeeddc...
        dccb...3..cccccb....
        ccb.................
    """,
    "rifle": """
        .......V55554V........
        .......U33332U........
        ........3..3.........5
        555445555555555555555z
        4333343UVU43444443333.
        433.23333333cddcc.....
        32...dc.43............
        .....cb.443...........
        .........33...........
    """,
}


def bullet(heading: float) -> Picture:
    m = Model()
    m.ball((2, 0, 0), 1.5, glow("flame", 3))
    m.limb([(1, 0, 0), (-2, 0, 0)], [1.3, 1], glow("flame", 2))
    m.limb([(-2, 0, 0), (-6, 0, 0)], [0.9, 0.55], glow("flame", 1))
    return render(m, _on_screen(heading))


def bolt(heading: float) -> Picture:
    m = Model()
    m.ball((3, 0, 0), 1.6, WHITE)
    m.limb([(3, 0, 0), (6.5, 0, 0)], [1.2, 0.5], WHITE)
    m.limb([(4, 0, 0), (-5, 0, 0)], [0.65, 0.65], glow("earth", 4))
    for side in SIDES:
        m.limb([(-3, 0, 0), (-6, side * 2, 0)], [0.7, 0.7], glow("teal", 3))
    return render(m, _on_screen(heading))


def spit(phase: float, heading: float) -> Picture:
    m = Model()
    m.ball(ORIGIN, (4.4 + 0.5 * sin(phase), 3.8 - 0.4 * sin(phase), 3.8), Paint("moss", 3, 4))
    m.ball((0.4, 0, 2), 2.7, glow("moss", 4))
    m.ball((0.4, 0, 3.6), 1.6, glow("bone", 3))
    m.limb([(-2, 0, 0), (-7, sin(phase), 0)], [2.6, 1], Paint("moss", 2, 4))
    m.ball((-9.5 - cos(phase), -1.5 * sin(phase), 0), 1.1, glow("moss", 4))
    return render(m, _on_screen(heading))


def orb(phase: float, _heading: float) -> Picture:
    m = Model()
    # Each sphere is nearer the camera than the last, so they show as rings around a hot core.
    rings = ((5.4, glow("flesh", 2)), (3.9 + 0.3 * sin(phase), glow("flesh", 3)), (2.2 + 0.6 * sin(phase), WHITE))
    for index, (radius, paint) in enumerate(rings):
        m.ball((0, 2.92 * index, 2.73 * index), radius, paint)
    return render(m)


def pod(phase: float, _heading: float) -> Picture:
    m = Model()
    with m.joint(pitch=360 * phase / tau):
        m.ball((0, 0, 0), 3.8, Paint("flame", 1, 3))
        for x, y, z in ((2.8, 0, 1), (-2.4, 1.5, 1.4), (0, 2.4, -2), (-0.5, -1.5, -2.8)):
            m.ball((x, y, z), 1.5, Paint("earth", 1, 3))
    return render(m)


def thrown_decoy(phase: float, _heading: float) -> Picture:
    m, brass = Model(), Paint("flame", 0, 3)
    with m.joint(pitch=360 * phase / tau):
        m.ball((0, 0, 1), (2.3, 2.3, 3), brass)
        m.ball((0, 0, -1.6), (3.7, 3.4, 1.3), brass)
        m.ball((0, 0, -3.4), 1.1, Paint("bone", 1, 3))
    return render(m)


def _on_screen(heading: float) -> float:
    """The heading that looks like this one once the floor is foreshortened, so that a shot points along its path."""
    return heading + 10.7 * sin(heading * tau / 180)


def sheets() -> dict[str, Sheet]:
    phases = [tau * frame / 4 for frame in range(4)]
    return {
        "pickup": Sheet({name: drawn(from_text(text)) for name, text in PICKUPS.items()}),
        "bullet": Sheet({"idle": Animation([bullet])}, directions=8),
        "bolt": Sheet({"idle": Animation([bolt])}, directions=8),
        "spit": Sheet({"idle": Animation([partial(spit, phase) for phase in phases], 12)}, directions=8),
        "orb": Sheet({"idle": Animation([partial(orb, phase) for phase in phases], 12)}),
        "pod": Sheet({"idle": Animation([partial(pod, phase) for phase in phases], 12)}),
        "decoy": Sheet({"idle": Animation([partial(thrown_decoy, phase) for phase in phases], 12)}),
    }
