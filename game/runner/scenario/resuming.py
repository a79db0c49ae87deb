"""Starting a game from a saved world, under rules that may have been edited since."""

import dataclasses
from contextlib import suppress

import msgspec
import numpy as np
from msgspec.structs import replace

from game.ai.problems import BadInput, refuse
from game.ai.senses import ALERTS
from game.ai.state import BadState
from game.content.compiler import compile_rules
from game.content.plugins import Extensions
from game.content.values.watching import is_rule_file
from game.records.bundle import Bundle
from game.records.level import Level
from game.records.setup import SavedWorld
from game.records.snapshot import POSE_SINCE, Snapshot
from game.sim.commands import adopt_rules
from game.sim.rules import Rules
from game.sim.state import world_from_state
from game.sim.world import World


def resume_world(saved: SavedWorld, level: Level, bundle: Bundle, rules: Rules, extensions: Extensions) -> World:
    """It is read under its own rules and then takes on these, as at a reload. Raises BadInput.

    So an edit leaves every enemy where it was in its tree, and only a real mend makes a fault go away.
    """
    art = {key: data for key, data in bundle.files.items() if not is_rule_file(key)}
    own_rules = rules
    with suppress(BadInput):
        own_rules = compile_rules(Bundle(art | saved.files), saved.overrides, extensions)
    try:
        world = world_from_state(msgspec.msgpack.decode(saved.state), own_rules, level)
        if world.tick != saved.tick:
            raise BadState("it is not of that moment")
        adopt_rules(world, own_rules, rules)
    except BadInput:
        raise
    except Exception as error:  # As in Game: no check can prove every node's state sound.
        raise refuse(f"the scenario's [state] cannot be used: {error!s:.200}") from error
    world.endless = True
    world.reported = ()
    _journal_minds(world)
    return world


def counted_from(snapshot: Snapshot, first: int) -> Snapshot:
    """A resumed world's clock runs on, but its frames count from 1, as any game's do."""
    columns = snapshot.enemies.columns.copy()
    columns[POSE_SINCE] = np.maximum(columns[POSE_SINCE] - first, 0)
    return replace(
        snapshot,
        tick=snapshot.tick - first,
        players=tuple(replace(player, pose_since=max(player.pose_since - first, 0)) for player in snapshot.players),
        enemies=dataclasses.replace(snapshot.enemies, columns=columns),
    )


def _journal_minds(world: World) -> None:
    """Whoever watches the new game has seen none of the thoughts that led here."""
    agents = world.agents
    agents.journal.statuses.clear()
    for row in np.flatnonzero(agents.bodies.alive).tolist():
        brain = agents.minds[row].brain
        if alert := agents.beliefs.alert.item(row):
            agents.journal.write(row, "alert", ALERTS[alert], cause=0)
        if target := brain.blackboard.get("target"):
            agents.journal.write(row, "target", str(target), cause=0)
        agents.journal.write(row, "branch", nodes=brain.running())
