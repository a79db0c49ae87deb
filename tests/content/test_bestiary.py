import re

from game.content.bestiary import read_lore
from game.content.compiler import compile_rules
from game.content.disk import builtin_bundle
from game.records.bundle import Bundle
from game.sim.enemy.kinds import ACTIONS


def test_every_built_in_callout_and_action_has_its_words():
    bundle = builtin_bundle()
    lore, problems = read_lore(bundle)
    trees = "".join(data.decode() for path, data in bundle.files.items() if path.endswith(".xml"))
    assert not problems
    assert set(re.findall(r'<Callout [^>]*say="(\w+)"', trees)) == set(lore.tactics)
    assert set(lore.types) == set(ACTIONS)
    for name, kind in compile_rules(bundle).kinds.items():
        assert set(lore.patterns[name]) == set(kind.actions), name


def test_a_users_file_adds_to_the_words_and_a_broken_one_loses_nothing_else():
    own = {
        "bestiary/own.toml": '\ufeff[Patterns.Stalker]\r\nNip = "Aïe."\r\n[tactics."Pile on"]\r\nworth = 9'.encode(),
        "bestiary/broken.toml": b"[tactics.flank]\nworth = -1",
    }
    lore, (problem,) = read_lore(builtin_bundle() | Bundle(own))
    assert (problem.file, problem.line) == ("bestiary/broken.toml", 2)
    assert lore.pattern("stalker", "nip", None) == "Aïe." and lore.pattern("stalker", "bite", None)
    assert (lore.tactic("pile_on").worth, lore.tactic("flank").title) == (9, "Flank")
