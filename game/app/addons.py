"""What rides along with every game."""

from typing import TYPE_CHECKING

from game.app.addon import Addon

if TYPE_CHECKING:
    from game.app.play import PlayScene


def addons_for(play: "PlayScene") -> list[Addon]:
    """`play.options.overlay` says whether the overlay starts open; `play.source.session` is None for a guest."""
    addons: list[Addon] = []
    return addons
