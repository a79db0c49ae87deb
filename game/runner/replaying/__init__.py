"""Replays and the simulation together: recording, verifying and forks. Reading is in `game.replay`.

Recording: see `Recording`, which wraps a Session.

The world behind a replay, for per-point scores and forks:

    again = Resimulation(replay, load_plugins(paths))   # Never raises.
    again.reach(tick, 0.006)                             # On each drawn frame. It starts from the keyframe before.
    if again.is_ready(tick):
        again.game_at(tick).explain(row, query)

Once `again.obstacle_at(tick)` is set, show it: that tick can still be viewed, but has no scores.
`again.fork_start(tick)` then says whether a fork can begin at a keyframe instead. Show `again.warnings` too.

A fork:

    fork = Fork(again, tick)
    fork.record(new_replay_path("fork"))                # Optional, and only before the first step.
    fork.apply(SetValue(key, value))                    # At any time, and any command. Or `fork.change(values, files)`.
    while not fork.finished:
        frame = fork.step()                             # Or `fork.step({name: input})`, to take over a player.
        fork.original, fork.minds, fork.game            # The ghosts' frame; for `why`; for scores, sliders and `peek`.
        fork.first_change, fork.misfit                  # None until they happen. Both are bookmarked in the recording.
    fork.close()                                        # `fork.flush()` lets `Replay(path)` scrub it before then.

`fork.values` and `fork.game.bundle` are what to save as tuning. A fork's frames follow on from the replay's, with the
same Level object, so one Renderer or Timeline can take both.

For a viewer, `frame_source.Recorded` and `branch.Branch` give a replay and a fork one interface that can be scrubbed,
and `follower.Follower` keeps a Game at the playhead. All three seek through `Checkpoints`.
"""

from game.runner.replaying.differences import Difference
from game.runner.replaying.divergence import Change, Misfit
from game.runner.replaying.fork import Fork
from game.runner.replaying.recording import Recording
from game.runner.replaying.resimulation import Resimulation
from game.runner.replaying.verifying import verify

__all__ = ["Change", "Difference", "Fork", "Misfit", "Recording", "Resimulation", "verify"]
