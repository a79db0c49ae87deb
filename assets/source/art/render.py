"""Turns a model into pixel art: a z-buffer, banded shading, contour lines and an outline."""

import numpy as np
from numpy.typing import NDArray
from PIL import ImageColor

from ..palette import INK, RAMPS
from .model import Floats, Model, Paint, turn
from .sheet import Picture, outlined

Ints = NDArray[np.int64]

# Screen x, screen y and nearness, for a camera 43 degrees above the floor.
CAMERA = np.array([[1, 0, 0], [0, 0.682, -0.731], [0, 0.731, 0.682]])
LIGHT = np.array([-0.42, -0.68, 0.6])
BANDS = np.array([-0.12, 0.42, 0.87])
CONTOUR_DEPTH = 2.6
DOT_BIAS = 1.1
FAR = -1000.0

COLOURS = np.array([ImageColor.getcolor(c, "RGBA") for c in (INK, *sum(RAMPS.values(), ()))], np.uint8)
FIRST = dict(zip(RAMPS, np.cumsum([1, *map(len, RAMPS.values())]).tolist(), strict=False))


def render(model: Model, heading: float = 0, dim: int = 0) -> Picture:
    """The model turned `heading` degrees clockwise from east, `dim` steps darker."""
    view = CAMERA @ turn(yaw=heading)
    centres = np.array([view @ ball[0] for ball in model.balls])
    axes = np.array([view @ ball[1] for ball in model.balls])
    limbs = np.array([[*view @ a, ra, *view @ b, rb] for a, b, ra, rb, _ in model.limbs]).reshape(-1, 2, 4)
    dots = np.array([view @ at for at, _ in model.dots]).reshape(-1, 3)
    middles = np.vstack([centres, limbs[..., :3].reshape(-1, 3), dots])[:, :2]
    reach = np.concatenate([np.linalg.norm(axes, axis=2).max(1), limbs[..., 3].ravel(), np.zeros(len(dots))])
    left, top = np.floor((middles - reach[:, None]).min(0)).astype(int) - 2
    right, bottom = np.ceil((middles + reach[:, None]).max(0)).astype(int) + 3
    y, x = np.mgrid[top:bottom, left:right].astype(float)

    paints = [ball[2] for ball in model.balls] + [limb[4] for limb in model.limbs]
    surfaces = (_ellipsoids(centres, axes, x.ravel(), y.ravel()), _tubes(limbs, x.ravel(), y.ravel()))
    depths, lights = (np.vstack(layers) for layers in zip(*surfaces, strict=True))
    owner = depths.argmax(0)
    depth, light = (a[owner, np.arange(x.size)].reshape(x.shape) for a in (depths, lights))
    colour = _shade(paints, owner.reshape(x.shape), depth, light, dim)

    solid = depth > FAR
    for (dot_x, dot_y, near), (_, paint) in zip(dots, model.dots, strict=True):
        pixel = round(dot_y + 0.01) - top, round(dot_x + 0.01) - left
        if near + DOT_BIAS >= depth[pixel]:
            colour[pixel], solid[pixel] = FIRST[paint.ramp] + paint.light, True
    return Picture(outlined(COLOURS[colour] * solid[..., None]), (int(-left), int(-top)))


def _ellipsoids(centres: Floats, axes: Floats, x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """Nearness and light for each ellipsoid at each pixel."""
    inverse = np.linalg.inv(axes)
    form = inverse.transpose(0, 2, 1) @ inverse
    (xx, xy, xz), (_, yy, yz), (_, _, zz) = form.transpose(1, 2, 0)[..., None]
    dx, dy = x - centres[:, :1], y - centres[:, 1:2]
    half = xz * dx + yz * dy
    square = half * half - zz * (xx * dx * dx + 2 * xy * dx * dy + yy * dy * dy - 1)
    root = np.sqrt(np.maximum(square, 0))
    dz = (root - half) / zz
    nx, ny = xx * dx + xy * dy + xz * dz, xy * dx + yy * dy + yz * dz
    light = (LIGHT[0] * nx + LIGHT[1] * ny + LIGHT[2] * root) / np.sqrt(nx * nx + ny * ny + root * root + 1e-12)
    return np.where(square > 1e-9, centres[:, 2:] + dz, FAR), light


def _tubes(limbs: Floats, x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """The same for limbs. Each pixel sees a sphere at the closest point of the limb's axis on screen."""
    start_x, start_y, start_z, start_radius = limbs[:, 0].T[..., None]
    run_x, run_y, run_z, taper = (limbs[:, 1] - limbs[:, 0]).T[..., None]
    dx, dy = x - start_x, y - start_y
    along = np.clip((dx * run_x + dy * run_y) / (run_x * run_x + run_y * run_y + 1e-6), 0, 1)
    dx, dy, radius = dx - along * run_x, dy - along * run_y, start_radius + along * taper
    square = radius * radius - dx * dx - dy * dy
    dz = np.sqrt(np.maximum(square, 0))
    light = (LIGHT[0] * dx + LIGHT[1] * dy + LIGHT[2] * dz) / radius
    # A limb one pixel wide would sparkle if it were shaded as a tube.
    light = np.where(radius < 0.95, 0.35 + 0.3 * light + 0.1 * (radius < 0.7), light)
    return np.where(square > 1e-9, start_z + along * run_z + dz, FAR), light


def _shade(paints: list[Paint], owner: Ints, depth: Floats, light: Floats, dim: int) -> Ints:
    first, darkest, lightest = np.array([(FIRST[p.ramp], p.dark, p.light) for p in paints]).T[:, owner]
    step = np.maximum(lightest - len(BANDS) + np.digitize(light, BANDS), darkest)
    # A surface darkens beside whatever stands well in front of it, which separates limbs from bodies.
    behind = np.zeros(owner.shape, bool)
    for shift in ((0, 1), (0, -1), (1, 0), (-1, 0)):
        nearer = np.roll(depth, shift, (0, 1)) > depth + CONTOUR_DEPTH
        behind |= nearer & (np.roll(owner, shift, (0, 1)) != owner)
    step = np.where(behind & (darkest < lightest), np.minimum(step - 1, darkest), step)
    colour: Ints = np.where(step < 0, 0, first + np.maximum(step - dim, 0))
    return colour
