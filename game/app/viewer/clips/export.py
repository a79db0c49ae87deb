"""Clips of a replay, as GIF or MP4. No display is needed."""

import importlib
import sys
import tempfile
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import numpy as np
import pygame
from tqdm import tqdm

from game.ai.problems import refuse
from game.app.viewer.clips.camerawork import SIZE, Clip
from game.app.viewer.clips.gif import GifWriter, colours_of, palette_for
from game.content.disk import DATA_ROOT, INSTALLED, saving
from game.content.plugins import load_plugins
from game.records.units import TICKS_PER_SECOND, tick_at
from game.replay import Replay, clock
from game.runner.replaying.frame_source import Recorded, find_enemy

MOST_SECONDS = {".gif": 120, ".mp4": 1800}
_GIF_EVERY, _MP4_EVERY = 3, 2  # Ticks for each picture.
_PALETTE_PICTURES = 10
_DRAWING_COST = 8  # For the progress bar: drawing a tick takes about as long as simulating so many.
_Write = Callable[[bytes], None]


def export_clip(
    path: Path,
    out: Path,
    start: float | None = None,
    end: float | None = None,
    overlay: bool = False,
    enemy: str | None = None,
    plugins: Sequence[Path] = (),
) -> None:
    """Times are in seconds. With no `end`, the clip runs to the replay's, or as far as the limit allows."""
    replay, most = Replay(path), MOST_SECONDS[_suffix(out)]
    if start is not None and end is not None and end <= start:
        raise refuse(f"--to {end:g} must be later than --from {start:g}")
    first = replay.nearest(replay.tick_at(start or 0))
    last = replay.last_tick if end is None else min(replay.last_tick, tick_at(end))
    if last - first > tick_at(most):
        limit = f"the limit of {most} s for {out.suffix.lower()}"
        if end is not None:
            raise refuse(f"this clip is longer than {limit}; choose a part with --from and --to", str(out))
        last = first + tick_at(most)
        print(f"warning: the clip ends at {clock(last)}, {limit}; --from and --to choose a part", file=sys.stderr)
    original = Recorded(replay, load_plugins(plugins))
    clip = Clip(original, original, first, last, overlay, find_enemy(replay, enemy, first) if enemy else None)
    shape = "{desc} {percentage:3.0f}%|{bar}| {elapsed}<{remaining}"
    with tqdm(total=1.0, desc=out.name, bar_format=shape, file=sys.stderr, leave=False, mininterval=0.5) as bar:
        for share in write_clip(clip, out):
            bar.update(share - bar.n)
    if clip.unscored:
        print(f"warning: the clip lacks per-point scores: {clip.unscored}", file=sys.stderr)
    print(f"{out}: {clock(first)} to {clock(last)}", file=sys.stderr)


def write_clip(clip: Clip, out: Path) -> Generator[float, None, None]:
    """Works as it is iterated, and yields the share that is done. If it is closed early, `out` is untouched."""
    encode = _gif if _suffix(out) == ".gif" else _mp4
    again = clip.original.again
    behind = max(0, clip.last - again.reached_toward(0)) if clip.overlay.open and not again.has_keyframes else 0
    simulating = behind / (behind + _DRAWING_COST * (clip.last - clip.first + 1))
    with saving(out) as write:
        until = min(clip.last, clip.original.last_tick)
        while behind and not again.reach(until, 0.05):
            yield simulating * again.reached_toward(0) / until
        with closing(encode(clip, write)) as shares:
            yield from (simulating + (1 - simulating) * share for share in shares)


def _suffix(out: Path) -> str:
    suffix = out.suffix.lower()
    if suffix not in MOST_SECONDS:
        raise refuse("a clip's name must end in .gif or .mp4", str(out))
    if suffix == ".mp4":
        _av()
    return suffix


def _av() -> Any:
    try:
        return importlib.import_module("av")
    except ImportError:
        install = 'pip install ".[mp4]" in the folder that you installed Outflank from'
        if not INSTALLED:
            install = f'pip install -e "{DATA_ROOT}[mp4]"'
        raise refuse(f"MP4 needs the optional package av: run {install}. A GIF needs nothing.") from None


def _shares(clip: Clip, every: int) -> Iterator[tuple[pygame.Surface, float]]:
    total = (clip.last - clip.first) // every + 1
    return ((picture, number / total) for number, picture in enumerate(clip.pictures(every), 1))


def _gif(clip: Clip, write: _Write) -> Generator[float, None, None]:
    samples = []
    for picture in clip.pictures(max(1, (clip.last - clip.first) // (_PALETTE_PICTURES - 1)), rehearsal=True):
        samples.append(colours_of(picture)[::2])
        yield 0.0
    gif = GifWriter(write, SIZE, palette_for(samples))
    for picture, share in _shares(clip, _GIF_EVERY):
        gif.add(picture, 1000 * _GIF_EVERY // TICKS_PER_SECOND)
        yield share
    gif.close()


def _mp4(clip: Clip, write: _Write) -> Generator[float, None, None]:
    """By way of a scratch file, since an MP4's header is finished last."""
    av = _av()
    try:
        with tempfile.TemporaryFile() as scratch:
            with av.open(scratch, "w", format="mp4") as video:
                codec = "libx264" if "libx264" in av.codecs_available else "mpeg4"
                options = {"crf": "18", "preset": "veryfast"} if codec == "libx264" else {"b": "6M"}
                stream = video.add_stream(codec, rate=TICKS_PER_SECOND // _MP4_EVERY, options=options)
                (stream.width, stream.height), stream.pix_fmt = SIZE, "yuv420p"
                for picture, share in _shares(clip, _MP4_EVERY):
                    pixels = np.frombuffer(pygame.image.tobytes(picture, "RGB"), np.uint8).reshape(*SIZE[::-1], 3)
                    video.mux(stream.encode(av.VideoFrame.from_ndarray(pixels, format="rgb24")))
                    yield share
                video.mux(stream.encode())
            scratch.seek(0)
            while part := scratch.read(1 << 20):
                write(part)
    except (OSError, av.FFmpegError) as error:
        raise refuse(f"the MP4 cannot be made: {error}") from None
