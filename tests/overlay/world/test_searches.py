from pathlib import Path

import pygame

from game.ai.space import Grid, OccupancyMap
from game.content.launch import WorldOptions, prepare
from game.overlay.world.searches import draw_searches
from game.replay import Replay
from game.runner.session import Session
from game.view import Camera
from tests.replay.games import record


def test_only_cells_where_the_target_could_be_are_shaded_and_the_likelier_more():
    grid = Grid.from_text([".........#."])
    surface, camera = pygame.Surface((1280, 720)), Camera()
    camera.follow((5, 0.5))
    draw_searches(surface, camera, [OccupancyMap.at(grid, (0.5, 0.5)).spread(grid, 12)])
    start, far, walled_off = (surface.get_at(camera.to_screen((x, 0.5))).r for x in (0.5, 8.5, 10.5))
    assert start > far > walled_off == 0


def test_a_replay_has_the_maps_of_the_live_game_on_every_tick(tmp_path):
    scenario = Path(__file__).parents[2] / "scenarios/tactics/search_side_rooms.toml"
    live = record(Session(prepare(WorldOptions(scenario, seconds=4))), tmp_path / "a.replay")
    replay = Replay(tmp_path / "a.replay")
    assert len({frame.thoughts.searches for frame in live}) > 5
    assert all(replay.frame(frame.tick).thoughts.searches == frame.thoughts.searches for frame in live)
