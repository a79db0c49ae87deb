import pytest

from game.ai.agents import watch, why, why_not, why_not_see
from game.ai.why import History
from game.records.setup import EnemyStart
from game.sim.host import GameHost
from tests.staging import hunter, staged, tree


def host_of(game):
    return GameHost(game.world, game.rules)


def played(game, ticks):
    history = History()
    for _ in range(ticks):
        frame = game.step()
        history.add(frame.tick, frame.thoughts.changes)
    return history


def test_watching_changes_nothing_and_a_copy_is_not_watched():
    watched, plain = (staged(hunter(), hunter("b", (4.5, 4.5), "lurker"), hunter("c", (4.5, 9.5))) for _ in range(2))
    watchers = [watch(host_of(watched), row) for row in range(3)]
    for _ in range(150):
        assert watched.step().thoughts.changes == plain.step().thoughts.changes
    assert all(any(said.by_node for said in watcher.remarks) for watcher in watchers)
    assert watched.hash() == plain.hash()
    assert watched.copy().world.agents.minds[0].brain.watcher is None


@pytest.mark.parametrize(
    ("guard", "told"),
    [
        ('<Near to="{target}" within="1.5"/>', "not within 1.5 of target (Near, trees/stalker.xml:3): 6.0 tiles away"),
        ("<Inverter><IsLit/></Inverter>", "its place was lit (IsLit, trees/stalker.xml:3): the light is 1.00"),
        ('<MyTurn at_once="1"/>', "others hold 1 of 1 'melee' tokens, and it is number 1 in the queue"),
        ("", "could not begin, or was broken off (Perform, trees/stalker.xml:3): it cools down for"),
    ],
)
def test_why_not_gives_the_values(guard, told):
    bite = '<Sleep msec="5000"/>' * ("MyTurn" in guard) + '<Perform action="bite" at="{target}"/>'
    values = {f"enemies.stalker.actions.bite.{key}": value for key, value in {"lunge": 0, "cooldown": 9}.items()}
    files = tree(f"<Sequence>{guard}{bite}</Sequence>")
    game = staged(hunter("b", (4.5, 7.5)), hunter(), files=files, overrides=values)
    watch(host_of(game), 1)
    history = played(game, 120)
    assert told in why_not(host_of(game), history, 1, "bite")


def test_why_names_the_condition_that_decided_and_the_branch_that_failed():
    body = """<Fallback>
      <Sequence name="close in"><Near to="{target}" within="2"/><Sleep msec="9000"/></Sequence>
      <Sequence name="fall back"><Inverter><Exists tag="brute"/></Inverter><Sleep msec="9000"/></Sequence>
    </Fallback>"""
    game = staged(hunter(), files=tree(body))
    history = played(game, 60)
    told = why(host_of(game), history, 0)
    assert "'fall back' (trees/stalker.xml:5) because no brute was left" in told
    assert "Not 'close in': it was not within 2 of target (trees/stalker.xml:4)" in told


def test_another_agent_can_be_asked_about_though_nobody_looks_out_for_it():
    places = {"a": (5.5, 2.5), "ahead": (8.5, 2.5), "behind": (2.5, 2.5)}
    game = staged(*(EnemyStart("stalker", name, at, facing=(1, 0), frozen=True) for name, at in places.items()))
    host = host_of(game)
    ahead, behind = (why_not_see(host, 0, host.agents.entity(row)) for row in (1, 2))
    assert (ahead.reason, behind.reason) == (None, "cone")
    assert "its own faction" in ahead.text
