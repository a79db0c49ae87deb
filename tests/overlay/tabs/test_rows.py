import pygame

from game.ai.params import describe
from game.ai.query import sections
from game.content.values.knobs import UNSET, body_groups, query_groups, sense_groups
from game.records.commands import SetValue
from game.records.input import SHOOT
from tests.overlay.sandbox_driver import INVERT, PREFERRED
from tests.view import driving


def test_a_newcomer_turns_a_head_on_pack_into_one_that_circles_behind_and_saves_it(box, assets):
    assert box.overlay.selected.startswith("stalker") and len(box.seen.points) == 120
    assert {"sandbox.hint", INVERT, PREFERRED} <= set(box.ids)
    box.wait(3)
    assert [enemy["goal"][0] > box.me.at[0] for enemy in box.enemies("stalker")] == [True] * 3
    box.click(INVERT).wait(1)
    assert [enemy["goal"][0] < box.me.at[0] for enemy in box.enemies("stalker")] == [True] * 3
    box.click("overlay.save")
    assert "invert = true" in (assets / "queries/surround.toml").read_text()
    assert box.game.overrides == {} and "Saved" in box.toasts and "sandbox.hint" not in box.send().ids


def test_a_change_shows_in_the_same_frame_while_paused(box):
    box.pause()
    tick, before = box.game.frame.tick, box.seen.points[box.seen.best].at
    for event in driving.click(box.app.ui.rect_of(INVERT).center):
        pygame.event.post(event)
    box.app.frame(1 / 60)
    assert before[0] > box.me.at[0] > box.seen.points[box.seen.best].at[0]
    assert box.game.frame.tick == tick


def test_drag_click_nudge_and_type_each_make_one_step_to_undo(box):
    box.pause().drag(*(box.along(PREFERRED, share) for share in (0.3, 0.6, 1.0)))
    values = [box.game.overrides[PREFERRED]]
    values.append(box.send(driving.click(box.along(PREFERRED, 0))).game.overrides[PREFERRED])
    values.append(box.tap(pygame.K_RIGHT).game.overrides[PREFERRED])
    values.append(box.type_into(PREFERRED, "0,625").game.overrides[PREFERRED])
    assert values == [1.0, 0.0, 0.01, 0.625]
    assert [box.command(pygame.K_z).game.overrides.get(PREFERRED) for _ in range(4)] == [0.01, 0.0, 1.0, None]
    assert box.click("overlay.redo").game.overrides == {PREFERRED: 1.0}


def test_reset_goes_back_to_the_files_and_can_be_undone(box):
    box.pause().click(INVERT).type_into(PREFERRED, "0.5")
    assert box.click("overlay.reset").game.overrides == {}
    assert box.click("overlay.undo").game.overrides == {INVERT: True, PREFERRED: 0.5}
    row = box.app.ui.rect_of(PREFERRED)
    box.send(driving.move((row.x + 4, row.centery))).click(f"{PREFERRED}.reset")
    assert box.game.overrides == {INVERT: True}
    assert box.click(INVERT).game.overrides == {}


def test_a_value_that_the_rules_refuse_is_reported_and_changes_nothing(box):
    box.pause().type_into("queries.surround.points.first_ring_points", "64")
    before = dict(box.game.overrides)
    box.type_into("queries.surround.points.rings", "16")
    assert box.game.overrides == before and "the limit is" in box.toasts


def test_a_track_spans_the_useful_range_and_a_typed_value_may_pass_it(box):
    key = "enemies.stalker.sight.range"
    saved = box.pause().click("overlay.tab.Senses").overlay.tuner.saved(box.game)[key]
    assert 2 * saved <= box.send(driving.click(box.along(key, 1))).game.overrides[key] <= 5 * saved
    assert box.type_into(key, "90").game.overrides[key] == 90


def test_a_larger_window_shows_more_rows_of_the_same_size(opened):
    def rows(size):
        ui = opened(size).app.ui
        return ui.rect_of(INVERT).height, ui.rect_of("overlay.sliders.surround").height

    small, large = rows((1280, 720)), rows((1920, 1080))
    assert small[0] == large[0] and large[1] > 1.5 * small[1]


def test_an_optional_value_has_a_switch(box):
    key = "queries.surround.distance.max"
    box.pause().click("queries.surround.distance.more").click(f"{key}.set").type_into(key, "2")
    assert sum(point.rejected == "distance" for point in box.seen.points) == 112
    assert box.click(f"{key}.set").game.overrides == {}


def test_a_choice_and_a_switch_for_a_detector_that_the_kind_lacks(box):
    box.pause().click("queries.surround.line_of_sight.use").click("queries.surround.line_of_sight.use.score")
    assert "line_of_sight" in box.seen.points[0].scores
    tuner, game, key = box.overlay.tuner, box.game, "enemies.listener.sight."
    tuner.set(game, key + "enabled", True)
    tuner.set(game, key + "range", 3.0)
    assert game.peek().stage.looks["listener"].cones
    tuner.set(game, key + "enabled", False)
    assert not game.peek().stage.looks["listener"].cones


def test_every_declared_parameter_has_a_widget_whose_key_sets_it(box):
    game, choices = box.pause().game, box.overlay.choices
    pages = [("Query", name, query_groups(game.rules, name)) for name in game.rules.queries]
    pages += [("Senses", "wait", sense_groups(game.rules, "stalker", game.extensions))]
    pages += [("Body", "wait", body_groups(game.rules, "stalker"))]
    for choices.tab, choices.queries["stalker"], groups in pages:
        choices.unfolded = {group.prefix for group in groups}
        box.app.frame(0)
        knobs = [knob for group in groups for knob in group.knobs]
        assert {knob.key + ".set" * (knob.value == UNSET) for knob in knobs} <= set(box.ids)
        if choices.tab == "Query":
            query = game.rules.queries[choices.queries["stalker"]]
            assert len(knobs) == sum(len(describe(type(section.params))) for section in sections(query))
        for group in groups:
            game.copy().apply(SetValue(group.knobs[-1].key, group.knobs[-1].value))
    assert game.overrides == {}


def test_a_click_on_a_panel_never_fires(box):
    box.tap(pygame.K_7)
    for id in ("overlay.panel", "overlay.layers", "overlay.keys", "sandbox.tools", INVERT):
        corner = box.app.ui.rect_of(id).move(2, 2).topleft
        assert not box.send(driving.move(corner), driving.press(corner)).game.frame.inputs[0].buttons & SHOOT
        box.send(driving.release(corner))
    assert box.send(driving.press(box.pixel((12, 10)))).game.frame.inputs[0].buttons & SHOOT
