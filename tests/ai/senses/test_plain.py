import random

import numpy as np
import pytest

from game.ai.senses import (
    AwarenessSettings,
    Damage,
    DistanceDetector,
    Noise,
    Perception,
    Profile,
    Profiles,
    SenseInput,
    Sight,
    Stimulus,
    Target,
    plain,
)
from game.ai.space import Grid, unit_vector
from game.bench.worlds import battle, circling

ROOMS = Grid.from_text(["....#.......", "..=.#..~~...", "..=....~~.#.", "....#.....#.", ".==.#......."])
KINDS = (
    Profile((Sight(range=7), DistanceDetector(range=6), Noise(), Damage()), AwarenessSettings(give_up_after=1.5)),
    Profile((DistanceDetector(by="straight"), Sight(fov=300, walk_range=6), Damage()), AwarenessSettings(commit=0.2)),
    Profile((Sight(notice=2, fov=200), Noise(identifies=True)), AwarenessSettings(lose_after=0.3, curious_for=0.5)),
)


def watched(seed):
    """All that nine observers come to believe of three targets who jump about, make noises and hit them."""
    rng, story = random.Random(seed), []
    perception = Perception(Profiles(KINDS), observers=9, targets=3)
    perception.beliefs.profile[:] = np.arange(9) % 3
    perception.beliefs.wary[::2] = True

    def place():
        return rng.uniform(0, 12), rng.uniform(0, 5)

    def target():
        return Target(place(), place(), (1.0, 0.0), rng.random(), rng.random() < 0.4, rng.random() < 0.9, rng.random())

    for tick in range(400):
        if tick % 40 == 0:
            poses = np.array([(*place(), *unit_vector(rng.randrange(360))) for _ in range(9)]).T
            around = SenseInput(ROOMS, *poses, [target() for _ in range(3)])
        story += perception.update(tick / 60, around)
        if tick % 50 == 7:
            hit = Stimulus("damage", place(), rng.randrange(3), to=np.array([rng.randrange(9)]), amount=0.3)
            for stimulus in (hit, Stimulus("noise", place(), rng.randrange(3), radius=3)):
                story += perception.report_stimulus(tick / 60, around, stimulus)
        story.append([(array + 0).tobytes() for array in perception.beliefs.arrays().values()])
    return story


@pytest.mark.parametrize("seed", range(3))
def test_arrays_believe_just_what_the_plain_version_does(seed, monkeypatch):
    one_by_one = watched(seed)
    monkeypatch.setattr(plain, "FEW", 0)
    assert watched(seed) == one_by_one
    assert {event.what for event in one_by_one if isinstance(event, tuple)} >= {"sensed", "lost", "lead", "target"}


def test_the_same_goes_for_rivals(monkeypatch):
    start, hashes = battle(4), []
    for row in range(8):
        start.world.agents.bodies.place(row, (45.5 + row % 4 * 1.5, 45.5 + row // 4 * 1.5))
    for few in (1000, 0):
        monkeypatch.setattr(plain, "FEW", few)
        game = start.copy()
        for _ in range(150):
            game.step_unseen(circling(game))
        hashes.append(game.hash())
    assert hashes[0] == hashes[1]
    assert game.world.agents.beliefs.target.max() > 0
