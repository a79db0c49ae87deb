from functools import partial

import pytest

from tests.runner.bots.staging import stage


@pytest.fixture
def staged(tmp_path):
    return partial(stage, tmp_path)
