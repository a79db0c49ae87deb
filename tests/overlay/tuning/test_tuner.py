import codecs
import shutil
import tomllib

import pygame
import pytest

from game.ai.problems import BadInput
from game.app.dialog import DialogScene
from game.content import disk
from game.content.editing import QueryEditor
from game.content.launch import ARENA, WorldOptions, prepare, tuning_folder
from game.content.values.knobs import UNSET
from game.overlay.tuning.tuner import Tuner
from game.records.commands import Reload
from game.runner.game import Game
from tests.overlay.conftest import SURROUND
from tests.overlay.sandbox_driver import INVERT, PREFERRED
from tests.view import driving

RUN = "enemies.stalker.body.run"


def start(**world):
    launch = prepare(WorldOptions(built_in=ARENA, **world))
    return Game(launch.bundle, launch.setup), Tuner()


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def answer(box, label):
    return box.click(next(id for id in box.ids if id.endswith(f".{label}")))


@pytest.mark.parametrize(("mark", "end"), [(b"", "\n"), (codecs.BOM_UTF8, "\r\n")])
def test_a_save_changes_only_the_changed_values(assets, mark, end):
    path = assets / "queries/surround.toml"
    path.write_bytes(mark + SURROUND.replace("preferred", "Preferred").replace("\n", end).encode())
    (game, tuner), before = start(assets=[assets]), files_in(assets)
    tuner.set_all(game, {INVERT: True, PREFERRED: 0.5})
    assert tuner.save(game) == [str(path)]
    edited = before[path].replace(b"invert = false", b"invert = true").replace(b"= 0.25", b"= 0.5")
    assert files_in(assets) == before | {path: edited}
    tuner.undo(game)
    assert tuner.changes(game) == {INVERT: False, PREFERRED: 0.25}


def test_values_that_the_file_left_out_are_added_where_they_belong(assets):
    game, tuner = start(assets=[assets])
    keys = {"angle.tolerance": 0.2, "claim_spacing": 1.5, "points.arc": 180.0, "distance.max": 4.0}
    values = {f"queries.surround.{key}": value for key, value in keys.items()}
    tuner.set_all(game, values | {"enemies.listener.sight.enabled": True, "enemies.stalker.memory.commit": 2.0})
    tuned = game.rules
    tuner.save(game)
    again = start(assets=[assets])[0].rules
    assert again.queries == tuned.queries
    assert [kind.senses for kind in again.kinds.values()] == [kind.senses for kind in tuned.kinds.values()]
    tuner.set(game, "queries.surround.distance.max", UNSET)
    tuner.save(game)
    assert dict(start(assets=[assets])[0].rules.queries["surround"].tests)["distance"].max is None


def test_an_installed_game_saves_to_the_users_folder_and_loads_it_next_time(assets, monkeypatch):
    root = assets.parent / "package"
    for folder in ("assets", "levels"):
        shutil.copytree(disk.DATA_ROOT / folder, root / folder, ignore=shutil.ignore_patterns("source"))
    monkeypatch.setattr(disk, "DATA_ROOT", root)
    monkeypatch.setattr(disk, "INSTALLED", True)
    (game, tuner), before = start(tuning=True), files_in(root)
    for key, value in ((INVERT, True), (PREFERRED, 0.75)):
        tuner.set(game, key, value)
        assert tuner.save(game) == [str(tuning_folder() / "values.toml")]
    assert tuner.save_query_as(game, "search", "sniff", "stalker") == "sniff"
    assert tuner.copy_kind(game, "stalker", "Pale Shade") == "pale_shade"
    tuner.edit(game, lambda editor: QueryEditor(editor, "flee").add_test("light"))
    assert len(tuner.save(game)) == 3 and tuner.unsaved(game) == []
    again = start(tuning=True)[0]
    assert again.frame.legend.kinds["pale_shade"] == game.peek().legend.kinds["pale_shade"]
    assert again.rules.queries == game.rules.queries != start()[0].rules.queries
    assert "sniff" in again.frame.legend.kinds["stalker"].queries and files_in(root) == before


def test_a_value_from_a_scenario_is_saved_to_the_scenario(opened, assets):
    path = assets.parent / "scene.toml"
    text = f'map = """\n{"." * 12}\n"""\n[set]\n"{PREFERRED}" = 0.5  # why\n[[enemies]]\nkind = "stalker"\n'
    path.write_text(text)
    box = opened(scenario=path).pause()
    assert box.overlay.tuner.changes(box.game) == {}
    box.type_into(PREFERRED, "0.25").click(INVERT).command(pygame.K_s)
    assert path.read_text() == text.replace("0.5", "0.25")
    assert (assets / "queries/surround.toml").read_text() == SURROUND.replace("= false", "= true")
    assert box.overlay.tuner.changes(box.game) == {}
    box.play.restart()
    assert box.send().overlay.tuner.changes(box.game) == {}


@pytest.mark.parametrize("fault", ["broken on disk", "cannot be written"])
def test_a_failed_save_says_so_and_harms_nothing(box, assets, fault):
    box.pause().click(INVERT).overlay.tuner.set(box.game, RUN, 2.0)
    if fault == "broken on disk":
        (assets / "enemies/stalker.toml").write_text("[body\n")
    else:
        shutil.rmtree(assets / "enemies")
        (assets / "enemies").write_text("in the way")
    before = files_in(assets)
    assert "Nothing was saved" in box.click("overlay.save").toasts and "stalker.toml" in box.toasts
    assert files_in(assets) == before and box.game.overrides == {INVERT: True, RUN: 2.0}


def test_a_shared_query_is_saved_under_a_new_name_for_one_kind(box, assets):
    shared = (assets / "queries/search.toml").read_bytes()
    box.pause().click("overlay.query").click("overlay.query.search")
    box.overlay.tuner.set(box.game, "queries.search.claim_spacing", 3.25)
    box.click("overlay.save_as").send(driving.tap(pygame.K_RETURN))
    legend, queries = box.play.show.frame.legend, box.game.rules.queries
    assert [kind for kind, used in legend.kinds.items() if "stalker_search" in used.queries] == ["stalker"]
    assert "search" not in legend.kinds["stalker"].queries and "search" in legend.kinds["brute"].queries
    assert queries["stalker_search"].settings.claim_spacing == 3.25 != queries["search"].settings.claim_spacing
    assert (assets / "queries/search.toml").read_bytes() == shared and box.game.overrides == {}
    assert tomllib.loads((assets / "enemies/stalker.toml").read_text())["queries"] == {"search": "stalker_search"}


def test_typing_replaces_the_suggested_name(box):
    box.pause().click("overlay.save_as").send(driving.typing("sly")).send(driving.tap(pygame.K_RETURN))
    assert "sly" in box.play.show.frame.legend.kinds["stalker"].queries


def test_a_kind_runs_its_own_query_even_through_a_subtree(assets):
    game, tuner = start(assets=[assets])
    tuner.set(game, INVERT, True)
    tuner.save_query_as(game, "surround", "first", "stalker")
    tuner.save_query_as(game, "first", "Behind You", "stalker")
    game = start(assets=[assets])[0]
    ran = {t.name for _ in range(150) for t in game.step().thoughts.changes if t.what == "query" and t.enemy == 0}
    assert "behind_you" in ran and not ran & {"surround", "first"}
    with pytest.raises(
        BadInput, match=r"stalker.toml:2: queries.surround: unknown query 'flnak'; did you mean 'flank'"
    ):
        game.apply(Reload({"enemies/stalker.toml": with_query(game, "flnak")}))


def with_query(game, name):
    top, _, rest = game.bundle.files["enemies/stalker.toml"].decode().partition("\n")
    return f'{top}\nqueries.surround = "{name}"\n{rest.partition("[queries]")[0]}'.encode()


@pytest.mark.parametrize("name", ["", "../up", "a.b", "Flank", "x" * 41])
def test_a_bad_new_name_is_refused(assets, name):
    (game, tuner), before = start(assets=[assets]), files_in(assets)
    with pytest.raises(BadInput, match=r"name|already"):
        tuner.save_query_as(game, "surround", name, "stalker")
    assert files_in(assets) == before


@pytest.mark.parametrize(("label", "stays", "saves"), [("Cancel", 1, False), ("Discard", 0, False), ("Save", 0, True)])
def test_quitting_with_unsaved_changes_asks_first(box, assets, label, stays, saves):
    box.click(INVERT).tap(pygame.K_F1).send([pygame.event.Event(pygame.QUIT)])
    assert isinstance(box.top, DialogScene) and INVERT in box.top.message
    assert len(answer(box, label).app.scenes) == stays
    assert ("invert = true" in (assets / "queries/surround.toml").read_text()) == saves


def test_a_restart_keeps_changes_and_the_command_lines_values_are_not_asked_about(opened):
    box = opened(overrides={PREFERRED: 0.5}).click(INVERT)
    box.play.restart()
    assert box.send().game.overrides == {PREFERRED: 0.5, INVERT: True} and box.game.frame.tick < 5
    assert box.click(INVERT).send([pygame.event.Event(pygame.QUIT)]).app.scenes == []
