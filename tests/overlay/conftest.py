import shutil

import pytest

from game.content.disk import DATA_ROOT
from game.view import Renderer
from game.view.widgets import Ui, text
from tests.overlay.sandbox_driver import Sandbox

# The tests set every value that they rely on, so that balancing the game does not break them.
SURROUND = """\
# Where a stalker stands.
switch_margin = 0.1
fallback = "wait"

[points]
generator = "rings"
rings = 5
first_ring_points = 8   # ring i has i times as many
ring_gap = 1.0
radius_offset = 0.5

[[tests]]
test = "distance"
preferred = 0.25        # 0: the inner ring, 1: the outer ring
weight = 3.0

[[tests]]
test = "angle"
invert = false          # true: the far side of the target
weight = 1.0

[[tests]]
test = "spacing"
radius = 2.5
weight = 2.0

[[tests]]
test = "line_of_sight"
use = "filter"
"""


@pytest.fixture
def assets(tmp_path):
    """A copy of the rule files, so that no test saves over the real ones."""
    for folder in ("enemies", "queries", "trees"):
        shutil.copytree(DATA_ROOT / "assets" / folder, tmp_path / "assets" / folder)
    (tmp_path / "assets/queries/surround.toml").write_text(SURROUND)
    return tmp_path / "assets"


@pytest.fixture
def opened(assets, monkeypatch):
    """Opens Sandboxes, and closes them after the test. The world is left blank, which halves the time."""
    monkeypatch.setattr(Renderer, "draw", lambda self, surface, camera, alpha: surface.fill(0, camera.viewport))
    drivers = []

    def open_one(size=(1280, 720), **world):
        drivers.append(Sandbox(size, assets=[assets], **world))
        return drivers[-1]

    yield open_one
    for driver in drivers:
        driver.close()


@pytest.fixture
def box(opened):
    return opened()


@pytest.fixture
def words(monkeypatch):
    """Every line that is drawn, with where it went and whether it was shortened."""
    drawn, draw = [], Ui.text

    def spy(ui, line, rect, *args, **options):
        place = draw(ui, line, rect, *args, **options)
        size = ui.px(args[1] if len(args) > 1 else options.get("size", 13))
        drawn.append((line, place.clip(ui.surface.get_clip()), text.shorten(line, size, rect.width) != line))
        return place

    monkeypatch.setattr(Ui, "text", spy)
    return drawn
