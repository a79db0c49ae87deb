"""Maps as pictures: a Tiled map's scenery, and the plan of a level."""
