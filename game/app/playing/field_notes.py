"""Fills in the bestiary with what a player sees and hears."""

import numpy as np

from game.ai.space import Bools
from game.app.playing.addon import Addon
from game.app.playing.show import Show
from game.app.playing.source import Source
from game.app.storage.met import Met, MetKind, Pattern, met_file
from game.content.bestiary import Lore, figures_of
from game.records.frame import Frame
from game.records.snapshot import HEALTH, Event, PlayerView, X, Y
from game.records.units import MILLI
from game.view.playback import in_earshot
from game.view.widgets import theme

_ON_SCREEN = (16.0, 9.0)  # Tiles across and down from the player.
_LOOK_EVERY = 15  # Ticks.
# A guest takes names from its host, so the file must not grow with them.
_MOST_ENTRIES = 60  # Kinds, or tactics.
_MOST_PATTERNS = 16  # Of one kind.
_LONGEST_NAME = 60
_LONGEST_TEXT = 200


class FieldNotes(Addon):
    def __init__(self, show: Show, source: Source, lore: Lore) -> None:
        self._show, self._source, self._lore = show, source, lore
        self._file = met_file(show.app.report)
        self._met = self._file.load() or Met()
        self._news: list[str] = []  # The pages that have changed since the last save.

    def take(self, frame: Frame) -> None:
        me, crowd = self._show.player, frame.snapshot.enemies
        if me is None:
            return
        if self._news and (me.offers or frame.snapshot.outcome):  # A fight is no time to read, or to wait for a disk.
            pages = ", ".join(dict.fromkeys(name.replace("_", " ").capitalize() for name in self._news))
            self._show.app.toasts.add(f"New in the bestiary: {pages}", theme.ACCENT_LIGHT, seconds=5)
            self.save()
        telling = [event for event in frame.snapshot.events if event.type in ("windup", "damage", "callout")]
        # Only attacks have a wind-up event. A call, a jump or a meal shows in the journal.
        acts = [change for change in frame.thoughts.changes if change.what == "action"] if frame.thoughts else []
        if not telling and not acts and frame.tick % _LOOK_EVERY:
            return
        seen = self._in_sight(frame, me)
        for kind in dict.fromkeys(crowd.kinds[row] for row in np.flatnonzero(seen).tolist()):
            self._meet(kind, frame)
        for act in acts:
            if seen[act.enemy] and len(act.name) <= _LONGEST_NAME:
                self._learn(crowd.kinds[act.enemy], act.name, frame)
        for event in telling:
            row = self._show.renderer.playback.enemy_index(event.by)
            if row is None or not event.name or len(event.name) > _LONGEST_NAME:
                continue
            if event.type == "callout":
                self._hear(event, me)
            elif seen[row] if event.type == "windup" else event.to == me.name:
                self._learn(crowd.kinds[row], event.name, frame)

    def save(self) -> None:
        if self._news:
            self._met.add(self._file.load() or Met())  # Another window may have met others.
            self._file.save(self._met)
            self._news = []

    def close(self) -> None:
        self.save()

    def _in_sight(self, frame: Frame, me: PlayerView) -> Bools:
        columns = frame.snapshot.enemies.columns
        x, y = columns[X] / MILLI, columns[Y] / MILLI
        seen = (abs(x - me.at[0]) < _ON_SCREEN[0]) & (abs(y - me.at[1]) < _ON_SCREEN[1]) & (columns[HEALTH] > 0)
        seen[seen] = self._show.renderer.sight.sees(x[seen], y[seen])
        return np.asarray(seen)

    def _meet(self, kind: str, frame: Frame) -> MetKind | None:
        kinds, look = self._met.kinds, frame.stage.looks.get(kind)
        if look and kind not in kinds and len(kinds) < _MOST_ENTRIES and len(kind) <= _LONGEST_NAME:
            kinds[kind] = MetKind(look.sprite[:_LONGEST_NAME], look.colour, look.radius, look.about[:_LONGEST_TEXT])
            self._news.append(kind)
        return kinds.get(kind)

    def _learn(self, kind: str, name: str, frame: Frame) -> None:
        met, session = self._meet(kind, frame), self._source.session
        if not met or name in met.patterns or len(met.patterns) >= _MOST_PATTERNS:
            return
        rules = session.game.rules.kinds.get(kind) if session else None  # A guest has no rules.
        action = rules.actions.get(name) if rules else None
        if action or not session:
            text = self._lore.pattern(kind, name, action)[:_LONGEST_TEXT]
            met.patterns[name] = Pattern(text, figures_of(action) if action else "")
            self._news.append(kind)

    def _hear(self, callout: Event, me: PlayerView) -> None:
        tactics, name = self._met.tactics, callout.name or ""
        if name not in tactics and len(tactics) < _MOST_ENTRIES and in_earshot(callout, me.at):
            tactics[name] = (callout.text or "")[:_LONGEST_NAME]
            self._news.append(self._lore.tactic(name).title or name)
