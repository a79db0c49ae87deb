"""The class that generators extend. Its fields are its declared parameters."""

from typing import Annotated, ClassVar

from msgspec.structs import force_setattr

from ...params import Params, Spec
from ..batch import Batch, ContextItem, Points
from ..contexts import CONTEXTS, context_name

Around = Annotated[str, Spec("The context that the points lie around.", hints=CONTEXTS)]


class Generator(Params):
    """Makes points around a context."""

    keyword: ClassVar[str]
    rigid: ClassVar[bool] = True  # Whether the points move with their centre, as rings do and cells do not.
    fixed_cost: ClassVar[int] = 0  # In points, for each centre.

    around: Around = "target"

    def __post_init__(self) -> None:
        force_setattr(self, "around", context_name(self.around))

    def count(self) -> int:
        """The most points that it makes around one centre."""
        raise NotImplementedError

    def generate(self, batch: Batch, centre: ContextItem) -> Points:
        """Map positions in tiles, as (queriers, points). The centre's arrays are (queriers, 1)."""
        raise NotImplementedError
