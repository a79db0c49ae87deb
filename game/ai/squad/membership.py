"""Who is in which squad. Those who fight the same target within earshot join up; a designer can also name a squad."""

from collections.abc import Sequence

import numpy as np

from ..behavior import Brain
from ..rng import mix
from ..senses import COMBAT, NOBODY
from ..space import Ints, length, sound_distances
from .agent import SquadAgent
from .host import SquadHost
from .roles import assign_roles
from .state import Squad

_CALLS_IN_A_ROUND = 6  # Each may flood a Dijkstra map.
_CALLERS_IN_A_SQUAD = 4


def enlist(host: SquadHost, row: int, name: str) -> None:
    """Put an agent in the squad of this name, for good."""
    squad = host.squads.by_name.get(name) or _new_squad(host, name, row)
    squad.named = True
    _join(host, squad, [row])


def review(host: SquadHost) -> None:
    """Drop the dead and those who have left the fight, and note which members are in it."""
    squads = host.squads
    for squad in list(squads.by_name.values()):
        before = squad.members, squad.fighters
        _drop_dead(host, squad)
        _find_fighters(host, squad)
        if not squad.named:
            _keep_only(host, squad, squad.fighters)
        if (squad.members, squad.fighters) != before:
            squads.shown = None
            squad.due_at = min(squad.due_at, host.tick)
        if not squad.members:
            del squads.by_name[squad.name]


def recruit(host: SquadHost, round: int) -> None:
    """A few fighters call out. Those with the same target who hear one become its squad."""
    bodies, beliefs, squads = host.agents.bodies, host.agents.beliefs, host.squads
    fighting = ((beliefs.alert == COMBAT) & ~bodies.frozen).nonzero()[0]
    if len(fighting) < 2:
        return
    everyone = set(fighting.tolist())
    callers = [row for row in fighting.tolist() if row not in squads.name_of]
    for squad in squads.by_name.values():
        callers += squad.fighters[:: len(squad.fighters) // _CALLERS_IN_A_SQUAD + 1]
    if len(callers) > _CALLS_IN_A_ROUND:
        callers = [callers[(round * _CALLS_IN_A_ROUND + turn) % len(callers)] for turn in range(_CALLS_IN_A_ROUND)]

    for caller in callers:
        own = squads.of(caller)
        if own and everyone.issubset(own.members):
            continue  # There is nobody left to call.
        settings = host.squad_settings(caller)
        x, y = bodies.at(caller)
        same_fight = (beliefs.target[fighting] == beliefs.target[caller]) & bodies.allies(caller)[fighting]
        near = fighting[same_fight & (length(bodies.x[fighting] - x, bodies.y[fighting] - y) <= settings.earshot)]
        outsiders = sorted(set(near.tolist()).difference(own.members if own else ()))
        rows = np.array([row for row in outsiders if _could_join(host, row, caller)], np.int64)
        if settings.tree and len(rows):
            gaps = sound_distances(host.agents.grid, (x, y), bodies.x[rows], bodies.y[rows], settings.earshot)
            _unite(host, caller, rows[gaps <= settings.earshot])


def stand_down(host: SquadHost, squad: Squad) -> None:
    """Its fight is over, or its tree is to be replaced."""
    if squad.spokesman != NOBODY:
        squad.brain.halt(SquadAgent(host, squad), host.now)
    squad.brain = Brain(squad.brain.tree, squad.brain.rng.state)
    squad.requests.clear()
    assign_roles(host, squad)
    squad.target = squad.spokesman = NOBODY
    squad.fighters = ()
    squad.track = None
    squad.statuses = b""
    squad.losses = 0
    squad.leader_lost = False
    host.squads.shown = None


def _could_join(host: SquadHost, row: int, caller: int) -> bool:
    """For one who is not in the caller's squad."""
    own = host.squads.of(row)
    if row == caller or (own and own.named):
        return False
    return host.squad_settings(row).tree == host.squad_settings(caller).tree


def _unite(host: SquadHost, caller: int, hearers: Ints) -> None:
    """The largest of their squads takes in the others, so that a tactic under way goes on."""
    if not len(hearers):
        return
    squads = host.squads
    rows = [caller, *hearers.tolist()]
    names = dict.fromkeys(squads.name_of[row] for row in rows if row in squads.name_of)
    parts = sorted((squads.by_name[name] for name in names), key=lambda squad: (not squad.named, -len(squad.members)))
    whole = parts[0] if parts else _new_squad(host, _unused_name(host), caller)
    for part in parts[1:]:
        stand_down(host, part)
        rows += part.members
        del squads.by_name[part.name]
    if whole.target == NOBODY:
        whole.target = host.agents.beliefs.target.item(caller)
    _join(host, whole, rows)
    _find_fighters(host, whole)


def _unused_name(host: SquadHost) -> str:
    squads = host.squads
    squads.formed += 1
    name = f"squad{squads.formed}"
    return _unused_name(host) if name in squads.by_name else name


def _new_squad(host: SquadHost, name: str, founder: int) -> Squad:
    tree = host.squad_settings(founder).tree
    squad = host.squads.by_name[name] = Squad(name, tree, Brain(host.squad_tree(tree), mix(host.seed, name)))
    return squad


def _join(host: SquadHost, squad: Squad, rows: Sequence[int]) -> None:
    newcomers = sorted(set(rows) - set(squad.members))
    squad.members = tuple(sorted([*squad.members, *newcomers]))
    squad.leader = _most_senior(host, newcomers if squad.leader == NOBODY else [squad.leader, *newcomers])
    host.squads.name_of.update(dict.fromkeys(newcomers, squad.name))
    host.squads.shown = None


def _drop_dead(host: SquadHost, squad: Squad) -> None:
    alive = host.agents.bodies.alive
    members = np.array(squad.members, np.int64)
    living = tuple(members[alive[members]].tolist())
    if living == squad.members:
        return
    old_leader = squad.leader
    if squad.target != NOBODY:
        squad.losses += len(squad.members) - len(living)
    _keep_only(host, squad, living)
    if living and not alive[old_leader] and squad.target != NOBODY:
        squad.leader_lost |= host.squad_settings(old_leader).rank > host.squad_settings(squad.leader).rank


def _find_fighters(host: SquadHost, squad: Squad) -> None:
    members = np.array(squad.members, np.int64)
    targets = host.agents.beliefs.target[members]
    if squad.target != NOBODY and not (targets == squad.target).any():
        stand_down(host, squad)
    if squad.target == NOBODY and squad.named:
        squad.target = next((slot for slot in targets.tolist() if slot != NOBODY), NOBODY)
    if squad.target != NOBODY:
        squad.fighters = tuple(members[targets == squad.target].tolist())
        if squad.spokesman not in squad.fighters:
            squad.spokesman = _most_senior(host, squad.fighters)


def _keep_only(host: SquadHost, squad: Squad, rows: tuple[int, ...]) -> None:
    if rows == squad.members:
        return
    for row in sorted(set(squad.members) - set(rows)):
        del host.squads.name_of[row]
    squad.members = rows
    if squad.leader not in rows:
        squad.leader = _most_senior(host, rows)


def _most_senior(host: SquadHost, rows: Sequence[int]) -> int:
    return max(rows, key=lambda row: host.squad_settings(row).rank, default=NOBODY)
