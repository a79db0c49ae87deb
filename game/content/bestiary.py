"""The words of the bestiary, from `bestiary/*.toml`. A kind that has none there is described from its own values."""

from typing import Annotated

from msgspec import field

from game.ai.params import Params, Spec, build
from game.ai.problems import BadInput, Problem
from game.ai.tomlfile import TomlFile
from game.records.bundle import Bundle
from game.sim.enemy.kinds import Ability, Attack

FOLDER = "bestiary"


class Tactic(Params):
    title: Annotated[str, Spec("Its name on screen.")] = ""
    text: Annotated[str, Spec("What the enemies do.")] = ""
    counter: Annotated[str, Spec("What a player can do about it.")] = ""
    headline: Annotated[str, Spec("The title of a best moment that turns on it.")] = ""
    worth: Annotated[float, Spec("How much it counts towards a best moment.", 0, 100)] = 2.0


class Lore(Params):
    tactics: dict[str, Tactic] = field(default_factory=dict)  # By the name of the callout.
    patterns: dict[str, dict[str, str]] = field(default_factory=dict)  # By kind, then by action.
    types: dict[str, str] = field(default_factory=dict)  # By the type of an action.

    def tactic(self, name: str) -> Tactic:
        return self.tactics.get(name) or Tactic()

    def pattern(self, kind: str, name: str, action: Ability | None) -> str:
        return self.patterns.get(kind, {}).get(name) or self.types.get(type(action).__name__.lower(), "")


def parse_lore(file: TomlFile) -> Lore:
    with file.located():
        return build(Lore, file.table())


def read_lore(bundle: Bundle) -> tuple[Lore, list[Problem]]:
    """Every file that can be read, merged in the order of their names, and what is wrong with the others."""
    lore, problems = Lore(), list[Problem]()
    for path in (f"{FOLDER}/{stem}.toml" for stem in bundle.stems(FOLDER, ".toml")):
        try:
            more = parse_lore(TomlFile(bundle.read(path), bundle.shown(path)))
        except BadInput as error:
            problems += error.problems
            continue
        lore.tactics.update(more.tactics)
        lore.types.update(more.types)
        for kind, lines in more.patterns.items():
            lore.patterns.setdefault(kind, {}).update(lines)
    return lore, problems


def figures_of(action: Ability) -> str:
    damage = f"{action.damage:g} damage  ·  " if isinstance(action, Attack) else ""
    return f"{damage}{action.windup:g} s warning"
