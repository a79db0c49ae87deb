import pygame

from game.cli import main
from game.records.commands import Hurt
from tests.view import driving


def copy_kind(box, name):
    box.click("overlay.copy_kind").send(driving.typing(name), driving.tap(pygame.K_RETURN))
    return box.send().send()


def test_the_tutorials_shade_waits_in_the_dark_is_asked_why_is_mended_and_is_saved(box, assets, words):
    def me():
        return box.enemies("shade")[0]

    def bites(seconds):
        since = len(hurts)
        box.pause().wait(seconds).pause()
        return "shade1" in hurts[since:]

    hurts = []
    box.play.source.session.listeners.append(
        lambda frame: hurts.extend(event.by for event in frame.snapshot.events if event.name == "bite")
    )
    copy_kind(box.pause().click("overlay.tab.Tree"), "shade")
    assert box.overlay.selected == "shade1" and box.play.tools.hand.kind == "shade"
    box.click("overlay.tab.Query").tap(pygame.K_5)
    for other in box.enemies()[:-1]:
        box.click_world(other["at"])
    box.tap(pygame.K_9).type_into("sandbox.ambient", "0.1").click_world(box.me.at).tap(pygame.K_1)

    box.click("overlay.tab.Tree").pick(box.node(type="Precondition")).fill("node.port.if", "health < 0.6")
    box.pick(box.node(type="Cooldown")).from_palette("node.Replace", "flee")
    box.pick(box.node(label="MeleeRoles")).from_palette("node.Replace", "sequence").fill("node.port.name", "lurk")
    box.from_palette("node.Add inside", "runquery").fill("node.port.into", "{spot}")
    box.from_palette("node.Add after", "moveto").fill("node.port.goal", "{spot}")
    box.click(f"trees.shade.{box.tree.live_outline(box.game)[box.overlay.choices.node].address}.stay")
    box.click(f"trees.shade.{box.tree.live_outline(box.game)[box.overlay.choices.node].address}.watch")
    assert not bites(7) and me()["alert"] == "combat"
    floor = box.game.world.floor
    assert floor.light()[floor.grid.index(*me()["goal"])] < 0.3

    lurk = box.node(name="lurk")
    box.click("overlay.tab.Why not")
    assert any("'lurk' came first" in line for line, _, _ in words)
    box.click(f"overlay.blocker.{lurk}").from_palette("node.Wrap", "reactivesequence")
    box.pick(box.node(name="lurk")).from_palette("node.Add before", "islit").fill("node.port.at", "{target}")
    edge = pygame.Vector2(box.me.at).move_towards(me()["at"], 3.8)
    box.drag(box.pixel(box.me.at), box.pixel(edge))
    assert bites(2)

    box.game.apply(Hurt("shade1", 0.5))
    box.pause().wait(1.5).pause()
    assert box.play.show.minds.latest(box.game.row_of("shade1"), "query")[1].name == "flee"
    box.click("overlay.save")
    tree = (assets / "trees/shade.xml").read_text(encoding="utf-8")
    assert '<IsLit at="{target}"/>' in tree and 'stay="true"' in tree and "<!--" in tree
    assert box.overlay.tuner.unsaved(box.game) == []
    assert main(["check", str(assets / "enemies/shade.toml")]) == 0


def test_a_taken_name_is_refused_and_an_undone_copy_is_not_saved_and_frees_its_name(box, assets, words):
    copy_kind(box.pause().click("overlay.tab.Tree"), "Brute")
    assert any("is taken" in line for line, _, _ in words)
    box.fill("overlay.name", "shade").command(pygame.K_z)
    assert box.overlay.tuner.unsaved(box.game) == [] and box.play.tools.hand.kind != "shade"
    assert box.enemies("shade") == []
    copy_kind(box.tap(pygame.K_n), "shade").click("overlay.save")
    assert (assets / "enemies/shade.toml").exists() and (assets / "trees/shade.xml").exists()
