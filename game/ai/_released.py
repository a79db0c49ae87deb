"""Names of earlier releases. They keep working; new code does not use them."""

from . import params, rng, turns
from .compat import moved_modules, renamed

moved_modules(__package__, {"chance": "rng"})
renamed(rng.__name__, Dice="Rng")
renamed(turns.__name__, Turns="AttackTokens")
renamed(params.__name__, tidy="normalise_key")
