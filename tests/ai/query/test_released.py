import dataclasses

from game.ai.query import Actor, Answer, Batch, Desk, PlainScene, explain, parse_query, tipping_marks
from game.ai.space import Grid

RINGS = parse_query({"points": {"generator": "rings"}, "tests": [{"test": "angle"}]})


def test_a_program_in_the_released_words_runs():
    scene = PlainScene(grid=Grid.from_text(["." * 9] * 9), askers=[Actor((8.5, 4.5), target=Actor((4.5, 4.5)))])
    desk = Desk()
    desk.request(asker=0, query="q", token=1)
    (answer,) = desk.work(scene=scene, queries={"q": RINGS}, tick=1)
    assert (answer.asker, answer.marks, answer.beat) == (0, (1.0,), None)
    assert desk.held(asker=0) is desk.tickets[0, ""].hold is not None
    seen = explain(query=RINGS, scene=scene, asker=0, desk=desk)
    assert seen.points[seen.held].at == answer.at
    assert tipping_marks(RINGS, scene=scene, asker=0, key="angle.invert", desk=desk)
    batch = Batch(scene=scene, tickets=list(desk.tickets.values()))
    assert (batch.scene, batch.askers.x.item(), batch.tickets[0].asker) == (scene, 8.5, 0)
    assert Desk(lanes=desk.lanes, tickets=desk.tickets, claims=desk.claims).claims.keys() == {0}


def test_constructors_take_their_released_keywords():
    @dataclasses.dataclass
    class Own(PlainScene):
        extra: int = 0

    own = Own(Grid.from_text(["."]), askers=[Actor((0, 0))])
    assert (len(own.askers), dataclasses.replace(own, askers=[]).askers) == (1, [])
    assert Answer(asker=3, token=0, query="q", cause="kept", changed=False, marks=(1,), beat=2).previous_total == 2


def test_the_entities_generator_needs_no_tag():
    scene = PlainScene(Grid.from_text(["."]), [Actor((0.5, 0.5))])
    assert explain(parse_query({"points": {"generator": "entities"}}), scene, 0).points == ()
