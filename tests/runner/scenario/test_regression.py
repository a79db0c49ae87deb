import json
from typing import get_args, get_type_hints

import pygame
import pytest

from game.app.viewer import open_file
from game.content.launch import WorldOptions, prepare
from game.content.scenarios.format import Expectation
from game.explain.findings import Fault
from game.records.trace import trace_line
from game.replay import Replay
from game.runner.session import Session
from tests.app.window_driver import Driver

ROOM = '''
seconds = {seconds}
assets = "own"
map = """
################
#..............#
#..............#
#..............#
#..............#
#..............#
################
"""
[[players]]
name = "hero"
at = [2.5, 3.5]
invulnerable = true
script = [{{ time = 0.5, move = [3.5, 1.5] }}, {{ time = 2.6, move = [4.5, 4.5] }}, {{ time = 3.2, face = [9, 9] }}]

[[enemies]]
name = "a"
kind = "stalker"
at = [8.5, 3.5]
facing = [-1, 0]

[set]
{values}
'''
# It waits first, so a fault comes back on time only if the tree's own state does.
TREE = """<root BTCPP_format="4"><BehaviorTree ID="Main"><Sequence>
<Sleep msec="2600"/><KeepRunningUntilFailure><ForceSuccess>{}</ForceSuccess></KeepRunningUntilFailure>
</Sequence></BehaviorTree></root>"""
RING = """
points = { generator = "rings" }
tests = [{ test = "distance", use = "filter", min = 50 }, { test = "distance", name = "near", preferred = 0 }]
"""
ASK = '<RunQuery query="ring" into="{spot}" claim="false"/><Sleep msec="200"/>'
NEAR = ASK.replace("claim", 'set="distance.min=0" claim')
FAR = ASK.replace("claim", 'set="distance.min=5" claim')

# For each: the seconds to play, the faulty part of the tree, and what mends it: a value, or an edit to the tree.
CASES = {
    "stuck": (6, '<MoveTo goal="14.5;1.5"/>', "enemies.stalker.body.walk=2"),
    "no point": (5, f"<Sequence>{ASK}</Sequence>", "queries.ring.distance.min=0"),
    "tree fault": (3, '<Script code="n := 1 / (health - 1)"/>', ("health - 1", "health + 1")),
    "dithering": (6, f"<Sequence>{NEAR}{FAR}</Sequence>", ("min=5", "min=0")),
    "never attacks": (13.5, '<Perform action="bite" at="{target}" _failureIf="health == 1"/>', ("== 1", "== 0")),
}


@pytest.fixture
def run(run_command):
    return run_command


def record_fault(run, folder, fault):
    seconds, body, _ = CASES[fault]
    for name, text in {"trees/stalker.xml": TREE.format(body), "queries/ring.toml": RING}.items():
        (folder / "own" / name).parent.mkdir(parents=True)
        (folder / "own" / name).write_text(text)
    values = '"enemies.stalker.body.walk" = 0.22' if fault == "stuck" else ""
    (folder / "room.toml").write_text(ROOM.format(seconds=seconds, values=values))
    code, _, err = run("sim", folder / "room.toml", "--record", folder / "r")
    assert code == 0, err
    findings = json.loads(run("replay", folder / "r", "--findings", "--json")[1])["findings"]
    return next((number, found) for number, found in enumerate(findings, 1) if found["fault"] == fault)


@pytest.mark.parametrize("fault", CASES)
def test_an_exported_finding_fails_until_it_is_mended(run, tmp_path, fault):
    number, _ = record_fault(run, tmp_path, fault)
    out = tmp_path / "test.toml"
    code, said, err = run("replay", tmp_path / "r", "--scenario", out, "--finding", number)
    assert code == 0 and "the fault recurs" in said, err
    code, _, err = run("sim", out)
    assert code == 1 and "expectation failed: it happened" in err

    mend, tree = CASES[fault][2], tmp_path / "own/trees/stalker.xml"
    if isinstance(mend, tuple):
        tree.write_text(tree.read_text().replace(*mend))
    how = ("--assets", tmp_path / "own") if isinstance(mend, tuple) else ("--set", mend)
    assert run("sim", out, *how)[::2] == (0, "")


def test_every_sort_of_finding_can_be_expected():
    assert set(CASES) == set(get_args(Fault)) == set(get_args(get_args(get_type_hints(Expectation)["fault"])[0]))


@pytest.fixture
def stuck(run, tmp_path):
    """The scenario of a moment at which an enemy is stuck, and the replay's tick that it starts after."""
    _, found = record_fault(run, tmp_path, "stuck")
    assert run("replay", tmp_path / "r", "--scenario", tmp_path / "test.toml", "--at", found["start"] / 60)[0] == 0
    return tmp_path / "test.toml", found["start"] - 120


def test_it_plays_exactly_as_the_replay_did_and_can_be_recorded(run, stuck, tmp_path):
    (path, start), replay = stuck, Replay(tmp_path / "r")
    session = Session(prepare(WorldOptions(path)))
    for tick in range(1, replay.last_tick - start + 1):
        now, then = session.advance(), replay.frame(start + tick)
        assert now.tick == tick and now.inputs == then.inputs
        assert trace_line(now) == trace_line(then) | {"tick": tick}
    run("sim", path, "--seconds", 1, "--record", tmp_path / "again")
    assert run("replay", tmp_path / "again", "--verify")[0] == 0


def test_an_edit_that_mends_nothing_does_not_pass(run, stuck, tmp_path):
    tree = tmp_path / "test_assets/trees/stalker.xml"
    tree.write_text(tree.read_text().replace("</Sequence>", '<Sleep msec="1"/></Sequence>'))
    assert run("sim", stuck[0], "--seconds", 4.6)[0] == 1


def test_an_edited_scene_is_played_as_written_and_a_damaged_state_is_refused(run, stuck):
    path, text = stuck[0], stuck[0].read_text()
    path.write_bytes(("\ufeff" + text).replace("\n", "\r\n").encode())
    assert prepare(WorldOptions(path)).setup.saved
    path.write_text(text.replace("#....", "#..#.", 1))
    launch = prepare(WorldOptions(path))
    assert launch.setup.saved is None and "has been edited" in str(launch.warnings[0])
    path.write_text(text[:-300] + text[-200:])
    code, _, err = run("sim", path)
    assert code == 2 and "test.toml:" in err and "saved state is damaged" in err


def test_the_moment_alone_can_be_asked_for(run, stuck, tmp_path):
    assert run("replay", tmp_path / "r", "--scenario", stuck[0], "--at", 4, "--finding", 0)[0] == 0
    assert "expect" not in stuck[0].read_text()
    assert "no finding 9" in run("replay", tmp_path / "r", "--scenario", stuck[0], "--finding", 9)[2]


def test_the_viewer_exports_the_finding_at_the_playhead(run, tmp_path, user_home):
    _, found = record_fault(run, tmp_path, "tree fault")
    window = Driver((768, 432))
    open_file(window.app, tmp_path / "r")
    viewer = window.top
    viewer.viewing.original.timeline.work()
    viewer.viewing.go_to(found["start"], "a")
    window.tap(pygame.K_e).click("export.This finding (tree fault) as a test")
    while window.top is not viewer:
        window.send()
    assert "the fault recurs" in window.toasts
    window.close()
    assert run("sim", user_home / "scenarios" / "a_tree_fault_1.toml")[0] == 1
