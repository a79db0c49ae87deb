"""Small drawn worlds for bots. Capitals are enemies facing east, and the first player starts at `@`."""

import json

from game.content.launch import WorldOptions, prepare
from game.records.snapshot import HEALTH
from game.runner.session import Session

KINDS = {"S": "stalker", "B": "brute", "Q": "queen"}
PROPS = {">": "exit", "+": "door", "x": "crate", "!": "pickup"}


def stage(folder, bot, picture, player="", enemy="", more=""):
    rows, tables = picture.split(), []
    for y, row in enumerate(rows):
        for x, mark in enumerate(row):
            at = f"at = [{x + 0.5}, {y + 0.5}]"
            if mark == "@":
                tables.append(f'[[players]]\nname = "p"\n{at}\n{player}')
            elif mark in KINDS:
                tables.append(f'[[enemies]]\nkind = "{KINDS[mark]}"\n{at}\nfacing = [1, 0]\n{enemy}')
            elif mark in PROPS:
                tables.append(f'[[props]]\ntype = "{PROPS[mark]}"\n{at}')
    ground = "\n".join("".join(mark if mark in "#~=H" else "." for mark in row) for row in rows)
    path = folder / "scene.toml"
    path.write_text("\n".join([f"map = {json.dumps(ground)}", *tables, more]))
    return Session(prepare(WorldOptions(scenario=path, bot=bot)))


def happens(session, condition, seconds=20):
    return any(condition(session.advance().snapshot) for _ in range(round(seconds * 60)))


def all_dead(snapshot):
    return not snapshot.enemies.columns[HEALTH].any()


def at_exit(snapshot):
    (x, y), (stairs,) = snapshot.players[0].at, (prop for prop in snapshot.props if prop.type == "exit")
    return abs(x - stairs.at[0]) + abs(y - stairs.at[1]) < 0.6
