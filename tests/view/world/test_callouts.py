from itertools import combinations

import pygame
import pytest

from game.content.launch import WorldOptions, prepare
from game.records.snapshot import Event
from game.replay import Replay
from game.runner.session import Session
from game.view import Camera, Renderer
from game.view.world.callouts import MOST_BUBBLES, PAPER, place_bubbles
from game.view.world.moment import Moment
from tests.replay.games import record
from tests.runner.coop.party import Party
from tests.view.staging import art, enemy, player, snapshot, stage

FIELD = ("." * 80,) * 80
TWO_DOORS = '''
seconds = 2
map = """
##################
#........###.....#
#................#
#........###.....#
#........###.....#
#........###.....#
#................#
##################
"""
players = [{ name = "p", at = [10.5, 2.5], invulnerable = true }]
enemies = [{ name = "s", kind = "stalker", count = 4, at = [2.5, 3.5], hunts = "p" }]
'''


def bubbles(callers, covered=(), **each):
    """`callers` are places and words, round a player at (40, 40)."""
    events = tuple(Event("callout", f"e{n}", name="flank", at=at, text=words) for n, (at, words) in enumerate(callers))
    shown = snapshot(1, [player((40, 40))], [enemy(at, **each) for at, _ in callers], events=events)
    renderer, camera = Renderer(stage(FIELD), art(), shown), Camera()
    camera.follow((40, 40))
    renderer.draw(pygame.Surface((1280, 720)), camera)
    return place_bubbles(
        Moment(renderer.stage, renderer.playback, renderer.grid, renderer.sprites, None, camera, 1), 1, covered
    )


def paper_in(frames):
    """How many pixels of a bubble show, in fog, shortly after the first callout."""
    first = next(n for n, frame in enumerate(frames) if any(e.text for e in frame.snapshot.events))
    renderer, camera, surface = (
        Renderer(frames[0].stage, art(), frames[0].snapshot),
        Camera(),
        pygame.Surface((1280, 720)),
    )
    for frame in frames[: first + 20]:
        renderer.take(frame.snapshot)
    camera.follow(renderer.player_at(0))
    renderer.draw(surface, camera)
    return pygame.mask.from_threshold(surface, PAPER, (1, 1, 1)).count()


@pytest.mark.parametrize("way", [(25, 0), (-25, 3), (2, 20), (-15, -15), (20, -12)])
def test_a_caller_off_screen_is_shown_on_its_side(way):
    (bubble,) = bubbles([((40 + way[0], 40 + way[1]), "Go round!")])
    assert bubble.off_screen
    assert pygame.Rect(0, 0, 1280, 720).contains(bubble.box)
    assert (pygame.Vector2(bubble.box.center) - (640, 360)).normalize().dot(pygame.Vector2(way).normalize()) > 0.95


@pytest.mark.parametrize("at", [(43, 40), (40, 20), (70, 40), (25.5, 32.5)])
def test_a_crowd_of_callers_stays_readable(at):
    shown = bubbles([(at, f"Words {n} " + "and more " * n * 99) for n in range(9)])
    assert len(shown) == MOST_BUBBLES
    assert not any(a.box.colliderect(b.box) for a, b in combinations(shown, 2))
    assert max(bubble.box.width for bubble in shown) < 330


def test_a_bubble_keeps_out_from_under_a_card():
    card = pygame.Rect(948, 156, 320, 100)
    assert bubbles([((52, 37.5), "Now!")])[0].box.colliderect(card)
    assert not bubbles([((52, 37.5), "Now!")], [card])[0].box.colliderect(card)


def test_neighbours_share_a_bubble_and_the_dead_or_distant_have_none():
    assert len(bubbles([((43, 40), "Now!"), ((44, 40), "Now!"), ((30, 40), "Now!")])) == 2
    assert bubbles([((43, 40), "Now!")], health=0) == bubbles([((79, 79), "Now!")]) == []


def test_a_callout_shows_live_in_a_replay_and_to_a_guest(tmp_path):
    (tmp_path / "doors.toml").write_text(TWO_DOORS)
    live = record(Session(prepare(WorldOptions(tmp_path / "doors.toml"))), tmp_path / "doors.replay")
    replay = Replay(tmp_path / "doors.replay")
    assert paper_in(live) == paper_in([replay.frame(frame.tick) for frame in live]) > 1000

    party = Party(tmp_path, TWO_DOORS.replace("seconds = 2", "").replace(', hunts = "p"', ", facing = [1, 0]"))
    try:
        guest = party.join("friend")
        party.until(lambda: any(e.type == "callout" and e.text for e in guest.frame.snapshot.events))
    finally:
        party.close()


def test_a_bubble_rises_with_one_who_jumps():
    caller = [((43, 40), "Over them!")]
    (standing,), (landed,) = bubbles(caller), bubbles(caller, pose="jump", since=-30)
    (aloft,) = bubbles(caller, pose="jump", since=-11)
    assert aloft.box.bottom < standing.box.bottom - 30 and landed.box == standing.box
