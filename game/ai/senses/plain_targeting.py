"""Target selection for one observer at a time, in plain Python. targeting.py has the idea, and the same on arrays."""

from .beliefs import COMBAT, NEVER, NOBODY, SEARCHING, SUSPICIOUS, UNAWARE, Beliefs, PerceptionEvent
from .detectors import SenseInput
from .profile import KindSenses, Profiles
from .targeting import STARTLE


def decide(
    beliefs: Beliefs, profiles: Profiles, around: SenseInput, rows: list[int], now: float
) -> list[PerceptionEvent]:
    """Forget what is stale, then set the target and the alert of each of these observers."""
    own = beliefs.scalars
    alerted, switched = [], []
    for row in rows:
        kind = profiles.kinds[own.profile[row]]
        known = _still_known(beliefs, around, row, now - kind.memory.give_up_after)
        target = NOBODY if not known else known[0] if len(known) == 1 else _choose(beliefs, kind, row, known, now)
        alert = _alert(beliefs, kind, row, target, now)
        if alert != own.alert[row]:
            own.alert[row] = alert
            alerted.append(PerceptionEvent(row, "alert"))
        if target != own.target[row]:
            own.target[row] = target
            own.chosen_at[row] = now
            switched.append(PerceptionEvent(row, "target", target=target))
    return alerted + switched


def _still_known(beliefs: Beliefs, around: SenseInput, row: int, since: float) -> list[int]:
    """Forget the targets that are gone, or that it has not sensed `since` then. Returns the slots that it knows."""
    own, players = beliefs.scalars, len(around.targets)
    slots = []
    for slot, known in enumerate(beliefs.known[:, row].tolist()):
        is_stale = known and own.sensed_at[slot, row] < since
        if slot < players:
            is_over = is_stale or not around.targets[slot].present
        else:
            is_over = (
                around.rivals and own.awareness[slot, row] and (is_stale or not around.rivals.targets.present[slot])
            )
        if is_over:
            beliefs.forget(slot, row)
        elif known:
            slots.append(slot)
    return slots


def _choose(beliefs: Beliefs, kind: KindSenses, row: int, known: list[int], now: float) -> int:
    """The highest weighted sum wins, unless the present target is still too new or too close to it."""
    own, memory = beliefs.scalars, kind.memory
    sums = dict.fromkeys(known, 0.0)
    for slot in known:
        for value, weight in zip(beliefs.values[slot, :, row].tolist(), kind.weight, strict=True):
            sums[slot] += value * weight
    best = max(known, key=sums.__getitem__)
    current: int = own.target[row]
    if current not in sums:
        return best
    # A target that it has lost gives way to one that it senses, however faded the sums are.
    is_fresher = own.sensed_at[best, row] > now - memory.lose_after >= own.sensed_at[current, row]
    is_beaten = is_fresher or sums[best] > sums[current] + memory.switch_margin
    is_committed = own.chosen_at[row] > now - memory.commit
    return best if is_beaten and not is_committed else current


def _alert(beliefs: Beliefs, kind: KindSenses, row: int, target: int, now: float) -> int:
    """It also lets go of a lead or a noise that is too old to matter."""
    own, memory = beliefs.scalars, kind.memory
    in_combat = target != NOBODY and own.sensed_at[target, row] > now - memory.lose_after
    since = now - memory.curious_for
    if in_combat or own.lead_at[row] + own.lead_walk[row] < since:
        own.lead_at[row] = NEVER
    if own.noise_at[row] < since:
        own.noise_at[row] = NEVER
    if target != NOBODY:
        return COMBAT if in_combat else SEARCHING
    is_uneasy = own.lead_at[row] != NEVER or own.noise_at[row] > now - STARTLE
    return SUSPICIOUS if is_uneasy or max(beliefs.awareness[:, row].tolist()) >= memory.suspicious_at else UNAWARE
