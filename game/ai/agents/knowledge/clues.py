"""The evidence that lies about on a map, and who knows of each piece. evidence.py has it found."""

from typing import NamedTuple

from ...columns import Columns
from ...senses import NOBODY
from ...space import Point

MOST_CLUES = 32  # A new one then takes the place of the oldest.


class Clue(NamedTuple):
    sign: str  # body or door.
    at: Point
    faction: int = NOBODY  # Of a body. Only its allies care.
    reported: bool = False
    finder: int = NOBODY  # The row that is about to raise the alarm,
    call_at: int = 0  # at this tick.


class Clues(Columns):
    def __init__(self) -> None:
        super().__init__()
        self.lying: dict[int, Clue] = {}  # By number, oldest first.
        self.known = self.column(False, MOST_CLUES)  # [number, row]

    def add(self, clue: Clue) -> int:
        """Returns its number. A door that is a clue already stays the one that it was."""
        for number, old in self.lying.items():
            if clue.sign == "door" and old == clue:
                return number
        if len(self.lying) == MOST_CLUES:
            del self.lying[next(iter(self.lying))]
        number = next(number for number in range(MOST_CLUES) if number not in self.lying)
        self.lying[number] = clue
        self.known[number] = False
        return number

    def remove(self, sign: str, at: Point) -> None:
        self.lying = {number: clue for number, clue in self.lying.items() if (clue.sign, clue.at) != (sign, at)}
