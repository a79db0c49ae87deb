"""A few observers and targets, with no game around them."""

import numpy as np

from game.ai.senses import (
    Alarm,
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
    why_not_heard,
    why_not_seen,
)
from game.ai.space import Grid

HALL = Grid.from_text(["." * 30] * 5)
USUAL = (Sight(), Noise(), Damage(), Alarm(), DistanceDetector())


class Watchers:
    """All face east."""

    def __init__(self, *targets, at=((0.5, 2.5),), grid=HALL, detectors=USUAL, **settings):
        x, y = np.array(at, float).T
        self.around = SenseInput(grid, x, y, np.ones(len(x)), np.zeros(len(x)), list(targets))
        self.perception = Perception(
            Profiles([Profile(detectors, AwarenessSettings(**settings))]), len(x), len(targets)
        )
        self.beliefs = self.perception.beliefs
        self.tick = 0

    @property
    def now(self):
        return self.tick / 60

    def wait(self, seconds):
        events = []
        for _ in range(round(seconds * 60)):
            self.tick += 1
            events += self.perception.update(self.now, self.around)
        return events

    def deliver(self, *arguments, **keywords):
        return self.perception.deliver(self.now, self.around, Stimulus(*arguments, **keywords))

    def hit(self, by, amount, type="damage"):
        return self.deliver(type, self.around.targets[by].at, by, to=np.array([0]), amount=amount)

    def why_not_seen(self):
        return why_not_seen(self.beliefs, self.perception.profiles, self.around, 0, 0, self.now)

    def why_not_heard(self, *arguments, **keywords):
        return why_not_heard(self.beliefs, self.perception.profiles, self.around, 0, Stimulus(*arguments, **keywords))
