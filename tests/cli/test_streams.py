import errno
import io
import os
import subprocess
import sys
from pathlib import Path

import pytest

from game.cli import main

ROOT = Path(__file__).resolve().parents[2]


class Failing(io.StringIO):
    def __init__(self, number):
        super().__init__()
        self.number = number

    def write(self, text):
        raise OSError(self.number, os.strerror(self.number))


@pytest.mark.parametrize("words", [["--version"], ["check", "--help"]])
@pytest.mark.parametrize(
    ("number", "code", "message"),
    [
        (errno.EPIPE, 0, ""),
        (errno.EINVAL, 0, ""),
        (errno.ENOSPC, 2, "the output cannot be written: No space left on device\n"),
    ],
)
def test_output_that_fails_is_not_the_games_fault(capsys, monkeypatch, words, number, code, message):
    monkeypatch.setattr(sys, "stdout", Failing(number))
    try:
        assert main(words) == code
    except SystemExit as stop:  # argparse ignores a closed pipe, and exits by itself.
        assert stop.code == code
    assert capsys.readouterr().err == message


def test_the_exit_code_survives_having_nowhere_to_print(monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", Failing(errno.ENOSPC))
    assert (main(["--version"]), main(["nonsense"])) == (0, 2)


def test_a_reader_that_leaves_early_ends_the_command_quietly(tmp_path):
    tree = tmp_path / "tree.xml"
    tree.write_text('<root BTCPP_format="4"><BehaviorTree ID="A"><AlwaysSuccess/></BehaviorTree></root>')
    command = [sys.executable, "run.py", "tree", tree, "--ticks", "100000"]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)
