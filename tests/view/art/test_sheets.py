import io

import pygame
import pytest
from PIL import Image

from game.records.bundle import Bundle
from game.records.snapshot import Look
from game.view import check_sheet
from game.view.art.sprites import Sprites
from tests.view.staging import art

LAYOUT = """# A thing, après tout.
frame = [2, 2]
directions = 4

[animations]
idle = { first = 0, frames = 2, fps = 1 }
die = { first = 2, frames = 2, fps = 1, loop = false }
"""


def png(size=(8, 8)):
    """Each frame's red is its column and its green is its row."""
    image, data = Image.new("RGBA", size), io.BytesIO()
    for x, y in ((x, y) for x in range(min(8, size[0])) for y in range(min(8, size[1]))):
        image.putpixel((x, y), (x // 2, y // 2, 0, 255))
    image.save(data, "PNG")
    return data.getvalue()


def bundle(layout=LAYOUT, picture=None):
    text = layout.encode() if isinstance(layout, str) else layout
    return Bundle({"sprites/a.png": png() if picture is None else picture, "sprites/a.toml": text})


@pytest.mark.parametrize(
    ("name", "seconds", "turn", "cell"),
    [("idle", 3.5, 0, (1, 0)), ("die", 99, 0.25, (3, 1)), ("run", 0, -0.25, (0, 3)), ("die", -1, -0.05, (2, 0))],
)
def test_frames_follow_time_and_facing(name, seconds, turn, cell):
    image, left, top = Sprites(bundle()).find("a").frame(name, seconds, turn, 40)
    assert (image.get_at((0, 0))[:2], image.size, left, top) == (cell, (4, 4), -2, -2)


def test_a_picture_alone_is_one_frame():
    assert Sprites(Bundle({"sprites/a.png": png()})).find("a").frame("walk", 5, 0.5, 20)[0].size == (8, 8)


@pytest.mark.parametrize(
    "saved",
    [LAYOUT.replace("\n", "\r\n").encode("utf-8-sig"), LAYOUT.encode("utf-16"), LAYOUT.replace("idle", "Idle ")],
)
def test_a_layout_reads_as_people_save_it(saved):
    assert Sprites(bundle(saved)).find("a").animation("idle").frames == 2


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("directions = 4", "direction = 4", 3, "did you mean 'directions'"),
        ("directions = 4", "directions = 8", 3, "needs 8 rows"),
        ("[2, 2]", "[20, 2]", 2, "larger than the 8×8 picture"),
        ("[2, 2]", "[0, 2]", 2, "out of range"),
        ("first = 2", "first = 3", 7, "needs 5 columns"),
        ("fps = 1, loop", "fps = nan, loop", 7, "finite"),
        ("[animations]", "[animations", 5, "not valid TOML"),
    ],
)
def test_a_bad_layout_gets_its_file_line_and_cause(old, new, line, cause):
    (problem,) = check_sheet(bundle(LAYOUT.replace(old, new)), "a")
    assert (problem.file, problem.line) == ("sprites/a.toml", line)
    assert cause in problem.message


@pytest.mark.parametrize(("picture", "cause"), [(b"", "not a PNG"), (png()[:60], "damaged"), (png((5000, 1)), "limit")])
def test_a_bad_picture_is_reported_once_and_gets_a_placeholder(picture, cause):
    sprites, look = Sprites(bundle(picture=picture)), Look("a", "#ff0000", 0.4, ())
    assert sprites.creature(look) is sprites.creature(look)
    (problem,) = sprites.problems
    assert problem.file == "sprites/a.png"
    assert cause in problem.message


def test_a_placeholder_has_the_colour_and_shows_the_facing():
    sheet = Sprites(Bundle()).creature(Look("none", "#00c000", 0.4, ()))
    frames = [sheet.frame("idle", 0, turn / 8, 20)[0] for turn in range(8)]
    red, green, _, _ = pygame.transform.average_color(frames[0], consider_alpha=True)
    assert green > 2 * red
    assert len({pygame.image.tobytes(frame, "RGBA") for frame in frames}) == 8


def test_the_built_in_sheets_are_sound():
    names = art().stems("sprites", ".png")
    assert "stalker" in names
    assert [problem for name in names for problem in check_sheet(art(), name)] == []
