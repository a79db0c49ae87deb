"""The three parts of a run. Each has its own tiles, drawn to the one plan in `tileset`, and its own light."""

from typing import NamedTuple

from game.records import tileset

Rgb = tuple[int, int, int]


class Region(NamedTuple):
    title: str
    first_floor: int
    image: str
    ambient: float  # The light on its floors, 0 to 1.
    night: Rgb  # What unlit art is multiplied by; 128 leaves it as it is.
    lamp: Rgb  # What a lamp adds at its centre.


# By the name that a map's `region` property gives, in the order that a run meets them.
REGIONS = {
    "ruins": Region("The Ruins", 1, tileset.IMAGE, 0.25, (62, 66, 90), (250, 156, 36)),
    "cisterns": Region("The Cisterns", 2, "levels/tiles/outflank-cisterns.png", 0.3, (58, 70, 82), (150, 146, 150)),
    "hive": Region("The Hive", 4, "levels/tiles/outflank-hive.png", 0.2, (74, 72, 92), (160, 150, 80)),
}
# Every image that comes with the game's tilesets.
BUILT_IN_IMAGES = (*(region.image for region in REGIONS.values()), tileset.HAZARD_IMAGE)


def region_named(name: str) -> Region:
    """A level that names none looks like the first."""
    return REGIONS.get(name) or next(iter(REGIONS.values()))


def region_of_floor(floor: int) -> str:
    return [name for name, region in REGIONS.items() if region.first_floor <= max(floor, 1)][-1]
