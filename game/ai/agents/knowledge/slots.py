"""The slots that are lent to targets other than players. factions.py decides who gets one."""

from dataclasses import dataclass, field

from ...senses import NOBODY
from ..entity import Entity


@dataclass(slots=True)
class LentSlots:
    holders: dict[int, Entity] = field(default_factory=dict)
    _slots: dict[Entity, int] = field(init=False, compare=False)  # The same, the other way round.

    def __post_init__(self) -> None:
        self._slots = {entity: slot for slot, entity in self.holders.items()}

    def slot_of(self, entity: Entity) -> int:
        return self._slots.get(entity, NOBODY)

    def lend(self, slot: int, entity: Entity) -> None:
        self.holders[slot] = entity
        self._slots[entity] = slot

    def take_back(self, slot: int) -> None:
        del self._slots[self.holders.pop(slot)]
