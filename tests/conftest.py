import os
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=50, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def bytecode_for_other_processes(tmp_path_factory):
    """Where Python may not write bytecode beside the source, each process that a test starts would compile it all."""
    if not sys.dont_write_bytecode:
        yield
        return
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
        patch.setenv("PYTHONPYCACHEPREFIX", str(tmp_path_factory.mktemp("bytecode")))
        yield


@pytest.fixture(autouse=True)
def user_home(tmp_path_factory, monkeypatch):
    """No test reads or writes the real user's folder."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("OUTFLANK_HOME", str(home))
    return home


@pytest.fixture
def shared():
    """Conformance data that is kept beside the checkout."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("the conformance data in ../shared is absent")
    return folder


@pytest.fixture(autouse=True)
def slow_futures(monkeypatch):
    """A paused overlay looks one tick further ahead on each frame, and so costs the same on any machine."""
    if futures := sys.modules.get("game.overlay.world.futures"):
        monkeypatch.setattr(futures, "_SLICES", (0.0,))
        monkeypatch.setattr(futures, "_HEAD_START", 0)


@pytest.fixture
def run_command(capsys):
    """Call it with a command's words, for the exit code and what was printed to each stream."""
    from game.cli import main

    def run(*words):
        capsys.readouterr()
        return main(list(map(str, words))), *capsys.readouterr()

    return run
