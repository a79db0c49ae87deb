"""Where a PlayScene's frames come from."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace

import msgspec

from game.content.launch import Launch
from game.content.launch import random_seed as random_seed
from game.records.bundle import Bundle
from game.records.frame import Frame
from game.records.input import Input
from game.records.setup import PlayerStart
from game.runner.session import Session


class Source(ABC):
    session: Session | None = None  # None for a guest, which has no Game and whose frames have no thoughts.
    me: int | None = 0  # The slot of the player at this keyboard.
    solo = True  # False in co-op: the game cannot pause or change speed, and never touches the saved run.
    restart: Callable[[bool], "Source"] | None = None  # Gives the same game afresh; with True, from a new seed.

    @property
    @abstractmethod
    def frame(self) -> Frame:
        """The latest frame."""

    @property
    @abstractmethod
    def bundle(self) -> Bundle: ...

    @property
    def outcome(self) -> str | None:
        return self.frame.snapshot.outcome

    @property
    def driven(self) -> bool:
        """Whether a bot or a script plays `me`, so that the keyboard only watches."""
        return False

    @abstractmethod
    def advance(self, given: Input) -> Sequence[Frame]:
        """Called 60 times a second with this keyboard's input. Returns the frames to show, in order."""

    def close(self) -> None:  # noqa: B027
        """Called once, when the scene closes."""


class Local(Source):
    """A Session in this process, played alone or hosted."""

    session: Session

    @property
    def frame(self) -> Frame:
        return self.session.game.frame

    @property
    def bundle(self) -> Bundle:
        return self.session.game.bundle

    @property
    def outcome(self) -> str | None:
        return self.session.outcome

    @property
    def driven(self) -> bool:
        return self._name is None or self.session.is_driven(self._name)

    def advance(self, given: Input) -> Sequence[Frame]:
        return (self.session.advance({self._name: given} if self._name is not None else None),)

    @property
    def _name(self) -> str | None:
        players = self.frame.snapshot.players
        return players[self.me].name if self.me is not None and self.me < len(players) else None


class Live(Local):
    """A game that runs here, with the first player at this keyboard."""

    def __init__(self, launch: Launch) -> None:
        self.session = Session(launch)
        self.restart = self._afresh

    def _afresh(self, new_seed: bool) -> "Live":
        """Reloaded files and moved sliders carry over. A resumed run goes back to its first floor."""
        launch, game = self.session.launch, self.session.game
        change = msgspec.structs.replace
        setup = change(launch.setup, seed=random_seed() if new_seed else launch.setup.seed, overrides=game.overrides)
        if setup.level is None:
            setup = change(setup, floor=1, players=tuple(PlayerStart(start.name) for start in setup.players))
        return Live(replace(launch, bundle=game.bundle, setup=setup, warnings=()))
