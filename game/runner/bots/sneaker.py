"""The bot that tries not to be seen."""

import math

import numpy as np

from game.ai.alerts import COMBAT
from game.ai.space import distance, walk_distances
from game.records.input import PLACE, SNEAK, SWAP, WALK, Input
from game.records.snapshot import ALERT, HEALTH, Prop, Snapshot, Stage
from game.runner.bots.base import THINK_EVERY, Intent, Player
from game.runner.bots.combat import Combat
from game.runner.bots.errands import Errand, Errands, hunt, run_errand
from game.runner.bots.stealth.objectives import Objectives
from game.runner.bots.stealth.prowl import Prowl
from game.runner.bots.stealth.takedowns import SILENT_GUN, Takedowns, stab
from game.runner.bots.survey import Foe, Survey

_WARY = 15.0  # Tiles.
_MOST_WATCHED = 9
_REMAP = 120  # Ticks.
_ARRIVED = 1.2  # Tiles.
_BOLTS = 30.0  # Tiles of walking to open stairs, within which it would rather run than fight.
_CORNERED = 5.0  # Tiles within which it opens fire on one that has to die.
_DIGS_OUT_AFTER = 480  # Ticks of being hunted by one that stays out of sight.
_WORTH_A_SENTRY = 3  # Hunters.
_SENTRY_REST = 900  # Ticks.
_UPGRADES = (  # Best first.
    "shadow_cloak", "soft_soles", "statue", "ambusher", "thunder_decoys", "pickpocket",
    "night_hunter", "silencer", "prowler", "leech_knife", "heavy_rounds", "loud_decoys",
)  # fmt: skip


class Eavesdropping(Survey):
    """It also notes who has picked a fight with someone else, such as a rival."""

    def __init__(self, stage: Stage, snapshot: Snapshot, slot: int) -> None:
        super().__init__(stage, snapshot, slot)
        self._targets: dict[str | None, str | None] = {}

    def listen(self, snapshot: Snapshot) -> None:
        self._targets.update((event.by, event.to) for event in snapshot.events if event.type == "noticed")

    def pursuers(self) -> list[int]:
        """The rows of those who are fighting it or searching for it."""
        crowd, me = self.snapshot.enemies, self.me.name
        roused = (crowd.columns[ALERT] >= COMBAT) & (crowd.columns[HEALTH] > 0)
        return [row for row in roused.nonzero()[0].tolist() if self._targets.get(crowd.names[row], me) == me]


class Sneaker(Player):
    """Goes by the least exposed way, and removes or distracts a guard that bars it. Found, it runs or fights."""

    survey_type = Eavesdropping

    def decide(self, stage: Stage, snapshot: Snapshot, slot: int) -> Input:
        if offers := [offer.name for offer in snapshot.players[slot].offers]:
            return Input(choice=1 + next((offers.index(name) for name in _UPGRADES if name in offers), 0))
        return super().decide(stage, snapshot, slot)

    def arrive(self) -> None:
        self._combat = Combat(self.dice)
        self._takedowns = Takedowns(self.dice)
        self._objectives = Objectives()
        self._friends = Errands(detour=0.0, wrecks_hives=False)
        self._prowl: Prowl | None = None
        self._errand: Errand | None = None
        self._map_at = 0
        self._place_at = 0
        self._harassed_for = 0

    def think(self, survey: Survey) -> Intent:
        assert isinstance(survey, Eavesdropping)
        foes = survey.foes(_WARY)
        pursuers = survey.pursuers()
        hunters = [foe for foe in foes if foe.alert == "combat" and foe.row in pursuers]
        if answer := self._run(survey, hunters) or self._fight(survey, foes, hunters):
            self._map_at = 0
            return answer
        return self._sneak(survey, foes[:_MOST_WATCHED], is_hunted=bool(pursuers))

    def _run(self, survey: Survey, hunters: list[Foe]) -> Intent | None:
        for stairs in survey.props("exit") if hunters else ():
            x, y = np.array([survey.me.at]).T
            if stairs.state == "open" and walk_distances(survey.grid, stairs.at, x, y, _BOLTS)[0] < math.inf:
                return run_errand(survey, Errand(stairs.at))
        return None

    def _fight(self, survey: Survey, foes: list[Foe], hunters: list[Foe]) -> Intent | None:
        tick = survey.snapshot.tick
        targets = [foe for foe in foes if foe.in_line and (foe in hunters or _is_due(survey, foe))]
        if targets := self._combat.worth_fighting(survey, targets):
            if self._harassed_for <= _DIGS_OUT_AFTER:  # Once it has set out, a glimpse does not turn it back.
                self._harassed_for = 0
            if survey.me.sentries and len(hunters) >= _WORTH_A_SENTRY and tick >= self._place_at:
                self._place_at = tick + _SENTRY_REST
                return Intent(None, targets[0].at, WALK, PLACE)
            return stab(survey, targets[0]) or self._combat.fight(survey, targets)
        self._harassed_for = self._harassed_for + THINK_EVERY if hunters else 0
        if self._harassed_for > _DIGS_OUT_AFTER and survey.can_reach(hunters[0].at):
            return run_errand(survey, Errand(hunters[0].at), WALK)
        return None

    def _sneak(self, survey: Survey, foes: list[Foe], is_hunted: bool) -> Intent:
        prowl = self._prowl = self._prowl or Prowl(survey)
        prowl.note_headway(survey)
        if self._objectives.has_ended(survey):
            prowl.waited = 0.0
            self._map_at = 0
        if survey.snapshot.tick >= self._map_at:
            self._map_at = survey.snapshot.tick + _REMAP
            self._choose_errand(survey, prowl)
        if takedown := self._takedowns.attempt(survey, prowl, foes):
            return takedown
        errand, ward = self._errand, self._ward()
        if not errand or not prowl.has_way or (not ward and distance(survey.me.at, errand.at) < _ARRIVED):
            return run_errand(survey, errand, SNEAK if foes else WALK)
        intent = prowl.step(survey, foes, ward, is_hunted)
        if SILENT_GUN in survey.me.weapons and survey.me.weapon != SILENT_GUN:
            intent.buttons = SWAP
        return intent

    def _choose_errand(self, survey: Survey, prowl: Prowl) -> None:
        costs = prowl.usual_costs(survey)
        revival = self._friends.on_the_way(survey)
        if revival and revival.buttons:
            self._objectives.prop = None
            self._errand = revival
        else:
            prop = self._objectives.choose(survey, prowl.shadows.grid, costs)
            self._errand = Errand(prop.at) if prop else hunt(survey)
        prowl.head_for(survey, costs, self._errand.at if self._errand else None, self._ward())

    def _ward(self) -> Prop | None:
        prop = self._objectives.prop
        return prop if prop and prop.type == "ward" else None


def _is_due(survey: Survey, foe: Foe) -> bool:
    """With no way on, a boss cannot be slipped past, nor an enemy that is out of the knife's reach."""
    if survey.lit_wards() or any(stairs.state == "open" for stairs in survey.props("exit")):
        return False
    return foe.look.boss or foe.gap < _CORNERED or not survey.can_reach(foe.at)
