"""Reads and checks a sprite sheet: `sprites/NAME.png` and the `sprites/NAME.toml` beside it."""

import io
import re
import tomllib
import warnings
from typing import Annotated

import pygame
from PIL import Image

from game.ai.params import BadValue, KeyPath, Params, Spec, build, normalise_key
from game.ai.problems import BadInput, Problem, decode_text, refuse
from game.records.bundle import Bundle

MAX_SHEET_SIDE, MAX_FRAME_SIDE = 4096, 512


class Animation(Params):
    first: Annotated[int, Spec("Its first column, counting from 0.", 0, MAX_SHEET_SIDE)] = 0
    frames: Annotated[int, Spec("How many columns it has.", 1, MAX_SHEET_SIDE)] = 1
    fps: Annotated[float, Spec("How fast it plays.", 0, 120, "frames a second")] = 8.0
    loop: Annotated[bool, Spec("Whether it repeats, or else holds its last frame.")] = True

    def column(self, seconds: float) -> int:
        frame = int(seconds * self.fps) if seconds > 0 else 0
        return self.first + (frame % self.frames if self.loop else min(frame, self.frames - 1))


class Layout(Params):
    frame: Annotated[tuple[int, int], Spec("A frame's width and height.", 1, MAX_FRAME_SIDE, "pixels")]
    anchor: Annotated[
        tuple[int, int] | None,
        Spec("The pixel on the body's position; the centre if left out.", -MAX_FRAME_SIDE, MAX_FRAME_SIDE, "pixels"),
    ] = None
    directions: Annotated[int, Spec("Rows. The first faces east, and the rest follow clockwise.", 1, 64)] = 1
    animations: dict[str, Animation] | None = None


def read_sheet(bundle: Bundle, name: str) -> tuple[pygame.Surface, Layout]:
    """Raises BadInput."""
    picture, table = f"sprites/{name}.png", f"sprites/{name}.toml"
    image = _read_image(bundle.read(picture), bundle.shown(picture))
    if table in bundle.files:
        return image, _read_layout(bundle.files[table], bundle.shown(table), image.size)
    if max(image.size) > MAX_FRAME_SIDE:
        cause = f"too large for one frame (the limit is {MAX_FRAME_SIDE} pixels a side); describe it in {name}.toml"
        raise refuse(cause, bundle.shown(picture))
    return image, Layout(frame=image.size)


def check_sheet(bundle: Bundle, name: str) -> tuple[Problem, ...]:
    """What is wrong with a sheet. Needs no window."""
    try:
        read_sheet(bundle, name)
    except BadInput as error:
        return error.problems
    return ()


def _read_image(data: bytes, file: str) -> pygame.Surface:
    too_large = refuse(f"larger than the limit of {MAX_SHEET_SIDE} pixels a side", file)
    try:
        # Pillow tells the size before it decodes, so a small file cannot ask for gigabytes.
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data), formats=["PNG"]) as image:
            if max(image.size) > MAX_SHEET_SIDE:
                raise too_large
            return pygame.image.frombytes(image.convert("RGBA").tobytes("raw", "BGRA"), image.size, "BGRA")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, ValueError):
        raise refuse("not a PNG image, or a damaged one", file) from None


def _read_layout(data: bytes, file: str, size: tuple[int, int]) -> Layout:
    text = decode_text(data, file)
    try:
        layout = build(Layout, tomllib.loads(text))
        _check_fit(layout, size)
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"at line (\d+)", str(error))
        cause = str(error).partition(" (at ")[0]
        raise refuse(f"not valid TOML: {cause}", file, int(line[1]) if line else text.count("\n") + 1) from None
    except RecursionError:
        raise refuse("not valid TOML: nested too deeply", file) from None
    except BadValue as error:
        raise refuse(str(error), file, _line_of(error.path, text)) from None
    return layout


def _check_fit(layout: Layout, size: tuple[int, int]) -> None:
    columns, rows = size[0] // layout.frame[0], size[1] // layout.frame[1]
    picture = f"the {size[0]}×{size[1]} picture"
    if not columns or not rows:
        raise BadValue(("frame",), f"a frame is larger than {picture}")
    if layout.directions > rows:
        raise BadValue(("directions",), f"needs {layout.directions} rows, but {picture} has {rows}")
    for name, animation in (layout.animations or {}).items():
        if (needed := animation.first + animation.frames) > columns:
            raise BadValue(("animations", name), f"needs {needed} columns, but {picture} has {columns}")


def _line_of(path: KeyPath, text: str) -> int | None:
    """The line that names the last of a path's keys, looking for each one from where the one before it was."""
    lines, found = [normalise_key(line.partition("#")[0].replace("=", " = ")) for line in text.split("\n")], None
    for key in path:
        named = re.compile(rf"(?<![a-z0-9]){re.escape(str(key))}(?![a-z0-9])")
        if isinstance(key, str):
            found = next((i for i in range(found or 0, len(lines)) if named.search(lines[i])), found)
    return None if found is None else found + 1
