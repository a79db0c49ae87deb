"""Starting, steering, saving and ending a fork."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from game.ai.problems import BadInput, refuse
from game.app.viewer.fork.tuning import ReplayTuner
from game.app.viewer.transport.visible_range import minutes
from game.app.viewer.viewing import Viewing
from game.content.launch import Launch, WorldOptions
from game.content.values.watching import RuleFiles, is_rule_file
from game.overlay import reported
from game.records.bundle import Bundle
from game.records.commands import Command
from game.records.setup import Setup
from game.replay import new_replay_path
from game.replay.library import kept_folder
from game.runner.replaying import Fork
from game.runner.replaying.branch import MOST_MINUTES, Branch
from game.view.widgets import theme


class Forking:
    """`assets` are folders of the user's, besides the usual ones, whose files a fork may use."""

    def __init__(self, viewing: Viewing, assets: Sequence[Path] = ()) -> None:
        self._viewing, self._app = viewing, viewing.app
        options = WorldOptions(tuning=True, assets=assets)
        self._files = RuleFiles(Launch(Bundle(), Setup(), viewing.original.extensions, options))
        self.waiting = False  # The player is taken over, and the game waits for their first move.
        self._on_disk = Bundle()
        self._look_at_disk()
        self._tuner = self._new_tuner()

    @property
    def unlike_the_replay(self) -> Bundle:
        """The user's rule files that differ from those in force."""
        viewing = self._viewing
        held = viewing.branch.fork.game.bundle if viewing.branch else viewing.original.bundle_at(viewing.tick)
        files = {key: data for key, data in self._on_disk.files.items() if held.files.get(key) != data}
        return Bundle(files, self._on_disk.origins)

    def update(self, seconds: float) -> None:
        original, tick = self._viewing.original, self._viewing.tick
        self.waiting &= self._viewing.steering and self._viewing.clock.paused
        # In a saved fork, what it changed can still be saved as values.
        forked_at = original.replay.head.forked_at
        self._tuner.start_from(original.overrides_at(tick if forked_at is None else max(0, min(tick, forked_at))))
        if self._files.watch.changed(seconds):
            before = self._on_disk
            with reported(self._app.toasts, "Your edit is not used. "):
                self._read_disk()
                saved = {key: data for key, data in self._on_disk.files.items() if before.files.get(key) != data}
                try:
                    self.use(Bundle(saved, self._on_disk.origins))
                except BadInput:  # They are tried again with the save that mends them.
                    self._on_disk = before
                    raise

    def begin(self) -> Branch:
        """The fork that holds the playhead. One that began later now begins here, with its changes."""
        viewing, old = self._viewing, self._viewing.branch
        if old and viewing.tick >= old.start:
            return old
        branch = self._new_branch()
        for command in old.all_edits() if old else ():
            with suppress(BadInput):
                self._edit(branch, partial(Fork.apply, command=command), min(viewing.tick, branch.last_tick))
        if old:
            self._app.toasts.add(f"The fork now starts at {minutes(branch.start)}, with its changes.")
        viewing.branch = branch
        viewing.follower.drop_after(branch.start)
        if branch.from_keyframe:
            viewing.seek(viewing.tick)
        return branch

    def use(self, files: Bundle) -> None:
        if files.files:
            self._change(lambda fork: fork.change({}, files))
            self._app.toasts.add(f"The fork uses your {', '.join(Path(key).name for key in files.files)}", theme.GOOD)

    def take_over(self) -> None:
        viewing, player = self._viewing, self._viewing.show.player
        if player is None or player.health <= 0:
            raise refuse("The player is down here. Go back a little to take over.")
        self.begin().cut(viewing.tick)
        viewing.follower.drop_after(viewing.tick)
        viewing.steering = viewing.clock.paused = self.waiting = True
        viewing.edited_at = time.perf_counter()
        viewing.show.camera.free = False
        self._app.ui.set_focus(None)
        self._app.controls.forget_presses()

    def hand_back(self) -> None:
        self._viewing.steering, self._viewing.clock.paused = False, True

    def advance(self) -> bool:
        """The next tick: recorded, or with the keyboard's input."""
        viewing, branch, show = self._viewing, self._viewing.branch, self._viewing.show
        if not (viewing.steering and branch and show.player):
            return viewing.advance()
        if branch.full or show.frame.snapshot.outcome:
            limit = f"A fork runs for up to {MOST_MINUTES} minutes. Save it, and fork that."
            self._app.toasts.add(limit if branch.full else f"The game is {show.frame.snapshot.outcome}.", seconds=6)
            self.hand_back()
            return False
        branch.step({show.player.name: self._app.controls.read(show.camera, show.focus())})
        return viewing.advance()

    def save(self) -> Path:
        """Among the kept replays. The recorded input is played to its end first."""
        branch, path = self._viewing.branch, kept_folder() / new_replay_path("fork").name
        assert branch
        self._viewing.steering = False
        branch.work(float("inf"), ahead=True)
        branch.save(path)
        self._app.toasts.add(f"The fork is saved as {path}", theme.GOOD, seconds=8)
        return path

    def end(self, then: Callable[[], object] = lambda: None) -> None:
        """Go back to the original, after asking about a fork that is not saved."""
        viewing = self._viewing

        def answered(answer: str) -> None:
            if answer == "Save":
                self.save()
            if answer != "Cancel":
                viewing.branch, viewing.game, viewing.steering = None, None, False
                viewing.follower.forget()
                self._tuner = self._new_tuner()
                viewing.seek(viewing.tick)
                then()

        if viewing.branch and viewing.branch.unsaved:
            message = "Saving keeps it among your replays. The original is not changed either way."
            self._app.ask("Save this fork?", message, ("Save", "Discard", "Cancel"), answered)
        else:
            answered("Discard")

    def _new_branch(self) -> Branch:
        """At the playhead, or from the keyframe before it and played up to there."""
        viewing = self._viewing
        viewing.need_game()
        start = viewing.original.again.fork_start(viewing.tick)
        if start is None or not viewing.original.replay.has(start):
            raise refuse(viewing.why_no_game)
        branch = Branch(viewing.original, start)
        while branch.last_tick < viewing.tick and not branch.finished:
            branch.step()
        if start < viewing.tick:
            branch.from_keyframe = True
            words = (
                f"This version plays the replay differently, so the fork starts at the keyframe at {minutes(start)}."
            )
            self._app.toasts.add(words, theme.GOLD, seconds=8)
        return branch

    def _new_tuner(self) -> ReplayTuner:
        tuner = self._viewing.overlay.tuner = ReplayTuner(self._send, self._files, self._look_at_disk)
        return tuner

    def _send(self, command: Command) -> None:
        self._change(lambda fork: fork.apply(command))

    def _change(self, change: Callable[[Fork], object]) -> None:
        viewing, before = self._viewing, self._viewing.branch
        try:
            branch = self.begin()
            self._edit(branch, change, viewing.tick)
        except BadInput:
            viewing.branch = before
            raise
        viewing.follower.drop_after(viewing.tick)
        viewing.need_game()
        viewing.show.take(branch.fork.peek())

    def _edit(self, branch: Branch, change: Callable[[Fork], object], tick: int) -> None:
        branch.edit(tick, change)
        self._viewing.edited_at = time.perf_counter()

    def _read_disk(self) -> None:
        found = self._files.newer_than(Bundle())
        self._on_disk = Bundle({key: data for key, data in found.files.items() if is_rule_file(key)}, found.origins)

    def _look_at_disk(self) -> None:
        """What is there now is not an edit. A file that cannot be read is reported when it is next saved."""
        with suppress(BadInput):
            self._read_disk()
