"""A simulation's state as named, versioned plain data. Saving, copying and hashing all come from one description.

That description is the classes themselves. State is made of dataclasses, Structs, NamedTuples and `Columns`, with
ordinary containers between them. A field that is added to one of them is saved, copied and hashed with no more said.

>>> from dataclasses import dataclass, field
>>> @dataclass
... class Game:
...     tick: int = 0
...     ammo: dict[str, int] = field(default_factory=dict)
>>> schema = Schema(Game, version=1)
>>> schema.to_state(Game(tick=7))
{'version': 1, 'state': {'$': 'Game', 'tick': 7}}
>>> schema.from_state(schema.to_state(Game(7, {"rifle": 3})))
Game(tick=7, ammo={'rifle': 3})

Fields go by name, and one that has its default is left out. So a new field or column changes no hash until it is used,
and older states still load. Raise the version when a field is renamed or removed, or changes its meaning or its
default, and add a migration, which edits the older version's plain data:

>>> def rename(state):
...     state["tick"] = state.pop("frame", 0)
>>> Schema(Game, version=2, migrations={1: rename}).from_state({"version": 1, "state": {"$": "Game", "frame": 7}})
Game(tick=7, ammo={})
"""

from .copying import copy_of
from .reading import BadState
from .records import UNHASHED, Adapter, Outdated
from .schema import Schema
from .writing import UnknownValue

__all__ = ["UNHASHED", "Adapter", "BadState", "Outdated", "Schema", "UnknownValue", "copy_of"]
