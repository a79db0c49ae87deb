import pygame

from game.records.commands import Hurt, Move


def test_f1_selects_an_enemy_that_is_on_the_screen(box):
    box.pause().tap(pygame.K_F1).play.show.camera.zoom(2)
    names = [enemy["name"] for enemy in box.enemies()]
    x, y = box.me.at
    for name in names:
        box.game.apply(Move(name, (x, y + 6)))  # Nearer, but past the window's lower edge.
    wanted = next(name for name in names if name != box.overlay.selected)
    box.game.apply(Move(wanted, (x - 3.5, y)))
    box.play.refresh()
    assert box.tap(pygame.K_F1).overlay.selected == wanted


def test_the_query_tab_follows_the_query_in_use_until_one_is_chosen(box):
    def shown():
        return box.overlay._last[2].query

    assert box.wait(2) and shown() == "surround"
    box.game.apply(Hurt(box.overlay.selected, 0.8))
    assert box.wait(0.8) and shown() == "hive"
    assert box.click("overlay.query").tap(pygame.K_DOWN, pygame.K_RETURN).wait(0.1) and shown() != "hive"
    assert box.click("overlay.latest") and shown() == "hive"
