"""A flattened tree does exactly what its nodes' own `tick` methods do."""

import random

import pytest

from game.ai.behavior import Brain, Condition, flattening, ports
from game.ai.behavior.nodes.composites import Sequence
from game.ai.behavior.watching import Watcher
from tests.ai.behavior.helpers import brain_for
from tests.ai.behavior.test_node import NODES, ONE, THREE, element, step

ROUTING = ["Sequence", "Fallback", "ReactiveSequence", "ReactiveFallback", "WhileDoElse"]
WRAPPING = ["Inverter", "ForceSuccess", "ForceFailure"]
HOOKS = [""] * 12 + ['_skipIf="@t &lt; 9"', '_while="@t != 3 &amp;&amp; @t != 12"', '_onHalted="n := @t"']


class Coin(Condition):
    odds = ports.number("How often it holds.")

    def holds(self, brain):
        brain.agent.append(("asked", self.index))
        if (roll := brain.rng.share()) > 0.97:
            raise ValueError("it fell on its edge")
        return "heads" if roll < self.odds.get(brain) else None


class Counted(Sequence):
    def tick(self, brain):
        brain.agent.append(("counted", self.index))
        return super().tick(brain)


def random_tree(dice, depth, subtree=True):
    hook = dice.choice(HOOKS)
    if depth == 0 or dice.random() < 0.15:
        plan = "".join(dice.choices("RRRSSFFX", k=dice.randint(1, 4)))
        leaves = [f'Coin odds="{dice.random():.1f}"', f'Probe plan="{plan}"'] * 4 + ['SubTree ID="A"'] * subtree
        return element(dice.choice(leaves), hook)
    opening = dice.choice(dice.choices([ROUTING, WRAPPING, ONE, [*THREE, "Counted"]], [12, 3, 1, 1])[0])
    count = 1 if opening in WRAPPING + ONE else dice.randint(2, 3) if opening in ROUTING else 3
    return element(opening, hook, *(random_tree(dice, depth - 1, subtree) for _ in range(count)))


def flat_and_plain(dice):
    body, subtree = random_tree(dice, 4), random_tree(dice, 2, subtree=False)
    flat, plain = (brain_for(body, NODES.plus(Coin, Counted), A=subtree).tree for _ in range(2))
    for node in plain.nodes:
        vars(node).pop("tick", None)
    return flat, plain


def life(tree, seed):
    brain = Brain(tree, seed)
    seen = []
    for tick in range(24):
        seen.append((step(brain, tick), brain.statuses(), brain.state(), brain.running(), brain.take_faults()))
        if (tick + seed) % 11 == 0:
            brain.halt([], tick / 60)
        if seed % 2:
            brain.take_statuses()
    return seen


@pytest.mark.parametrize("most_places", [3, 20_000])
def test_random_trees_tick_alike(most_places, monkeypatch):
    monkeypatch.setattr(flattening, "_MOST_PLACES", most_places)
    dice = random.Random(most_places)
    flattened = 0
    for _ in range(60):
        flat, plain = flat_and_plain(dice)
        flattened += any("tick" in vars(node) for node in flat.nodes)
        for seed in range(3):  # The later brains take steps that the earlier ones worked out.
            assert life(flat, seed) == life(plain, seed)
    assert flattened > 40


def test_a_watcher_hears_the_same_remarks():
    body = """<ReactiveFallback>
      <Sequence><ScriptCondition code="t &gt; 2"/><Inverter><IsSet key="shaky"/></Inverter></Sequence>
      <Sleep msec="50"/>
    </ReactiveFallback>"""
    flat, plain = brain_for(body), brain_for(body)
    del plain.tree.top.tick
    for brain in (flat, plain):
        brain.watcher = Watcher()
        for tick in range(10):
            step(brain, tick)
    assert flat.watcher.remarks == plain.watcher.remarks
    assert flat.watcher.remarks[4].by_node == {2: "t is 4", 4: "shaky is unset"}
