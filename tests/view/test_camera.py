import pygame
import pytest

from game.view import Camera


@pytest.mark.parametrize(
    ("window", "tile_px"), [((1280, 720), 40), ((1920, 1080), 60), ((2560, 1440), 80), ((1366, 768), 40), ((9, 1), 20)]
)
def test_the_art_is_shown_at_a_whole_scale(window, tile_px):
    assert Camera(window).tile_px == tile_px


def test_a_viewport_moves_the_centre_and_keeps_the_scale():
    camera = Camera()
    camera.fit((1280, 720), pygame.Rect(0, 0, 800, 720))
    camera.follow((7, 9))
    assert (camera.to_screen((7, 9)), camera.tile_px) == ((400, 360), 40)
    assert camera.to_world((440, 340)) == (8, 8.5)


def test_the_lean_is_bounded_and_does_not_depend_on_the_frame_rate():
    slow, fast = Camera(), Camera()
    for camera, frames in ((slow, 6), (fast, 48)):
        for _ in range(frames):
            camera.follow((0, 0), (500, 0), 0.2 / frames)
    assert slow.centre == pytest.approx(fast.centre)
    assert 1 < slow.centre[0] < 2.5


def test_a_panned_camera_zooms_about_the_mouse_until_it_is_reset():
    camera = Camera()
    camera.pan((80, 0))
    camera.follow((50, 50))
    assert camera.centre == (-2, 0)
    under_mouse = camera.to_world((100, 100))
    camera.zoom(2, (100, 100))
    assert (camera.tile_px, camera.to_world((100, 100))) == (80, pytest.approx(under_mouse, abs=0.02))
    camera.reset()
    camera.follow((50, 50))
    assert (camera.centre, camera.tile_px) == ((50, 50), 40)


def test_zooming_past_the_limit_is_not_remembered():
    camera = Camera()
    camera.zoom(-99)
    smallest = camera.tile_px
    camera.zoom(1)
    assert camera.tile_px > smallest
