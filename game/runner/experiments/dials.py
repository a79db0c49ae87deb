"""A key and the values that an experiment may give it: `KEY` or `KEY=LOW..HIGH`."""

import math
from dataclasses import dataclass
from typing import Any

from game.ai.problems import BadInput, refuse
from game.content.compiler import compile_rules
from game.content.launch import Launch
from game.content.values.knobs import UNSET, Knob, all_knobs
from game.content.values.overrides import BadOverride, tidy_key, with_values

_FLIP = 0.5  # Another choice counts as a change of this share of a number's range.


@dataclass(frozen=True)
class Choice:
    """A switch, or one of a few words. A search moves every dial between the positions 0 and 1."""

    key: str
    now: Any
    options: tuple[Any, ...]

    @property
    def start(self) -> Any:
        return self.now

    @property
    def extremes(self) -> tuple[Any, ...]:
        return self.options

    def steps(self, _count: int) -> list[Any]:
        return list(self.options)

    def value_at(self, position: float) -> Any:
        return self.options[min(int(position * len(self.options)), len(self.options) - 1)]

    def position_of(self, value: Any) -> float:
        return (self.options.index(value) + 0.5) / len(self.options)

    def change(self, value: Any) -> float:
        return _FLIP * bool(value != self.now)


@dataclass(frozen=True)
class Range:
    """A number. Positions are spaced as on a log scale about `start`, so that 12 in 0..1000 can be tuned finely."""

    key: str
    now: Any  # A number, or UNSET.
    low: float
    high: float
    whole: bool

    @property
    def start(self) -> Any:
        """The value that is no change, or the nearest that the range allows."""
        return self.now if self.now == UNSET else self._allowed(self.now)

    @property
    def extremes(self) -> tuple[Any, ...]:
        return self._allowed(self.low), self._allowed(self.high)

    def steps(self, count: int) -> list[Any]:
        """Evenly spaced, without repeats."""
        gap = (self.high - self.low) / (count - 1)
        between = (round(self.low + gap * step, 3 - math.floor(math.log10(gap))) for step in range(1, count - 1))
        return list(dict.fromkeys(map(self._allowed, (self.low, *between, self.high))))

    def value_at(self, position: float) -> Any:
        first, last = self._warped(self.low), self._warped(self.high)
        value = self._centre + self._scale * math.sinh(first + (last - first) * position)
        return self._allowed(round(value, 2 - math.floor(math.log10(self._scale))))

    def position_of(self, value: Any) -> float:
        first, last = self._warped(self.low), self._warped(self.high)
        return (self._warped(self._centre if value == UNSET else value) - first) / (last - first)

    def change(self, value: Any) -> float:
        newly_set = bool(self.now == UNSET != value)
        return abs(self.position_of(value) - self.position_of(self.start)) + _FLIP * newly_set

    @property
    def _centre(self) -> float:
        return self.low if self.now == UNSET else float(self.start)

    @property
    def _scale(self) -> float:
        width = self.high - self.low
        return min(abs(self._centre), width) or width / 10

    def _warped(self, value: float) -> float:
        return math.asinh((value - self._centre) / self._scale)

    def _allowed(self, value: float) -> float:
        value = min(max(value, self.low), self.high)
        return round(value) if self.whole else value + 0.0


Dial = Choice | Range


def parse_dial(text: str, launch: Launch) -> Dial:
    """With no range, a number has its declared one. Raises BadInput."""
    typed, equals, written = text.partition("=")
    key, param, now = _knob(tidy_key(typed), launch)
    if param.kind == "text":
        raise refuse(f"{key} cannot be varied: it is text, and not a number, a switch or a choice")
    if param.kind in ("switch", "choice"):
        if equals:
            raise refuse(f"{key} is a {param.kind}, which takes no range; name the key alone")
        options = (False, True) if param.kind == "switch" else param.choices
        return Choice(key, now, (*options, UNSET) if param.optional else options)
    least = -math.inf if param.spec.low is None else param.spec.low
    most = math.inf if param.spec.high is None else param.spec.high
    low, high = _ends(key, written) if equals else (least, most)
    if not math.isfinite(high - low):
        raise refuse(f"{key} has no limits of its own; give a range, as in {key}=0..10")
    # A port with no declared limit is listed with a useful one, which the rules do not insist on.
    if any(objection(launch, {key: end}) for end in (low, high) if not least <= end <= most):
        limits = f"{least:g} to {most:g} {param.spec.unit}".rstrip()
        raise refuse(f"{key}: the range {written.strip()} goes past its limits of {limits}")
    whole = param.kind == "integer"
    if whole:
        low, high = math.ceil(low), math.floor(high)
    if low >= high:
        needs = "at least two whole numbers" if whole else "LOW below HIGH"
        raise refuse(f"{key}: the range {written.strip()} is empty; it needs {needs}")
    return Range(key, now, low, high, whole)


def objection(launch: Launch, values: dict[str, Any]) -> BadInput | None:
    """Why the rules refuse these values, if they do: some keys limit one another."""
    try:
        compile_rules(launch.bundle, with_values(launch.setup.overrides, values), launch.extensions)
    except BadInput as error:
        return error
    return None


def _knob(key: str, launch: Launch) -> Knob:
    knobs = all_knobs(compile_rules(launch.bundle, launch.setup.overrides, launch.extensions), launch.extensions)
    if key in knobs:
        return knobs[key]
    error = objection(launch, {key: 1})
    # The rules know best how a key is misspelt. What they say of the trial value would only confuse.
    if isinstance(error, BadOverride) and "expected" not in str(error):
        raise error
    raise refuse(f"{key} cannot be varied: it is not a number, a switch or a choice that these files have")


def _ends(key: str, written: str) -> tuple[float, float]:
    try:
        low, high = map(float, written.split(".."))
    except ValueError:
        low = high = math.nan
    if not math.isfinite(low) or not math.isfinite(high) or "..." in written:
        raise refuse(f"{key}: expected a range of two numbers, such as 2..8, not '{written.strip()}'")
    return low, high
