import pygame

from game.app.screens.highlight import HighlightScene
from game.records.commands import Spawn
from game.records.setup import EnemyStart


def test_the_cards_wait_while_the_floors_best_moment_plays(window):
    x, y = window.start(run=True, seed=1).me.at
    window.game.apply(Spawn(EnemyStart("stalker", at=(x + 0.8, y), facing=(-1, 0), hunts=window.me.name)))
    window.wait(1.5).reach_stairs()
    assert "New in the bestiary: Stalker" in window.toasts
    assert isinstance(window.tap(pygame.K_h).top, HighlightScene)
    assert window.tap(pygame.K_1).me.offers, "the key that closed it took a card"
    assert window.tap(pygame.K_1).game.frame.stage.floor == 2
