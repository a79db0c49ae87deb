from game.app.playing.chronicle import Chronicle
from game.content.launch import WorldOptions, prepare
from game.records.commands import Hurt
from game.records.minds import Minds
from game.runner.session import Session


def enemy(kind, at, facing, more=""):
    return f'[[enemies]]\nname = "{kind}"\nkind = "{kind}"\nat = {at}\nfacing = {facing}\n{more}\n'


def death_in(path):
    session, minds, chronicle = Session(prepare(WorldOptions(scenario=path))), Minds(), Chronicle()
    session.game.apply(Hurt("me", 0.99))
    while not chronicle.death and session.game.frame.tick < 1200:
        frame = session.advance()
        minds.take(frame)
        chronicle.take(frame, minds, frame.snapshot.players[0])
    return chronicle.death


def test_seen(scenario):
    death = death_in(scenario(enemy("stalker", [6.5, 2.5], [-1, 0])))
    assert death.what == "Killed by a stalker’s bite."
    assert death.how.startswith("It saw you in the light.")


def test_heard(scenario):
    shots = ", ".join(f"{{ time = {time}, shoot = [1.5, 2.5] }}" for time in (0.1, 0.5, 0.9))
    death = death_in(scenario(f"script = [{shots}]\n" + enemy("listener", [6.5, 2.5], [1, 0])))
    assert death.kind == "listener"
    assert death.how.startswith("It heard you")
    assert "shoot" in death.how or "shot" in death.how


def test_called_by_an_ally(scenario):
    cast = enemy("shrieker", [8.5, 2.5], [-1, 0]) + enemy("listener", [12.5, 2.5], [1, 0])
    assert death_in(scenario(cast)).how.startswith("A shrieker saw you, and called this one.")
