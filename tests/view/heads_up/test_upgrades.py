import pygame

from game.ai.params import normalise_key
from game.content.compiler import compile_rules
from game.view.art.sprites import Sprites
from game.view.heads_up.upgrades import upgrade_icon
from tests.view.staging import art


def test_each_upgrade_has_its_own_icon_and_a_users_gets_its_builds():
    sprites, upgrades = Sprites(art()), compile_rules(art()).gear.upgrades
    named = [(normalise_key(upgrade.title), "") for upgrade in upgrades.values()]
    asked = [*named, ("mine", "ghost"), ("mine", "brawler"), ("mine", "trickster"), ("mine", "my_build")]
    assert len({pygame.image.tobytes(upgrade_icon(sprites, *each, 1), "RGBA") for each in asked}) == len(asked)
