import pygame

from game.app.screens.ending import EndScene
from game.app.screens.highlight import HighlightScene
from tests.view.world.test_callouts import TWO_DOORS


def test_one_key_shows_the_flank_with_its_routes_and_any_key_goes_back(window, tmp_path):
    (tmp_path / "doors.toml").write_text(TWO_DOORS.replace("seconds = 2", "seconds = 3"))
    window.start(scenario=tmp_path / "doors.toml").wait(3.1).tap(pygame.K_h)
    assert isinstance(window.top, HighlightScene) and window.top.highlight.headline == "They went round you"

    def route_pixels():
        return pygame.mask.from_threshold(window.app.screen, (250, 215, 60), (30, 25, 20)).count()

    at_the_start = route_pixels()
    window.wait(3)
    assert route_pixels() > at_the_start + 100
    assert isinstance(window.tap(pygame.K_x).top, EndScene)
