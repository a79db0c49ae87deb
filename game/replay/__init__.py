"""Replay files, and what can be learnt from their track alone. `game.runner.replaying` adds the simulation.

    replay = Replay(path)                          # This and every method can raise BadInput.
    replay.last_tick, replay.note                  # Tell the user the note, if there is one.
    for frame in replay.frames(): ...              # Straight through; `replay.frame(tick)` for any one.

Seeking, as `game.view` describes it:

    seen = replay.history(tick, HISTORY_TICKS)     # Stages and snapshots for the renderer, ending with `tick`.
    frame, minds = replay.frame(tick), replay.minds_at(tick)
    bundle = replay.bundle_at(tick)                # Art, sounds and rules; `overrides_at` has the sliders' values.
    minds.take(replay.frame(tick + 1))             # Playing on. To step back, ask `minds_at` again.

Frames of one floor share one Level object, and a Stage, Legend or Bundle stays the same object until it changes.

Why: `why(frame, minds, row)` gives Reasons, each with a tick and a text. It works on live frames too.

The timeline: `timeline = Timeline(replay.frames())`, then `timeline.work(0.004)` on each drawn frame until it returns
True. Meanwhile `reached`, `spans(name, band)`, `marks`, `next_mark`, `previous_mark` and `findings` cover what has been
read. For a fork, read up to its start, then `take` its frames.

Bookmarks: `replay.bookmarks`, `add_bookmark(tick, note)` and `remove_bookmark`.

The user's folder: `list_replays()`, `is_kept(path)` and `keep(path)`, which moves the file, so set `replay.path` to
what it returns. `new_replay_path(title)` names a new one, and `drop_oldest(path)` makes room for it.
"""

from game.ai.why.wording import clock
from game.explain.findings import FaultFinder, Finding
from game.explain.story import Reason, why
from game.explain.timeline import BANDS, Band, Mark, Span, Timeline
from game.replay.format.index import Gap
from game.replay.format.stored import Bookmark
from game.replay.library import SUFFIX, drop_oldest, is_kept, keep, list_replays, new_replay_path
from game.replay.reader import Replay
from game.replay.writer import CHUNK_TICKS, Writer

__all__ = [
    "BANDS",
    "CHUNK_TICKS",
    "SUFFIX",
    "Band",
    "Bookmark",
    "FaultFinder",
    "Finding",
    "Gap",
    "Mark",
    "Reason",
    "Replay",
    "Span",
    "Timeline",
    "Writer",
    "clock",
    "drop_oldest",
    "is_kept",
    "keep",
    "list_replays",
    "new_replay_path",
    "why",
]
