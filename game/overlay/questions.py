"""What the overlay keeps in order to answer "why not?": findings, noises, and the values behind a tree's results."""

from collections import deque
from collections.abc import Sequence
from contextlib import suppress

from game.ai.agents.asking import said_to
from game.ai.behavior.watching import Watcher
from game.ai.problems import BadInput
from game.ai.why import Answer, Tally
from game.ai.why.results import Results
from game.ai.why.tally import Said
from game.ai.why.wording import Outline
from game.content.compiler import compile_rules
from game.explain.findings import FaultFinder, Finding
from game.explain.senses import Noise, noises_in
from game.overlay.subject import Enemy, Subject
from game.records.frame import Frame
from game.records.thoughts import Legend
from game.records.units import tick_at
from game.runner.replaying.frame_source import Recorded, Reel
from game.runner.replaying.recall import Recall
from game.sim.rules import Rules

LOOK_BACK = tick_at(30)
NOISES_LAST = tick_at(5)

_RETELL_TICKS = 30  # While time runs, so that an answer can be read.
_MOST_WATCHED = 8  # Enemies. The latest that were selected stay watched.
_MOST_REMARKS = 600  # Ticks of a tree.
_MOST_UNASKED = 150  # Enemies. In a larger crowd, faults are looked for only while the overlay is open.


class Questions:
    """In a live game it keeps what the frames bring. The viewer gives it a reel, on which it can look back."""

    def __init__(self) -> None:
        self.reel: Reel | None = None
        self._original: Recorded | None = None
        self._compiled: tuple[object, Rules | None] | None = None  # With the overrides that they are of.
        self._faults = FaultFinder()
        self._noises: deque[Noise] = deque(maxlen=200)
        self._watchers: dict[str, Watcher] = {}
        self._taken: Frame | None = None
        self._legend: Legend | None = None
        self._edited_at: dict[str, int] = {}  # When each kind's tree last changed.
        self._recall: Recall | None = None
        self._asked: Enemy | None = None  # Whom the latest question was about, until `work` has seen to it.
        self._answers: dict[tuple[str, tuple[int, ...]], tuple[int, object, Answer]] = {}

    def look_back_on(self, reel: Reel, original: Recorded) -> None:
        """`reel` is the original, or a fork of it."""
        self.reel = reel
        self._original = original

    def take(self, frame: Frame, is_open: bool) -> None:
        if self.reel or frame.thoughts is None:
            return
        before, self._taken = self._taken, frame
        if before and (frame.tick <= before.tick or frame.stage.level is not before.stage.level):
            self.forget()
            self._faults = FaultFinder()
        self._note_edits(frame)
        self._noises += noises_in(frame.snapshot)
        if is_open or len(frame.snapshot.enemies.names) <= _MOST_UNASKED:
            self._faults.take(frame)

    def forget(self) -> None:
        """After a jump in time."""
        for watcher in self._watchers.values():
            watcher.remarks.clear()
        self._noises.clear()
        self._answers.clear()
        self._edited_at.clear()
        self._legend = None

    def watch(self, enemy: Enemy) -> None:
        """From now on, its nodes note the values that they decide on."""
        game = enemy.subject.game
        self._note_edits(enemy.subject.frame)
        if game is None or enemy.row >= len(game.world.agents.minds):
            return
        minds = game.world.agents.minds
        watcher = self._watchers.pop(enemy.name, None) or Watcher(_MOST_REMARKS)
        self._watchers[enemy.name] = minds[enemy.row].brain.watcher = watcher
        if len(self._watchers) > _MOST_WATCHED:
            oldest = next(iter(self._watchers))
            del self._watchers[oldest]
            if (row := enemy.subject.row_of(oldest)) is not None:
                minds[row].brain.watcher = None

    def findings(self) -> Sequence[Finding]:
        return self.reel.findings if self.reel else self._faults.findings

    def noises(self, subject: Subject) -> list[Noise]:
        """Those of the last few seconds, oldest first."""
        frame = subject.frame
        if self.reel is None:
            return [noise for noise in self._noises if frame.tick - noise.snapshot.tick < NOISES_LAST]
        seen = self.reel.history(frame.tick, NOISES_LAST)
        return [noise for stage, snapshot in seen if stage.level is frame.stage.level for noise in noises_in(snapshot)]

    def rules_on_track(self, subject: Subject) -> Rules | None:
        """For a replay that cannot be simulated. None if its files do not load either."""
        if self._original is None:
            return None
        bundle, overrides = (
            self._original.bundle_at(subject.frame.tick),
            self._original.overrides_at(subject.frame.tick),
        )
        if self._compiled is None or self._compiled[0] is not overrides:
            self._compiled = overrides, None
            with suppress(BadInput):
                self._compiled = overrides, compile_rules(bundle, overrides, self._original.extensions)
        return self._compiled[1]

    @property
    def busy(self) -> bool:
        return self._recall is not None and not self._recall.done

    def why_not(self, enemy: Enemy, nodes: Sequence[int]) -> Answer:
        """Over the last LOOK_BACK ticks, or since its tree was edited."""
        self._asked = enemy
        subject, recall = enemy.subject, self._recall_for(enemy)
        tick, key = subject.frame.tick, (enemy.name, tuple(nodes))
        stamp = id(enemy.legend), recall and (recall.read == recall.ticks[-1], recall.done)
        told_at, told_stamp, answer = self._answers.get(key, (0, None, None))
        if answer is None or told_stamp != stamp or not 0 <= tick - told_at < (1 if subject.paused else _RETELL_TICKS):
            answer = self._answer(enemy, nodes, recall)
            self._answers = {key: (tick, stamp, answer)}
        return answer

    def work(self, seconds: float) -> None:
        """In the viewer, while it is paused: go over the time before the playhead for the enemy that is asked about."""
        enemy, self._asked = self._asked, None
        if enemy is None or self.reel is None or self._original is None:
            return
        tick = enemy.subject.frame.tick
        if self._recall_for(enemy) is None:
            self._recall = Recall(self.reel, self._original.again, enemy.name, max(1, tick - LOOK_BACK + 1), tick)
        assert self._recall
        self._recall.work(seconds)

    def _recall_for(self, enemy: Enemy) -> Recall | None:
        """The one in hand, if with the enemy's own log it covers most of the time to look at."""
        recall, tick = self._recall, enemy.subject.frame.tick
        if recall is None or recall.reel is not self.reel or recall.inquiry.enemy != enemy.name:
            return None
        log = enemy.subject.minds.results_log(enemy.row)
        joins = tick in recall.ticks or (tick >= recall.ticks.stop and bool(log) and log[0][0] <= recall.ticks.stop)
        starts_in_time = max(1, tick - 2 * LOOK_BACK) <= recall.ticks.start <= max(1, tick - 2 * LOOK_BACK // 3)
        return recall if joins and starts_in_time else None

    def _answer(self, enemy: Enemy, nodes: Sequence[int], recall: Recall | None) -> Answer:
        minds, tick = enemy.subject.minds, enemy.subject.frame.tick
        outline: Outline = enemy.legend.outline if enemy.legend else ()
        death = minds.latest(enemy.row, "died")
        stop = death[0] if death else tick + 1
        first = max(stop - LOOK_BACK, self._edited_at.get(enemy.kind, 0))
        log: list[tuple[int, Results]] = list(minds.results_log(enemy.row))
        said: list[Said] = said_to(self._watchers.get(enemy.name))

        stretches = recall.inquiry.own.stretches if recall and recall.read == recall.ticks[-1] else []
        past = next((own for own in reversed(stretches) if own.ticks.start <= tick), None)
        if recall and past and past.outline == outline:
            log = past.log + [entry for entry in log if entry[0] >= past.ticks.stop]
            said = recall.inquiry.own.said() + [own for own in said if own[0] >= recall.ticks.stop]
        tally = Tally()
        tally.add(outline, nodes, log, range(first, stop), said)
        return tally.answer()

    def _note_edits(self, frame: Frame) -> None:
        """Results go by a node's place in the outline, so those from before an edit say nothing of the new tree."""
        before, self._legend = self._legend, frame.legend
        if before and frame.legend and frame.legend is not before:
            for name, kind in frame.legend.kinds.items():
                if name in before.kinds and kind.outline != before.kinds[name].outline:
                    self._edited_at[name] = frame.tick + 1
            self._recall = None
