"""Real time to ticks: pause, single step, slow motion and speed."""

import pygame

from game.records.units import TICKS_PER_SECOND
from game.view.input.keyboard import shortcut_label

SPEEDS = (0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0)
# Time beyond this in one frame is dropped, so a slow machine plays slowly and never falls further and further behind.
_LONGEST_FRAME = 1 / 15
_SLACK = 1e-6  # Sixty sixtieths of a second must make sixty ticks.


class Clock:
    """
    >>> clock = Clock()
    >>> [clock.due(1 / 120) for _ in range(4)], clock.due(30.0)
    ([0, 1, 0, 1], 4)
    """

    def __init__(self) -> None:
        self.paused = False
        self.speed = 1.0
        self._owed = 0.0  # The part of a tick that has passed.
        self._steps = 0

    @property
    def alpha(self) -> float:
        """How far to draw between the last two ticks. A paused game shows exactly the last."""
        return 1.0 if self.paused else max(0.0, self._owed)

    @property
    def label(self) -> str:
        """For `Hud.status`."""
        if self.paused:
            return f"Paused    [P] go on    [{shortcut_label('.')}] one tick"
        if self.speed == 1:
            return ""
        return f"Speed ×{self.speed:g}    [{shortcut_label('[')}] slower    [{shortcut_label(']')}] faster"

    def step(self) -> None:
        """Pause, after one more tick."""
        self.paused, self._steps = True, self._steps + 1

    def faster(self, notches: int) -> None:
        nearest = min(range(len(SPEEDS)), key=lambda index: abs(SPEEDS[index] - self.speed))
        self.speed = SPEEDS[max(0, min(len(SPEEDS) - 1, nearest + notches))]

    def due(self, seconds: float) -> int:
        """How many ticks to run, now that `seconds` have passed."""
        steps, self._steps = self._steps, 0
        if self.paused:
            return steps
        self._owed += min(seconds, _LONGEST_FRAME) * self.speed * TICKS_PER_SECOND
        ticks = int(self._owed + _SLACK)
        self._owed -= ticks
        return ticks

    def handle(self, event: pygame.event.Event) -> bool:
        """P pauses, the full stop steps, and the square brackets change the speed."""
        if event.type != pygame.KEYDOWN:
            return False
        match event.key:
            case pygame.K_p:
                self.paused = not self.paused
            case pygame.K_PERIOD:
                self.step()
            case pygame.K_LEFTBRACKET | pygame.K_PAGEDOWN:
                self.faster(-1)
            case pygame.K_RIGHTBRACKET | pygame.K_PAGEUP:
                self.faster(1)
            case _:
                return False
        return True
