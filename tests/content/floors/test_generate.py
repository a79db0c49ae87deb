import os
from itertools import combinations

import msgspec
import numpy as np
import pytest

from game.ai.rng import Rng
from game.ai.space import BLOCKS_WALK, Grid, direction, distance, line_clear, reachable, sound_distances, walk_distances
from game.ai.space.geometry import dot
from game.content.disk import builtin_bundle
from game.content.floors import BOSS, generate_floor, load_rooms
from game.content.floors.layout import lay_out
from game.content.floors.purposes import give_purposes
from game.content.floors.recipes import recipe_for
from game.content.floors.rooms import room_from
from game.records.level import HAZARDS, Level, Thing
from game.records.regions import REGIONS
from game.records.terrain import LOUD, level_grid
from game.records.tileset import HAZARD_IMAGE
from game.sim.player.gear import Abilities
from tests.content.floors.floor_rules import check_floor, has_loop, places_of

SEEDS = range(int(os.environ.get("OUTFLANK_FLOOR_SEEDS", "5")))


@pytest.fixture(scope="module")
def rooms():
    return load_rooms(builtin_bundle(), [])


@pytest.fixture(scope="module", params=range(1, 6))
def floors(request, rooms):
    number = request.param
    return number, [generate_floor(rooms, seed, number, number == 5) for seed in SEEDS]


def pack_named(level, name):
    return [enemy for enemy in level.all("enemy") if enemy.squad == name]


def test_each_region_has_a_dozen_different_rooms(rooms):
    for region in REGIONS:
        assert len({room.marks.tobytes() for room in rooms if room.region == region and not room.is_arena}) >= 12


def test_a_floor_has_the_tiles_light_and_hazard_of_its_region(floors):
    number, levels = floors
    region, hazard = [("ruins", "loud"), *[("cisterns", "water")] * 2, *[("hive", "dark")] * 2][number - 1]
    for level in levels:
        assert (level.region, level.light) == (region, REGIONS[region].ambient)
        assert set(level.scenery.images()) == {REGIONS[region].image, HAZARD_IMAGE}
        assert set("".join(level.hazards)) == {".", HAZARDS[hazard]}


def test_a_room_that_names_no_region_turns_up_in_each(rooms):
    own = room_from(Level("own", ("." * 12,) * 10, (Thing("point", (5.5, 5.5), kind="own"),)), "own.tmx")
    for number in (1, 2, 4):
        levels = (generate_floor([*rooms, own], seed, number, False) for seed in range(20))
        assert any(point.kind == "own" for level in levels for point in level.all("point"))


def test_packs_are_four_to_six_and_mixed_and_stand_together(floors):
    number, levels = floors
    for level in levels:
        for index, size in enumerate(recipe_for(number).packs, 1):
            pack = pack_named(level, f"pack{index}")
            assert 4 <= len(pack) == size <= 6 and {"front", "rear"} <= {enemy.post for enemy in pack}
            assert all(any(0 < distance(a.at, b.at) < 9 for b in pack) for a in pack)


def test_a_packs_room_has_a_second_door_near_the_first(rooms):
    for seed in range(6):
        dice = Rng(seed)
        plan = lay_out(dice.shuffled([room for room in rooms if not room.is_arena])[:7], dice)
        purposes = give_purposes(plan, recipe_for(2), rooms[0], None, dice)
        assert purposes.flankable
        for site in purposes.packs:
            ways = [passage for passage in plan.passages if site in passage.ends]
            gaps = [distance(a.thresholds[0], b.thresholds[0]) for a, b in combinations(ways, 2) if a.ends == b.ends]
            assert gaps and all(4 <= gap < 10 for gap in gaps)
        assert len(plan.neighbours(purposes.side)) == 1


def test_the_prize_is_guarded(floors):
    for level in floors[1]:
        (prize,) = (pickup for pickup in level.all("pickup") if pickup.kind == "upgrade")
        assert any(distance(enemy.at, prize.at) < 18 for enemy in level.all("enemy"))


def test_rivals_start_out_of_everyone_elses_sight(floors):
    number, levels = floors
    for level in levels:
        camp, grid = pack_named(level, "camp"), level_grid(level)
        others = [enemy for enemy in level.all("enemy") if enemy not in camp]
        assert len(camp) == recipe_for(number).rivals
        assert not any(line_clear(grid, rival.at, other.at) for rival in camp for other in others)


def test_every_floor_is_fair_and_can_be_finished(floors):
    number, levels = floors
    for level in levels:
        check_floor(level, number == 5)


def test_every_floor_has_a_loop(floors):
    assert all(map(has_loop, floors[1]))


def test_a_pillar_is_not_a_loop():
    assert not has_loop(Level("", ("#####", "#...#", "#.#.#", "#...#", "#####")))


def test_floors_grow_harder_and_only_the_first_three_hold_a_weapon(floors):
    number, levels = floors
    for level in levels:
        assert len(level.all("enemy")) == (12, 19, 21, 28, 20)[number - 1]
        assert [pickup.kind for pickup in level.all("pickup")].count("weapon") == (number <= 3)
        assert level.all("door") and level.all("light") and level.light < 0.5
    assert any(enemy.route for level in levels for enemy in level.all("enemy"))


def test_the_exit_is_a_long_walk_from_the_start(floors):
    for level in floors[1]:
        x, y = np.array([level.all("exit")[0].at]).T
        assert walk_distances(level_grid(level), level.all("player")[0].at, x, y)[0] >= 38


def test_the_wards_and_the_exit_can_be_reached_without_passing_close_in_front_of_a_standing_guard(floors):
    for level in floors[1]:
        grid = level_grid(level)
        flags = grid.flags.copy()
        wanted = places_of(level.all("exit") + level.all("ward"))
        for guard in (enemy for enemy in level.all("enemy") if not enemy.route and enemy.name != BOSS):
            for at in ((guard.at[0] + x, guard.at[1] + y) for x in range(-5, 6) for y in range(-5, 6)):
                ahead = distance(guard.at, at) <= 6 and dot(direction(guard.at, at), guard.facing) > 0.6
                if ahead and line_clear(grid, guard.at, at):
                    flags[int(at[1]), int(at[0])] = BLOCKS_WALK
        assert reachable(Grid(flags), level.all("player")[0].at, *wanted).all()


def test_the_wards_and_the_exit_can_be_reached_without_a_step_that_a_standing_guard_would_hear(floors):
    for level in floors[1]:
        grid = level_grid(level)
        flags = grid.flags.copy()
        rows, columns = np.nonzero(flags & LOUD)
        for guard in (enemy for enemy in level.all("enemy") if not enemy.route and enemy.name != BOSS):
            heard = np.isfinite(sound_distances(grid, guard.at, columns + 0.5, rows + 0.5, Abilities().loud_noise))
            flags[rows[heard], columns[heard]] = BLOCKS_WALK
        wanted = places_of(level.all("exit") + level.all("ward"))
        assert reachable(Grid(flags), level.all("player")[0].at, *wanted).all()


def test_the_boss_stands_in_an_open_hall_with_the_exit(rooms):
    level = generate_floor(rooms, 3, 5, True)
    (boss,) = (enemy for enemy in level.all("enemy") if enemy.name == BOSS)
    x, y = map(int, boss.at)
    assert {mark for row in level.rows[y - 2 : y + 3] for mark in row[x - 4 : x + 5]} == {"."}
    assert distance(boss.at, level.all("exit")[0].at) < 16


def test_the_seed_and_the_floor_number_alone_decide_the_floor(rooms):
    level = generate_floor(rooms, 7, 2, False)
    assert level.rows != generate_floor(rooms, 8, 2, False).rows
    assert level.rows != generate_floor(rooms, 7, 3, False).rows
    assert generate_floor(rooms, 7, 2, False) == level
    assert msgspec.msgpack.decode(msgspec.msgpack.encode(level), type=Level) == level


@pytest.mark.parametrize(("seed", "number"), [(-1, 1), (2**70, 40)])
def test_any_seed_and_any_depth_give_a_floor(rooms, seed, number):
    check_floor(generate_floor(rooms, seed, number, False), False)


def test_rooms_never_overlap_and_passages_never_meet(rooms):
    for seed in range(10):
        dice = Rng(seed)
        plan = lay_out(dice.shuffled(rooms)[:9], dice)
        assert plan.loops >= 1
        assert not any(a.overlaps(b) for a in plan.sites for b in plan.sites if a is not b)
        cells = [cell for passage in plan.passages for cell in passage.cells + passage.second_lane]
        assert len(cells) == len(set(cells))
