"""Squads in this game: who joins, who gets a role, and what the tools say of it. The tactics are scenarios."""

import pytest

from game.ai.problems import BadInput
from game.explain.story import why
from game.records.commands import Hurt, Remove, SetValue
from game.records.minds import Minds
from game.records.setup import EnemyStart
from game.records.trace import trace_line
from game.replay import Replay, Writer
from game.sim.step import step
from tests.staging import events, hunter, play, room, staged, tree

TWO_WAYS = """\
######################
#............###.....#
#............###.....#
#....................#
#............###.....#
#............###.....#
#............###.....#
#....................#
######################"""
ONE_WAY = "\n".join([*TWO_WAYS.split()[:6], "#" * 22])


def pack(count, at=(4.5, 4.5), **more):
    return [hunter(f"s{number}", at, **more) for number in range(count)]


def at_the_door(count=6, rows=TWO_WAYS, **more):
    return staged(*pack(count), rows=rows, at=(14.5, 3.5), **more)


def column(game, key):
    return [enemy[key] for enemy in trace_line(game.frame)["enemies"]]


def squad_tree(body):
    return {"trees/squad.xml": tree(body)["trees/stalker.xml"]}


def test_those_in_earshot_join_up_and_two_squads_that_meet_become_one():
    far = [hunter(name, (56.5, 2.5)) for name in "xy"]
    game = staged(*pack(2, (8.5, 2.5)), *far, rows=room(60, 5), at=(30.5, 2.5))
    play(game, 5)
    assert column(game, "squad") == ["squad1", "squad1", "squad2", "squad2"]
    play(game, 300)
    assert len(set(column(game, "squad"))) == 1


@pytest.mark.parametrize(
    "overrides",
    [{"enemies.spitter.squad.tree": "none"}, {"enemies.spitter.faction": "rogue"}],
)
def test_a_loner_or_a_rival_does_not_join(overrides):
    game = staged(*pack(2, (16.5, 7.5)), hunter("x", (4.5, 7.5), "spitter"), overrides=overrides)
    play(game, 20)
    assert column(game, "squad") == ["squad1", "squad1", None]


def test_a_squad_breaks_up_with_its_fight_unless_it_is_named():
    named = [hunter(name, (2.5, 2.5), "spitter", squad="guards") for name in "xy"]
    game = staged(*pack(2, (58.5, 2.5)), *named, rows=room(60, 5), at=(30.5, 2.5))
    play(game, 20)
    assert column(game, "squad") == ["squad1", "squad1", "guards", "guards"]
    game.apply(Remove("p"))
    play(game, 20)
    assert column(game, "squad") == [None, None, "guards", "guards"]


def test_a_named_squad_hears_of_what_one_member_senses_but_not_at_once():
    members = [EnemyStart("spitter", name, (x, 2.5), (1, 0), squad="guards") for name, x in (("a", 30.5), ("b", 50.5))]
    game = staged(*members, rows=room(60, 5), at=(2.5, 2.5))
    game.apply(Hurt("a", 0.1, "p"))
    play(game, 20)
    assert column(game, "target") == ["p", None]
    play(game, 30)
    assert column(game, "target") == ["p", "p"]


def test_a_role_is_handed_on_when_its_holder_dies():
    game = at_the_door()
    play(game, 45)
    assert sorted(column(game, "role")) == ["flank"] * 3 + ["hold"] * 3
    dead = column(game, "role").index("flank")
    game.apply(Remove(f"s{dead}"))
    play(game, 2)
    roles = column(game, "role")
    assert roles.pop(dead) is None and sorted(roles) == ["flank"] * 3 + ["hold"] * 2


def test_a_role_goes_to_whoever_suits_it_and_lasts_as_long_as_its_branch():
    body = """<Sequence><AssignRole role="Hold" share="0.3" prefer="weakest"><Sleep msec="1000"/></AssignRole>
        <Sleep msec="60000"/></Sequence>"""
    members = [hunter(name, (18.5, 7.5), health=health) for name, health in zip("abc", (1, 0.5, 0.8), strict=True)]
    plays = tree("<ReactiveFallback><HasRole role='hold'/><Sleep msec='100'/></ReactiveFallback>")
    game = staged(*members, files=squad_tree(body) | plays)
    play(game, 55)
    assert column(game, "role") == [None, "hold", None]
    play(game, 20)
    assert column(game, "role") == [None] * 3


def test_a_tree_that_knows_no_roles_is_given_none():
    game = at_the_door(files=tree('<MoveTo goal="{target}" stay="true"/>'))
    frames = play(game, 60)
    assert (column(game, "squad"), column(game, "role")) == (["squad1"] * 6, [None] * 6)
    assert events(frames, "callout") == []


def test_a_slider_on_the_squads_tree_does_not_break_off_its_tactic():
    game = at_the_door()
    play(game, 45)
    roles = column(game, "role")
    game.apply(SetValue("trees.squad.rush.msec", 2500))
    assert events(play(game, 20), "fault") == [] and column(game, "role") == roles


def test_why_follows_a_flank_through_the_squads_order_live_and_in_a_replay(tmp_path):
    game, minds = at_the_door(), Minds()
    writer = Writer.start(tmp_path / "a.replay", game.bundle, game.setup)
    for frame in play(game, 130):
        minds.take(frame)
        writer.add(frame)
    writer.close()
    row = column(game, "role").index("flank")
    told = [reason.text for reason in why(game.frame, minds, row)]
    story = " ".join(told)
    wanted = ("trees/squad.xml:", "p holds the choke point", "given the role 'flank'", "started FollowRoute")
    places = [story.index(words) for words in wanted]
    assert places == sorted(places)

    replay = Replay(tmp_path / "a.replay")
    assert replay.frame(130).thoughts.squads == game.frame.thoughts.squads
    assert [reason.text for reason in why(replay.frame(130), replay.minds_at(130), row)] == told


@pytest.mark.parametrize("rows", [TWO_WAYS, ONE_WAY, ONE_WAY.replace("###.", ".#..")])
def test_six_land_at_least_as_many_bites_as_three(rows):
    bites = []
    for count in (3, 6):
        game = at_the_door(count, rows)
        for _ in range(720):
            step(game.world, game.rules, ())
        bites.append(sum(event.type == "damage" for event in game.world.events))
    assert bites[1] >= bites[0] > 6


@pytest.mark.parametrize(
    ("files", "overrides", "message"),
    [
        (squad_tree('<MoveTo goal="{target}"/>'), {}, r"squad.xml:3: MoveTo needs a body"),
        (squad_tree('<IsSet key="health"/>'), {}, r"squad.xml:3: .*'health' is read but never written"),
        (tree("<Regroup/>"), {}, r"stalker.xml:3: Regroup belongs in a squad's tree"),
        ({}, {"enemies.stalker.squad.tree": "sqad"}, r"no file 'trees/sqad.xml'; did you mean 'trees/squad.xml'"),
    ],
)
def test_a_mistake_is_refused_with_its_line(files, overrides, message):
    with pytest.raises(BadInput, match=message):
        staged(hunter(), files=files, overrides=overrides)


def test_one_who_is_pushed_off_its_place_at_a_rally_goes_back():
    rows = room(60, 11).splitlines()
    rows[3:8] = [row[:11] + "##" + row[13:] for row in rows[3:8]]
    pack = [hunter(name, (x, 5.5), squad="pack") for name, x in zip("abc", (14.5, 21.5, 28.5), strict=True)]
    game = staged(*pack, rows="\n".join(rows), at=(4.5, 5.5))
    play(game, 45)
    bodies = game.world.agents.bodies
    x, y = bodies.at(0)
    bodies.place(0, (x, y + 1.5))
    play(game, 60)
    assert bodies.at(0) == pytest.approx((x, y), abs=0.5)
