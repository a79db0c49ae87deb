"""Properties of random trees over actions that log their lives and sometimes raise."""

import copy

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from game.ai.behavior import BUILT_IN, FAILURE, RUNNING, SUCCESS, Action, Brain, NodeState, ports
from tests.ai.behavior.helpers import brain_for


class Probe(Action):
    plan = ports.text("R, S or F for each tick, or X to raise.")
    place = NodeState(0)

    def start(self, brain):
        brain.agent.append(("start", self.index))
        return self.update(brain)

    def update(self, brain):
        brain.agent.append(("update", self.index))
        plan, place = self.plan.get(brain), self.place.get(brain)
        self.place.set(brain, place + 1)
        return {"R": RUNNING, "S": SUCCESS, "F": FAILURE}[plan[place % len(plan)]]

    def end(self, brain, result):
        brain.agent.append(("end", self.index))


NODES = BUILT_IN.plus(Probe)
HOOKS = st.sampled_from(
    [""] * 4
    + ['_while="@t != 3 &amp;&amp; @t != 7"', '_skipIf="@t &lt; 2"', '_while="1 / (@t - 4)"', '_post="n += 1"']
    + ['_onHalted="1 / 0"', '_onSuccess="n := @t"']
)
ONE = ["Inverter", "KeepRunningUntilFailure", "RunOnce", 'Repeat num_cycles="-1"', 'Repeat num_cycles="{@shaky}"']
ONE += [
    'RetryUntilSuccessful num_attempts="2"',
    'Timeout msec="40"',
    'Delay delay_msec="20"',
    'Cooldown msec="{@shaky}"',
]
ONE += ['Precondition if="@t != 2" else="RUNNING"']
THREE = ["Sequence", "Fallback", "SequenceWithMemory", "ReactiveSequence", "ReactiveFallback", "ParallelAll"]
THREE += ['Parallel success_count="{@shaky}"', "IfThenElse", "WhileDoElse", "RandomChoice", "RandomSequence"]
THREE += ["AsyncSequence", "AsyncFallback", "TryCatch"]
THREE += ["RandomFallback", 'Switch2 variable="{@t}" case_1="2" case_2="5"']


def element(opening, hook, *children):
    return f"<{opening} {hook}>{''.join(children)}</{opening.split()[0]}>"


def trees(depth):
    leaf = st.builds(element, st.text("RRRSSFX", min_size=1, max_size=4).map('Probe plan="{}"'.format), HOOKS)
    if not depth:
        return leaf
    inner = trees(depth - 1)
    wide = st.builds(element, st.sampled_from(THREE), HOOKS, inner, inner, inner)
    return wide | st.builds(element, st.sampled_from(ONE), HOOKS, inner)


def step(brain, tick):
    log = []
    brain.put("t", tick)
    brain.put("shaky", None if tick % 5 == 4 else 2)
    return brain.tick(log, tick / 60), log


def follow(log, alive):
    for event, index in log:
        assert (index in alive) == (event != "start")
        if event != "update":
            alive ^= {index}


@settings(max_examples=150)
@given(trees(3), st.sets(st.integers(0, 15), max_size=3))
def test_every_started_action_ends_exactly_once_and_nothing_runs_after_a_halt(body, halts):
    brain, alive = brain_for(body, NODES), set()
    for tick in range(16):
        status, log = step(brain, tick)
        follow(log, alive)
        assert set(brain.running()) == alive
        assert status is RUNNING or not alive
        if tick in halts or tick == 15:
            brain.halt(log := [], tick / 60)
            follow(log, alive)
            assert all(event == "end" for event, _ in log)
            assert not alive and RUNNING not in brain.statuses()


@given(trees(2), st.integers(0, 9))
def test_agents_and_copies_share_nothing_and_watching_changes_nothing(body, fork_at):
    alone = brain_for(body, NODES, seed=3)
    expected = [step(alone, tick) for tick in range(12)]
    watched, neighbour = Brain(alone.tree, 3), Brain(alone.tree, 4)
    for tick in range(12):
        step(neighbour, tick + 3)
        if tick == fork_at:
            twin = copy.deepcopy(watched)
            assert twin.tree is watched.tree
            assert [step(twin, later) for later in range(tick, 12)] == expected[tick:]
        assert step(watched, tick) == expected[tick]
        watched.take_statuses(), watched.take_running(), watched.take_changes(), watched.take_faults()
    assert len({msgspec.msgpack.encode(brain.state()) for brain in (alone, watched, twin)}) == 1


@given(trees(2).filter(lambda body: "Random" not in body))
def test_two_uses_of_a_subtree_share_nothing(body):
    use = '<KeepRunningUntilFailure><ForceSuccess><SubTree ID="A"/></ForceSuccess></KeepRunningUntilFailure>'
    once, twice = (brain_for(f"<Parallel>{use * count}</Parallel>", NODES, A=body) for count in (1, 2))
    shift = len(once.tree.outline) - 1
    for tick in range(12):
        log = step(once, tick)[1]
        assert step(twice, tick)[1] == log + [(event, index + shift) for event, index in log]
        assert twice.blackboard.get("A/n") == twice.blackboard.get("A#2/n") == once.blackboard.get("A/n")
