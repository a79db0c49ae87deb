"""What recording costs, and how quickly a long replay seeks."""

import dataclasses
import gc
import tempfile
import tracemalloc
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from unittest.mock import patch

from msgspec.structs import replace

from game.ai.rng import Rng
from game.bench.worlds import circling, cpu_ms, hunt
from game.records.frame import Frame
from game.records.units import tick_at
from game.replay import CHUNK_TICKS, Replay, Writer
from game.replay.format import stored
from game.replay.format.blocks import START, read_blocks
from game.replay.format.packing import Packer, block_of
from game.runner.game import Game
from game.runner.replaying import Fork, Resimulation, keyframes
from game.view.playback import HISTORY_TICKS

ENEMIES = 30
_PLAYED = tick_at(30)
_MINUTE = tick_at(60)
_LONG = tick_at(1800)
_SEEKS = 40


def measure() -> dict[str, float]:
    """With 30 enemies that all hunt a moving player. Times are CPU time, the writing thread's included.

    The last half minute of a thirty-minute replay is played, and its blocks are repeated to fill the rest.
    """
    game = hunt(ENEMIES, spread=32)
    game.world.tick = _LONG - _PLAYED
    frames: list[Frame] = []
    kept: dict[int, Game] = {}
    step_ms = 0.0
    for _ in range(_PLAYED):
        step_ms += cpu_ms(lambda: frames.append(game.step(circling(game))))
        if keyframes.is_due(game):
            kept[game.frame.tick] = game.copy()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "bench.replay")
        growth = _memory_growth(Writer.start(path, game.bundle, game.setup), frames)
        writer = Writer.start(path, game.bundle, game.setup)
        start_size = path.stat().st_size
        record_ms = cpu_ms(lambda: _record(writer, frames, kept))
        size = (path.stat().st_size - start_size) * _MINUTE / _PLAYED
        piece_ms = _longest_piece(game, frames)
        worst_ticks = [tick - 1 for tick in kept][-4:]
        frames.clear()
        kept.clear()
        gc.collect()
        _fill_before(path)
        return {
            "replay_mb_per_minute": size / 1e6,
            "recording_share_of_step": record_ms / step_ms,
            "recording_piece_ms": piece_ms,
            "worst_seek_ms": _worst_seek(Replay(path)),
            "worst_ready_ms": max(cpu_ms(partial(_get_ready, Replay(path), tick)) for tick in worst_ticks),
            "recording_growth_kb_per_minute": growth / 1e3,
        }


def _record(writer: Writer, frames: list[Frame], kept: dict[int, Game]) -> None:
    for frame in frames:
        if frame.tick in kept:
            keyframes.write_keyframe(writer, kept[frame.tick])
        writer.add(frame)
    writer.close()


def _longest_piece(game: Game, frames: list[Frame]) -> float:
    """The most that recording can add to one drawn frame, since the writing thread rests between these pieces.

    Compressing is left out: it lets go of the interpreter's lock, and so holds nothing up.
    """
    packer = Packer()
    packer.pack(frames[-2 * CHUNK_TICKS : -CHUNK_TICKS])
    with patch("game.replay.format.packing.pack_block", lambda *_: b""):
        chunk_ms = cpu_ms(game.copy) + cpu_ms(lambda: packer.pack(frames[-CHUNK_TICKS:]))
        return max(chunk_ms, cpu_ms(game.hash), cpu_ms(lambda: block_of(stored.KEYFRAME, keyframes.state_of(game))))


def _fill_before(path: Path) -> None:
    blocks = read_blocks(path)
    timed = [block for block in blocks if block.kind in (stored.CHUNK, stored.KEYFRAME, stored.HASH)]
    shared = blocks[: blocks.index(timed[0])]
    earlier = (
        block._replace(number=block.number - shift) for shift in range(_LONG - _PLAYED, 0, -_PLAYED) for block in timed
    )
    path.write_bytes(START + b"".join(block.as_bytes() for block in (*shared, *earlier, *blocks[len(shared) :])))


def _get_ready(replay: Replay, tick: int) -> None:
    """From a seek, with nothing simulated yet, to a fork and scores. The tick before a keyframe is the worst."""
    fork = Fork(Resimulation(replay), tick)
    fork.game.explain(0, "surround")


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

    ticks = Rng(1).shuffled(range(_LONG - _PLAYED + HISTORY_TICKS, _LONG))[:_SEEKS]
    return max(cpu_ms(partial(seek, tick)) for tick in (_LONG, *ticks))
