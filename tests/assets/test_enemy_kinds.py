"""The built-in kinds can be told apart, and read, by ear and eye."""

from game.content.compiler import compile_rules
from game.content.disk import builtin_bundle
from game.content.plugins import load_plugins
from game.sim.enemy.kinds import Attack

KINDS = compile_rules(builtin_bundle(), {}, load_plugins(())).kinds


def test_every_attack_is_signalled():
    attacks = [action for kind in KINDS.values() for action in kind.actions.values() if isinstance(action, Attack)]
    assert attacks
    for attack in attacks:
        assert attack.windup >= 0.3
        assert attack.windup_sound
        assert attack.windup_pose != attack.pose


def test_no_two_kinds_share_a_colour_or_a_voice():
    assert len({kind.look.colour for kind in KINDS.values()}) == len(KINDS)
    assert len({kind.look.combat_sound for kind in KINDS.values()}) == len(KINDS)
