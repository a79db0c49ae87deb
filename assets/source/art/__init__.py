"""Sprite sheets: creatures are posed solids, and small props are drawn as text."""

from pathlib import Path

from . import items, props
from .brood import BROOD
from .clockwork import CLOCKWORK
from .hunters import HUNTERS
from .poses import ENEMY, PLAYER
from .scouts import SCOUTS
from .sentry import SENTRY
from .sheet import Sheet
from .upgrades import UPGRADES


def sheets() -> dict[str, Sheet]:
    enemies = {name: figure.sheet(ENEMY) for name, figure in (HUNTERS | BROOD | CLOCKWORK).items()}
    players = {name: figure.sheet(PLAYER) for name, figure in SCOUTS.items()}
    return enemies | players | props.sheets() | items.sheets() | {"sentry": SENTRY, "upgrade": UPGRADES}


def build(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, sheet in sheets().items():
        sheet.save(folder, name)
    props.icon().save(folder / "icon.png")
