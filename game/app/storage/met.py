"""The kinds, patterns and tactics that the player has met, as kept in bestiary.json.

Each is kept with its words, so that a kind from the player's own files still has a page without those files.
"""

from collections.abc import Callable
from typing import Annotated

from msgspec import Meta, Struct

from game.app.storage.stored import Stored

MET_FILE, MET_VERSION = "bestiary.json", 1


class Pattern(Struct, frozen=True):
    text: str = ""
    figures: str = ""


class MetKind(Struct):
    sprite: str = ""
    colour: Annotated[str, Meta(pattern="^#[0-9a-fA-F]{6}$")] = "#aab4c2"
    radius: Annotated[float, Meta(gt=0, le=16)] = 0.35
    about: str = ""
    patterns: dict[str, Pattern] = {}


class Met(Struct):
    kinds: dict[str, MetKind] = {}
    tactics: dict[str, str] = {}  # By the callout's name: the words that were heard.

    def add(self, other: "Met") -> None:
        self.tactics = other.tactics | self.tactics
        for name, kind in other.kinds.items():
            mine = self.kinds.setdefault(name, kind)
            mine.patterns = kind.patterns | mine.patterns


def met_file(report: Callable[[str], object]) -> Stored[Met]:
    return Stored(MET_FILE, Met, MET_VERSION, report)
