import pytest

from tests.runner.coop.party import Party


@pytest.fixture
def party(tmp_path):
    """Call it to start a host."""
    parties = []

    def start(*args, **options):
        parties.append(Party(tmp_path, *args, **options))
        return parties[-1]

    yield start
    for each in parties:
        each.close()
