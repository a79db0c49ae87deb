import pygame
from msgspec.structs import replace

from game.content.disk import DATA_ROOT
from game.records.commands import Spawn
from game.records.frame import Frame
from game.records.setup import EnemyStart
from game.records.snapshot import Event


def test_a_users_kind_fills_in_as_it_is_met_and_stays_without_its_files(open_window, tmp_path):
    stalker = (DATA_ROOT / "assets/enemies/stalker.toml").read_text(encoding="utf-8")
    (tmp_path / "enemies").mkdir()
    (tmp_path / "enemies/grub.toml").write_text(stalker, encoding="utf-8")
    window = open_window().start(assets=[tmp_path], built_in="levels/arena.tmx")
    x, y = window.me.at
    window.game.apply(Spawn(EnemyStart("grub", at=(x + 1, y), facing=(-1, 0), hunts=window.me.name)))
    book = window.wait(2).tap(pygame.K_ESCAPE).click("pause.Bestiary").top
    patterns = book.patterns_of("grub")
    assert "close quarters" in patterns["bite"].text and "damage" in patterns["bite"].figures
    assert "earshot" in patterns["call"].text
    assert patterns["feed"] is None
    assert "queen" in book.entries["kinds"] and "queen" not in book.met.kinds

    window = open_window().title().click("title.Bestiary").click("bestiary.kinds.grub")
    assert window.top.patterns_of("grub")["bite"] == patterns["bite"]


def test_a_tactic_is_entered_when_it_is_heard(window):
    window.start()
    shown = window.game.frame
    heard = Event("callout", shown.snapshot.enemies.names[0], name="flank", at=window.me.at, text="Go round!")
    far = replace(heard, name="flush", at=(999, 999))
    for addon in window.play.addons:
        addon.take(Frame(shown.stage, replace(shown.snapshot, events=(heard, far))))
    window.tap(pygame.K_ESCAPE).click("pause.Bestiary").click("bestiary.tactics.flank")
    assert window.top.met.tactics == {"flank": "Go round!"}
