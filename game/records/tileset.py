"""Where each tile lies in a region's tileset. The art is drawn to this plan, and the autotiler reads by it."""

IMAGE = "levels/tiles/outflank.png"
TILE = 20
COLUMNS, ROWS = 16, 24

# A mask has one bit for each neighbour that is of the same stuff as the cell, in the order of Tiled's Wang ids.
N, NE, E, SE, S, SW, W, NW = (1 << bit for bit in range(8))
STEPS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
SIDES = N | E | S | W


def tidy(mask: int) -> int:
    """A mask without the corners that cannot show: a corner counts only when both sides beside it are joined."""
    for corner, sides in ((NE, N | E), (SE, S | E), (SW, S | W), (NW, N | W)):
        if mask & sides != sides:
            mask &= ~corner
    return mask


BLOB_MASKS = tuple(sorted({tidy(mask) for mask in range(256)}))
SIDE_MASKS = tuple(sorted({mask & SIDES for mask in range(256)}))


def _run(row: int, column: int, count: int) -> range:
    return range(row * COLUMNS + column, row * COLUMNS + column + count)


# Each material's plainest tiles come first.
FLOORS = {
    name: _run(index // 2, index % 2 * 8, 8)
    for index, name in enumerate(("flagstone", "brick", "cobble", "earth", "glazed", "comb"))
}

# One tile for each of BLOB_MASKS.
WALLS, PITS, CREEP, MOSS = (_run(row, 0, len(BLOB_MASKS)) for row in (3, 6, 10, 13))
# One tile for each of SIDE_MASKS.
COVER, RED_RUG, BLUE_RUG = (_run(row, 0, len(SIDE_MASKS)) for row in (9, 16, 17))

DECALS = {
    name: _run(18 + index // 4, index % 4 * 4, 4)
    for index, name in enumerate(("cracks", "rubble", "bones", "tufts", "fungus", "shards", "stains", "veins"))
}
PILLARS = _run(20, 0, 3)
# The shadow that a wall casts on a floor cell: from above, from the left, from both, and from the corner between.
SHADOWS = _run(20, 4, 4)
# Hangings and damage for the front of a wall.
TRIMS = _run(20, 8, 8)
# The top-left tile of each picture of 3x3 tiles.
MURALS = {name: 21 * COLUMNS + 3 * index for index, name in enumerate(("sun", "seal", "ribs"))}

# Hazards look the same in every region, and have an image of their own. One tile for each of BLOB_MASKS.
HAZARD_IMAGE = "levels/tiles/outflank-hazards.png"
HAZARD_ROWS = 9
HAZARDS = {name: _run(3 * index, 0, len(BLOB_MASKS)) for index, name in enumerate(("loud", "water", "dark"))}
