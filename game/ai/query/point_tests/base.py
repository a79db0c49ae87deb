"""The classes that tests extend. Their fields are their declared parameters.

A test measures each point in its own unit, such as tiles. As a filter it compares that measure with `min` and `max`.
As a score it rates the measure from 0 to 1, and bends the rating with a response curve.
"""

from functools import reduce
from typing import Annotated, ClassVar, Literal

import numpy as np
from msgspec.structs import force_setattr

from ...params import BadValue, Params, Spec
from ...space import Bools, Floats
from ...space.geometry import all_true
from ..arrays import SLACK, extent
from ..batch import AllyGoals, Batch, ContextItem, Points
from ..contexts import CONTEXTS, context_name

Against = Annotated[str, Spec("The context that it measures against.", hints=CONTEXTS)]
Use = Annotated[Literal["score", "filter", "both"], Spec("Whether it adds to the total, rejects points, or both.")]
MinTiles = Annotated[float | None, Spec("Rejects points that measure less.", 0, 64, "tiles")]
MaxTiles = Annotated[float | None, Spec("Rejects points that measure more.", 0, 64, "tiles")]
MinShare = Annotated[float | None, Spec("Rejects points that measure less.", 0, 1)]
MaxShare = Annotated[float | None, Spec("Rejects points that measure more.", 0, 1)]


class PointTest(Params):
    """Measures each point. The measure can reject the point, and be turned into a score from 0 to 1."""

    keyword: ClassVar[str]
    cost: ClassVar[float] = 0.25  # In points, for each point. Filters run cheapest first.
    fixed_cost: ClassVar[int] = 0  # In points, for each row of points.
    personal: ClassVar[bool] = False  # Whether queriers that share points and context still measure differently.

    enabled: Annotated[bool, Spec("Switches the test on.")] = True
    weight: Annotated[float, Spec("What its score is multiplied by in the total.", -10, 10)] = 1.0
    invert: Annotated[bool, Spec("Prefers the opposite.")] = False
    use: Use = "both"
    min: Annotated[float | None, Spec("Rejects points that measure less.", -1000, 1000)] = None
    max: Annotated[float | None, Spec("Rejects points that measure more.", -1000, 1000)] = None
    curve: Annotated[Literal["linear", "square", "root", "smooth", "step"], Spec("Bends the score.")] = "linear"
    normalise: Annotated[
        Literal["fixed", "relative"], Spec("Relative stretches the scores of the points that pass from 0 to 1.")
    ] = "fixed"

    def __post_init__(self) -> None:
        if self.min is not None and self.max is not None and self.min > self.max:
            raise BadValue(("min",), f"{self.min:g} is more than max, {self.max:g}, so no point could pass")

    def measure(self, batch: Batch, points: Points) -> Floats:
        """A number for each point, as (queriers, points). NaN, for nothing to measure, passes filters and scores 0."""
        raise NotImplementedError

    def rate(self, measured: Floats, batch: Batch, points: Points) -> Floats:
        """From the measure to a score, which is then limited to 0..1."""
        return measured

    def limits(self) -> tuple[float | None, float | None]:
        """The least and the greatest measure that pass."""
        return self.min, self.max

    @property
    def filters(self) -> bool:
        return self.enabled and self.use != "score" and self.limits() != (None, None)

    @property
    def scores(self) -> bool:
        return self.enabled and self.use != "filter"

    def judge(self, batch: Batch, points: Points) -> tuple[Floats, Bools | None]:
        """The measure and, for a filter, the points that fail it."""
        measured = np.asarray(self.measure(batch, points), np.float64)
        if measured.ndim < 2:
            measured = measured.reshape(1, -1)
        return measured, self.fails(measured) if self.filters else None

    def fails(self, measured: Floats) -> Bools:
        low, high = self.limits()
        if low is None:
            return measured > (np.inf if high is None else high + SLACK)
        too_little = measured < low - SLACK
        return too_little if high is None else too_little | (measured > high + SLACK)

    def inverted(self, rated: Floats) -> Floats:
        return 1 - rated

    def score(self, measured: Floats, batch: Batch, points: Points, passed: Bools) -> Floats:
        """From the measure to an unweighted score from 0 to 1, in the same shape."""
        rated = self.rate(measured, batch, points)
        if self.invert:
            rated = self.inverted(rated)
        if self.normalise == "relative":
            least, greatest = extent(rated, passed & np.isfinite(rated))
            spread = greatest - least > SLACK
            rated = np.where(spread, (rated - least) / np.where(spread, greatest - least, 1.0), rated - least + 1)
        share: Floats = np.minimum(np.fmax(rated, 0.0), 1.0)  # `fmax` also turns NaN into 0.
        match self.curve:
            case "square":
                return share * share
            case "root":
                return np.sqrt(share)
            case "smooth":
                return share * share * (3 - 2 * share)
            case "step":
                return np.floor(share + 0.5)
        return share


class ContextTest(PointTest):
    """A test against a context, which may have several members."""

    context: Against = "target"
    combine: Annotated[Literal["min", "max", "mean"], Spec("Makes one measure of several members'.")] = "min"
    require: Annotated[Literal["all", "any"], Spec("Which members a point must pass the filter for.")] = "all"

    def __post_init__(self) -> None:
        super().__post_init__()
        force_setattr(self, "context", context_name(self.context))

    def measure_from(self, batch: Batch, points: Points, member: ContextItem) -> Floats:
        """As `measure`, against one member. The member's arrays are (queriers, 1)."""
        raise NotImplementedError

    def judge(self, batch: Batch, points: Points) -> tuple[Floats, Bools | None]:
        members = batch.members(self.context, points)
        if len(members) == 1 and all_true(members[0].present):
            measured = np.asarray(self.measure_from(batch, points, members[0]), np.float64)
            return measured, self.fails(measured) if self.filters else None
        each = [np.asarray(self.measure_from(batch, points, member), np.float64) for member in members]
        each = [np.where(member.present, values, np.nan) for member, values in zip(members, each, strict=True)]
        if self.combine == "mean":
            count = reduce(np.add, [member.present * 1.0 for member in members])
            total = reduce(np.add, [np.where(np.isnan(values), 0.0, values) for values in each])
            measured = total / np.where(count > 0, count, np.nan)
        else:
            measured = reduce(np.fmin if self.combine == "min" else np.fmax, each)
        if not self.filters:
            return measured, None
        if self.require == "all":
            return measured, reduce(np.logical_or, [self.fails(values) for values in each])
        return measured, reduce(np.logical_and, [self.fails(values) | np.isnan(values) for values in each])


class ClaimTest(PointTest):
    """A test that sees the points that allies have claimed, even earlier in the same step.

    Every choice changes what it measures. So it runs after the other tests, for one querier at a time.
    """

    @property
    def reach(self) -> float:
        """Tiles. Goals further than this from a point make no difference to it."""
        return 8.0

    def measure_among(self, batch: Batch, points: Points, goals: AllyGoals) -> Floats:
        """As `measure`, for a batch of one: (1, points)."""
        raise NotImplementedError

    def measure(self, batch: Batch, points: Points) -> Floats:
        measured = np.asarray(self.measure_among(batch, points, batch.goals))
        return measured if measured.shape == points.x.shape else np.broadcast_to(measured, points.x.shape)


class BoolTest(PointTest):
    """A test that measures 1 for yes and 0 for no. As a filter it wants yes, or with `invert`, no."""

    use: Use = "score"
    min: MinShare = None
    max: MaxShare = None

    def limits(self) -> tuple[float | None, float | None]:
        return _yes_no_limits(self)


class BoolContextTest(ContextTest):
    """A `BoolTest` against a context."""

    use: Use = "score"
    min: MinShare = None
    max: MaxShare = None

    def limits(self) -> tuple[float | None, float | None]:
        return _yes_no_limits(self)


def _yes_no_limits(test: PointTest) -> tuple[float | None, float | None]:
    if test.min is None and test.max is None:
        return (None, 0.0) if test.invert else (1.0, None)
    return test.min, test.max
