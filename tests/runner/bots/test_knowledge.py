from msgspec.structs import replace

from game.records.snapshot import Event, Prop
from game.runner.bots.knowledge import Knowledge


def knowledge_of(staged, picture):
    frame = staged(None, picture, enemy="frozen = true").advance()
    return Knowledge(frame.stage, frame.snapshot, 0), frame


def test_the_screen_is_wider_than_it_is_high(staged):
    across, _ = knowledge_of(staged, "@" + "." * 11 + "S")
    down, _ = knowledge_of(staged, "@ " + ". " * 11 + "S")
    assert len(across.foes(99)) == 1 and not down.foes(99) and not down.quarry()


def test_a_sound_places_an_enemy_without_showing_it(staged):
    known, frame = knowledge_of(staged, "@.#.S")
    assert known.quarry() is None
    hiss = Event("sound", frame.snapshot.enemies.names[0], name="hiss", at=(4.3, 0.6))
    known.listen(replace(frame.snapshot, events=(hiss,)))
    known.update(frame.stage, frame.snapshot, 0)
    assert known.quarry().at == (4.5, 0.5) and not known.foes(99)


def test_a_ward_is_on_the_minimap_and_draws_the_search(staged):
    known, frame = knowledge_of(staged, ">" + "." * 29 + "@" + "." * 30)
    assert not known.props("exit")
    for x in (2.5, 58.5):
        known.update(frame.stage, replace(frame.snapshot, props=(Prop(99, "ward", (x, 0.5), "lit"),)), 0)
        assert (known.frontier(None)[0] < 30) == (x < 30)


def test_the_burst_of_a_pod_does_not_place_its_thrower(staged):
    known, frame = knowledge_of(staged, "@.#.S")
    name = frame.snapshot.enemies.names[0]
    events = Event("blast", name, at=(1.3, 0.6)), Event("sound", name, name="burst", at=(1.3, 0.6))
    known.listen(replace(frame.snapshot, events=events))
    known.update(frame.stage, frame.snapshot, 0)
    assert known.quarry() is None and known.last_sound is None
