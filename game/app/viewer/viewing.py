"""The playhead: which tick of which reel is on the screen."""

import time
from collections.abc import Callable

from game.ai.problems import BadInput
from game.app.playing.clock import Clock
from game.app.playing.show import Show
from game.app.viewer.transport.visible_range import Stretch, minutes
from game.app.viewer.winding import wind
from game.app.window import App
from game.overlay import Overlay, Subject
from game.records.frame import Frame
from game.records.snapshot import HEALTH
from game.records.units import Point
from game.runner.game import Game
from game.runner.replaying.branch import Branch
from game.runner.replaying.cues import Cue, as_cued
from game.runner.replaying.follower import Follower
from game.runner.replaying.frame_source import Recorded, Reel
from game.view.widgets import theme

# The share of a drawn frame that goes to catching up, and to reading and simulating ahead.
_PLAYING, _PAUSED = 0.18, 0.6
_SHORTEST, _LONGEST = 1 / 60, 1 / 15  # Seconds that a frame is taken to last.
_QUIET = 0.25  # Seconds after an edit in which a fork does not run ahead, since a drag would only throw that away.
_RECALLED = 120  # Ticks.
_EDGE = 2.5  # Tiles kept between a watched enemy and the edge of the view.


class _Watching(Show):
    """Follows the player, but never so far as to lose the enemy in row `watched`."""

    watched: int | None = None

    def focus(self, alpha: float = 1.0) -> Point:
        player = super().focus(alpha)
        if self.watched is None:
            return player
        reaches = (max(0.0, side / 2 / self.camera.tile_px - _EDGE) for side in self.camera.viewport.size)
        enemy = self.renderer.enemy_at(self.watched, alpha)
        x, y = (max(e - reach, min(e + reach, p)) for p, e, reach in zip(player, enemy, reaches, strict=True))
        return x, y


class Viewing:
    def __init__(self, app: App, original: Recorded, tick: int = 1) -> None:
        self.app, self.original = app, original
        tick = original.nearest(tick)
        self.branch: Branch | None = None
        self.clock, self.overlay, self.follower = Clock(), Overlay(app.toasts), Follower()
        self.show = _Watching(app, original.frame(tick), original.bundle_at(tick))
        self.stretch = Stretch(original.length)
        self.overlay.open = self.show.renderer.reveal = True
        self.overlay.questions.look_back_on(original, original)
        self.game: Game | None = None  # At the playhead, when there is one.
        self.dragging = False  # The playhead is held.
        self.steering = False  # The user has taken over the player.
        self.watching = False  # The camera keeps the selected enemy in view.
        self.edited_at = 0.0
        self._jumped = False
        self._awaited: str | None = None  # An enemy to select once it appears.
        self.overlay.futures.driver = as_cued(self._cue)
        self._warned = 0  # How many of the simulation's warnings have been shown.
        self.seek(tick)

    @property
    def reel(self) -> Reel:
        return self.branch or self.original

    @property
    def tick(self) -> int:
        return self.show.frame.tick

    @property
    def still(self) -> bool:
        return self.clock.paused or self.dragging

    @property
    def alpha(self) -> float:
        return 1.0 if self.still else self.clock.alpha

    @property
    def subject(self) -> Subject:
        game = self.game if self.game and self.game.frame.tick == self.tick else None
        return Subject(self.show.frame, self.show.minds, game, "" if game else self.why_no_game, self.still)

    @property
    def obstacle(self) -> str | None:
        """Why there is no world at the playhead, once that is known."""
        in_fork = self.branch and self.tick >= self.branch.start
        return None if in_fork else self.original.again.obstacle_at(self.tick)

    @property
    def keyframe_to_fork_from(self) -> int | None:
        """Where a fork would begin, if today's code does not reach the playhead as it was recorded."""
        return self.original.again.fork_start(self.tick) if self.obstacle else None

    @property
    def why_no_game(self) -> str:
        again = self.original.again
        if start := self.keyframe_to_fork_from:
            return (
                f"This version of the game plays the replay differently. Fork (F) to go on from the keyframe at "
                f"{minutes(start)}, with sliders and per-point scores."
            )
        if self.obstacle:
            return f"Sliders, per-point scores and forks are unavailable here: {self.obstacle}. All else works."
        if again.has_keyframes or self.reel.kept_before(self.tick):
            return "Sliders and scores are on their way…"
        share = again.reached_toward(self.tick) / self.tick
        return f"Sliders and scores come once the game is simulated up to here: {share:.0%} so far."

    def seek(self, tick: int) -> None:
        """As near to a tick as there are frames. A gap is crossed in the direction of travel."""
        reel, show = self.reel, self.show
        tick = reel.nearest(max(1, min(reel.last_tick, tick)), backward=tick < self.tick)
        frame, minds, bundle = reel.frame(tick), reel.minds_at(tick), self.original.bundle_at(tick)
        wind(reel, tick, bundle, show.renderer, self.overlay)
        show.frame, show.minds, show.bundle = frame, minds, bundle
        self._jumped = True
        self._arrived()

    def go_to(self, tick: int, enemy: str | None = None) -> None:
        """Stop at a moment."""
        self.clock.paused, self.steering = True, False
        if enemy:
            self.select(enemy)
        self.seek(tick)

    def step(self, ticks: int) -> None:
        self.clock.paused = True
        if ticks == 1:
            self.advance()
        else:
            self.go_to(self.tick + ticks)

    def toggle_play(self) -> None:
        self.clock.paused = not self.clock.paused
        if not self.clock.paused and self.tick >= self.reel.length and not self.steering:
            self.seek(self.branch.start if self.branch and self.branch.start < self.tick else 1)

    def jump_to_mark(self, direction: int, selected_only: bool = False) -> None:
        """Bookmarks, and the places where a fork parts from its original, count as marks."""
        who, branch = self.overlay.selected, self.branch
        ticks = [mark.tick for mark in self.reel.marks if not selected_only or who in mark.who]
        if not selected_only:
            ticks += [mark.tick for mark in self.reel.bookmarks + (branch.partings if branch else [])]
            ticks += [branch.start] if branch else []
        onward = [tick for tick in ticks if (tick - self.tick) * direction > 0]
        self.go_to(min(onward, default=self.reel.last_tick) if direction > 0 else max(onward, default=1))

    def select(self, name: str) -> None:
        self._awaited, self.watching, self.show.camera.free = name, True, False
        self.overlay.select(name)

    def advance(self) -> bool:
        """Show the next tick. False at the end, or at a breakpoint."""
        if self.branch and self.tick == self.branch.last_tick and not self.branch.finished:
            self.branch.step()
        if self.tick < self.reel.last_tick and (after := self.reel.nearest(self.tick + 1)) > self.tick + 1:
            lost = f"{minutes(self.tick)} to {minutes(after - 1)}"
            self.app.toasts.add(f"Skipped {lost}, which damage has cost this replay.", theme.GOLD, seconds=5)
            self.seek(after)
            return True
        return self.tick < self.reel.last_tick and self._take(self.reel.frame(self.tick + 1))

    def play(self, seconds: float, advance: Callable[[], bool]) -> None:
        try:
            for _ in range(0 if self.dragging else self.clock.due(seconds)):
                if not advance():
                    self.clock.paused = True
                    break
        except BadInput:  # A damaged chunk, which playing on would only meet again.
            self.clock.paused = True
            raise

    def need_game(self) -> Game | None:
        """The game at the playhead, however long it takes to catch up. None if it is not simulated that far."""
        if self.original.again.has_keyframes and not self.reel.kept_before(self.tick):
            self.original.again.reach(self.tick)
        self.game = self.follower.reach(self.reel, self.tick, float("inf"))
        return self.game

    def work(self, frame_seconds: float) -> None:
        """Once a frame. What is on the screen comes first, then the timeline, then the world ahead."""
        original, branch = self.original, self.branch
        self.stretch.resize(max(original.length, self.reel.length))
        if self.dragging:
            return
        self._recall_results()
        seconds = min(_LONGEST, max(_SHORTEST, frame_seconds)) * (_PAUSED if self.clock.paused else _PLAYING)
        deadline = time.perf_counter() + seconds
        if not self.reel.kept_before(self.tick):
            original.again.reach(self.tick, 2 * seconds)
        for warning in original.again.warnings[self._warned :]:
            self.app.toasts.add(f"{warning[0].upper()}{warning[1:]}.", theme.GOLD, seconds=8)
            self._warned += 1
        if branch and self.steering:
            self.game = branch.fork.game
        elif self.overlay.open:
            self.game = self.follower.reach(self.reel, self.tick, 2 * seconds, self.clock.paused)
        self.overlay.questions.look_back_on(self.reel, original)
        if self.clock.paused:
            self.overlay.questions.work(seconds)
        ahead = not self.steering and time.perf_counter() - self.edited_at > _QUIET
        if branch and not branch.work(seconds, ahead):
            return
        if not original.again.has_keyframes:  # The wait for the world may be long, and must not hold up the timeline.
            deadline = max(deadline, time.perf_counter() + seconds / 2)
        if (left := deadline - time.perf_counter()) > 0:
            original.timeline.work(left / 2)
        if (left := deadline - time.perf_counter()) > 0:
            original.again.work_ahead(self.tick, left)
        if (left := deadline - time.perf_counter()) > 0:
            original.timeline.work(left)

    def watch(self) -> None:
        """Before the camera is aimed."""
        crowd, name = self.show.frame.snapshot.enemies, self.overlay.selected
        row = crowd.names.index(name) if self.watching and not self.steering and name in crowd.names else None
        self.show.watched = row if row is not None and crowd.columns[HEALTH, row] > 0 else None

    def _recall_results(self) -> None:
        """After a seek, the graph shows what has just passed or failed, as straight playback would have."""
        if self._jumped and self.overlay.open and self.overlay.choices.tab == "Tree":
            self._jumped = False
            results = self.overlay.trees.results
            results.clear()
            for tick in sorted(
                {self.reel.nearest(tick) for tick in range(max(1, self.tick - _RECALLED), self.tick + 1)}
            ):
                results.take(self.reel.frame(tick))

    def _cue(self, tick: int) -> Cue:
        """A player who has been taken over stands still, as in a live game."""
        cue, player = self.reel.cue(tick), self.show.player
        if self.steering and player:
            return cue._replace(inputs={name: given for name, given in cue.inputs.items() if name != player.name})
        return cue

    def _take(self, frame: Frame) -> bool:
        self.show.watched = None  # Sounds are heard from the player, and a new floor has other rows.
        self.show.take(frame, self.original.bundle_at(frame.tick), audible=self.clock.speed <= 2)
        self._arrived()
        return not self.overlay.take(frame)

    def _arrived(self) -> None:
        if not self.dragging:
            self.stretch.show(self.tick)
        if self._awaited in self.show.frame.snapshot.enemies.names:
            self.overlay.select(self._awaited)
            self._awaited = None
