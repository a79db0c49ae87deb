"""Why an observer did not see or hear something. These run the code that decides, for one observer, and change nothing.

They answer for the world as it is now. An observer's own beliefs lag behind that until its next check.
"""

import numpy as np

from ..space import distance
from ..space.sound import THROUGH_WALL
from .beliefs import Beliefs
from .detectors import EventDetector, SenseInput, Sight, Stimulus, WhyNot
from .detectors.base import tiles
from .polling import haste, sense_batch
from .profile import Profiles
from .stimuli import picked_up, travelled


def why_not_seen(beliefs: Beliefs, profiles: Profiles, around: SenseInput, row: int, target: int, now: float) -> WhyNot:
    """Why the observer `row` has not made out `around.target(target)` with any polled detector.

    Of several obstacles it gives the first in this order: blind, range, cone, wall, cover, dark, noticing.
    """
    if not beliefs.active[row]:
        return WhyNot("blind", "it is dead")
    if not around.target(target).present:
        return WhyNot("range", "the target is down or gone")
    rows = np.array([row])
    kind = beliefs.profile.item(row)
    watch = sense_batch(beliefs, around, rows, target, now)
    detectors = [detector for _, detector in profiles.polled[kind]]

    found_by = []
    rate = 0.0
    for detector in detectors:
        fill = detector.look(watch).fill
        if fill is not None and fill.item() > 0:
            found_by.append(detector.name)
            rate += fill.item()
    if found_by:
        found = f"{tiles(watch.distance.item())} away, and picked up by its {' and '.join(found_by)}"
        if watch.known.item():
            return WhyNot(None, found)
        awareness = beliefs.awareness.item(target, row)
        wait = (1 - awareness) / (rate * haste(beliefs, profiles, kind, rows).item())
        left = f"will fill in {wait:.1f} s" if wait < 600 else "is hardly rising"
        return WhyNot("noticing", f"{found}; awareness is at {awareness:.0%} and {left}")

    # One with no reach, such as DistanceDetector, only rates what others find. The eyes' reason comes first.
    finders = [detector for detector in detectors if detector.reach() > 0 or isinstance(detector, Sight)]
    finders.sort(key=lambda detector: not isinstance(detector, Sight))
    return _together([detector.why_not(watch) for detector in finders]) or WhyNot("blind", "it has no sight")


def why_not_heard(beliefs: Beliefs, profiles: Profiles, around: SenseInput, row: int, stimulus: Stimulus) -> WhyNot:
    """Why the observer `row` would not sense a stimulus, such as a noise: deaf, range or wall."""
    if not beliefs.active[row]:
        return WhyNot("deaf", "it is dead")
    if stimulus.to is not None and row not in stimulus.to:
        return WhyNot("range", f"the {stimulus.type} was meant for others")
    answers = [
        _why_not_picked_up(detector, around, row, stimulus)
        for _, detector in profiles.events[beliefs.profile.item(row)]
        if detector.listens_to == stimulus.type
    ]
    heard = [answer for answer in answers if answer.reason is None]
    return _together(heard or answers) or WhyNot("deaf", f"it has no detector for {stimulus.type}")


def _why_not_picked_up(detector: EventDetector, around: SenseInput, row: int, stimulus: Stimulus) -> WhyNot:
    if detector.carry() <= 0:
        return WhyNot("deaf", f"its {detector.name} detector has a range of 0")
    reach = stimulus.radius * detector.carry()
    straight = distance(stimulus.at, (around.x.item(row), around.y.item(row)))
    away = f"{tiles(straight)} away"
    hears = f"it hears this {stimulus.type} at up to {reach:.1f}"
    rows = np.array([row])

    way = travelled(around, stimulus, rows, reach)
    reached, _ = picked_up(detector, stimulus, way, np.array([True]))
    if len(reached):
        return WhyNot(None, f"{away}, and picked up by its {detector.name} detector")
    if np.isfinite(way.item()):
        return WhyNot("range", f"{away}; its {detector.name} detector picks up nothing there")
    if straight > reach:
        return WhyNot("range", f"{away}; {hears}")
    muffled = travelled(around, stimulus, rows, (straight + 1) * THROUGH_WALL).item()
    return WhyNot("wall", f"{away}, but walls and doors make that {muffled:.1f}; {hears}")


def _together(answers: list[WhyNot]) -> WhyNot | None:
    """The first one's reason, with the words of all."""
    return WhyNot(answers[0].reason, ". Also, ".join(answer.text for answer in answers)) if answers else None
