import pygame

from game.records.commands import MakeNoise


def test_picking_an_action_and_following_a_blocker_to_the_tree(box):
    box.overlay.select("stalker1")
    box.click("overlay.tab.Why not").wait(0.6).pause()
    before = box.game.hash()
    box.click("overlay.why_not").click("overlay.why_not.action: feed")
    outline = box.game.frame.legend.kinds["stalker"].outline
    (blocker,) = (id for id in box.ids if id.startswith("overlay.blocker."))
    assert "health" in outline[int(blocker.rpartition(".")[2])].attributes
    box.click(blocker)
    assert (box.overlay.choices.tab, f"overlay.blocker.{box.overlay.choices.node}") == ("Tree", blocker)
    assert box.game.hash() == before


def test_the_senses_tab_tells_of_each_player_and_of_a_noise_that_was_missed(box):
    box.overlay.select("stalker1")
    box.game.apply(MakeNoise((1.5, 1.5), 0.1))
    box.click("overlay.tab.Senses").tap(pygame.K_p)
    lines = [id.removeprefix("overlay.unsensed.") for id in box.ids if id.startswith("overlay.unsensed.")]
    assert lines[0] == box.me.name
    assert lines[1].startswith("the ")
