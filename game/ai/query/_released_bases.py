"""The module `bases` of earlier releases."""

from .arrays import SLACK as SLACK
from .batch import FLOOD_COST as FLOOD_COST
from .generators.base import Around as Around
from .generators.base import Generator as Generator
from .point_tests.base import *  # noqa: F403
from .point_tests.base import Against, BoolContextTest, BoolTest

Context = Against
YesNo = BoolTest
YesNoFrom = BoolContextTest
