"""Everything on a floor but its enemies. A room's own objects are offers; other places are found when it has none."""

from itertools import islice

from msgspec.structs import replace

from game.ai.space import distance
from game.content.floors.draft import Draft, centre_of
from game.content.floors.plan import GOOD_LOOP, Plan, Site
from game.content.floors.rooms import BOSS, is_boss
from game.records.level import Thing
from game.records.units import Point, cell_of

EXIT_DEPTH = 6  # Steps from the nearest doorway, so that the last room has to be crossed.
PLACES_SKIPPED = 5  # So that the places compared lie all over the room.


def open_passages(draft: Draft, last: bool) -> None:
    """Each passage becomes a wide archway, a corridor with a door, or a bare tunnel.

    The start is always shut in by doors, and the arena by a gate.
    """
    plan, dice = draft.plan, draft.dice
    for passage in plan.passages:
        draft.cut(passage.cells)
        sites = [plan.sites[end] for end in passage.ends]
        if last and draft.goal in sites:
            draft.put(Thing("gate", centre_of(passage.thresholds[sites.index(draft.goal)])))
        elif draft.start in sites:
            draft.put(Thing("door", centre_of(passage.thresholds[sites.index(draft.start)])))
        elif draft.purposes.joins_factions(passage):
            draft.cut(passage.second_lane)  # No door, so that one noise here reaches both.
        elif passage.winding:
            # A short cut for the price of a shot, so long as a good loop stays open.
            if Plan(plan.sites, [other for other in plan.passages if other is not passage]).longest_loop() >= GOOD_LOOP:
                draft.put(Thing("crate", centre_of(dice.pick(passage.thresholds))))
        elif passage.second_lane and dice.below(2):
            draft.cut(passage.second_lane)
        else:
            draft.put(Thing("door", centre_of(dice.pick(passage.thresholds))))


def place_fixtures(draft: Draft) -> None:
    """The rooms' own doors, crates, query points and lamps. In about a quarter of the rooms the lamps are out."""
    sites = draft.plan.sites
    dark = draft.dice.shuffled([site for site in sites if site not in (draft.start, draft.goal)])[: len(sites) // 4]
    for site in sites:
        for thing in draft.drawn(site, "door", "crate", "point", "light"):
            if thing.type != "light" or site not in dark:
                draft.put(thing)


def place_ends(draft: Draft, last: bool) -> None:
    """The player and the exit, both in rooms with a lamp, and on the last floor the boss."""
    starts = draft.offered(draft.start, "player")
    draft.put(_centred(starts[0]) if starts else Thing("player", _middle(draft, draft.start)))
    if last:
        bosses = [thing for thing in draft.offered(draft.goal, "enemy") if is_boss(thing)]
        boss = _centred(bosses[0]) if bosses else Thing("enemy", _middle(draft, draft.goal))
        draft.put(replace(boss, name=BOSS, kind="", route=()))
    exits = draft.offered(draft.goal, "exit")
    deep = [_centred(way_out).at for way_out in exits if draft.from_doorways(cell_of(way_out.at)) >= EXIT_DEPTH]
    places = deep or draft.free_places(draft.goal)
    draft.put(Thing("exit", max(places, key=lambda at: draft.from_doorways(cell_of(at)))))
    for site in (draft.start, draft.goal):
        if not draft.drawn(site, "light"):
            draft.put(Thing("light", _middle(draft, site), radius=6))


def place_wards(draft: Draft, count: int) -> None:
    for site in draft.purposes.packs[:count]:
        if at := _deep_inside(draft, draft.plan.sites[site], draft.offered(draft.plan.sites[site], "ward")):
            draft.put(Thing("ward", at))


def place_prize(draft: Draft) -> None:
    if draft.purposes.side is not None:
        site = draft.plan.sites[draft.purposes.side]
        offers = draft.offered(site, "pickup")
        if at := _deep_inside(draft, site, [offer for offer in offers if offer.kind == "upgrade"] or offers):
            draft.put(Thing("pickup", at, kind="upgrade"))


def place_hives(draft: Draft, count: int) -> None:
    sites = draft.dice.shuffled([site for site in draft.plan.sites if site is not draft.start])
    sites.sort(key=lambda site: (not site.room.is_arena, not draft.drawn(site, "hive")))
    for site in sites[:count]:
        offers = draft.offered(site, "hive")
        if at := _centred(offers[0]).at if offers else next(draft.free_places(site), None):
            draft.put(Thing("hive", at))


def place_pickups(draft: Draft, items: list[str]) -> None:
    """Spread over the rooms, each where a room offers that item if it can be. A weapon is never in the start room."""
    held = dict.fromkeys(draft.dice.shuffled(draft.plan.sites), 0)
    for item in items:
        offers = {site: draft.offered(site, "pickup") for site in held if item != "weapon" or site is not draft.start}
        ranks = {site: (held[site], all(offer.kind != item for offer in offers[site])) for site in offers}
        for site in sorted(ranks, key=ranks.__getitem__):
            best = next((offer for offer in offers[site] if offer.kind == item), next(iter(offers[site]), None))
            if at := _centred(best).at if best else next(draft.free_places(site), None):
                draft.put(Thing("pickup", at, kind=item))
                held[site] += 1
                break


def _deep_inside(draft: Draft, site: Site, offers: list[Thing]) -> Point | None:
    """The offer furthest from a doorway or, with none, such a place among a few."""
    places = [_centred(offer).at for offer in offers] or islice(draft.free_places(site), 0, None, PLACES_SKIPPED)
    return max(places, key=lambda at: min(draft.from_doorways(cell_of(at)), EXIT_DEPTH), default=None)


def _centred(thing: Thing) -> Thing:
    return replace(thing, at=centre_of(cell_of(thing.at)))


def _middle(draft: Draft, site: Site) -> Point:
    return min(draft.free_places(site), key=lambda at: distance(at, centre_of(site.centre)))
