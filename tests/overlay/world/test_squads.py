import pygame

from game.overlay.world.squads import SQUAD_COLOURS
from tests.view.world.test_callouts import TWO_DOORS


def test_the_layer_draws_a_flanks_route_through_the_second_door(opened, tmp_path):
    (tmp_path / "doors.toml").write_text(TWO_DOORS.replace("seconds = 2", ""))
    box = opened(scenario=tmp_path / "doors.toml")

    def marks_in_the_door(layers):
        box.overlay.choices.layers = layers
        box.send()
        door = box.app.screen.subsurface(box.play.show.camera.to_screen((10, 6)), (40, 40))
        return sum(pygame.mask.from_threshold(door, colour, (1, 1, 1)).count() for colour in SQUAD_COLOURS)

    box.wait(1.2)
    assert marks_in_the_door(set()) == 0
    assert marks_in_the_door({"Squads"}) > 40
