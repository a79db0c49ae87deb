"""What recording costs, and how quickly a long replay seeks."""

import dataclasses
import gc
import tempfile
import tracemalloc
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from game.ai.rng import Rng
from game.bench.worlds import circling, cpu_ms, hunt
from game.records.frame import Frame
from game.records.units import tick_at
from game.replay import Replay, Writer
from game.runner.game import Game
from game.runner.replaying.keyframes import KEYFRAME_EVERY as HASH_EVERY
from game.view.playback import HISTORY_TICKS

ENEMIES = 30
_PLAYED, _MINUTE, _LONG = tick_at(30), tick_at(60), tick_at(600)
_SEEKS = 40


def measure() -> dict[str, float]:
    """With 30 enemies that all hunt a moving player. Times are CPU time, the writing thread's included."""
    game = hunt(ENEMIES, spread=32)
    frames: list[Frame] = []
    step_ms = cpu_ms(lambda: frames.extend(game.step(circling(game)) for _ in range(_PLAYED)))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "bench.replay")
        writer = Writer.start(path, game.bundle, game.setup)
        start_size = path.stat().st_size
        record_ms = cpu_ms(lambda: _record(writer, game, iter(frames)))
        size = (path.stat().st_size - start_size) * _MINUTE / _PLAYED
        growth = _memory_growth(Writer.start(path, game.bundle, game.setup), frames)
        _record(Writer.start(path, game.bundle, game.setup), game, _repeated(frames, _LONG))
        frames.clear()
        return {
            "replay_mb_per_minute": size / 1e6,
            "recording_share_of_step": record_ms / step_ms,
            "worst_seek_ms": _worst_seek(Replay(path)),
            "recording_growth_kb_per_minute": growth / 1e3,
        }


def _record(writer: Writer, game: Game, frames: Iterator[Frame]) -> None:
    for frame in frames:
        if frame.tick % HASH_EVERY == 0:
            writer.add_hash(frame.tick, game.copy().hash)
        writer.add(frame)
    writer.close()


def _repeated(frames: list[Frame], ticks: int) -> Iterator[Frame]:
    """The same frames over and over, with new ticks."""
    for tick in range(1, ticks + 1):
        frame = frames[(tick - 1) % len(frames)]
        yield dataclasses.replace(frame, snapshot=replace(frame.snapshot, tick=tick))


def _memory_growth(writer: Writer, frames: list[Frame]) -> float:
    """Bytes that a recording holds after three minutes, beyond what it held after two."""
    held = []
    tracemalloc.start()
    for frame in _repeated(frames, 3 * _MINUTE):
        writer.add(_with_new_thoughts(frame, (frame.tick - 1) // len(frames) << 24))
        if frame.tick % _MINUTE == 0:
            writer.flush()
            gc.collect()  # Also empties Python's lists of spare objects.
            held.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    writer.close()
    return held[2] - held[1]


def _with_new_thoughts(frame: Frame, shift: int) -> Frame:
    """Repeated ids would overwrite each other, and hide a leak."""
    assert frame.thoughts
    changes = tuple(replace(t, id=t.id + shift, cause=t.cause and t.cause + shift) for t in frame.thoughts.changes)
    return dataclasses.replace(frame, thoughts=dataclasses.replace(frame.thoughts, changes=changes))


def _worst_seek(replay: Replay) -> float:
    def seek(tick: int) -> object:
        return replay.history(tick, HISTORY_TICKS), replay.frame(tick), replay.minds_at(tick)

    ticks = Rng(1).shuffled(range(1, _LONG + 1))[:_SEEKS]
    return max(cpu_ms(partial(seek, tick)) for tick in (_LONG, *ticks))
