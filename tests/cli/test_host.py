"""Real hosts and real guests, as separate processes on loopback."""

import json
import re
import socket
import subprocess
import sys
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from game.cli import main
from tests.net.relay import Relay
from tests.runner.coop.party import HALL

ROOT = Path(__file__).resolve().parents[2]
PATIENCE = 40
# Runs a command, and asks it to stop once a file exists. On Windows `terminate` would kill it outright.
STOPPABLE = """
import os, signal, sys, threading, time
from game.cli import main
def watch():
    while not os.path.exists(sys.argv[1]):
        time.sleep(0.05)
    signal.raise_signal(signal.SIGTERM)
threading.Thread(target=watch, daemon=True).start()
sys.exit(main(sys.argv[2:]))
"""
# Runs a command, and then lists the modules that it loaded.
LISTING = "import sys; from game.cli import main; code = main(sys.argv[1:]); print(*sys.modules); sys.exit(code)"
SNIPER = (
    HALL
    + """
[[players]]
name = "near"
at = [11.5, 2.5]
invulnerable = true
[[players]]
name = "sniper"
at = [7.5, 4.5]
weapon = "rifle"
invulnerable = true
[[enemies]]
name = "e"
kind = "stalker"
at = [14.5, 4.5]
facing = [-1, -0.5]
frozen = true
invulnerable = true
"""
)


@pytest.fixture
def start(tmp_path):
    started = []

    def run(*words, script=(str(ROOT / "run.py"),)):
        command = [sys.executable, *script, *map(str, words)]
        started.append(subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True))
        return started[-1]

    yield run
    for process in started:
        process.kill()
        process.communicate()


def host(start, *words):
    """The process, its port and its code."""
    process = start("host", "--headless", "--port", 0, *words)
    found = re.fullmatch(r"hosting on 127\.0\.0\.1:(\d+) with code (.+)\n", process.stdout.readline())
    assert found, process.stderr.read()
    return process, int(found[1]), found[2]


def join(start, port, code, *words, **how):
    return start("join", f"127.0.0.1:{port}", "--code", code, "--headless", *words, **how)


def finish(process, code=0):
    out, err = process.communicate(timeout=PATIENCE)
    assert (process.returncode, len(err.splitlines())) == (code, 1 if code else 0), err
    return err if code else out


def lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def test_guests_see_what_the_host_simulated_and_run_no_ai(start, tmp_path):
    traces, replay = [tmp_path / f"{name}.jsonl" for name in ("host", "ann", "bob")], tmp_path / "game.replay"
    world = ("--level", "levels/arena.tmx", "--enemies", 12, "--seconds", 1.5)
    process, port, code = host(start, *world, "--players", 2, "--trace", traces[0], "--record", replay)
    with closing(Relay(port)) as relay:
        ann = join(start, port, code, "--name", "ann", "--bot", "fighter", "--trace", traces[1], script=("-c", LISTING))
        bob = join(start, relay.port, code.lower(), "--name", "bob", "--bot", "sneaker", "--trace", traces[2])
        modules = finish(ann).split()
        assert finish(bob) == "the game is over\n"
    assert finish(process).endswith("timeout after 1.5 s\n")

    simulated = lines(traces[0])
    for enemy in (enemy for line in simulated for enemy in line["enemies"]):
        del enemy["target"], enemy["goal"], enemy["squad"], enemy["role"]
    assert len(simulated) == 90
    assert lines(traces[1]) == lines(traces[2]) == simulated
    assert {event["by"] for line in simulated for event in line["events"] if event["type"] == "sound"} >= {"ann"}
    assert "game.sim.player.move" in modules
    ai = ("game.ai.behavior", "game.ai.query", "game.ai.senses", "game.sim.step", "game.content.compiler", "pygame")
    assert not [module for module in modules if module.startswith(ai)]
    assert main(["replay", str(replay), "--verify"]) == 0


def test_an_enemy_picks_the_sniping_guest_over_the_nearer_one(start, tmp_path):
    (tmp_path / "sniper.toml").write_text(SNIPER)
    trace = tmp_path / "host.jsonl"
    process, port, code = host(start, tmp_path / "sniper.toml", "--seconds", 3, "--players", 2, "--trace", trace)
    guests = [
        join(start, port, code, "--name", "near"),
        join(start, port, code, "--name", "sniper", "--bot", "fighter"),
    ]
    for each in (*guests, process):
        finish(each)
    seen = lines(trace)
    targets = [line["enemies"][0]["target"] for line in seen]
    assert "sniper" in targets[targets.index("near") :]
    turned = seen[targets.index("sniper", targets.index("near"))]
    near, sniper = (abs(complex(*player["at"]) - complex(14.5, 4.5)) for player in turned["players"])
    assert near < sniper
    assert any(e["type"] == "damage" and e["by"] == "sniper" for line in seen[: turned["tick"]] for e in line["events"])


def test_a_guest_is_refused_drops_out_comes_back_and_is_told_of_the_end(start, tmp_path):
    stop = tmp_path / "stop"
    process, port, code = host(partial(start, script=("-c", STOPPABLE, str(stop))), "--level", "levels/arena.tmx")
    kept = tmp_path / "kept.jsonl"
    kept.write_text("older")
    assert "wrong code" in finish(join(start, port, "nope", "--trace", kept), 2)
    assert kept.read_text() == "older"
    assert f"port {port} is already in use" in finish(start("host", "--headless", "--port", port), 2)
    first = join(start, port, code, "--name", "Ann")
    assert process.stdout.readline() == "Ann joined\n"
    first.kill()
    assert process.stdout.readline().startswith("Ann dropped out")
    second = join(start, port, code, "--name", "Ann")
    assert process.stdout.readline() == "Ann is back\n"
    stop.touch()
    assert finish(second) == "the host has quit\n"
    finish(process)


def test_a_host_that_is_silent_absent_or_killed_gets_one_message(start):
    with socket.create_server(("127.0.0.1", 0)) as silent, socket.socket() as absent:
        absent.bind(("127.0.0.1", 0))
        callers = [join(start, each.getsockname()[1], "x") for each in (silent, absent)]
        process, port, code = host(start, "--level", "levels/arena.tmx")
        guest = join(start, port, code)
        process.stdout.readline()
        process.kill()
        assert "the connection was lost" in finish(guest, 2)
        assert all("the host does not answer" in finish(caller, 2) for caller in callers)


@pytest.mark.parametrize("command", ["sim", "play"])
def test_playing_alone_opens_no_socket(start, command):
    spy = "import sys; sys.addaudithook(lambda event, _: event.startswith('socket.') and print(event)); "
    out = finish(start(command, "--level", "levels/arena.tmx", "--seconds", 0.1, script=("-c", spy + LISTING)))
    assert "game.runner.session" in out.split()
    assert not [word for word in out.split() if word.startswith(("socket.", "websockets", "game.net"))]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("host --headless --port 70000", "the port must be a number"),
        ("host --headless --port 0 --players 5", "--players 5: use 0 to 4"),
        ("host --headless --port 0 --code=", "a code needs"),
        ("join :80", "is not an address"),
        ("join 127.0.0.1:x", "the port must be a number"),
    ],
)
def test_bad_options_get_a_message(capsys, words, cause):
    assert main(words.split()) == 2
    assert cause in capsys.readouterr().err
