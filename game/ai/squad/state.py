"""The squads of one map. Members are rows of `Agents`."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..behavior import Brain
from ..senses import NOBODY
from ..space import Point
from ..state import UNHASHED
from .prediction import Track


class RoleRequest(NamedTuple):
    """What one running AssignRole asks for."""

    role: str
    wanted: int | None  # None: everyone who is left.
    prefer: str
    near: Point | None  # What `prefer` measures to. None: the target.
    route: tuple[Point, ...]
    order: int  # The thought that its roles name as their cause.


class Role(NamedTuple):
    name: str
    node: int  # The AssignRole that gave it.
    done: bool = False  # Its holder has reported that it is in place.


@dataclass(slots=True)
class Squad:
    name: str
    tree: str  # The host's name for it.
    brain: Brain[Any]
    members: tuple[int, ...] = ()  # The living, in order of rows.
    named: bool = False  # By a designer. It then lasts between fights.
    leader: int = NOBODY

    # The fight under way.
    target: int = NOBODY
    fighters: tuple[int, ...] = ()  # The members who have that target.
    spokesman: int = NOBODY  # The fighter through whom the squad's tree sees the world.
    track: Track | None = None
    losses: int = 0
    leader_lost: bool = False
    requests: dict[int, RoleRequest] = field(default_factory=dict)  # By node.
    roles: dict[int, Role] = field(default_factory=dict)  # By row.
    due_at: int = 0  # The tick at which its tree ticks next.
    statuses: bytes = field(default=b"", metadata=UNHASHED)  # Of its nodes, after the latest tick.

    def holders(self, role: str) -> list[int]:
        return [row for row, held in self.roles.items() if held.name == role]

    def route_of(self, row: int) -> tuple[Point, ...]:
        """The route that came with a member's role."""
        request = self.requests.get(self.roles[row].node) if row in self.roles else None
        return request.route if request else ()


@dataclass(slots=True)
class Squads:
    by_name: dict[str, Squad] = field(default_factory=dict)
    name_of: dict[int, str] = field(default_factory=dict)  # By row.
    formed: int = 0  # How many have formed by themselves.
    living: int = 0  # Agents alive at the last review, so that a death is noticed at once.
    called_at: dict[tuple[str, str], int] = field(default_factory=dict)  # By caller and callout: a tick.
    # What a debug view last made of all this. None after any change.
    shown: Any = field(default=None, init=False, compare=False)

    def of(self, row: int) -> Squad | None:
        name = self.name_of.get(row)
        return None if name is None else self.by_name[name]

    def role_of(self, row: int) -> Role | None:
        name = self.name_of.get(row)
        return None if name is None else self.by_name[name].roles.get(row)
