"""Factions: any agent can be a target for those of another faction. Such a target is a rival.

Beliefs have room for each observer and each slot, so a slot for every agent would grow with the square of a crowd.
Slots are lent instead, only to those whom a foe is near enough to sense, and taken back afterwards. A crowd of one
faction borrows none. In a battle with more candidates than slots, the front line gets them, and as it falls they pass
to those behind. While it is lent, a slot means the same entity to every observer.
"""

import numpy as np

from ...clock import TICKS_PER_SECOND
from ...senses import NOBODY
from ...senses.beliefs import NEVER
from ...senses.detectors import Rivals, TargetArrays
from ...space import Floats, Ints, length
from ..entity import ENEMY, PLAYERS_FACTION, Entity
from ..host import Host

MOST_RIVALS = 128
MOST_FOR_QUARRELS = 200  # Living agents. A larger crowd always has accidents, and would never be rid of rivals.
LEND_EVERY = 8  # Ticks.

_MARGIN = 2.0  # Tiles beyond an observer's reach, as both may move before the next round.
_FURTHEST_REACH = 100.0  # Tiles, for a detector that states none.
_SLOTS_AT_A_TIME = 4
_MOST_PAIRS = 100_000  # Measured in one round. With more, candidates take turns.
_LOD_TILES = 100.0  # Each level of detail counts as this much further off, so that fights on screen come first.


def faction_of(host: Host, entity: Entity) -> int:
    return host.agents.bodies.faction.item(entity.index) if entity.type == ENEMY else PLAYERS_FACTION


def slot_for(host: Host, entity: Entity) -> int:
    """Its slot, lent now if need be, as when it has hit someone. NOBODY if every slot is someone's target."""
    slot = host.target_slot(entity)
    if slot != NOBODY:
        return slot
    if len(host.agents.rivals.holders) >= MOST_RIVALS:
        chosen = set(host.agents.beliefs.target.tolist())
        spare = next((slot for slot in host.agents.rivals.holders if slot not in chosen), None)
        if spare is None:
            return NOBODY
        take_back_slot(host, spare)
    return _lend(host, entity, len(host.targets()))


def lend_slots(host: Host) -> None:
    """One round: take back the slots that are not needed, and lend to those who have come near a foe."""
    agents = host.agents
    bodies, beliefs, lent = agents.bodies, agents.beliefs, agents.rivals
    things = host.thing_targets()
    living = bodies.alive.nonzero()[0]
    factions = bodies.faction[living]
    if not lent.holders and not things and not np.count_nonzero(factions != factions[:1]):
        return

    # Whoever is someone's target keeps its slot. Then come those in reach, and last those only remembered.
    chosen = set(beliefs.target.tolist())
    remembered = beliefs.awareness.max(axis=1, initial=0.0).tolist()
    wanted = [entity for slot, entity in lent.holders.items() if slot in chosen]
    wanted += [thing for thing, target in things.items() if target.present and _is_near(host, living, *target.at)]
    wanted += map(agents.entity, _front_line(host, living)[:MOST_RIVALS].tolist())
    wanted += [entity for slot, entity in lent.holders.items() if remembered[slot]]
    kept = dict.fromkeys(list(dict.fromkeys(wanted))[:MOST_RIVALS])

    for slot in [slot for slot, entity in lent.holders.items() if entity not in kept]:
        take_back_slot(host, slot)
    players = len(host.targets())
    for entity in kept:
        if lent.slot_of(entity) == NOBODY:
            _lend(host, entity, players)

    beliefs.near_rival[:] = False
    if rivals := rival_truth(host):
        slots = rivals.targets.present.nonzero()[0]
        excess = _excess(host, living, rivals.targets.x[slots], rivals.targets.y[slots])
        beliefs.near_rival[living] = ((excess < 0) & (rivals.faction[slots, None] != factions)).any(axis=0)
    elif len(beliefs.known) > max(players, 1):
        beliefs.resize(max(players, 1))


def rival_truth(host: Host) -> Rivals | None:
    """Where the holders of lent slots really are, for the senses."""
    agents = host.agents
    if not agents.rivals.holders:
        return None
    bodies, orders = agents.bodies, agents.orders
    rows = np.full(len(agents.beliefs.known), NOBODY)
    things = {}
    for slot, entity in agents.rivals.holders.items():
        if entity.type == ENEMY:
            rows[slot] = entity.index
        else:
            things[slot] = entity

    x, y = bodies.x[rows], bodies.y[rows]
    walking = (orders.token[rows] > 0) & ~(orders.arrived[rows] | bodies.busy[rows] | bodies.frozen[rows])
    speed = orders.stride[rows] * TICKS_PER_SECOND * walking
    light = np.minimum(host.light()[agents.grid.indices(x, y)], 1.0)
    present = bodies.alive[rows] & (rows != NOBODY)
    targets = TargetArrays(x, y, bodies.facing_x[rows], bodies.facing_y[rows], speed, light, present)
    faction = np.where(rows == NOBODY, PLAYERS_FACTION, bodies.faction[rows])
    truth = host.thing_targets() if things else {}
    for slot, entity in things.items():
        if thing := truth.get(entity):
            for array, value in zip(targets, (*thing.at, *thing.facing, 0.0, thing.light, thing.present), strict=True):
                array[slot] = value
    return Rivals(targets, faction, bodies.faction)


def would_fight_back(host: Host, row: int, attacker: Entity) -> bool:
    """Whether a hit makes a target of its source. An ally's accident is forgiven, unless the kind retaliates."""
    agents = host.agents
    if faction_of(host, attacker) != agents.bodies.faction[row]:
        return True
    if np.count_nonzero(agents.bodies.alive) > MOST_FOR_QUARRELS:
        return False
    slot = host.target_slot(agents.entity(row))
    meant = slot != NOBODY and agents.beliefs.target[attacker.index] == slot
    return attacker.index != row and bool(meant or agents.perception.profiles.retaliates[agents.beliefs.profile[row]])


def _front_line(host: Host, living: Ints) -> Ints:
    """The rows that are within a foe's reach, nearest first."""
    bodies = host.agents.bodies
    excess = np.full(bodies.count, np.inf)
    factions = bodies.faction[living]
    for faction in dict.fromkeys(factions.tolist()):
        own, others = living[factions == faction], living[factions != faction]
        if not len(others):
            break
        turns = len(own) * len(others) // _MOST_PAIRS + 1
        own = own[host.tick // LEND_EVERY % turns :: turns]
        excess[own] = _excess(host, others, bodies.x[own], bodies.y[own]).min(axis=1, initial=np.inf)
    rows = (excess < 0).nonzero()[0]
    return rows[np.argsort(excess[rows] + host.agents.schedule.lod[rows] * _LOD_TILES, kind="stable")]


def _is_near(host: Host, observers: Ints, x: float, y: float) -> bool:
    return bool((_excess(host, observers, np.array([x]), np.array([y])) < 0).any())


def _excess(host: Host, observers: Ints, x: Floats, y: Floats) -> Floats:
    """Tiles by which each place is beyond each observer's reach, as [place, observer]."""
    agents = host.agents
    reach = agents.perception.profiles.reach[agents.beliefs.profile[observers]] + _MARGIN
    gaps = length(x[:, None] - agents.bodies.x[observers], y[:, None] - agents.bodies.y[observers])
    excess: Floats = gaps - np.minimum(reach, _FURTHEST_REACH)
    return excess


def _lend(host: Host, entity: Entity, players: int) -> int:
    lent, beliefs = host.agents.rivals, host.agents.beliefs
    slot = players
    while slot in lent.holders:
        slot += 1
    if slot >= len(beliefs.known):
        beliefs.resize(min(slot + max(slot // 2, _SLOTS_AT_A_TIME), players + MOST_RIVALS))
    lent.lend(slot, entity)
    return slot


def take_back_slot(host: Host, slot: int) -> None:
    """It must be nobody's target."""
    agents = host.agents
    agents.beliefs.forget(slot, slice(None))
    agents.beliefs.sensed_at[slot] = NEVER
    for row in np.flatnonzero(agents.orders.follows == slot).tolist():
        agents.orders.stop_following(row, agents.beliefs.believed(row, slot))
    agents.claims.forget_target(slot)
    agents.rivals.take_back(slot)
