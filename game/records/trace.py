"""A frame as one line of a trace. Live games, replays and guests all write theirs from here."""

from typing import Any

import msgspec

from game.records import snapshot as seen
from game.records.frame import Frame
from game.records.thoughts import ABSENT, GOAL_X, GOAL_Y, TARGET
from game.records.units import MILLI


def trace_line(frame: Frame) -> dict[str, Any]:
    snapshot, crowd = frame.snapshot, frame.snapshot.enemies
    enemies = [
        {
            "name": name,
            "kind": kind,
            "at": [row[seen.X] / MILLI, row[seen.Y] / MILLI],
            "facing": [row[seen.FACING_X] / MILLI, row[seen.FACING_Y] / MILLI],
            "health": row[seen.HEALTH] / MILLI,
            "alert": seen.ALERTS[row[seen.ALERT]],
        }
        for name, kind, row in zip(crowd.names, crowd.kinds, crowd.columns.T.tolist(), strict=True)
    ]
    if frame.thoughts is not None:
        for enemy, mind in zip(enemies, frame.thoughts.columns.T.tolist(), strict=True):
            enemy["target"] = snapshot.name_of(mind[TARGET]) if mind[TARGET] >= 0 else None
            enemy["goal"] = None if mind[GOAL_X] == ABSENT else [mind[GOAL_X] / MILLI, mind[GOAL_Y] / MILLI]
            enemy["squad"] = enemy["role"] = None
        for squad in frame.thoughts.squads:
            for member in squad.members:
                enemies[member]["squad"] = squad.name
            for member, role in squad.roles:
                enemies[member]["role"] = role
    players = [
        {"name": player.name, "at": list(player.at), "facing": list(player.facing), "health": player.health}
        | ({} if player.present else {"present": False})
        for player in snapshot.players
    ]
    sentries = [
        {"name": sentry.name, "at": list(sentry.at), "facing": list(sentry.facing), "health": sentry.health}
        for sentry in snapshot.sentries
    ]
    events = [_ALWAYS.get(event.type, {}) | msgspec.to_builtins(event) for event in snapshot.events]
    line = {"tick": snapshot.tick, "floor": frame.stage.floor, "players": players, "enemies": enemies, "events": events}
    return line | {"sentries": sentries} if sentries else line


# Readers may index these fields without asking whether they are there.
_ALWAYS = {kind: {"type": kind, "by": None} for kind in ("sound", "noise", "damage", "death")}
