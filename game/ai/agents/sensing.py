"""Sense: runs the agents' perception, and wakes the trees of those whose beliefs changed.

Sight is polled, in `sense`. A noise or a hit is pushed, by `report_stimulus`, at whatever point of the step it happens.
"""

from dataclasses import replace

import numpy as np

from ..clock import TICKS_PER_SECOND
from ..senses import ALERTS, COMBAT, NOBODY, UNAWARE, Damage, PerceptionEvent, SenseInput, Stimulus
from ..senses.detectors import Rivals
from ..space import Ints, Point, distance, length
from .entity import Entity
from .host import Host
from .knowledge.factions import (
    LEND_EVERY,
    faction_of,
    lend_slots,
    rival_truth,
    slot_for,
    take_back_slot,
    would_fight_back,
)
from .knowledge.searching import update_searches
from .schedule import NEAR, lod_is_due
from .spreading import Spreading, nearest_hearers

_TOUCH_SLACK = 0.06  # Tiles.
_TOUCH_EVERY = TICKS_PER_SECOND // 4  # Ticks, while contact lasts.
_MOST_SCORES = 4  # In the reason for a choice of target.
_TOUCH_REACH = 0.55  # Tiles from an agent's edge to a rival's centre.


def sense(host: Host) -> None:
    agents, tick, now = host.agents, host.tick, host.now
    if not agents.bodies.count:
        return
    if lod_is_due(tick):
        assign_lod(host)
    if tick % LEND_EVERY == 1:
        lend_slots(host)
    if agents.spreading:
        _spread_further(host)
    if tick % _TOUCH_EVERY == 0 and (rivals := rival_truth(host)):
        _feel_rivals(host, rivals)
    for slot, target in enumerate(host.targets()):
        if target.present:
            hunters = (agents.bodies.hunts == slot).nonzero()[0]
            if len(hunters) and agents.perception.track(now, hunters, slot, target):
                apply_events(host, agents.perception.reveal(now, sense_input(host), hunters, slot))
            _feel_touch(host, slot, target.at)
    if len(agents.perception.due(now)):
        apply_events(host, agents.perception.update(now, sense_input(host)))
    update_searches(host)


def make_noise(host: Host, at: Point, radius: float, source: int = NOBODY) -> None:
    """A noise that carries `radius` tiles over open floor. `source` is the slot of the target that it gives away."""
    report_stimulus(host, Stimulus("noise", at, source, radius))


def report_stimulus(host: Host, stimulus: Stimulus, told_by: int = NOBODY) -> Ints:
    """Returns the rows whose attention it has caught at once. `told_by` is the agent that tells it to its allies."""
    agents = host.agents
    if not agents.bodies.count:
        return np.zeros(0, np.int64)
    if stimulus.type == Damage.listens_to and stimulus.to is not None:
        agents.bodies.hit_at[stimulus.to] = host.now
    cause = 0
    if told_by != NOBODY:
        stimulus = _for_allies(host, stimulus, told_by)
        cause = agents.journal.latest_of(told_by, "sensed" if stimulus.source == NOBODY else "target")
    nearest, rest = nearest_hearers(stimulus, agents.bodies, agents.perception, agents.budgets.hearers)
    if rest:
        source = None if stimulus.source == NOBODY else host.target_entity(stimulus.source)
        what = stimulus.type, stimulus.at, source, stimulus.radius, stimulus.where
        when = host.now - stimulus.age
        agents.spreading += (Spreading(*what, when, stimulus.amount, cause, rest, agents.budgets.hearers),)
    return _deliver(host, nearest, cause)


def report_hit(host: Host, row: int, share: float, attacker: Entity | None, origin: Point) -> None:
    """An agent has lost a share of its health to an attack from `origin`. With no `attacker`, it cannot tell whose."""
    if attacker is None or would_fight_back(host, row, attacker):
        slot = slot_for(host, attacker) if attacker else NOBODY
        report_stimulus(host, Stimulus("damage", origin, slot, to=np.array([row]), amount=share))
    host.agents.schedule.interrupt(row)


def reconsider_targets(host: Host, slot: int = NOBODY) -> None:
    """A target is down or gone: nobody waits for a check to let go. Give its slot to spare those who never knew it."""
    agents = host.agents
    rows = (agents.bodies.alive if slot == NOBODY else agents.beliefs.awareness[slot]).nonzero()[0]
    if len(rows):
        apply_events(host, agents.perception.reconsider(host.now, sense_input(host), rows))


def commit_to(host: Host, row: int, slot: int, seconds: float, reason: str) -> None:
    """Make a known target the agent's own, and keep it so for a while, whatever the sums say."""
    beliefs = host.agents.beliefs
    beliefs.chosen_at[row] = host.now + seconds  # A choice stands until some time after it was made.
    if beliefs.target[row] != slot:
        beliefs.target[row] = slot
        _change_target(host, row, slot, reason)
        host.agents.schedule.interrupt(row)


def forget_rival(host: Host, slot: int) -> None:
    """Take a lent slot back at once, whoever is fighting its holder."""
    beliefs = host.agents.beliefs
    hunters = (beliefs.target == slot).nonzero()[0]
    beliefs.forget(slot, hunters)
    if len(hunters):
        apply_events(host, host.agents.perception.reconsider(host.now, sense_input(host), hunters))
    take_back_slot(host, slot)


def make_room_for_player(host: Host) -> None:
    """Call it before one more player appears in `host.targets()`."""
    slot = len(host.targets())
    if slot in host.agents.rivals.holders:
        forget_rival(host, slot)
    host.agents.beliefs.resize(max(len(host.agents.beliefs.known), slot + 1))


def assign_lod(host: Host) -> None:
    agents = host.agents
    agents.schedule.assign_lod(host.tick, agents.bodies, agents.perception, host.viewers(), agents.budgets)


def sense_input(host: Host) -> SenseInput:
    bodies = host.agents.bodies
    poses = bodies.x, bodies.y, bodies.facing_x, bodies.facing_y
    return SenseInput(host.agents.grid, *poses, host.targets(), rival_truth(host))


def _deliver(host: Host, stimulus: Stimulus, cause: int) -> Ints:
    delivery = host.agents.perception.deliver(host.now, sense_input(host), stimulus)
    apply_events(host, delivery.events, cause, sudden=True)
    if stimulus.type == "noise":
        host.agents.schedule.interrupt(delivery.attending)
    return delivery.attending


def _spread_further(host: Host) -> None:
    agents, most = host.agents, host.agents.budgets.hearers
    under_way, agents.spreading = agents.spreading, ()
    for left in under_way:
        slot = host.target_slot(left.source) if left.source else NOBODY
        rows = np.array(left.rows[:most], np.int64)
        age = host.now - left.happened_at
        stimulus = Stimulus(left.type, left.at, slot, left.radius, rows, left.amount, left.where, age, left.nearer)
        _deliver(host, stimulus, left.cause)
        if len(left.rows) > most:
            agents.spreading += (left._replace(rows=left.rows[most:], nearer=left.nearer + most),)


def _for_allies(host: Host, news: Stimulus, teller: int) -> Stimulus:
    """Only its own faction listens to an agent, and not if the news is of a quarrel with one of them."""
    bodies = host.agents.bodies
    listens = bodies.allies(teller)
    if news.source != NOBODY and faction_of(host, host.target_entity(news.source)) == bodies.faction[teller]:
        listens[:] = False
    return replace(news, to=listens.nonzero()[0] if news.to is None else news.to[listens[news.to]])


def _feel_rivals(host: Host, rivals: Rivals) -> None:
    """Those who have nobody to fight feel a rival who bumps into them."""
    bodies, beliefs = host.agents.bodies, host.agents.beliefs
    rows = (beliefs.near_rival & (beliefs.target == NOBODY) & bodies.alive).nonzero()[0]
    targets = rivals.targets
    gaps = length(targets.x[:, None] - bodies.x[rows], targets.y[:, None] - bodies.y[rows]) - bodies.radius[rows]
    felt = (gaps < _TOUCH_REACH) & targets.present[:, None] & (rivals.faction[:, None] != bodies.faction[rows])
    for slot in (felt.any(axis=1)).nonzero()[0].tolist():
        report_stimulus(host, Stimulus("touch", targets.one(slot).at, slot, to=rows[felt[slot]]))


def _feel_touch(host: Host, slot: int, at: Point) -> None:
    bodies, known = host.agents.bodies, host.agents.beliefs.scalars.known
    reach = host.target_radius(slot) + _TOUCH_SLACK
    rows = []
    for row in bodies.within(at, reach):
        felt_lately = known[slot, row] and host.tick % _TOUCH_EVERY
        if not felt_lately and distance(at, bodies.at(row)) < bodies.scalars.radius[row] + reach:
            rows.append(row)
    if rows:
        report_stimulus(host, Stimulus("touch", at, slot, to=np.array(rows)))


def apply_events(host: Host, events: list[PerceptionEvent], cause: int = 0, sudden: bool = False) -> None:
    """Journal each change of belief, and wake its tree. `sudden` events come from a stimulus, not from polling."""
    if not events:
        return
    schedule, beliefs = host.agents.schedule, host.agents.beliefs
    # Alerts go last, as the other events are their causes.
    for event in sorted(events, key=lambda event: event.what == "alert"):
        row = event.row
        if event.what == "target":
            _change_target(host, row, event.target)
        elif event.what == "alert":
            _change_alert(host, row)
        else:
            _note_sensing(host, event, cause, sudden)

        schedule.mark_dirty(row)
        schedule.wake(row, host.tick)
        # A fighter gains and loses sight all the time, and what a far agent sees can wait its turn in a crowd.
        routine = event.what in ("sensed", "lost") and beliefs.alert[row] == COMBAT and not event.urgent
        if not routine and (sudden or schedule.lod[row] == NEAR):
            schedule.wake_now(row)


def _note_sensing(host: Host, event: PerceptionEvent, cause: int, sudden: bool) -> None:
    row, what, detector, slot, at = event
    journal = host.agents.journal
    who = "" if slot == NOBODY else host.target_entity(slot).name
    thought = journal.write(row, what, detector, who, at, cause=cause or None)
    # A noise that gives nobody away must not take the credit from a sighting that is under way.
    if what == "sensed" and slot != NOBODY and (not sudden or host.agents.beliefs.known[slot, row]):
        journal.sightings[row, slot] = thought, detector


def _change_target(host: Host, row: int, slot: int, reason: str = "") -> None:
    agents = host.agents
    agents.claims.change_target(row)
    agents.return_attack_tokens(row)
    if slot == NOBODY:
        agents.journal.write(row, "target", detail=_why_given_up(host, row))
        return
    thought, detector = agents.journal.sightings.get((row, slot), (0, ""))
    why = reason or _scores_in_words(host, row)
    agents.journal.write(row, "target", host.target_entity(slot).name, why, cause=thought)
    host.on_target_chosen(row, slot, detector)


def _why_given_up(host: Host, row: int) -> str:
    old = host.agents.minds[row].brain.blackboard.get("target")
    slot = host.target_slot(old) if isinstance(old, Entity) else NOBODY
    is_down = slot != NOBODY and not sense_input(host).target(slot).present
    return f"{old} is down or gone" if is_down else "the trail went cold"


def _scores_in_words(host: Host, row: int) -> str:
    """The best known targets' scores, or nothing if there was no choice to make."""
    slots = (host.agents.beliefs.known[:, row]).nonzero()[0].tolist()
    if len(slots) < 2:
        return ""
    scores = host.agents.perception.target_scores(np.array([row]))[:, 0]
    slots = sorted(sorted(slots, key=lambda slot: -scores[slot])[:_MOST_SCORES])
    return ", ".join(f"{host.target_entity(slot)} {scores[slot]:.2f}" for slot in slots)


def _change_alert(host: Host, row: int) -> None:
    alert = host.agents.beliefs.alert.item(row)
    host.agents.journal.write(row, "alert", ALERTS[alert], cause=0 if alert == UNAWARE else None)
    host.on_alert_changed(row, alert)
