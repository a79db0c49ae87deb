import tomllib
import wave
from functools import cache
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from assets.source import art, audio
from assets.source.art import props
from assets.source.palette import INK, RAMPS

ASSETS = Path(__file__).parents[2] / "assets"
SPRITES, SOUNDS = ASSETS / "sprites", ASSETS / "sounds"
SHEETS = art.sheets()
ENEMIES = ("stalker", "lurker", "spitter", "brute", "listener", "shrieker", "queen", "halberdier", "arbalest", "lobber")
PLAYERS = ("player0", "player1", "player2", "player3")
PALETTE = {INK, *(colour for ramp in RAMPS.values() for colour in ramp)}


@cache
def pixels(name, folder=SPRITES):
    with Image.open(folder / f"{name}.png") as image:
        return np.asarray(image.convert("RGBA"))


@cache
def layout(name):
    return tomllib.loads((SPRITES / f"{name}.toml").read_text(encoding="utf-8"))


def cell(name, animation, frame=0, row=0):
    width, height = layout(name)["frame"]
    columns = layout(name)["animations"][animation]
    column = columns["first"] + frame % columns["frames"]
    return pixels(name)[row * height : (row + 1) * height, column * width : (column + 1) * width]


def coloured(picture, anchor):
    rows, columns = np.nonzero(picture[..., 3])
    places = zip((columns - anchor[0]).tolist(), (rows - anchor[1]).tolist(), strict=True)
    return set(zip(places, map(bytes, picture[rows, columns]), strict=True))


def outline(name, *where):
    return {place for place, _ in coloured(cell(name, *where), layout(name)["anchor"])}


def overlap(first, second):
    return len(first & second) / len(first | second)


def samples(path):
    with wave.open(str(path)) as file:
        assert file.getparams()[:3] == (1, 2, 7350 if path.stem.startswith("music") else 22_050), path.name
        return np.frombuffer(file.readframes(file.getnframes()), "<i2").astype(int)


@pytest.mark.parametrize("name", SHEETS)
def test_a_sheet_matches_its_description(name):
    described = layout(name)
    (width, height), (x, y) = described["frame"], described["anchor"]
    columns = [run["first"] + frame for run in described["animations"].values() for frame in range(run["frames"])]
    assert columns == list(range(len(columns)))
    assert pixels(name).shape == (height * described["directions"], width * len(columns), 4)
    assert 0 <= x < width and 0 <= y < height
    alpha = pixels(name)[..., 3].reshape(described["directions"], height, len(columns), width)
    assert alpha.any(axis=(1, 3)).all(), "a frame is empty"


@pytest.mark.parametrize("name", [*SHEETS, "icon"])
def test_a_sheet_has_hard_alpha_and_only_palette_colours(name):
    picture = pixels(name)
    used = np.unique(picture[picture[..., 3] > 0].view(">u4"))
    assert {f"#{colour:08x}" for colour in used.tolist()} <= {f"{colour}ff" for colour in PALETTE}


@pytest.mark.parametrize("name", SHEETS)
def test_a_committed_sheet_is_what_its_source_draws(name):
    """Each frame is drawn in one direction, taken in turn, as drawing them all is slow."""
    sheet, described = SHEETS[name], layout(name)
    assert list(described["animations"]) == list(sheet.animations)
    assert described["directions"] == sheet.directions
    for title, animation in sheet.animations.items():
        run = described["animations"][title]
        assert (run["frames"], run["fps"], run["loop"]) == (len(animation.frames), animation.fps, animation.loop)
        for index, draw in enumerate(animation.frames):
            row = (run["first"] + index) % sheet.directions
            committed = coloured(cell(name, title, index, row), described["anchor"])
            # Another machine's rounding may tip a pixel over a shading threshold.
            changed = committed ^ coloured(*draw(360 * row / sheet.directions))
            assert len(changed) <= 2, f"{title} {index} is stale: run python -m assets.source"


def test_saving_a_sheet_gives_the_committed_files(tmp_path):
    SHEETS["door"].save(tmp_path, "door")
    assert np.array_equal(pixels("door", tmp_path), pixels("door"))
    assert (tmp_path / "door.toml").read_text() == (SPRITES / "door.toml").read_text()


def test_the_icon_is_what_its_source_draws():
    assert pixels("icon").shape == (32, 32, 4)
    assert (np.asarray(props.icon()) != pixels("icon")).any(axis=2).sum() <= 1


@pytest.mark.parametrize(
    ("names", "animations"),
    [
        (ENEMIES, "idle walk run windup attack hurt stunned die call heal"),
        (PLAYERS, "idle sneak walk run dodge strike hurt die"),
        (["hive"], "idle dead"),
        (["door"], "closed open closed_side open_side locked locked_side"),
        (["ward"], "lit dead"),
        (["exit"], "open locked"),
        (["pickup"], "health ammo decoy upgrade sentry pistol crossbow shotgun rifle"),
    ],
)
def test_the_animations_that_the_game_asks_for_exist(names, animations):
    for name in names:
        assert set(layout(name)["animations"]) == set(animations.split())


def test_each_kind_has_its_own_silhouette():
    for first, second in combinations((*ENEMIES, "player0"), 2):
        assert overlap(outline(first, "idle"), outline(second, "idle")) < 0.7, (first, second)


@pytest.mark.parametrize("name", ENEMIES)
def test_a_wind_up_changes_the_silhouette_from_every_side(name):
    for row in range(8):
        assert overlap(outline(name, "idle", 0, row), outline(name, "windup", -1, row)) < 0.75, row


@pytest.mark.parametrize(("row", "ahead"), [(0, (1, 0)), (2, (0, 1)), (4, (-1, 0)), (6, (0, -1))])
def test_rows_turn_clockwise_from_east(row, ahead):
    def middle(animation):
        return np.mean(list(outline("stalker", animation, 1, row)), axis=0)

    assert (middle("attack") - middle("idle")) @ ahead > 2


def test_the_committed_sounds_are_what_the_sources_build(tmp_path):
    audio.build(tmp_path)
    built = sorted(tmp_path.iterdir())
    assert len(built) >= 55
    for path in built:
        fresh, committed = samples(path), samples(SOUNDS / path.name)
        assert len(fresh) == len(committed) and abs(fresh - committed).max() <= 2, f"{path.name} is stale"


def test_sounds_are_audible_and_neither_clip_nor_click():
    for path in SOUNDS.glob("*.wav"):
        sound = samples(path)
        assert 3000 < abs(sound).max() < 30_000, path.name
        assert abs(sound.mean()) < 100, path.name
        assert path.stem.startswith(("ambient", "music")) or sound[0] == sound[-1] == 0, path.name


@pytest.mark.parametrize(
    ("name", "length"),
    [("ambient", 12 * 22_050), ("music_calm", 2 * 70_560), ("music_wary", 70_560), ("music_fight", 70_560)],
)
def test_a_loop_has_no_seam(name, length):
    loop = samples(SOUNDS / f"{name}.wav")
    assert len(loop) == length
    bends = abs(np.diff(np.roll(loop, 100), 2))
    assert bends[97:101].max() <= np.percentile(bends, 99.9)


def test_the_sounds_and_the_music_stay_small():
    music = sum(path.stat().st_size for path in SOUNDS.glob("music*.wav"))
    assert 0 < music < 600_000
    assert sum(path.stat().st_size for path in SOUNDS.glob("*.wav")) - music < 3_000_000
