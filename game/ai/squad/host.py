"""What squads ask of the game, beside what agents do."""

from abc import abstractmethod
from typing import Annotated

from ..agents import Agent, Host
from ..behavior import Fault, Tree
from ..params import Params, Spec
from .state import Squads

_NO_SQUADS = "this game has no squads"


class SquadSettings(Params):
    """How a kind of agent fights beside others."""

    tree: Annotated[
        str, Spec("The squad's tree, by default `squad.xml`. Only kinds with the same one join up; `none` never does.")
    ] = ""
    earshot: Annotated[float, Spec("How far away it can join others, as sound travels.", 1, 40, "tiles")] = 14.0
    rank: Annotated[int, Spec("The highest leads. A squad is shaken if it loses one who outranks the rest.", 0, 9)] = 0


class SquadHost(Host):
    __slots__ = ()

    @property
    @abstractmethod
    def squads(self) -> Squads: ...

    @abstractmethod
    def squad_settings(self, row: int) -> SquadSettings:
        """Their `tree` is a name for `squad_tree`, or empty."""

    @abstractmethod
    def squad_tree(self, name: str) -> Tree: ...

    def on_callout(self, row: int, name: str, words: str, sound: str) -> None:
        """An agent says what it is doing, for the players' sake."""


def squad_host(agent: Agent) -> SquadHost:
    if not isinstance(agent.host, SquadHost):
        raise Fault(_NO_SQUADS)
    return agent.host


def squads_of(agent: Agent) -> Squads:
    """`squad_host(agent).squads`, without the slow test for an abstract class. Trees ask for it all the time."""
    squads: Squads | None = getattr(agent.host, "squads", None)
    if squads is None:
        raise Fault(_NO_SQUADS)
    return squads
