import pytest

from game.ai.behavior import DryRun
from game.ai.problems import BadInput
from tests.ai.behavior.helpers import brain_for, check, story, stub

SKIP = '_skipIf="true"'
STORIES = [
    ("Sequence", [stub("a", "S"), stub("b", "RF")], "a:S b:R RUNNING|b:F FAILURE|a:S b:R RUNNING"),
    ("Sequence", [stub("a", "S", SKIP), stub("b", "S", SKIP)], "SKIPPED"),
    ("Fallback", [stub("a", "F"), stub("b", "RS")], "a:F b:R RUNNING|b:S SUCCESS"),
    ("SequenceWithMemory", [stub("a", "S"), stub("b", "FS")], "a:S RUNNING|b:F FAILURE|b:S SUCCESS|a:S RUNNING"),
    ("AsyncSequence", [stub("a", "S"), stub("b", "FS")], "a:S RUNNING|b:F FAILURE|a:S RUNNING|b:S SUCCESS"),
    ("AsyncSequence", [stub("a", "RS"), stub("b", "S", SKIP), stub("c", "S")], "a:R RUNNING|a:S c:S SUCCESS"),
    ("AsyncFallback", [stub("a", "F"), stub("b", "SF")], "a:F RUNNING|b:S SUCCESS|a:F RUNNING|b:F FAILURE"),
    ("AsyncFallback", [stub("a", "S", SKIP), stub("b", "S", SKIP)], "SKIPPED"),
    ("TryCatch", [stub("a", "S"), stub("b", "RS"), stub("c", "S")], "a:S b:R RUNNING|b:S SUCCESS"),
    ("TryCatch", [stub("a", "FS"), stub("b", "S"), stub("c", "RS")], "a:F c:R RUNNING|c:S FAILURE|a:S b:S SUCCESS"),
    ("TryCatch", [stub("a", "S", SKIP), stub("c", "S")], "SKIPPED"),
    ("TryCatch", [stub("a", "F"), stub("c", "S", SKIP)], "a:F FAILURE"),
    ("ReactiveSequence", [check("c", "SF"), stub("a", "R")], "c:S a:R RUNNING|c:F a:halt FAILURE"),
    ("ReactiveFallback", [stub("a", "FR"), stub("b", "R")], "a:F b:R RUNNING|a:R b:halt RUNNING"),
    ("Parallel", [stub("a", "S"), stub("b", "RS")], "a:S b:R RUNNING|b:S SUCCESS"),
    ('Parallel success_count="1"', [stub("a", "R"), stub("b", "S")], "a:R b:S a:halt SUCCESS"),
    ("ParallelAll", [stub("a", "F"), stub("b", "RS")], "a:F b:R RUNNING|b:S FAILURE"),
    ("IfThenElse", [check("c", "SF"), stub("a", "RS")], "c:S a:R RUNNING|a:S SUCCESS|c:F FAILURE"),
    ("WhileDoElse", [check("c", "SF"), stub("a", "R"), stub("b", "R")], "c:S a:R RUNNING|c:F a:halt b:R RUNNING"),
    ('Switch2 variable="2.0" case_1="x" case_2="2"', [stub(name, "S") for name in "abc"], "b:S SUCCESS"),
    ('Switch2 variable="{no}" case_1="x" case_2=""', [stub(name, "S") for name in "abc"], "c:S SUCCESS"),
    ("Inverter", [stub("a", "RSF")], "a:R RUNNING|a:S FAILURE|a:F SUCCESS"),
    ("ForceSuccess", [stub("a", "F")], "a:F SUCCESS"),
    ("ForceFailure", [stub("a", "S")], "a:S FAILURE"),
    ('Repeat num_cycles="2"', [stub("a", "RSS")], "a:R RUNNING|a:S a:S SUCCESS"),
    ('Repeat num_cycles="0"', [stub("a", "F")], "SUCCESS"),
    ('Repeat num_cycles="-1"', [stub("a", "S")], "a:S RUNNING|a:S RUNNING"),
    ('RetryUntilSuccessful num_attempts="2"', [stub("a", "F")], "a:F RUNNING|a:F FAILURE"),
    ("KeepRunningUntilFailure", [stub("a", "SF")], "a:S RUNNING|a:F FAILURE"),
    ("RunOnce", [stub("a", "RF")], "a:R RUNNING|a:F FAILURE|SKIPPED"),
    ('RunOnce then_skip="False"', [stub("a", "F")], "a:F FAILURE|FAILURE"),
    ('Precondition if="false" else="running"', [stub("a", "S")], "RUNNING"),
    ('Sequence _successIf="true" _failureIf="true"', [stub("a", "S")], "FAILURE"),
    ('Delay delay_msec="20"', [stub("a", "RS")], "RUNNING|RUNNING|a:R RUNNING|a:S SUCCESS|RUNNING"),
    ('Timeout msec="20"', [stub("a", "R")], "a:R RUNNING|a:R RUNNING|a:halt FAILURE|a:R RUNNING"),
    ('Timeout msec="0"', [stub("a", "R")], "a:R RUNNING|a:R RUNNING"),
    ('Cooldown msec="20"', [stub("a", "FRFS")], "a:F FAILURE|a:R RUNNING|a:F FAILURE|FAILURE|a:S SUCCESS|FAILURE"),
    ('Cooldown msec="20" after="success"', [stub("a", "RFS")], "a:R RUNNING|a:F FAILURE|a:S SUCCESS|FAILURE"),
    ('Cooldown msec="20" after="any"', [stub("a", "F")], "a:F FAILURE|FAILURE|a:F FAILURE"),
    ('RandomChoice weights="0;1;5"', [stub("a", "S"), stub("b", "F"), stub("c", "S", SKIP)], "b:F FAILURE|b:F FAILURE"),
]


@pytest.mark.parametrize(("opening", "children", "expected"), STORIES)
def test_each_node_follows_its_rule(opening, children, expected):
    brain = brain_for(f"<{opening}>{''.join(children)}</{opening.split()[0]}>")
    assert story(brain, expected.count("|") + 1) == expected.split("|")
    assert brain.take_faults() == ()


@pytest.mark.parametrize(
    ("catches", "results", "events"),
    [("false", "R", "a:halt"), ("true", "R", "a:halt c:R c:halt"), ("true", "F", "c:halt")],
)
def test_a_halted_try_catch_cleans_up_only_if_asked_and_only_once(catches, results, events):
    brain = brain_for(f'<TryCatch catch_on_halt="{catches}">{stub("a", results)}{stub("c", "R")}</TryCatch>')
    story(brain, 1)
    brain.halt(agent := DryRun(), 0.0)
    assert (agent.events, brain.running()) == (events.split(), ())


def test_a_built_in_node_that_is_not_supported_is_called_that():
    with pytest.raises(BadInput, match=r"'LoopInt'.* not supported"):
        brain_for('<LoopInt queue="1;2"><AlwaysSuccess/></LoopInt>')


def test_while_halts_and_only_the_halt_script_runs():
    brain = brain_for(stub("a", "R", '_while="go" _onHalted="halted := 1" _post="post := 1"'))
    brain.put("go", True)
    assert story(brain, 1) == ["a:R RUNNING"]
    brain.put("go", False)
    assert story(brain, 1) == ["a:halt SKIPPED"]
    assert brain.take_changes() == {"halted": 1}


@pytest.mark.parametrize("start", [0, 1, 7, 59, 1234, 216_001, 5_184_000])
@pytest.mark.parametrize(("msec", "ticks"), [(0, 0), (50, 3), (100, 6), (101, 7), (700, 42), (1100, 66)])
def test_a_host_that_ticks_only_when_asked_ends_a_sleep_on_the_exact_tick(start, msec, ticks):
    brain = brain_for(f'<Sleep msec="{msec}"/>')
    tick, status = start, brain.tick(None, start / 60)
    if status.name == "RUNNING":
        tick = next(tick for tick in range(start, start + 100) if tick / 60 >= brain.wake_at)
        assert brain.copy().tick(None, (tick - 1) / 60).name == "RUNNING"
        status = brain.tick(None, tick / 60)
    assert (status.name, tick - start, brain.wake_at) == ("SUCCESS", ticks, float("inf"))


def test_the_earliest_timer_wakes_and_only_a_yield_asks_at_once():
    brain = brain_for('<Timeout msec="300"><Sleep msec="900"/></Timeout>')
    brain.tick(None, 1.0)
    assert (brain.wake_at, brain.yielded) == (pytest.approx(1.3), False)
    brain = brain_for('<Repeat num_cycles="-1"><AlwaysSuccess/></Repeat>')
    brain.tick(None, 0.0)
    assert brain.yielded


def test_a_halt_starts_a_cooldown():
    brain = brain_for(f'<Cooldown msec="1000">{stub("a", "R")}</Cooldown>')
    brain.tick(DryRun(), 0.0)
    brain.halt(DryRun(), 0.5)
    assert (brain.tick(DryRun(), 1.4).name, brain.wake_at) == ("FAILURE", pytest.approx(1.5))
    assert brain.tick(DryRun(), 1.5).name == "RUNNING"


def test_luck_is_seeded_and_follows_its_odds():
    body = f'<RandomChoice weights="3;1">{stub("a", "S")}<Chance probability="0.2"/></RandomChoice>'
    told = story(brain_for(body, seed=1), 2000)
    assert told == story(brain_for(body, seed=1), 2000) != story(brain_for(body, seed=2), 2000)
    assert told.count("a:S SUCCESS") == pytest.approx(1500, abs=70)
    assert told.count("SUCCESS") == pytest.approx(100, abs=35)


@pytest.mark.parametrize(("node", "letter"), [("RandomSequence", "S"), ("RandomFallback", "F")])
def test_a_shuffle_tries_each_child_once_in_every_order(node, letter):
    told = story(brain_for(f"<{node}>{''.join(stub(name, letter) for name in 'abc')}</{node}>"), 60)
    assert len(set(told)) == 6
    assert all(sorted(event[0] for event in line.split()[:-1]) == list("abc") for line in told)


def test_a_random_number_lies_in_its_range():
    brain, seen = brain_for('<RandomNumber low="2" high="3" result="{n}"/>'), set()
    for _ in range(20):
        brain.tick(None, 0.0)
        seen.add(brain.blackboard["n"])
    assert len(seen) == 20 and all(2 <= number <= 3 for number in seen)


def test_each_rule_of_remapping():
    script = '<Script code="@top := given + 1; out := text; same := 3; own := 4"/>'
    uses = '<SubTree ID="A" given="1" text="true" out="{mine}" same="{=}"/><SubTree ID="B" _autoremap="true"/>'
    brain = brain_for(f"<Sequence>{uses}</Sequence>", A=script, B='<Script code="open := top; _shut := 6"/>')
    brain.tick(None, 0.0)
    assert brain.take_changes() == {"top": 2, "mine": "true", "same": 3, "A/own": 4, "open": 2, "B/_shut": 6}
    brain.tick(None, 0.0)
    assert brain.take_changes() == {}


def test_unsetting_a_given_key_uncovers_the_parents():
    body = '<Sequence><UnsetBlackboard key="k"/><Script code="k += 1"/><UnsetBlackboard key="k"/></Sequence>'
    brain = brain_for('<SubTree ID="A" k="5" _autoremap="true"/>', A=body)
    brain.put("k", 1)
    brain.tick(None, 0.0)
    assert brain.take_changes() == {"A/k": None, "k": 2}


@pytest.mark.parametrize("key", ["target", "{target}", "@target"])
def test_is_set(key):
    brain = brain_for(f'<IsSet key="{key}"/>')
    assert story(brain, 1) == ["FAILURE"]
    brain.put("target", 0)
    assert story(brain, 1) == ["SUCCESS"]


@pytest.mark.parametrize("text", ["42", "", "{}", "hello {name}", "{a} or {b}"])
def test_set_blackboard_stores_all_but_a_key_as_text(text):
    brain = brain_for(f'<SetBlackboard output_key="k" value="{text}"/>')
    brain.tick(None, 0.0)
    assert brain.blackboard == {"k": text}
