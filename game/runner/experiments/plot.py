"""A sweep as a picture: one small chart for each measure."""

import io
import math
from collections.abc import Sequence
from typing import Any

from PIL import Image, ImageDraw, ImageFont

from game.runner.experiments.comparison import Metrics
from game.runner.experiments.intervals import Estimate
from game.runner.experiments.measures import MEASURES

_OVERSAMPLE = 2  # Pillow draws lines without anti-aliasing, so all is drawn large and shrunk.
_CHART = (380, 250)  # Pixels, like the sizes below.
_LONE_CHART = (760, 420)
_HEADING = 78
_MARGINS = (58, 38, 26, 40)  # Round a chart's axes: left, top, right and bottom.
_MOST_COLUMNS = 4
_MOST_LABELS = 7
_PAPER = "#ffffff"
_INK = "#1c1b29"
_MUTED = "#6b7186"
_RULE = "#e6e8ee"
_LINE = "#17698a"
_BAND = "#cfe7ee"
_BASELINE = "#d9731a"

Place = tuple[float, float]


class _Pen:
    def __init__(self, size: tuple[int, int]) -> None:
        self.image = Image.new("RGB", (size[0] * _OVERSAMPLE, size[1] * _OVERSAMPLE), _PAPER)
        self._draw = ImageDraw.Draw(self.image)

    def text(self, at: Place, words: str, size: int = 12, colour: str = _MUTED, anchor: str = "lm") -> None:
        self._draw.text(_large([at])[0], words, colour, ImageFont.load_default(size * _OVERSAMPLE), anchor)

    def line(self, places: Sequence[Place], colour: str, width: int = 1) -> None:
        self._draw.line(_large(places), colour, width * _OVERSAMPLE, "curve")

    def area(self, places: Sequence[Place], colour: str) -> None:
        self._draw.polygon(_large(places), colour)

    def dot(self, at: Place, colour: str) -> None:
        self._draw.ellipse(_large([(at[0] - 3.5, at[1] - 3.5), (at[0] + 3.5, at[1] + 3.5)]), colour)


def plot_sweep(key: str, caption: str, values: Sequence[Any], steps: Sequence[Metrics]) -> bytes:
    """A PNG. `steps` has the metrics at each value."""
    names = list(steps[0])
    columns = math.ceil(len(names) / math.ceil(len(names) / _MOST_COLUMNS))
    width, height = _CHART if len(names) > 1 else _LONE_CHART
    pen = _Pen((columns * width, _HEADING + math.ceil(len(names) / columns) * height))
    pen.text((18, 22), key, 20, _INK)
    pen.text((18, 47), caption, 13)
    pen.text((18, 66), "Means with 95% intervals. The dashed line is the game without any change.", 13)
    for number, name in enumerate(names):
        row, column = divmod(number, columns)
        left = column * width + _MARGINS[0]
        top = _HEADING + row * height + _MARGINS[1]
        axes = left, top, left + width - _MARGINS[0] - _MARGINS[2], top + height - _MARGINS[1] - _MARGINS[3]
        _chart(pen, axes, name, values, [step[name].changed for step in steps], steps[0][name].baseline.mean)
    file = io.BytesIO()
    pen.image.reduce(_OVERSAMPLE).save(file, "PNG")
    return file.getvalue()


def _chart(
    pen: _Pen,
    axes: tuple[int, int, int, int],
    name: str,
    values: Sequence[Any],
    estimates: Sequence[Estimate],
    baseline: float | None,
) -> None:
    left, top, right, bottom = axes
    title, unit = MEASURES[name]
    pen.text((left, top - 18), title.capitalize() + (f" ({unit})" if unit else ""), 14, _INK)
    highest = max(baseline or 0, *((mean or 0) + (margin or 0) for mean, margin, _ in estimates))
    marks = _round_marks(1.0 if unit == "share" else highest or 1.0)

    def y_of(figure: float) -> float:
        return bottom - (bottom - top) * min(max(figure / marks[-1], 0), 1)

    is_range = not any(isinstance(value, bool | str) for value in values)
    shares = [
        (value - values[0]) / (values[-1] - values[0]) if is_range else (index + 0.5) / len(values)
        for index, value in enumerate(values)
    ]
    xs = [left + (right - left) * share for share in shares]
    for mark in marks:
        pen.line([(left, y_of(mark)), (right, y_of(mark))], _RULE if mark else _MUTED)
        pen.text((left - 9, y_of(mark)), f"{mark:g}", anchor="rm")
    for x, value in list(zip(xs, values, strict=True))[:: math.ceil(len(values) / _MOST_LABELS)]:
        pen.text((x, bottom + 15), f"{value:.4g}" if isinstance(value, float) else str(value).lower(), anchor="mm")

    # For each value with a figure: its x, and the y of its mean and of its interval's ends.
    points = {
        index: (x, y_of(mean), y_of(mean - (margin or 0)), y_of(mean + (margin or 0)))
        for index, (x, (mean, margin, _)) in enumerate(zip(xs, estimates, strict=True))
        if mean is not None
    }
    joined = [(points[index], points[index + 1]) for index in points if is_range and index + 1 in points]
    for x, _, low, high in points.values():
        pen.line([(x, low), (x, high)], _BAND, 1 if joined else 14)
    for (x, _, low, high), (next_x, _, next_low, next_high) in joined:
        pen.area([(x, low), (next_x, next_low), (next_x, next_high), (x, high)], _BAND)
    if baseline is not None:
        for x in range(left, right - 5, 11):
            pen.line([(x, y_of(baseline)), (x + 6, y_of(baseline))], _BASELINE, 2)
    for point, next_point in joined:
        pen.line([point[:2], next_point[:2]], _LINE, 2)
    for point in points.values():
        pen.dot(point[:2], _LINE)
    if not points:
        pen.text(((left + right) / 2, (top + bottom) / 2), "no game gave this figure", anchor="mm")


def _round_marks(highest: float) -> list[float]:
    """
    >>> _round_marks(37)
    [0.0, 10.0, 20.0, 30.0, 40.0]
    """
    power = 10.0 ** math.floor(math.log10(highest / 5))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor * 5 >= highest)
    return [step * count for count in range(math.ceil(highest / step) + 1)]


def _large(places: Sequence[Place]) -> list[Place]:
    return [(x * _OVERSAMPLE, y * _OVERSAMPLE) for x, y in places]
