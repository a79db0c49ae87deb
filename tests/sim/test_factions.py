"""Rivals and sentries, through the whole game: slots, queries, frames, replays and guests."""

import numpy as np
import pytest

from game.ai.agents.knowledge import factions
from game.ai.agents.query_world import AgentWorld
from game.ai.problems import BadInput
from game.explain.story import why
from game.net.messages import FROM_HOST, NewStage, Own, decode, encode
from game.net.ticks import TickReader, TickWriter
from game.records.commands import Hurt, Join, Place, Remove, SetValue
from game.records.level import Thing
from game.records.minds import Minds
from game.records.setup import EnemyStart, PlayerStart
from game.records.trace import trace_line
from game.replay import Replay, Writer
from game.sim.host import GameHost
from game.sim.state import world_from_state, world_hash, world_state
from tests.staging import events, play, room, staged

ROGUE = {"enemies.brute.faction": "rogue"}
CORNER = (1.5, 1.5)


def duel(*more, overrides=ROGUE):
    brute = EnemyStart("brute", "b", (25.5, 10.5), (1, 0), frozen=True)
    stalker = EnemyStart("stalker", "s", (29.5, 10.5), (-1, 0), frozen=True)
    return staged(brute, stalker, *more, rows=room(41, 15), at=CORNER, overrides=overrides)


def targets(game):
    return {enemy["name"]: enemy["target"] for enemy in trace_line(game.frame)["enemies"]}


def test_one_faction_borrows_no_slot():
    game = duel(overrides={})
    play(game, 60)
    assert game.world.agents.beliefs.known.shape == (1, 2)
    assert targets(game) == {"b": None, "s": None}


def test_slots_are_lent_near_a_foe_and_taken_back():
    game = duel(EnemyStart("stalker", "far", (3.5, 13.5), (0, 1), frozen=True))
    play(game, 60)
    agents = game.world.agents
    assert sorted(entity.name for entity in agents.rivals.holders.values()) == ["b", "s"]
    assert targets(game) == {"b": "s", "s": "b", "far": None}
    game.apply(Remove("b"))
    game.step()
    assert targets(game)["s"] is None
    play(game, 20)
    assert not agents.rivals.holders and len(agents.beliefs.known) == 1


def test_a_player_who_joins_takes_the_next_slot_and_the_fight_goes_on():
    game = duel()
    play(game, 60)
    game.apply(Join(PlayerStart("q", CORNER)))
    assert not game.world.agents.beliefs.known[1].any()
    play(game, 60)
    assert targets(game) == {"b": "s", "s": "b"}


def test_a_change_of_faction_ends_the_fight():
    game = duel()
    play(game, 60)
    game.apply(SetValue("enemies.brute.faction", "Brood"))
    play(game, 30)
    assert targets(game) == {"b": None, "s": None}


@pytest.mark.parametrize("value", [3, " ", ["rogue"]])
def test_a_faction_must_be_a_name(value):
    with pytest.raises(BadInput, match="expected a name in quotes"):
        duel(overrides={"enemies.brute.faction": value})


def test_queries_count_only_their_own_faction_as_allies():
    game = duel(EnemyStart("spitter", "t", (31.5, 10.5)))
    world = AgentWorld(GameHost(game.world, game.rules))
    assert world.seen_by(1).context("allies", np.array([1])).ids.tolist() == [[1, 2]]
    assert [ally.name for ally in world.seen_by(0).entities("ally").handles] == ["b"]
    assert (world.has_other("ally", 0), world.has_other("ally", 1)) == (False, True)


def test_a_battle_with_more_fighters_than_slots_is_fought_to_the_end(monkeypatch):
    monkeypatch.setattr(factions, "MOST_RIVALS", 4)
    left = [EnemyStart("brute", at=(24.5, 6.5 + row), facing=(1, 0), health=0.05) for row in range(6)]
    right = [EnemyStart("stalker", at=(27.5, 6.5 + row), facing=(-1, 0), invulnerable=True) for row in range(6)]
    game = staged(*left, *right, rows=room(41, 15), at=CORNER, overrides=ROGUE)
    while game.world.agents.bodies.alive[:6].any() and game.world.tick < 1200:
        game.step()
        assert len(game.world.agents.beliefs.known) <= 5
    assert not game.world.agents.bodies.alive[:6].any()


@pytest.mark.parametrize(("most", "target"), [(2, "s"), (1, None)])
def test_no_quarrel_starts_in_a_large_crowd(monkeypatch, most, target):
    monkeypatch.setattr(factions, "MOST_FOR_QUARRELS", most)
    game = duel(overrides={})
    game.apply(Hurt("b", 0.1, "s"))
    game.step()
    assert targets(game)["b"] == target


def test_the_finder_of_a_body_makes_out_a_stranger_sooner():
    def ticks_to_notice(commands):
        victim = EnemyStart("stalker", "victim", (27.5, 13.5), frozen=True)
        finder = EnemyStart("stalker", "finder", (23.5, 13.5), (1, 0), frozen=True)
        game = staged(victim, finder, rows=room(41, 15), at=CORNER)
        for command in commands:
            game.apply(command)
        play(game, 40)
        game.apply(Join(PlayerStart("q", (30.5, 11.5))))
        return next(tick for tick in range(300) if any(e.by == "finder" for e in events([game.step()], "noticed")))

    assert ticks_to_notice([Hurt("victim", 2.0)]) < 0.7 * ticks_to_notice([])


@pytest.fixture(scope="module")
def skirmish():
    """A game and its frames, in which a stalker weighs a rogue brute against a sentry."""
    game = duel()
    game.apply(Place(Thing("sentry", (27.0, 11.5))))
    return game, play(game, 180)


def test_a_frame_has_the_sums_for_each_rival(skirmish):
    _, frames = skirmish
    frame = frames[-1]
    shown = {frame.snapshot.name_of(number): 1 + rank for rank, number in enumerate(frame.thoughts.rivals(0))}
    assert set(shown) == {"s", "sentry1"}
    damage = frame.legend.detectors.index("damage")
    assert frame.thoughts.values[shown["sentry1"], damage, 0] > frame.thoughts.values[shown["s"], damage, 0] == 0


def test_why_names_a_sentry(skirmish):
    _, frames = skirmish
    minds = Minds()
    for frame in frames:
        minds.take(frame)
    assert "took sentry1 as its target" in " ".join(reason.text for reason in why(frames[-1], minds, 0))


def test_a_replay_keeps_rivals_and_sentries(skirmish, tmp_path):
    game, frames = skirmish
    writer = Writer.start(tmp_path / "a.replay", game.bundle, game.setup)
    for frame in frames:
        writer.add(frame)
    writer.close()
    for live, stored in zip(frames, Replay(tmp_path / "a.replay").frames(), strict=True):
        assert trace_line(live) == trace_line(stored)
        assert np.array_equal(live.thoughts.values, stored.thoughts.values)


def test_a_guest_sees_the_sentry(skirmish):
    game, frames = skirmish
    writer, reader, me = TickWriter(), TickReader(), game.world.players[0]
    for frame in frames:
        *others, tick = (decode(FROM_HOST, encode(sent)) for sent in writer.write(frame, Own(0, 0, me.motion, me.pace)))
        for other in others:
            assert isinstance(other, NewStage)
            reader.set_stage(other.stage)
        assert reader.read(tick).frame.snapshot.sentries == frame.snapshot.sentries != ()


def test_a_fight_is_saved_whole(skirmish):
    game, _ = skirmish
    restored = world_from_state(world_state(game.world), game.rules, game.world.floor.level)
    assert world_hash(restored) == world_hash(game.world) == world_hash(game.world.copy())
    assert all(restored.agents.rivals.slot_of(who) == slot for slot, who in game.world.agents.rivals.holders.items())
