import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.ai.problems import BadInput
from game.ai.space import BLOCKS_WALK, reachable
from game.records import commands
from game.records.input import RUN, SHOOT, SNEAK, WALK, Input, make_input
from game.records.level import Thing
from game.records.setup import EnemyStart, PlayerStart, Setup
from game.records.trace import trace_line
from game.records.units import MAX_ENEMIES
from game.runner.game import Game
from tests.staging import assets, events, hunter, onto_open_stairs, play, room, staged


def noises(frames):
    return [event.name for event in events(frames, "noise")]


@pytest.mark.parametrize(("gait", "heard"), [(SNEAK, []), (WALK, ["bump"]), (RUN, ["bump"])])
def test_bumping_into_a_wall_makes_one_noise_unless_sneaking(gait, heard):
    assert noises(play(staged(at=(1.5, 7.5)), 60, make_input((-1, 0), gait=gait))) == heard


def test_a_diagonal_is_no_faster_than_a_straight_line():
    straight, diagonal = staged(), staged()
    play(straight, 30, make_input((1, 0))), play(diagonal, 30, make_input((1, 1)))
    gone = [np.hypot(*np.subtract(game.frame.snapshot.players[0].at, (10.5, 7.5))) for game in (straight, diagonal)]
    assert gone == pytest.approx([1.8, 1.8], abs=0.002)


def test_a_shot_that_hits_makes_no_impact_noise_and_one_that_misses_does():
    def fired(aim):
        game = staged(hunter(frozen=True))
        return noises([game.step([make_input(aim=aim, buttons=SHOOT)]), *play(game, 40)])

    assert (fired((1, 0)), fired((-1, 0))) == (["shot"], ["shot", "impact"])


def test_a_pit_stops_feet_but_not_shots_and_a_crate_stops_both_until_it_breaks():
    game = staged(hunter(at=(7.5, 1.5), frozen=True), rows="#########\n#..~.C..#\n#########", at=(1.5, 1.5))
    frames = play(game, 60, make_input((1, 0), (1, 0), buttons=SHOOT))
    assert game.frame.snapshot.players[0].at == (2.7, 1.5)
    happened = [event.type for frame in frames for event in frame.snapshot.events if event.type in ("break", "damage")]
    assert happened[:2] == ["break", "damage"]
    assert not game.world.floor.grid.has(5.5, 1.5, BLOCKS_WALK)


def test_a_level_is_lost_by_dying_and_won_at_the_exit_or_by_clearing_one_that_has_none():
    lost = staged(hunter(), endless=False, invulnerable=False)
    lost.apply(commands.Hurt("p", 1))
    cleared = staged(hunter(), endless=False)
    cleared.apply(commands.Hurt("a", 1))
    left = staged(rows="#####\n#..>#\n#####", at=(2.9, 1.5), endless=False)
    staged_scene = staged(hunter())
    staged_scene.apply(commands.Hurt("a", 1))
    assert [game.step().snapshot.outcome for game in (lost, cleared, left, staged_scene)] == [
        "lost",
        "won",
        "won",
        None,
    ]


def test_a_run_goes_down_five_floors_with_an_upgrade_between_and_ends_with_the_boss():
    game = Game(assets(), Setup(5))
    for floor in range(1, 5):
        assert game.frame.stage.floor == floor
        for command in onto_open_stairs(game):
            game.apply(command)
        assert len(play(game, 3)[-1].snapshot.players[0].offers) == 3
        game.step([Input(choice=2)])
    frame = game.frame
    assert (frame.stage.floor, len(set(game.kit(0).upgrades))) == (5, 8)
    assert [prop.state for prop in frame.snapshot.props if prop.type == "exit"] == ["locked"]
    resumed = Game(assets(), Setup(5, floor=5, players=(PlayerStart(kit=game.kit(0)),)))
    assert trace_line(resumed.frame)["enemies"] == trace_line(frame)["enemies"]
    (boss,) = (
        name
        for name, kind in zip(frame.snapshot.enemies.names, frame.snapshot.enemies.kinds, strict=True)
        if frame.stage.looks[kind].boss
    )
    game.apply(commands.Hurt(boss, 1))
    assert game.step().snapshot.outcome == "won"


def test_scattered_enemies_are_of_mixed_kinds_on_floor_that_the_player_can_reach():
    rows = "\n".join(row[:14] + "#" + row[15:] for row in room(24, 15).split("\n"))
    game = staged(*[EnemyStart()] * 40, rows=rows, at=(2.5, 2.5))
    floor = game.world.floor
    assert reachable(floor.grid, (2.5, 2.5), floor.agents.bodies.x, floor.agents.bodies.y).all()
    assert len(set(floor.kinds)) > 2
    assert len(set(floor.names)) == len(set(zip(floor.agents.bodies.x, floor.agents.bodies.y, strict=True))) == 40


def test_more_enemies_than_the_limit_are_refused():
    with pytest.raises(BadInput, match="limit of 5,000"):
        staged(*[EnemyStart()] * (MAX_ENEMIES + 1))


def test_a_map_with_no_start_plays_from_its_largest_stretch_of_floor():
    game = staged(rows="#########\n#.#.....#\n#########", at=None)
    assert game.frame.snapshot.players[0].at == (5.5, 1.5)


places = st.tuples(st.floats(-2, 14), st.floats(-2, 10))
names = st.sampled_from(["p", "q", "a", "b", "nobody"])
any_command = st.one_of(
    st.builds(commands.Paint, st.integers(-1, 12), st.integers(-1, 8), st.sampled_from("#.~=x")),
    st.builds(commands.Move, names, places),
    st.builds(commands.Hurt, names, st.floats(0, 1), names),
    st.builds(commands.Remove, names),
    st.builds(commands.MakeNoise, places, st.floats(0, 30), names),
    st.builds(commands.Join, st.builds(PlayerStart, names)),
    st.builds(commands.Spawn, st.builds(EnemyStart, st.sampled_from(["", "queen", "lurker", "ghost"]), names, places)),
    st.builds(commands.Place, st.builds(Thing, st.sampled_from(["door", "crate", "hive", "light", "enemy"]), places)),
    st.builds(commands.SetValue, st.just("queries.surround.points.rings"), st.integers(-1, 30)),
    st.builds(commands.SetValue, st.just("enemies.stalker.sight.range"), st.floats(-1, 110)),
)


@settings(max_examples=25)
@given(st.lists(st.tuples(any_command, st.integers(0, 20)), min_size=4, max_size=12))
def test_any_commands_either_apply_or_change_nothing_and_nobody_ends_up_in_a_wall(steps):
    game = staged(
        hunter(at=(9.5, 3.5)), hunter("b", (9.5, 5.5), "spitter"), rows=room(12, 8), at=(2.5, 3.5), invulnerable=False
    )
    for command, ticks in steps:
        before = game.hash()
        try:
            game.apply(command)
        except BadInput:
            assert game.hash() == before
        assert events(play(game, ticks, make_input((1, 0.4), (1, 0), RUN, SHOOT)), "fault") == []
        floor = game.world.floor
        assert not floor.grid.have(floor.agents.bodies.x, floor.agents.bodies.y, BLOCKS_WALK).any()
        assert not any(floor.grid.has(*player.at, BLOCKS_WALK) for player in game.world.players)
