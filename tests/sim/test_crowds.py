"""A crowd shares budgets. These bound the work in one step, and how long any enemy waits because of that.

They watch through trees, plug-ins and frames, and so know nothing of how the scheduling is done.
"""

from collections import Counter
from itertools import pairwise

import numpy as np
import pytest

from game.ai.query import PointTest
from game.ai.senses import DETECTORS, PolledDetector, Reading
from game.ai.space.dijkstra import DijkstraMap
from game.content.plugins import Extensions, game_query_parts
from game.content.scenarios.textmap import text_level
from game.records.bundle import Bundle
from game.records.setup import PlayerStart, Setup
from game.records.snapshot import X, Y
from game.records.units import MILLI, TICKS_PER_SECOND
from game.runner.game import Game
from tests.staging import assets, hunter, play, room, staged, tree

CROWD = 300
TICKS = 4 * TICKS_PER_SECOND
SETTLED = 10  # Ticks. Finding a target is news that all react to at once, whatever the budget.

# Counts its own ticks, and the answers to a query that it asks over and over.
COUNTING = """
<Sequence>
  <Script code="ticks := 0; answers := 0"/>
  <ReactiveSequence>
    <Script code="ticks += 1"/>
    <Repeat num_cycles="-1">
      <Sequence>
        <ForceSuccess><RunQuery query="surround" claim="false"/></ForceSuccess>
        <Script code="answers += 1"/>
      </Sequence>
    </Repeat>
  </ReactiveSequence>
</Sequence>"""


def block(left, top, columns):
    return [hunter(f"e{n}", (left + n % columns + 0.5, top + n // columns + 0.5)) for n in range(CROWD)]


@pytest.fixture(scope="module")
def counted():
    """A (tick, enemy) for each tree tick, answer, scoring and check, in a crowd that is all near its target."""
    seen = {"ticks": [], "answers": [], "scorings": [], "checks": []}

    class Counting(PolledDetector):
        def look(self, watch):
            seen["checks"] += [(game.frame.tick + 1, at) for at in zip(watch.x.tolist(), watch.y.tolist(), strict=True)]
            return Reading(np.zeros(len(watch.x)))

    class Tally(PointTest):
        keyword = "tally"
        personal = True

        def measure(self, batch, points):
            seen["scorings"] += [(game.frame.tick + 1, row) for row in batch.ids.tolist()]
            return np.zeros(points.x.shape)

    parts = game_query_parts()
    parts.add(Tally)
    query = assets().files["queries/surround.toml"] + b'\n[[tests]]\ntest = "tally"\n'
    kind = assets().files["enemies/stalker.toml"] + b"\n[counting]\nweight = 0\n"
    files = {path: text.encode() for path, text in tree(COUNTING).items()} | {"enemies/stalker.toml": kind}
    files["queries/surround.toml"] = query
    player = PlayerStart("p", (12.0, 10.0), invulnerable=True)
    setup = Setup(1, text_level(room(24, 19), "test"), 1, (player,), tuple(block(2, 2, 20)), endless=True)
    game = Game(assets() | Bundle(files), setup, Extensions(parts=parts, detectors=(*DETECTORS, Counting)))
    for frame in play(game, TICKS):
        for thought in frame.thoughts.changes:
            if thought.what == "board" and thought.name in seen and thought.detail != "0":
                seen[thought.name].append((frame.tick, thought.enemy))
    return seen


def longest_wait(happenings):
    """In seconds, for any enemy, counting from the start and up to the end."""
    ticks = {}
    for tick, enemy in happenings:
        ticks.setdefault(enemy, []).append(tick)
    assert len(ticks) == CROWD
    return max(b - a for each in ticks.values() for a, b in pairwise([0, *each, TICKS])) / TICKS_PER_SECOND


def most_in_a_step(happenings):
    return max(Counter(tick for tick, _ in happenings if tick > SETTLED).values())


def test_no_tree_waits_long_and_few_tick_in_one_step(counted):
    assert longest_wait(counted["ticks"]) <= 1.0  # From one tick to the next: until it is due, and then the wait.
    assert most_in_a_step(counted["ticks"]) <= 48


def test_a_backlog_of_queries_is_worked_off_a_few_at_a_time(counted):
    assert longest_wait(counted["answers"]) <= 2.0
    assert max(Counter(tick for tick, _ in counted["scorings"]).values()) <= 64


def test_a_fighting_crowd_keeps_checking_its_senses(counted):
    assert longest_wait(counted["checks"]) <= 0.2
    assert len(counted["checks"]) <= CROWD * TICKS / 4


def test_very_far_hunters_soon_have_a_route_though_few_get_one_in_a_step(monkeypatch):
    # The way to the player, 70 tiles east, begins by going south round a wall.
    rows = room(100, 30).splitlines()
    rows[1:25] = [row[:24] + "#" + row[25:] for row in rows[1:25]]
    chase = tree('<MoveTo goal="{target}" gait="run" stay="true"/>')
    game = staged(*block(2, 2, 20), rows="\n".join(rows), at=(95.5, 2.5), files=chase)
    routes = Counter()
    descend = DijkstraMap.descend

    def counting(*arguments):
        routes[game.frame.tick] += 1
        return descend(*arguments)

    monkeypatch.setattr(DijkstraMap, "descend", counting)
    frames = [game.frame, *play(game, 2 * TICKS_PER_SECOND)]
    places = np.array([frame.snapshot.enemies.columns[[X, Y]] for frame in frames]) / MILLI
    moved = (places != places[0]).any(axis=1)
    set_off = moved.argmax(axis=0)
    assert moved[-1].all()
    assert set_off.max() <= TICKS_PER_SECOND
    assert 0 < max(routes.values()) <= 48
    assert (places[-1, 1] - places[0, 1]).min() > 1
