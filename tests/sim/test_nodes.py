import pytest

from game.ai.problems import BadInput
from game.records.commands import Hurt, MakeNoise, Reload, Remove
from game.records.snapshot import POSE
from game.records.trace import trace_line
from tests.staging import events, hunter, play, room, staged, tree


def enemy(game, row=0):
    return trace_line(game.frame)["enemies"][row]


def test_the_halt_of_an_old_branch_does_not_cancel_the_new_ones_move_or_claim():
    def branch(invert):
        return f"""<Parallel><RunQuery query="surround" into="{{s{invert}}}" repeat="true" set="angle.invert={invert}"/>
            <KeepRunningUntilFailure><ForceSuccess><MoveTo goal="{{s{invert}}}" gait="run" stay="true"/></ForceSuccess>
            </KeepRunningUntilFailure></Parallel>"""

    body = f"""<ReactiveFallback><ReactiveSequence><ScriptCondition code="health &lt; 1"/>{branch("true")}
        </ReactiveSequence>{branch("false")}</ReactiveFallback>"""
    game = staged(hunter(), files=tree(body))
    play(game, 20)
    assert enemy(game)["goal"] == [13.0, 7.5]
    game.apply(Hurt("a", 0.1))
    play(game, 200)
    assert enemy(game)["goal"] == [8.0, 7.5]
    assert enemy(game)["at"] == pytest.approx([8.0, 7.5], abs=0.3)


def test_an_interrupted_move_stops_and_frees_its_point():
    body = """<Sequence _while="health == 1"><RunQuery query="surround" into="{s}"/><MoveTo goal="{s}"/></Sequence>"""
    game = staged(hunter(), files=tree(body))
    play(game, 20)
    assert game.world.agents.claims.scheduler.reservation(0)
    game.apply(Hurt("a", 0.1))
    play(game, 1)
    stopped = enemy(game)["at"]
    play(game, 20)
    assert (enemy(game)["at"], enemy(game)["goal"], game.world.agents.claims.scheduler.reservation(0)) == (
        stopped,
        None,
        None,
    )


def test_a_query_takes_values_from_the_blackboard():
    body = """<Sequence><Script code="far := 1"/>
        <RunQuery query="surround" into="{s}" set="distance.preferred={far}"/><Sleep msec="9000"/></Sequence>"""
    game = staged(hunter(), files=tree(body))
    play(game, 5)
    assert enemy(game)["goal"] == [16.0, 7.5]


def test_a_hive_serves_many():
    rows = room().split("\n")
    rows[2] = "#.H" + rows[2][3:]
    game = staged(
        *(hunter(name, (6.5, 2.5 + index), health=0.2) for index, name in enumerate("abc")), rows="\n".join(rows)
    )
    assert {event.to for event in events(play(game, 200), "heal")} == {"a", "b", "c"}


@pytest.mark.parametrize("command", [Hurt("a", 0.1), MakeNoise((78.5, 1.5), 8)])
def test_a_far_tree_reacts_on_the_tick_of_damage_or_a_noise(command):
    body = """<ReactiveFallback><Sequence><ScriptCondition code="alert != 'unaware'"/><PlaySound sound="hiss"/>
        </Sequence><Sleep msec="60000"/></ReactiveFallback>"""
    game = staged(hunter(at=(76.5, 1.5), hunts=None), rows=room(80, 3), at=(1.5, 1.5), files=tree(body))
    assert events(play(game, 37), "sound") == []
    game.apply(command)
    assert "hiss" in [event.name for event in events(play(game, 1), "sound")]


def test_timers_run_in_game_time_however_seldom_the_tree_ticks():
    body = """<Sequence><Sleep msec="1500"/><PlaySound sound="hiss"/><Sleep msec="60000"/></Sequence>"""
    game = staged(hunter(at=(76.5, 1.5), hunts=None), rows=room(80, 3), at=(1.5, 1.5), files=tree(body))
    assert [frame.tick for frame in play(game, 200) if frame.snapshot.events] == [91]


def test_an_animation_shows_until_its_node_ends():
    body = """<Sequence><PlayAnimation animation="call" msec="200"/><Sleep msec="9000"/></Sequence>"""
    crowds = [frame.snapshot.enemies for frame in play(staged(hunter(), files=tree(body)), 14)]
    assert [crowd.poses[crowd.columns[POSE, 0]] for crowd in crowds] == ["call"] * 12 + ["idle"] * 2


def test_a_fault_is_reported_once_with_its_line_and_the_game_goes_on():
    body = """<Fallback>\n<Script code="x := 1 / (health - 1)"/>\n<MoveTo goal="3.5;3.5" gait="run"/></Fallback>"""
    game = staged(hunter(), hunter("b"), files=tree(body))
    (fault,) = events(play(game, 240), "fault")
    assert fault.name.startswith("trees/stalker.xml:4: Script")
    assert enemy(game)["at"] == pytest.approx([3.5, 3.5], abs=1)


def test_reloading_a_tree_halts_its_actions_and_a_broken_one_changes_nothing():
    game = staged(hunter())
    play(game, 40)
    before = game.hash()
    with pytest.raises(BadInput, match=r"stalker\.xml:3: .*MoveTo"):
        game.apply(Reload({"trees/stalker.xml": tree("<MoveToo/>")["trees/stalker.xml"].encode()}))
    assert game.hash() == before
    game.apply(Reload({"trees/stalker.xml": tree('<Sleep msec="9000"/>')["trees/stalker.xml"].encode()}))
    stopped = enemy(game)["at"]
    play(game, 20)
    assert (enemy(game)["at"], enemy(game)["goal"]) == (stopped, None)


def test_enemies_let_go_of_a_player_who_leaves():
    game = staged(hunter())
    play(game, 60)
    game.apply(Remove("p"))
    play(game, 2)
    assert (enemy(game)["target"], enemy(game)["goal"]) == (None, None)


def test_a_sentry_comes_back_to_face_the_way_that_it_was_placed():
    sentry = hunter(at=(5.5, 1.5), hunts=None, facing=(0, 1), route=((5.5, 1.5),))
    game = staged(sentry, rows="#########\n#.#.....#\n#########", at=(1.5, 1.5))
    game.world.agents.bodies.place(0, (7.5, 1.5))
    play(game, 30)
    assert game.world.agents.bodies.facing(0) == (-1, 0)
    play(game, 60)
    assert game.world.agents.bodies.facing(0) == (0, 1)
