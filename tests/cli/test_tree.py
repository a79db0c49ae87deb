import argparse
import json
from pathlib import Path

import pytest

from game.ai.problems import BadInput
from game.cli import tree
from tests.ai.behavior.helpers import document, stub


@pytest.fixture
def command(capsys):
    def run(*words):
        parser = argparse.ArgumentParser()
        tree.add_arguments(parser)
        assert tree.run(parser.parse_args([str(word) for word in words])) == 0
        return capsys.readouterr()

    return run


@pytest.fixture
def saved(tmp_path):
    def save(xml):
        (tmp_path / "a.xml").write_text(xml)
        return tmp_path / "a.xml"

    return save


def test_an_outline_marks_what_is_unknown(command, saved):
    xml = document('<Sequence name="top">\n<Fly to="3"/><SubTree ID="Gone"/></Sequence>')
    path = saved(xml.replace("</root>", '<include path="gone.xml"/></root>'))
    assert command(path).out.splitlines()[1:6] == [
        "  include gone.xml  [unknown include]",
        "  tree Main (main)",
        '     1  Sequence "top"',
        '     2    Fly to="3"  [unknown node]',
        '     2    SubTree ID="Gone"  [unknown subtree]',
    ]
    assert [node["known"] for node in json.loads(command(path, "--json").out)["trees"][0]["nodes"]] == [1, 0, 0]


def test_a_dry_run_in_each_form(command, saved):
    path = saved(document(stub("a", "RS", '_post="n := 2"')))
    ticks = [{"status": "RUNNING", "events": ["a:R"]}, {"status": "SUCCESS", "events": ["a:S"], "blackboard": {"n": 2}}]
    lines = command(path, path, "--ticks", 2, "--json").out.splitlines()
    assert [json.loads(line) for line in lines] == [{"file": str(path), "ticks": ticks}] * 2
    assert command(path, "--ticks", 2, "--quiet").out == "SUCCESS\n"
    assert command(path, "--ticks", 2).out.splitlines()[-1] == "     2  SUCCESS  a:S n=2"


def test_a_dry_run_keeps_game_time_takes_keys_and_reports_a_fault_once(command, saved):
    path = saved(document('<Sleep msec="{wait}"/>'))
    assert command(path, "--ticks", 6, "--quiet", "--key", "wait=100").out == "RUNNING\n"
    assert command(path, "--ticks", 7, "--quiet", "--key", "wait=100").out == "SUCCESS\n"
    assert command(path, "--ticks", 7, "--quiet") == (
        "FAILURE\n",
        f"{Path(path).as_posix()}:1: Sleep: msec: the key 'wait' is not set\n",
    )


@pytest.mark.parametrize(
    ("body", "options", "cause"),
    [
        ("<Fly/>", ["--ticks", 1], "a.xml:1: unknown node 'Fly'"),
        ("<Sequence>", [], "not valid XML"),
        ('<SubTree ID="Main"/>', [], "contains itself"),
        ("<AlwaysSuccess/>", ["--ticks", -1], "--ticks must be"),
        ("<AlwaysSuccess/>", ["--quiet"], "add --ticks"),
        ("<AlwaysSuccess/>", ["absent.xml"], "no such file"),
    ],
)
def test_bad_input(command, saved, body, options, cause):
    with pytest.raises(BadInput, match=cause):
        command(saved(document(body)), *options)


def test_every_real_file_is_outlined(command, shared):
    paths = [path for path in (shared / "trees/real").iterdir() if path.suffix != ".tsv"]
    assert len(paths) >= 10
    for path in paths:
        assert "[unknown " in command(path).out
