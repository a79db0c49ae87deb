import threading

import pytest

from game.records.bundle import Bundle
from game.records.commands import Hurt, Paint, Reload, SetValue, Spawn
from game.records.input import USE, Input, make_input
from game.records.setup import EnemyStart
from game.records.trace import trace_line
from game.records.units import MAX_BODIES
from tests.runner.coop.party import HALL, name_of, own_files
from tests.staging import onto_open_stairs

CAST = HALL + "".join(
    f'[[players]]\nname = "{name}"\nat = [{x}.5, 4.5]\n{more}\n'
    for name, x, more in (("robot", 2, 'bot = "idle"'), ("ann", 4, ""), ("bob", 6, ""))
)
WATCHER = HALL + '[[players]]\nname = "ann"\nat = [6.5, 4.5]\n[[enemies]]\nname = "e"\nkind = "stalker"\n'
WATCHER += "at = [9.5, 4.5]\nfacing = [-1, 0]\nfrozen = true\n"


def test_guests_take_a_scenarios_free_players_and_more_are_added(party):
    game = party(CAST)
    assert [name_of(game.join(name)) for name in ("x", "y", "z", "")] == ["ann", "bob", "z", "guest"]
    assert game.player("bob").at == (6.5, 4.5)


def test_the_host_takes_the_first_free_player(party):
    game = party(CAST, name="me")
    assert (game.host.own_player, name_of(game.join())) == ("ann", "bob")


def test_a_guest_can_ask_for_a_scenarios_player(party):
    game = party(CAST)
    game.started = False
    first, second = game.knock("x"), game.knock("ANN")
    game.until(lambda: len(first.client.lobby) == 2)
    assert game.host.game.frame.tick == 0
    game.started = True
    game.until(lambda: first.frame and second.frame)
    assert (name_of(first), name_of(second)) == ("bob", "ann")


@pytest.mark.parametrize(("host", "room"), [(None, 4), ("me", 3)])
def test_four_people_fit(party, host, room):
    game = party(name=host)
    guests = [game.join("Ann") for _ in range(room + 1)]
    assert [name_of(guest) for guest in guests[:3]] == ["Ann", "Ann2", "Ann3"]
    assert "the game is full" in guests[-1].client.farewell.text
    game.leave(guests[0])
    game.join("newcomer")
    present = [player for player in game.frames[-1].snapshot.players if player.present]
    assert sorted(player.colour for player in present) == [0, 1, 2, 3]


def test_a_guest_comes_back_as_the_same_player(party):
    game = party(HALL)
    game.join("first")
    ann = game.join("Ann")
    game.host.game.apply(Hurt("Ann", 0.25))
    game.leave(ann)
    assert not game.player("Ann").present
    assert game.host.news[-1] == "Ann left"
    by_name = game.join("ann")
    by_token = game.join("whoever", token=ann.client.token)
    assert by_name.slot == by_token.slot == ann.slot
    assert by_token.frame.snapshot.players[ann.slot].health == 0.75
    game.until(lambda: by_name.client.farewell)
    assert "joined again" in by_name.client.farewell.text


def test_a_game_never_runs_out_of_players_for_newcomers(party):
    game = party(HALL)
    for number in range(MAX_BODIES + 2):
        guest = game.join(f"n{number}")
        assert guest.frame
        game.leave(guest)


def test_enemies_let_go_of_a_player_who_has_left(party):
    game = party(WATCHER)
    ann = game.join()
    game.until(lambda: trace_line(game.frames[-1])["enemies"][0]["target"] == "ann")
    game.leave(ann)
    game.run(2)
    assert trace_line(game.frames[-1])["enemies"][0]["target"] is None


def test_one_guest_revives_another(party):
    game = party()
    ann, bob = game.join("ann"), game.join("bob")
    game.host.game.apply(Hurt("ann", 1.0))
    game.inputs = {ann: make_input((1, 0)), bob: Input(buttons=USE)}
    game.until(lambda: ann.frame.snapshot.players[ann.slot].revival > 0.5)
    assert ann.frame.snapshot.players[ann.slot].at == pytest.approx(game.player("ann").at, abs=0.01)
    game.until(lambda: ann.frame.snapshot.players[ann.slot].health > 0)


def test_the_group_goes_down_a_floor_together(party):
    game = party(run=True, seed=3)
    guests = [game.join(bot="idle"), game.join(bot="idle")]
    for command in onto_open_stairs(game.host.game, "guest"):
        game.host.game.apply(command)
    game.until(lambda: all(guest.frame.stage.floor == 2 for guest in guests))
    for guest in guests:
        assert guest.frame.stage == game.frames[-1].stage
        assert len(guest.frame.snapshot.players[guest.slot].upgrades) == 2


def test_a_late_guest_sees_the_world_as_it_is(party):
    game = party(enemies=20)
    game.join(bot="fighter")
    game.host.game.apply(Paint(2, 2, "~"))
    game.run(60)
    late, seen = game.knock(), []
    late.listeners.append(seen.append)
    game.until(lambda: len(seen) > 10)
    game.host.game.apply(Spawn(EnemyStart("brute")))
    game.run(30)
    assert seen[-1].snapshot.enemies.kinds[-1] == "brute"
    for frame in seen:
        got, true = frame.snapshot, game.frames[frame.tick - 1].snapshot
        assert (got.enemies.columns == true.enemies.columns).all()
        for part in ("players", "props", "shots", "events", "edits"):
            assert getattr(got, part) == getattr(true, part)


def test_a_new_kind_made_of_files_reaches_a_guest_as_art_alone(party, tmp_path, user_home):
    files = own_files().files
    new = {"enemies/wisp.toml": files["enemies/stalker.toml"], "sprites/wisp.png": files["sprites/orb.png"]}
    for key, data in (new | {"sounds/hiss.wav": files["sounds/roar.wav"]}).items():
        (tmp_path / "mod" / key).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "mod" / key).write_bytes(data)
    game = party(WATCHER.replace("stalker", "wisp"), assets=[tmp_path / "mod"])
    guest, bare = game.join(), game.join(files=Bundle())
    assert "wisp" in guest.frame.stage.looks
    assert {key for key, data in guest.client.bundle.files.items() if data is not files.get(key)} == {
        "sprites/wisp.png",
        "sounds/hiss.wav",
    }
    assert {key.split("/")[0] for key in bare.client.bundle.files} == {"sprites", "sounds", "levels"}
    assert bare.client.bundle.files["sounds/hiss.wav"] == files["sounds/roar.wav"]
    game.host.game.apply(Reload({"sprites/wisp.png": files["sprites/bolt.png"]}))
    game.until(lambda: guest.client.bundle.files["sprites/wisp.png"] == files["sprites/bolt.png"])
    assert not list(user_home.iterdir())


def test_a_slider_move_reaches_guests_without_the_level(party):
    game = party()
    guest = game.join()
    level = guest.frame.stage.level
    game.host.game.apply(SetValue("enemies.stalker.sight.range", 3))
    game.run(5)
    assert guest.frame.stage == game.frames[-1].stage != game.frames[0].stage
    assert guest.frame.stage.level is level


def test_guests_are_told_when_the_host_quits(party):
    game = party()
    guest = game.join()
    closing = threading.Thread(target=game.host.close)
    closing.start()
    while not guest.is_over:
        guest.advance()
    closing.join()
    assert guest.client.farewell == ("the host has quit", True)


def test_a_name_is_only_text(party):
    game = party()
    guests = [game.join(name) for name in ("../../{x}%s", "\x1b[2J\0a\nb\u202e", "é" * 100)]
    assert [name_of(guest) for guest in guests] == ["../../{x}%s", "[2Ja b", "é" * 16]
