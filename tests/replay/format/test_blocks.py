import math
import random
import tracemalloc
import zlib

import pygame
import pytest

from game.ai.problems import BadInput
from game.records.trace import trace_line
from game.replay import Replay, Timeline, why
from game.replay.format.blocks import MAX_UNPACKED_BYTES, START, Block, pack_block, read_blocks
from game.runner.replaying import verify
from game.view import Camera, Hud, Renderer, Ui
from tests.replay.games import plain, rewrite, without


def use_fully(path):
    replay = Replay(path)
    Timeline(replay.frames()).work()
    for tick in (1, 60, 130):
        frame = replay.frame(tick)
        trace_line(frame)
        for row in range(len(frame.snapshot.enemies.names)):
            why(frame, replay.minds_at(tick), row)
    return replay


def draw(replay, tick):
    screen, camera, ui = pygame.Surface((320, 200)), Camera(), Ui()
    (stage, first), *rest = replay.history(tick, 5)
    renderer = Renderer(stage, replay.bundle_at(tick), first)
    for stage, snapshot in rest:
        renderer.take(snapshot, stage, replay.bundle_at(tick))
    camera.fit(screen.size)
    renderer.draw(screen, camera, 0.5)
    ui.begin(screen)
    Hud().draw(ui, renderer, 0, camera.viewport)
    ui.end()


def test_a_file_cut_anywhere_opens_with_its_whole_chunks_and_takes_bookmarks(recorded, tmp_path):
    data, path, lengths = recorded[0].read_bytes(), tmp_path / "r", set()
    head_end = len(START) + len(read_blocks(recorded[0])[0].as_bytes())
    for size in [*range(head_end, len(data), 373), len(data) - 5]:
        path.write_bytes(data[:size] + b"\0" * (size % 2 * 4096))
        replay = Replay(path)
        lengths.add(replay.last_tick)
        assert "cut short" in replay.note
        if replay.last_tick:
            assert plain(replay.frame(replay.last_tick)) == plain(recorded[1][replay.last_tick - 1])
            replay.add_bookmark(5, "still works")
            again = Replay(path)
            assert again.bookmarks == replay.bookmarks and again.cut_short and again.last_tick == replay.last_tick
    assert lengths == {0, 100, 200, 240}


def test_a_changed_byte_costs_at_most_its_own_chunk_and_fails_verify(recorded, tmp_path):
    data, path, start = recorded[0].read_bytes(), tmp_path / "r", len(START)
    places = [(3, None)]
    for block in read_blocks(recorded[0]):
        end = start + len(block.as_bytes())
        places += [(start + offset % 32, None) for offset in (start, start + 13)]
        places += [(index, block) for index in ((start + 32 + end) // 2, end - 1)]
        start = end
    for index, hit in places:
        path.write_bytes(data[:index] + bytes([data[index] ^ (1 << index % 8 | index % 3)]) + data[index + 1 :])
        replay = Replay(path)
        lost = [(hit.number, hit.number + hit.ticks - 1)] if hit and hit.kind == b"TICK" else []
        assert replay.gaps == lost and "damaged" in replay.note and not replay.cut_short
        for tick in filter(replay.has, (60, 140, 240)):
            assert plain(replay.frame(tick)) == plain(recorded[1][tick - 1])
        with pytest.raises(BadInput, match="damaged"):
            verify(replay)


@pytest.mark.parametrize(("lost", "left"), [(1, (101, 240)), (101, (1, 240)), (201, (1, 200))])
def test_a_missing_chunk_leaves_a_gap(recorded, tmp_path, lost, left):
    blocks = [b for b in read_blocks(recorded[0]) if (b.kind, b.number) != (b"TICK", lost)]
    (tmp_path / "r").write_bytes(START + b"".join(block.as_bytes() for block in blocks))
    replay = Replay(tmp_path / "r")
    assert [frame.tick for frame in replay.frames()] == [t for t in range(1, 241) if not lost <= t < lost + 100]
    assert (replay.nearest(1), replay.nearest(240)) == left and Timeline(replay.frames()).work()
    assert replay.history(replay.nearest(205), 150)[0][1].tick == {1: 101, 101: 201, 201: 51}[lost]
    with pytest.raises(BadInput, match="damaged, and lacks"):
        replay.frame(lost + 5)


def test_the_bands_after_a_gap_show_what_changed_in_it(recorded, tmp_path):
    def bands(path):
        timeline = Timeline(Replay(path).frames())
        timeline.work()
        spans = (timeline.spans(name, band, 150, 150) for name in "ab" for band in ("alert", "target"))
        return [[span.label for span in some] for some in spans]

    damaged = without(recorded[0], tmp_path / "r", lambda block: (block.kind, block.number) == (b"TICK", 1))
    assert bands(damaged) == bands(recorded[0]) and bands(damaged)[:2] == [["combat"], ["hero"]]


def test_a_shared_block_beyond_mending_costs_the_chunks_that_need_it(recorded, tmp_path):
    scene = next(block for block in read_blocks(recorded[0]) if block.kind == b"SCEN").as_bytes()
    (tmp_path / "r").write_bytes(recorded[0].read_bytes().replace(scene, scene[:40] + b"wrong" + scene[45:]))
    replay = Replay(tmp_path / "r")
    assert replay.gaps == [(1, 100)] and len(list(replay.frames())) == 140


BOMB = memoryview(zlib.compress(bytes(1 << 20)))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "empty"),
        (b"GIF89a" + bytes(99), "not an Outflank replay"),
        (START[:9], "cut short"),
        (START, "cut short"),
        (START.replace(b"\r\n", b"\n") + b"more", "copied as text"),
        (START[:-2] + b"\3\0", "newer Outflank: its format is version 3"),
        (START + Block(b"HEAD", 0, 0, MAX_UNPACKED_BYTES + 1, BOMB).as_bytes(), "past the limit"),
        (START + Block(b"HEAD", 0, 0, 100, BOMB).as_bytes(), "past its stated limit"),
        (START + pack_block(b"HEAD", b"\xc1"), "damaged"),
    ],
    ids=range(9),
)
def test_other_files_get_their_own_message(tmp_path, data, message):
    (tmp_path / "r").write_bytes(data)
    with pytest.raises(BadInput, match=message) as caught:
        Replay(tmp_path / "r")
    assert caught.value.problems[0].file == str(tmp_path / "r")


@pytest.mark.parametrize("key", ["../x.toml", "/etc/x", "C:\\x", "trees\\..\\..\\x"])
def test_a_file_name_cannot_lead_out_of_its_folder(recorded, tmp_path, key):
    path = rewrite(recorded[0], tmp_path / "r", b"HEAD", lambda head: head["files"].update({key: b""}))
    with pytest.raises(BadInput, match="leads out"):
        Replay(path)


def test_nonsense_behind_good_checksums_is_refused_or_harmless(recorded, tmp_path):
    pygame.init()
    dice, refused = random.Random(5), 0
    nonsense = [-1, 99, 1 << 40, math.nan, math.inf, 1e300, "", "x", "\0", [], None, b""]

    def spoil(value):
        while True:
            key = dice.choice(list(value) if isinstance(value, dict) else range(min(len(value), 12)))
            if not isinstance(value[key], dict | list) or not value[key] or dice.random() < 0.08:
                value[key] = dice.choice(nonsense)
                return
            value = value[key]

    for kind in [b"TICK"] * 40 + [b"SCEN", b"LEVL", b"TREE", b"CMDS"] * 8:
        try:
            draw(use_fully(rewrite(recorded[0], tmp_path / "r", kind, spoil)), 5)
        except BadInput:
            refused += 1
    assert 20 < refused < 72


def test_what_a_later_game_may_add_does_not_stop_viewing(recorded, tmp_path):
    def add(chunk):
        chunk["weather"] = "rain"
        chunk["thoughts"][0].append([10**6, 0, "daydream"])
        chunk["ticks"][0][0][0].append("a new field of a player")
        chunk["ticks"][0][3].append({"type": "thunder", "loudness": 3})
        for run in chunk["runs"]:
            plane, extra = len(run["columns"]) // 4, bytes(run["ticks"] * run["enemies"])
            run["columns"] = b"".join(run["columns"][i * plane : (i + 1) * plane] + extra for i in range(4))
            run["mind_columns"] += 1

    path = rewrite(recorded[0], tmp_path / "r", b"TICK", add)
    path.write_bytes(path.read_bytes() + pack_block(b"NEWS", b"anything"))
    replay = use_fully(path)
    assert replay.frame(1).snapshot.events[-1].type == "thunder"
    assert plain(replay.frame(50)) == plain(recorded[1][49])

    replay = use_fully(rewrite(recorded[0], path, b"CMDS", lambda some: [[20, {"command": "Teleport"}], *some]))
    with pytest.raises(BadInput, match="tick 20 has a command that this version does not know"):
        verify(replay)


def test_reading_takes_memory_in_proportion_to_the_file(recorded):
    tracemalloc.start()
    try:
        Replay(recorded[0]).frame(1)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 16 << 20
