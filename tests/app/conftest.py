import pytest

from tests.app.window_driver import Driver


@pytest.fixture
def open_window():
    """Call it to start the game afresh, as a player would the next day."""
    drivers = []

    def opened(**options):
        for earlier in drivers:
            earlier.close()
        drivers.append(Driver(**options))
        return drivers[-1]

    yield opened
    for driver in drivers:
        driver.close()


@pytest.fixture
def window(open_window):
    return open_window()


@pytest.fixture
def scenario(tmp_path):
    """Call it with the entries of a scenario in a small lit room, where the player stands at (2.5, 2.5)."""

    def written(entries="", top=""):
        path = tmp_path / "room.toml"
        room = "\n".join(["#" * 20, *["#" + "." * 18 + "#"] * 4, "#" * 20])
        path.write_text(f'{top}\nmap = """\n{room}\n"""\n[[players]]\nname = "me"\nat = [2.5, 2.5]\n{entries}')
        return path

    return written
