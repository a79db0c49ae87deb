import math

import pygame
import pytest

from game.ai.agents.knowledge.searches import Search
from game.ai.query import weights_to_win
from game.ai.space import OccupancyMap
from game.cli import main
from game.content.disk import user_folder
from game.overlay import Subject
from game.overlay.bars import LAYERS
from game.overlay.context import TABS
from game.overlay.world.noises import Noises
from game.records.commands import MakeNoise, Move, Paint
from game.view.widgets import Ui
from tests.overlay.sandbox_driver import INVERT, PREFERRED
from tests.view import driving


def said(box, words):
    words.clear()
    box.app.frame(0)
    return " ".join(line for line, _, _ in words)


def hover(box, index):
    return box.send(driving.move(box.pixel(box.overlay.probe.place(index))))


def test_hovering_says_why_a_point_lost(box, words):
    box.game.apply(Paint(11, 10, "#"))
    box.wait(2.5).pause()
    points = list(enumerate(box.seen.points))
    hidden = next(index for index, point in points if point.rejected == "line_of_sight")
    assert "The line_of_sight filter rejected it." in said(hover(box, hidden), words)
    taken, holder = next((index, point.holder) for index, point in points if point.holder is not None)
    assert f"It is taken by stalker{holder + 1}." in said(hover(box, taken), words)
    far = next(index for index, point in points[::-1] if point.total is not None)
    card = said(hover(box, far), words)
    assert "distance cost it the most" in card
    assert f"total  {box.seen.points[far].total:.2f} {box.seen.points[box.seen.best].total:.2f}" in card


def test_in_play_the_panel_is_redrawn_on_some_ticks_and_still_takes_a_click_on_any(box, words):
    box.wait(0.5)
    words.clear()
    for _ in range(8):
        box.app.frame(1 / 60)
    assert 2 <= [line for line, _, _ in words].count("Undo") <= 4
    for click in range(4):
        box.app.frame(1 / 60)
        assert bool(box.click(INVERT).game.overrides.get(INVERT)) == (click % 2 == 0)


def test_tipping_marks_lie_where_the_winner_changes_and_an_idle_slider_is_dimmed(box):
    box.pause().settle(60)
    probe, winner = box.overlay.probe, box.seen.best
    mark = min(value for value in probe.marks("distance.preferred").values if value > 0.25)
    assert box.type_into(PREFERRED, f"{mark - 0.03:.2f}").seen.best == winner
    assert box.type_into(PREFERRED, str(mark)).seen.best != winner
    # Nobody has a goal yet to keep away from.
    assert probe.marks("spacing.radius").idle and not probe.marks("angle.invert").idle


def test_a_pin_offers_weights_that_make_it_win_and_is_saved_as_a_scenario_that_passes(box, words, capsys):
    box.wait(7).pause()
    seen = box.seen
    behind = [index for index, point in enumerate(seen.points) if point.at[0] < 13 and weights_to_win(seen, index)]
    index = min(behind, key=lambda index: math.dist(seen.points[index].at, (12, 10.5)))
    assert "It wins with these weights" in said(box.click_world(seen.points[index].at), words)
    assert box.click("overlay.pin.apply").seen.best == index != seen.best
    assert "passes" in box.click("overlay.pin.save").toasts
    (path,) = (user_folder() / "scenarios").glob("*.toml")
    assert main(["sim", str(path)]) == 0
    old = [f"--set=queries.surround.{name}.weight={test.weight}" for name, test in seen.query.tests]
    assert main(["sim", str(path), *old]) == 1
    assert "expectation failed" in capsys.readouterr().err


def test_a_pin_that_no_weights_can_help_says_so(box, words):
    box.pause().game.apply(Paint(11, 10, "#"))
    box.play.refresh()
    blocked = next(point for point in box.send().seen.points if point.rejected == "blocked")
    assert "No weights can make it win. It is inside a wall" in said(box.click_world(blocked.at), words)
    assert box.click("overlay.pin.apply").game.overrides == {}


def test_a_breakpoint_pauses_on_the_tick_that_its_node_starts(box):
    outline = box.game.frame.legend.kinds["stalker"].outline
    index = next(index for index, node in enumerate(outline) if node.name == "hiss")
    box.click("overlay.tab.Tree").pick(index).click("node.Breakpoint").wait(3)
    row = box.game.row_of(box.overlay.selected)
    tick, statuses = box.play.show.minds.latest(row, "statuses")
    assert box.play.clock.paused and (tick, statuses.detail[index]) == (box.game.frame.tick, "R")
    assert f"stalker.xml:{outline[index].line}" in box.toasts
    assert not box.pause().wait(1).play.clock.paused


def test_the_blackboard_flashes_and_the_table_sums_each_target(box, words):
    box.tap(pygame.K_3).click_world((18.5, 12.5)).click("overlay.tab.Tree")
    while box.enemies()[box.game.row_of(box.overlay.selected)]["alert"] != "combat":
        box.wait(0.1)
    fresh = box.app.screen.get_at(box.app.ui.rect_of("overlay.board.alert").topleft)
    box.wait(1)
    assert fresh.r > box.app.screen.get_at(box.app.ui.rect_of("overlay.board.alert").topleft).r + 40
    table = said(box.pause().click("overlay.tab.Senses"), words)
    frame, row = box.game.frame, box.game.row_of(box.overlay.selected)
    sums = frame.thoughts.values[:, :, row] @ frame.legend.kinds["stalker"].weights / 100
    assert f"weighted sum {sums[0]:.2f} {sums[1]:.2f} Its target is dummy1" in table


def test_each_layer_has_its_own_switch(box):
    box.wait(1.8).play.show.camera.pan((0, 0))
    for command in (Paint(11, 10, "#"), Paint(2, 16, "#"), Paint(2, 15, "#"), Move("player", (1.5, 16.5))):
        box.game.apply(command)
    box.game.apply(MakeNoise((14.5, 12.5), 6))
    agents = box.wait(0.3).pause().game.world.agents
    agents.searches.append(Search(0, 0, (4.5, 14.5), 0, 0, OccupancyMap.at(agents.grid, (4.5, 14.5)), (0,)))
    box.play.refresh()
    view = box.settle(4).play.show.camera.viewport
    pictures = [pygame.image.tobytes(box.app.screen.subsurface(view), "RGB")]
    for layer in LAYERS:
        pictures.append(pygame.image.tobytes(box.click(f"overlay.layer.{layer}").app.screen.subsurface(view), "RGB"))
    assert len(set(pictures)) == len(LAYERS) + 1


def test_a_wall_stops_the_front_of_a_noise(box):
    for row in range(20):
        box.game.apply(Paint(16, row, "#"))
    box.game.apply(MakeNoise((14.5, 10.5), 6))
    noises, ui, camera = Noises(), Ui(), box.play.show.camera
    noises.take(frame := box.game.peek())
    box.play.refresh()
    noises.draw(ui, camera, box.play.show.renderer.grid, frame.tick + 25)
    ui.surface.set_colorkey((0, 0, 0))
    drawn = ui.surface.get_bounding_rect()
    assert camera.to_world(drawn.midleft)[0] < 11 and 15 < camera.to_world(drawn.midright)[0] < 16.1


def test_looking_never_changes_the_game(opened):
    looked = opened((640, 400))
    looked.overlay.choices.layers |= set(LAYERS)
    looked.click_world(looked.seen.points[30].at)
    for tab in TABS:
        looked.click(f"overlay.tab.{tab}").wait(0.4).tap(pygame.K_n).pause().pause()
    looked.click("overlay.tab.Tree").click("graph.Unfold").click("graph.squad").pick(1).click("node.Wrap")
    looked.tap(pygame.K_ESCAPE).wait(0.1)
    plain = looked.play.source.restart(False).session
    while plain.game.frame.tick < looked.game.frame.tick:
        plain.advance()
    assert plain.game.hash() == looked.game.hash() and looked.game.frame.tick > 150


def test_without_a_game_all_but_sliders_and_scores_still_shows(box, words):
    show, ui, overlay = box.wait(2).play.show, box.app.ui, box.overlay
    for overlay.choices.tab in TABS:
        overlay.viewport(box.app.screen.get_rect())
        ui.begin(box.app.screen)
        overlay.draw(ui, Subject(show.frame, show.minds, None, "Catching up."), show.renderer, show.camera)
        ui.end()
        assert INVERT not in ui.ids
    shown = " ".join(line for line, _, _ in words)
    assert all(
        part in shown for part in ("Catching up.", "weighted sum", "ReactiveFallback", "has_hissed", "entered combat")
    )


@pytest.mark.parametrize("size", [(1280, 720), (1366, 1024), (2560, 1440)])
def test_no_text_overlaps_or_is_cut_off(opened, words, size):
    box = opened(size).wait(2).pause()
    box.click_world(box.seen.points[70].at).send(driving.move((0, 0)))
    for box.overlay.choices.tab in TABS:
        said(box.send(), words)
        view = box.play.show.camera.viewport
        assert [line for line, _, shortened in words if shortened] == []
        # A line's picture has a little air above and below its letters.
        places = [(line, place.inflate(0, -place.height // 3)) for line, place, _ in words if place.height > 6]
        places = [(line, place) for line, place in places if not view.contains(place)]
        assert len(places) > 50
        assert [line for line, place in places if len(place.collidelistall([p for _, p in places])) > 1] == []
