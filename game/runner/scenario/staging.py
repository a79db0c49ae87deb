"""One moment of a game as a scenario file: its map, everyone in their places, and the values in force."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import tomlkit

from game.content.disk import builtin_bundle
from game.content.values.saving import write_files
from game.content.values.watching import is_rule_file
from game.records.bundle import Bundle
from game.records.frame import Frame
from game.records.trace import trace_line
from game.records.units import MAX_SENTRIES
from game.runner.game import Game

SECONDS = 10
Table = dict[str, Any]


def stage(frame: Frame, overrides: Mapping[str, Any], game: Game | None = None) -> Table:
    """A scenario's table. An enemy in a fight hunts its target. A Game adds held points, routes and the like."""
    snapshot, level, line = frame.snapshot, frame.stage.level, trace_line(frame)
    rows = [list(row) for row in level.rows]
    for column, row, mark in snapshot.edits:
        rows[row][column] = mark
    players: list[Table] = []
    for slot, player in enumerate(snapshot.players):
        if player.present and player.health > 0:
            entry = {"name": player.name, "at": list(player.at), "facing": list(player.facing)}
            extras = {"weapon": player.weapon if player.ammo >= 0 else "", "health": player.health % 1}
            extras["sentries"] = min(player.sentries, MAX_SENTRIES)
            if game:
                body = game.world.players[slot]
                extras |= {"invulnerable": body.invulnerable, "upgrades": list(body.upgrades)}
            players.append(entry | _given(extras))
    places = {player["name"]: player["at"] for player in players}
    enemies = []
    for row, enemy in enumerate(line["enemies"]):
        if enemy["health"] > 0:
            fights = enemy["alert"] == "combat" and enemy.get("target") in places
            extras = {"health": enemy["health"] % 1, "hunts": enemy["target"] if fights else ""}
            if game:
                floor = game.world.floor
                extras |= {
                    "frozen": bool(floor.agents.bodies.frozen[row]),
                    "invulnerable": bool(floor.traits.invulnerable[row]),
                }
                extras["route"] = [list(point) for point in floor.agents.minds[row].route]
                extras["holds"] = fights and _held_point(game, row, places[enemy["target"]])
            enemies.append({key: enemy[key] for key in ("name", "kind", "at", "facing")} | _given(extras))
    return {
        "seed": frame.stage.seed,
        "seconds": SECONDS,
        "light": frame.stage.ambient_light,
        "map": list(map("".join, rows)),
    } | _given({"set": dict(overrides), "players": players, "enemies": enemies, "props": _props(frame)})


def scenario_text(table: Table, about: str = "") -> str:
    """`about` becomes a comment at the top."""
    document = tomlkit.document()
    for line in about.split("\n") if about else ():
        document.add(tomlkit.comment("".join(filter(str.isprintable, line))))
    for key, value in sorted(table.items(), key=lambda item: item[0] != "map" and isinstance(item[1], dict | list)):
        document[key] = tomlkit.value("\n".join(['"""', *value, '"""'])) if key == "map" else value
    return tomlkit.dumps(document)


def save_scenario(path: Path, table: Table, bundle: Bundle | None = None, about: str = "") -> None:
    """Rule files and sounds of the Bundle that are not the built-in ones go in a folder beside it. Raises BadInput."""
    built_in = builtin_bundle().files if bundle else {}
    own = {
        key: data
        for key, data in (bundle.files if bundle else {}).items()
        if (is_rule_file(key) or key.startswith("sounds/")) and built_in.get(key) != data and _stays_inside(key)
    }
    folder = path.with_name(f"{path.stem}_assets")
    text = scenario_text(table | {"assets": folder.name} if own else table, about)
    origins = {key: str(folder / key) for key in own} | {"": str(path)}
    write_files(Bundle(own | {"": text.encode()}, origins))


def _held_point(game: Game, row: int, target: Sequence[float]) -> Table | None:
    """The point of a query that keeps running. With it, the enemy carries on from where it was in its choosing."""
    request = game.world.agents.claims.scheduler.claiming_request(row)
    if (
        not (request and request.repeat and (hold := request.kept))
        or hold.entity is not None
        or (hold.anchor and not hold.follows_target)
        or hold.query != request.query
    ):
        return None
    anchor = target if hold.anchor else (0.0, 0.0)
    held = tomlkit.inline_table()
    held["query"] = hold.query
    held["at"] = [round(anchor[axis] + hold.offset[axis], 9) for axis in (0, 1)]
    held["chosen_from"] = [
        round(target[0] + hold.bearing.from_target_x, 4),
        round(target[1] + hold.bearing.from_target_y, 4),
    ]
    held.update({} if hold.anchor else {"follows": False})
    held.update({} if hold.room is None else {"room": round(min(hold.room, 1000.0), 4)})
    return held


def _stays_inside(key: str) -> bool:
    """A replay's Bundle is someone else's data, and its keys become paths here."""
    return ".." not in key.replace("\\", "/").split("/") and ":" not in key


def _props(frame: Frame) -> Sequence[Table]:
    props: list[Table] = []
    for prop in frame.snapshot.props:
        if prop.health > 0:
            entry: Table = {"type": prop.type, "at": list(prop.at)}
            if prop.type == "light":
                entry |= {"radius": max(0.5, min(32.0, prop.radius)), "strength": min(1.0, prop.strength)}
            props.append(entry | ({"kind": prop.state} if prop.type == "pickup" else {}))
    props += [{"type": "sentry", "at": list(sentry.at)} for sentry in frame.snapshot.sentries if sentry.health > 0]
    points = frame.stage.level.all("point")
    return props + [{"type": "point", "at": list(point.at), "kind": point.kind} for point in points]


def _given(fields: Table) -> Table:
    return {key: value for key, value in fields.items() if value}
