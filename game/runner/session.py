"""A live game: gathers each tick's input from people, bots and scripts, and hands the frame to whoever listens."""

from collections import deque
from collections.abc import Callable, Mapping
from contextlib import suppress

from game.ai.problems import BadInput
from game.content.launch import Launch
from game.content.scenarios.format import EventEntry
from game.records.commands import Command, Hurt, MakeNoise, Paint
from game.records.frame import Frame
from game.records.input import Input
from game.records.units import TICKS_PER_SECOND, tick_at
from game.runner.bots import Bot, make_bot
from game.runner.game import Game
from game.runner.scenario.script import Script

_STILL = Input()


class Session:
    """`listeners` get every frame: a trace, a recorder, the guests. Commands go straight to `game.apply`."""

    def __init__(self, launch: Launch) -> None:
        self.launch = launch
        self.game = Game(launch.bundle, launch.setup, launch.extensions)
        self.listeners: list[Callable[[Frame], None]] = []
        self.last_tick = None if launch.seconds is None else round(launch.seconds * TICKS_PER_SECOND)
        entries = launch.scenario.entries if launch.scenario else None
        cast = entries.players if entries else ()
        clock_start = launch.setup.saved.tick if launch.setup.saved else 0
        self.scripts = {player.name: Script(player.script, clock_start) for player in cast if player.script}
        self.bots: dict[str, Bot] = {p.name: make_bot(p.bot, launch.setup.seed) for p in cast if p.bot}
        if launch.options.bot and launch.setup.players:
            self.bots[launch.setup.players[0].name] = make_bot(launch.options.bot, launch.setup.seed)
        self._events = deque(sorted(entries.events if entries else (), key=lambda event: event.time))

    @property
    def outcome(self) -> str | None:
        """None while the game goes on."""
        timed_out = self.last_tick is not None and self.game.frame.tick >= self.last_tick
        return self.game.frame.snapshot.outcome or ("timeout" if timed_out else None)

    @property
    def is_scripted(self) -> bool:
        """Whether anything but people gives the game input."""
        return bool(self.bots or self.scripts or self._events)

    def is_driven(self, name: str) -> bool:
        """Whether a bot or a script plays this player, and not a person."""
        return name in self.bots or name in self.scripts

    def advance(self, people: Mapping[str, Input] | None = None) -> Frame:
        """One tick. `people` holds the input of those whom no bot or script plays, by name."""
        game, before = self.game, self.game.frame
        tick = before.tick + 1
        while self._events and tick_at(self._events[0].time) <= tick:
            with suppress(BadInput):  # The Sandbox may have swapped the level, and whoever it names with it.
                game.apply(_command(self._events.popleft()))
        inputs = []
        for slot, player in enumerate(game.world.players):
            if player.name in self.bots:
                inputs.append(self.bots[player.name].decide(before.stage, before.snapshot, slot))
            elif player.name in self.scripts:
                inputs.append(self.scripts[player.name].input(tick, player, game.world.floor.grid))
            else:
                inputs.append(people.get(player.name, _STILL) if people else _STILL)
        frame = game.step(inputs)
        for listener in self.listeners:
            listener(frame)
        return frame


def _command(event: EventEntry) -> Command:
    if event.noise:
        return MakeNoise(event.noise, event.radius, event.by)
    if event.paint:
        return Paint(int(event.paint[0]), int(event.paint[1]), event.mark)
    return Hurt(event.damage or "", event.amount, event.by)
