"""The steps between cells, and what they cost. Costs are whole numbers, so every machine finds the same path."""

STRAIGHT = 5  # The cost of one tile.
DIAGONAL = 7  # Near STRAIGHT times the square root of two.
UNREACHED = 1 << 30

# Across, down and cost. A diagonal step cuts no corner: both cells beside it have to be open too.
MOVES = tuple(
    (across, down, DIAGONAL if across and down else STRAIGHT)
    for down in (-1, 0, 1)
    for across in (-1, 0, 1)
    if across or down
)
