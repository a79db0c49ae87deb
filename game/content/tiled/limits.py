"""What a map may ask for. The limits on what is drawn are in `game.records.scenery`."""

MAX_ELEMENTS = 200_000  # In one file; a layer's cells do not count.
MAX_NESTING = 48
MAX_GROUP_DEPTH = 40
MAX_TEMPLATE_DEPTH = 8
MAX_CHUNKS = 40_000  # Of an infinite map, over all layers.
MAX_OBJECTS = 20_000
MAX_POINTS = 200_000  # Corners of polygons and polylines, over all objects.
MAX_PROPERTIES = 500_000  # Over all objects, inherited ones included.
MAX_TILESET_TILES = 262_144  # Over all tilesets.
MAX_IMAGE_PIXELS = 64 << 20  # Over all images.
MAX_FILES = 5000
MAX_TOTAL_BYTES = 128 << 20
MAX_SHAPE_TESTS = 200_000_000  # Cell centres tested against the outlines of objects and collision shapes.
MAX_COORDINATE = 1e9
