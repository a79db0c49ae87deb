"""The kept replay of this release. `python -m tests.replay.sample` records it: do so once, as it is released."""

import json
import tempfile
from pathlib import Path

from game.records.commands import SetValue, Spawn
from game.records.setup import EnemyStart
from game.records.trace import trace_line
from game.replay.format.blocks import VERSION
from tests.replay.games import hall_session, record

TRACED = (1, 150, 300)


def main():
    path = Path(__file__).with_name(f"version-{VERSION}.replay")
    commands = {
        2: [Spawn(EnemyStart("spitter", "c", (9.5, 2.5), (-1, 0))), Spawn(EnemyStart("stalker", "d", (8.5, 5.5)))],
        30: [SetValue("enemies.stalker.sight.range", 9)],
    }
    with tempfile.TemporaryDirectory() as folder:
        frames = record(hall_session(Path(folder), seconds=5), path, commands)
    lines = [trace_line(frames[tick - 1]) for tick in TRACED]
    path.with_suffix(".json").write_text(json.dumps(lines) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
