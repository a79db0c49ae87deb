import pytest

from game.ai.problems import BadInput
from game.content.compiler import compile_rules
from game.content.disk import builtin_bundle


def test_names_of_queries_and_sounds_match_in_any_letter_case():
    values = {"queries.surround.fallback": "WAIT", "enemies.stalker.look.combat_sound": "Gurgle"}
    rules = compile_rules(builtin_bundle(), values)
    assert (rules.queries["surround"].settings.fallback, rules.kinds["stalker"].look.combat_sound) == ("wait", "gurgle")
    with pytest.raises(BadInput, match="circle"):
        compile_rules(builtin_bundle(), values | {"queries.wait.fallback": "Surround"})
