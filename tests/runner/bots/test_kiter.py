import math
from itertools import pairwise


def test_it_circles_an_enemy_while_it_fires(staged):
    rows = ["." * 17] * 8 + ["...@....S........"] + ["." * 17] * 8
    session = staged("kiter", " ".join(rows), enemy="frozen = true\ninvulnerable = true")
    frames = [session.advance().snapshot for _ in range(300)]
    bearings = [math.atan2(y - 8.5, x - 8.5) for x, y in (frame.players[0].at for frame in frames)]
    assert abs(sum(math.remainder(b - a, math.tau) for a, b in pairwise(bearings))) > math.pi
    assert sum(event.type == "shot" for frame in frames for event in frame.events) >= 10
