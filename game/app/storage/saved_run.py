"""The saved run: seed, floor and what is carried, so that it outlives changes to the rules."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace
from functools import partial
from typing import Annotated

from msgspec import Meta, Struct, field
from msgspec.structs import replace as changed

from game.app.playing.addon import Addon
from game.app.playing.chronicle import Chronicle, Tally
from game.app.playing.score import score_of, today
from game.app.storage.best_runs import FinishedRun, best_file, enter_run
from game.app.storage.stored import Stored
from game.app.window import App
from game.content.difficulties import NORMAL
from game.content.disk import builtin_bundle
from game.content.launch import Launch, WorldOptions, prepare
from game.content.values.watching import is_rule_file
from game.records.frame import Frame
from game.records.setup import Kit, PlayerStart
from game.runner.session import Session

RUN_FILE, RUN_VERSION = "run.json", 1
_MOST_CARRIED = 1_000_000


class SavedRun(Struct, frozen=True):
    seed: Annotated[int, Meta(ge=-(1 << 63), le=(1 << 63) - 1)]
    floor: Annotated[int, Meta(ge=1, le=99)]
    kit: Kit
    tally: Tally = field(default_factory=Tally)
    difficulty: str = NORMAL

    def __post_init__(self) -> None:
        if not 0 < self.kit.health <= 1:
            raise ValueError("health must be above 0 and at most 1")
        if any(not -1 <= count <= _MOST_CARRIED for count in self.kit.weapons.values()):
            raise ValueError("ammunition is out of range")
        if not 0 <= (self.kit.decoys or 0) <= _MOST_CARRIED:
            raise ValueError("the number of decoys is out of range")
        if not 0 <= self.kit.sentries <= _MOST_CARRIED:
            raise ValueError("the number of sentries is out of range")

    def launch(self) -> Launch:
        launch = prepare(WorldOptions(run=True, seed=self.seed, tuning=True, difficulty=self.difficulty))
        return replace(launch, setup=changed(launch.setup, floor=self.floor, players=(PlayerStart(kit=self.kit),)))


def run_file(app: App) -> Stored[SavedRun]:
    return Stored(RUN_FILE, SavedRun, RUN_VERSION, app.report)


def is_plain_run(launch: Launch) -> bool:
    """Whether the saved run could bring this game back as it was."""
    options = launch.options
    altered = options.bot or options.overrides or options.assets or options.plugins or options.enemies
    return launch.setup.level is None and not altered


class RunKeeper(Addon):
    """Saves on entering each floor, and when the run ends removes the save and enters it among the best."""

    def __init__(self, app: App, session: Session, chronicle: Chronicle) -> None:
        self._app, self._game, self._chronicle = app, session.game, chronicle
        self._file, self._difficulty = run_file(app), session.launch.difficulty
        self.finished: FinishedRun | None = None
        self.place: int | None = None  # Among the best runs.
        self._floor = self._game.frame.stage.floor
        self._started = self._keeping = False
        self._mine: SavedRun | None = None  # The save as this game last wrote or resumed it.

    def update(self, seconds: float) -> None:
        if self._started:
            return
        self._started, saved = True, self._file.load()
        setup = self._game.setup
        if saved and (saved.seed, saved.floor, saved.difficulty) == (setup.seed, setup.floor, setup.difficulty):
            self._keeping, self._mine = True, deepcopy(saved)
            self._chronicle.tally = saved.tally
        else:
            self._save_or_ask(("Keep it", "Replace it", "Cancel"))

    def take(self, frame: Frame) -> None:
        if frame.snapshot.outcome and not self.finished:
            self.finished = self._result(frame)
            self.place = enter_run(best_file(self._app.report), self.finished)
        if self._keeping and frame.snapshot.outcome:
            self._keeping = False
            if self._file.load() == self._mine:
                self._file.delete()
        elif self._keeping and frame.stage.floor != self._floor:
            self._floor = frame.stage.floor
            if self._save_or_ask(("Keep it", "Replace it", "Decide later")):
                self._app.toasts.add(f"Floor {self._floor}. Your run is saved.")

    def _result(self, frame: Frame) -> FinishedRun:
        tally, death, difficulty = self._chronicle.tally, self._chronicle.death, self._difficulty
        won, built_in = frame.snapshot.outcome == "won", builtin_bundle().files
        own_rules = any(
            is_rule_file(key) and built_in.get(key) != data for key, data in self._game.bundle.files.items()
        )
        return FinishedRun(
            score=score_of(tally, frame.stage.floor, won, difficulty.score),
            day=today(),
            seed=self._game.setup.seed,
            difficulty=difficulty.name,
            floor=frame.stage.floor,
            won=won,
            ticks=tally.ticks,
            killer=death.kind if death and not won else "",
            tuned=tally.tuned or own_rules or self._game.overrides != difficulty.values,
        )

    def _save_or_ask(self, answers: Sequence[str]) -> bool:
        """The file is read afresh each time, as another window may have saved since. True if this run was saved."""
        setup, tally = self._game.setup, deepcopy(self._chronicle.tally)
        run = SavedRun(setup.seed, self._floor, self._game.kit(0), tally, setup.difficulty)
        other = self._file.load()
        if other is None or other == self._mine or other.floor == 1:
            return self._save(run)
        self._keeping = False
        question = f"You have a run on floor {other.floor} (seed {other.seed}). If you keep it, this one is not saved."
        self._app.ask("Replace your saved run?", question, answers, partial(self._decide, run))
        return False

    def _decide(self, run: SavedRun, answer: str) -> None:
        if answer == "Replace it":
            self._save(run)
        elif answer == "Decide later":
            self._keeping = True
        elif answer == "Cancel":
            self._app.leave(self._app.scenes[-1])

    def _save(self, run: SavedRun) -> bool:
        self._keeping = True
        if saved := self._file.save(run):
            self._mine = self._file.load()
        return saved
