import pytest

from game.ai.problems import BadInput
from game.content.compiler import compile_rules
from game.content.disk import builtin_bundle
from tests.staging import hunter, play, staged, tree


def test_names_of_queries_and_sounds_match_in_any_letter_case():
    values = {"queries.surround.fallback": "WAIT", "enemies.stalker.look.combat_sound": "Gurgle"}
    rules = compile_rules(builtin_bundle(), values)
    assert (rules.queries["surround"].settings.fallback, rules.kinds["stalker"].look.combat_sound) == ("wait", "gurgle")
    with pytest.raises(BadInput, match="circle"):
        compile_rules(builtin_bundle(), values | {"queries.wait.fallback": "Surround"})


def test_a_tree_may_write_names_in_any_letter_case():
    def brief(query, sound, tag, action):
        body = f"""<Sequence><Exists tag="{tag}"/><Script code="noise_name := '{sound}'"/>
        <PlaySound sound="{{noise_name}}"/><RunQuery query="{query}" into="{{spot}}"/>
        <Perform action="{action}" at="{{target}}"/></Sequence>"""
        game = staged(hunter(), hunter("b", (16.5, 9.5)), files=tree(body))
        return [frame.snapshot.events for frame in play(game, 20)]

    exact = brief("surround", "gurgle", "stalker", "bite")
    assert {"gurgle", "bite"} <= {event.name for events in exact for event in events}
    assert brief("Surround", "GURGLE", "Stalker", "Bite") == exact
