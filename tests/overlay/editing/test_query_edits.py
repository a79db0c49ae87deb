import pygame

from tests.overlay.sandbox_driver import PREFERRED


def test_tests_come_and_go_and_the_generator_changes_and_it_is_all_saved(box, assets):
    box.pause().type_into(PREFERRED, "0.5").click("queries.surround.distance.remove")
    box.from_palette("overlay.add_test", "light")
    box.click("queries.surround.points.generator").click("queries.surround.points.generator.grid").send()
    assert {"light", "angle"} <= set(box.seen.points[0].scores) and "distance" not in box.seen.points[0].scores
    box.click("overlay.save")
    saved = (assets / "queries/surround.toml").read_text()
    assert 'generator = "grid"' in saved and 'test = "light"' in saved and "# true: the far side" in saved
    for _ in range(3):
        box.command(pygame.K_z)
    assert len(box.seen.points) == 120 and box.game.overrides == {PREFERRED: 0.5}
