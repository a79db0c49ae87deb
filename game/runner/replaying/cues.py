"""What a recording gives a game for one tick, in a form that still fits once the game has gone another way."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from itertools import count
from typing import NamedTuple

from game.ai.problems import BadInput
from game.records.commands import Command
from game.records.frame import Frame
from game.records.input import Input
from game.records.snapshot import Event
from game.runner.futures import Advance, Driver
from game.runner.game import Game


class Cue(NamedTuple):
    commands: Sequence[Command] = ()
    inputs: Mapping[str, Input] = {}  # By name. Whoever is left out stands still.

    def inputs_for(self, game: Game) -> list[Input]:
        return [self.inputs.get(player.name, Input()) for player in game.world.players]


def cue_of(frame: Frame) -> Cue:
    names = (player.name for player in frame.snapshot.players)
    return Cue(frame.commands, dict(zip(names, frame.inputs, strict=False)))


def as_cued(cue_at: Callable[[int], Cue]) -> Driver:
    """For a future. The first cue's commands start with those that the game has had already."""

    def driver(game: Game) -> Advance:
        ticks = count(game.frame.tick + 1)

        def advance() -> Sequence[Event]:
            cue = cue_at(next(ticks))
            for command in cue.commands[len(game.commands) :]:
                with suppress(BadInput):  # As in a fork.
                    game.apply(command)
            return game.step_unseen(cue.inputs_for(game))

        return advance

    return driver
