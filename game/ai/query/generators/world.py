"""Generators that find their points in the world: floor cells, baked points and entities."""

import math
from functools import lru_cache
from typing import Annotated, ClassVar

import numpy as np

from ...params import Spec, normalise_key
from ...space import Bools, Floats
from ..arrays import side_by_side, smallest, squared, take
from ..batch import FLOOD_COST, Batch, ContextItem, Found, Points
from ..scheduling.request import NOWHERE
from .baked import BAKED_TAGS, baked_cells
from .base import Around, Generator

Most = Annotated[int, Spec("Keeps only this many, the nearest.", 1, 256)]


class Reachable(Generator):
    """The centres of the floor cells within a walk of the centre."""

    keyword: ClassVar[str] = "reachable"
    rigid: ClassVar[bool] = False
    fixed_cost: ClassVar[int] = FLOOD_COST

    around: Around = "self"
    radius: Annotated[float, Spec("The longest walk.", 1, 32, "tiles")] = 8.0
    step: Annotated[int, Spec("Takes every cell, every second one, and so on.", 1, 4, "tiles")] = 1

    def count(self) -> int:
        return math.ceil(len(_disc(self.radius)[0][0]) / (self.step * self.step))

    def generate(self, batch: Batch, centre: ContextItem) -> Points:
        x, y = _cells(centre, self.radius)
        wanted = np.isfinite(batch.walks(centre, x, y, self.radius))
        if self.step > 1:
            # Counted from the map's corner, so that the points stay put while the centre moves.
            wanted &= (np.floor(x) % self.step == 0) & (np.floor(y) % self.step == 0)
        return _packed(x, y, wanted)


class Baked(Generator):
    """Cover, corner or doorway points worked out from the map, and the points that a designer gave the same tag."""

    keyword: ClassVar[str] = "baked"
    rigid: ClassVar[bool] = False
    fixed_cost: ClassVar[int] = 400

    around: Around = "self"
    tag: Annotated[str, Spec("Which points. Any other tag finds placed points alone.", hints=BAKED_TAGS)] = "cover"
    radius: Annotated[float, Spec("How far from the centre it looks.", 1, 32, "tiles")] = 10.0
    most: Most = 48

    def count(self) -> int:
        return self.most

    def generate(self, batch: Batch, centre: ContextItem) -> Points:
        tag = normalise_key(self.tag)
        placed = batch.world.placed(tag)
        x, y = placed.x, placed.y
        if tag in BAKED_TAGS:
            cell_x, cell_y = _cells(centre, self.radius + 1)
            cells = _packed(cell_x, cell_y, baked_cells(batch.grid, tag)[batch.grid.indices(cell_x, cell_y)])
            x, y = side_by_side([x, np.where(cells.present, cells.x, NOWHERE)]), side_by_side([y, cells.y])
        gaps = squared(x - centre.x, y - centre.y)
        picks = smallest(gaps, self.most)
        return Points(take(x, picks), take(y, picks), take(gaps, picks) <= self.radius * self.radius)


class Tagged(Generator):
    """The entities that have a tag. The result names the entity as well as its position."""

    keyword: ClassVar[str] = "entities"
    rigid: ClassVar[bool] = False
    fixed_cost: ClassVar[int] = 400

    around: Around = "self"
    tag: Annotated[str, Spec("Which entities.")] = ""
    radius: Annotated[float | None, Spec("How far from the centre it looks. Unset: anywhere.", 0, 200, "tiles")] = None
    most: Most = 16

    def count(self) -> int:
        return self.most

    def generate(self, batch: Batch, centre: ContextItem) -> Points:
        entities = batch.world.entities(normalise_key(self.tag))
        gaps = squared(entities.x[None] - centre.x, entities.y[None] - centre.y)
        picks = smallest(gaps, self.most + (entities.ids is not None))
        present = take(gaps, picks) <= (np.inf if self.radius is None else self.radius * self.radius)
        if entities.ids is not None:
            present = present & (entities.ids[picks] != batch.ids[:, None])
            present &= np.cumsum(present, axis=1) <= self.most
        return Points(entities.x[picks], entities.y[picks], present, (Found(0, entities, picks),))


def _cells(centre: ContextItem, radius: float) -> tuple[Floats, Floats]:
    x, y = _disc(radius)
    return np.floor(centre.x) + x, np.floor(centre.y) + y


def _packed(x: Floats, y: Floats, wanted: Bools) -> Points:
    """The wanted points moved to the front of each row, and the rest cut off."""
    if len(wanted) == 1:
        return Points(x[wanted][None], y[wanted][None], wanted[wanted][None])
    picks = np.argsort(~wanted, axis=1, kind="stable")[:, : np.count_nonzero(wanted, axis=1).max()]
    return Points(take(x, picks), take(y, picks), take(wanted, picks))


@lru_cache(maxsize=64)
def _disc(radius: float) -> tuple[Floats, Floats]:
    """From a cell's corner to the centres of the cells around it, row by row."""
    reach = math.ceil(radius)
    y, x = np.indices((2 * reach + 1, 2 * reach + 1), np.float64) - reach
    inside = squared(x, y) <= (radius + 0.5) * (radius + 0.5)
    return x[inside][None] + 0.5, y[inside][None] + 0.5
