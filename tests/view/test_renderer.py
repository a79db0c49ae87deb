import numpy as np
import pygame
import pytest

from game.records.bundle import Bundle
from game.records.snapshot import ALERTS, Event, Prop, Shot
from game.view import HISTORY_TICKS, Camera, Renderer
from tests.view.staging import around, art, camera, changed_area, enemy, photo, photo_of, player, snapshot, stage


def door(state):
    return Prop(1, "door", (8.5, 3.5), state)


def test_a_room_is_black_until_seen_and_dimmer_once_left():
    renderer = Renderer(stage(), art(), snapshot(props=(door("closed"),)))
    unexplored = around(photo(renderer), (12.5, 5.5)).mean()
    renderer.take(snapshot(2, [player((14.5, 2.5))], props=(door("closed"),)))
    seen = around(photo(renderer), (12.5, 5.5)).mean()
    renderer.take(snapshot(3, props=(door("closed"),)))
    assert 0 == unexplored < around(photo(renderer), (12.5, 5.5)).mean() < 0.7 * seen


@pytest.mark.parametrize(
    ("at", "state", "reveal", "shown"),
    [
        ((12.5, 3.5), "open", False, True),
        ((12.5, 3.5), "closed", False, False),
        ((9.3, 5.5), "open", False, False),
        ((12.5, 3.5), "closed", True, True),
    ],
)
def test_enemies_show_only_in_a_line_of_sight(at, state, reveal, shown):
    def picture(enemies):
        renderer = Renderer(stage(), art(), snapshot(1, [player((14.5, 2.5))]))
        photo(renderer)
        renderer.reveal = reveal
        renderer.take(snapshot(2, enemies=enemies, props=(door(state),)))
        return photo(renderer)

    assert (changed_area(picture([]), picture([enemy(at, "stalker", alert="combat")])) is not None) == shown


def test_a_team_mate_shares_what_they_see_until_they_leave():
    def far_room(present):
        players = [player(), player((14.5, 2.5), name="mate", present=present)]
        return around(photo_of(snapshot(1, players, props=(door("closed"),))), (12.5, 6.0)).mean()

    assert far_room(False) == 0 < far_room(True)


def test_a_lamp_stops_at_walls_and_closed_doors():
    lamp = Prop(2, "light", (6.5, 3.5), radius=7, strength=1)

    def gain(state, at):
        unlit, lit = (photo_of(snapshot(props=(door(state), *p)), stage(light=0), True) for p in ((), (lamp,)))
        return around(lit - unlit, at, 0.3).mean()

    assert gain("closed", (5.5, 5.5)) > 10
    assert gain("open", (10.5, 3.5)) > 5
    assert gain("closed", (10.5, 3.5)) == gain("open", (9.7, 6.3)) == 0


def test_total_darkness_is_still_playable():
    dark, bright = (around(photo_of(snapshot(), stage(light=light)), (6.5, 6.0)).mean() for light in (0, 1))
    assert 0.4 * bright < dark < 0.8 * bright


def test_a_view_cone_points_ahead_and_stops_at_a_wall():
    empty = photo_of(snapshot(players=[]))
    left, _, right, _ = changed_area(empty, photo_of(snapshot(1, [], [enemy((6.5, 6.4), "spitter", (0.97, 0.24))])))
    assert left > 5.3
    assert 7.9 < right < 8.7


def test_a_view_cone_stands_out_in_total_darkness():
    watcher = enemy((1.5, 5.5), "spitter")
    empty, watched = (photo_of(snapshot(1, [], enemies), stage(light=0)) for enemies in ([], [watcher]))
    assert around(watched, (5.5, 5.5)).mean() > 1.6 * around(empty, (5.5, 5.5)).mean()


@pytest.mark.parametrize("kind", ["stalker", "medic"])
def test_a_corpse_loses_its_colour(kind):
    def most_vivid(since):
        body = enemy((6, 5), kind, health=0, pose="die", since=since)
        return np.ptp(around(photo_of(snapshot(100, [], [body])), (6, 5)), axis=2).max()

    assert most_vivid(since=0) < 0.4 * most_vivid(since=100)


def test_motion_is_drawn_between_ticks_but_a_jump_is_not():
    renderer = Renderer(stage(), art(), snapshot(1, [player((2.0, 2.0))], [enemy((3, 5)), enemy((2, 6))]))
    renderer.take(snapshot(2, [player((3.0, 2.0))], [enemy((5, 5)), enemy((12, 6)), enemy((4, 4))]))
    assert renderer.player_at(0, 0.25) == (2.25, 2.0)
    assert [renderer.enemy_at(index, 0.5) for index in range(3)] == [(4, 5), (12, 6), (4, 4)]
    assert changed_area(photo(renderer, 0.25), photo(renderer, 0.75))


def test_each_alert_and_awareness_has_its_own_sign():
    states = [(alert, 0.0) for alert in ALERTS] + [("suspicious", 0.5), ("suspicious", 0.9)]
    pictures = [photo_of(snapshot(enemies=[enemy((6, 5), alert=a, awareness=w)])).tobytes() for a, w in states]
    assert len(set(pictures)) == len(states)


def test_the_nearer_body_is_in_front_whatever_their_order():
    pair = [enemy((6, 5), "medic", pose="stunned"), enemy((6.1, 5.2), "brute", pose="stunned")]
    corpse = enemy((6, 5.3), "brute", health=0, pose="die", since=-99)
    living = enemy((6, 5), "brute", pose="stunned")
    assert not changed_area(photo_of(snapshot(enemies=pair)), photo_of(snapshot(enemies=pair[::-1])))
    alone, over_corpse = (photo_of(snapshot(enemies=bodies)) for bodies in ([living], [living, corpse]))
    assert (around(alone, (6, 4.8), 0.15) == around(over_corpse, (6, 4.8), 0.15)).all()


def test_a_charge_shows_its_lane_up_to_the_wall_until_it_is_broken_off():
    windup = Event("windup", by="e0", name="charge", at=(7.5, 5.5), amount=0.8, radius=12)

    def lane(pose):
        shown = [snapshot(1, enemies=[enemy((2.5, 5.5), pose=pose)], events=events) for events in ((), (windup,))]
        return changed_area(*(photo_of(each, reveal=True) for each in shown))

    assert lane("windup") == pytest.approx((2.6, 5.15, 8.0, 5.85), abs=0.3)
    assert lane("stunned") is None


def test_only_players_noise_has_a_ring():
    def ring(by):
        shown = [
            snapshot(1, enemies=[enemy((6, 5))], events=e) for e in ((), (Event("noise", by, at=(4, 4), radius=2),))
        ]
        return changed_area(*map(photo_of, shown))

    assert ring("you")
    assert ring("e0") is None


EVENTS = (
    Event("damage", "you", "e0", amount=0.2),
    Event("damage", "e0", "you", amount=0.2),
    Event("death", "you", "e0"),
    Event("shot", "you", name="pistol", at=(3.5, 3.5)),
    Event("impact", name="bullet", at=(7.9, 2.0)),
    Event("noise", "you", at=(3.5, 3.5), radius=3),
    Event("alarm", "e0", radius=3),
    Event("windup", "e0", at=(3.5, 3.5), amount=0.5),
    Event("noticed", "e0", "you", "sight"),
    Event("heal", to="e0", amount=0.1),
    Event("break", name="crate", at=(2.5, 5.5)),
    Event("pickup", "you", name="ammo"),
)


def busy(tick, events=None):
    enemies = [enemy((6 + tick % 50 / 100, 5), alert="combat", pose="windup")]
    shots = (Shot(1, "spit", (2 + tick % 40 / 10, 2), (1, 0), True),)
    due = (EVENTS[tick // 3 % len(EVENTS)],) * (tick % 3 == 0)
    return snapshot(tick, enemies=enemies, shots=shots, events=due if events is None else events)


@pytest.mark.parametrize("event", EVENTS, ids=lambda event: event.type)
def test_every_effect_shows_and_then_goes(event):
    plain, marked = Renderer(stage(), art(), busy(1, ())), Renderer(stage(), art(), busy(1, (event,)))
    assert changed_area(photo(plain), photo(marked))
    for renderer in (plain, marked):
        renderer.take(busy(2 + HISTORY_TICKS, ()))
    assert not changed_area(photo(plain), photo(marked))
    assert not marked.playback.effects


def test_seeking_shows_exactly_what_straight_playback_shows():
    straight, sought = Renderer(stage(), art(), busy(1)), Renderer(stage(), art(), busy(900))
    straight.reveal = sought.reveal = True
    photo(sought)
    for tick in range(2, 401):
        straight.take(busy(tick))
    sought.reset(busy(400 - HISTORY_TICKS))
    for tick in range(401 - HISTORY_TICKS, 401):
        sought.take(busy(tick))
    assert not changed_area(photo(straight, 0.4), photo(sought, 0.4))


def test_a_paused_picture_holds_still_even_if_its_tick_is_taken_again():
    renderer = Renderer(stage(), art(), busy(1, EVENTS))
    first = photo(renderer)
    renderer.take(busy(1, EVENTS))
    assert not changed_area(first, photo(renderer))


def test_a_hit_shakes_the_camera_unless_that_is_switched_off():
    renderer, shaky, steady = Renderer(stage(), art(), busy(1, EVENTS[1:2])), camera(), camera()
    steady.shakes = False
    photo(renderer, through=shaky), photo(renderer, through=steady)
    assert shaky.origin != steady.origin == (0, 0)


def test_a_painted_wall_is_drawn_and_blocks_sight():
    renderer = Renderer(stage(), art(), snapshot(enemies=[enemy((12.5, 3.5))]))
    before = photo(renderer)
    renderer.take(snapshot(1, enemies=[enemy((12.5, 3.5))], edits=((8, 3, "#"),)))
    assert np.abs(around(photo(renderer) - before, (8.5, 3.5))).mean() > 5
    assert not renderer.sight.sees(np.array([12.5]), np.array([3.5]))[0]


def test_new_rules_keep_what_was_explored_and_a_new_floor_does_not():
    renderer = Renderer(stage(), art(), snapshot(1, [player((14.5, 2.5))]))
    photo(renderer)
    renderer.take(snapshot(2), stage(), art())
    assert renderer.sight.has_explored((14.5, 6.5))
    renderer.take(snapshot(3), stage(floor=2))
    assert not renderer.sight.has_explored((14.5, 6.5))


def test_it_draws_with_no_art_at_all():
    props = (door("closed"), Prop(2, "hive", (2.5, 5.5), health=0.5))
    shown = snapshot(enemies=[enemy((6, 5), "unlisted")], props=props)
    assert changed_area(*(photo_of(each, bundle=Bundle()) for each in (shown, snapshot(props=props))))


@pytest.mark.parametrize("steps", range(-6, 9, 2))
@pytest.mark.parametrize("centre", [(5.3, 4.1), (-900.0, 4000.0)])
def test_it_fills_the_viewport_and_nothing_else_at_any_zoom(steps, centre):
    surface, viewport, through = pygame.Surface((333, 201), depth=32), pygame.Rect(31, 7, 250, 171), Camera()
    surface.fill((255, 0, 255))
    through.fit(surface.size, viewport)
    through.follow(centre)
    through.zoom(steps)
    Renderer(stage(), art(), busy(1, EVENTS)).draw(surface, through)
    touched = (pygame.surfarray.array3d(surface) != (255, 0, 255)).any(axis=2)
    assert touched.sum() == touched[31:281, 7:178].sum() == 250 * 171
