"""A floor's enemies: packs by the wards, a camp of rivals, a guard on the prize, and lone guards between."""

from collections.abc import Iterator, Sequence
from itertools import cycle, islice, pairwise

from msgspec.structs import replace

from game.ai.space import can_walk, direction, distance, unit_vector
from game.content.floors.draft import Draft, centre_of
from game.content.floors.plan import Site
from game.content.floors.posts import PostJudge
from game.content.floors.recipes import CAMP_POSTS, PACK_POSTS, Recipe
from game.content.floors.rooms import is_boss
from game.records.level import Post, Thing
from game.records.units import Point, cell_of

PLACES_TRIED = 24
FACINGS_TRIED = 3
ELBOW_ROOM = 2.2  # Tiles between two of a squad.
SHORTEST_PATROL = 5.0  # Tiles.
_BODY_RADIUS = 0.45
_COMPASS = [unit_vector(45 * eighth) for eighth in range(8)]


def place_guards(draft: Draft, recipe: Recipe) -> bool:
    """Whether all were placed. Fewer are only when the rooms leave no fair post for more."""
    judge, sites, purposes = PostJudge(draft), draft.plan.sites, draft.purposes
    squads: list[tuple[int | None, str, Sequence[Post]]] = [
        (site, f"pack{number}", PACK_POSTS[:size])
        for number, (site, size) in enumerate(zip(purposes.packs, recipe.packs, strict=False), 1)
    ]
    squads.append((purposes.camp, "camp", CAMP_POSTS * recipe.rivals))
    squads.append((purposes.side, "keepers", PACK_POSTS[: recipe.prize_guards]))
    missing = 0
    for site, name, posts in squads:
        missing += len(posts) - (0 if site is None else _place_squad(draft, judge, site, name, posts))
    lone = recipe.lone
    for site in islice(cycle(purposes.between), recipe.lone * 3):
        offers = _lone_posts(draft, judge, sites[site], patrols=(recipe.lone - lone) % 2 == 0)
        if lone and (guard := next(filter(judge.accept, offers), None)):
            draft.put(guard)
            lone -= 1
    return not missing and not lone


def _place_squad(draft: Draft, judge: PostJudge, index: int, name: str, posts: Sequence[Post]) -> int:
    """Returns how many found a fair post."""
    places = list(draft.free_places(draft.plan.sites[index]))
    centre = _meeting_place(draft, index)
    members: list[Point] = []
    for at in sorted(places, key=lambda at: distance(at, centre))[: PLACES_TRIED * len(posts)]:
        if len(members) < len(posts) and all(distance(at, other) >= ELBOW_ROOM for other in members):
            guard = Thing("enemy", at, squad=name if len(posts) > 1 else "", post=posts[len(members)])
            if accepted := next(filter(judge.accept, _turned(draft, judge, guard)), None):
                draft.put(accepted)
                members.append(at)
    return len(members)


def _meeting_place(draft: Draft, index: int) -> Point:
    """Where a room's squad gathers: within earshot of the other faction, or else at a post far from the ward."""
    site = draft.plan.sites[index]
    for passage in draft.plan.passages:
        if index in passage.ends and draft.purposes.joins_factions(passage):
            return centre_of(passage.thresholds[passage.ends.index(index)])
    wards = [thing.at for thing in draft.things if thing.type == "ward" and site.holds(cell_of(thing.at))]
    posts = [post.at for post in draft.offered(site, "enemy") if not post.route]
    posts.append(next(draft.free_places(site), centre_of(site.centre)))
    return max(posts, key=lambda at: min((distance(at, ward) for ward in wards), default=0))


def _lone_posts(draft: Draft, judge: PostJudge, site: Site, patrols: bool) -> Iterator[Thing]:
    """Patrols first if one is wanted, and of each sort the designer's before made-up ones."""
    drawn = [
        replace(post, at=centre_of(cell_of(post.at)), name="", kind="", squad="", post="lone")
        for post in draft.offered(site, "enemy")
        if not is_boss(post)
    ]
    places = [at for _ in range(PLACES_TRIED) for at in islice(draft.free_places(site), 1)]
    if patrols and judge.hides_patrols(site):
        for post in drawn:
            if post.route and all(site.holds(cell_of(stop)) and draft.is_walkable(stop) for stop in post.route):
                yield post
        for at, end in pairwise(places):
            if distance(at, end) >= SHORTEST_PATROL and can_walk(judge.grid, at, end, _BODY_RADIUS):
                yield Thing("enemy", at, facing=direction(at, end), route=(at, end), post="lone")
    yield from (post for post in drawn if not post.route)
    for at in places:
        yield from _turned(draft, judge, Thing("enemy", at, post="lone"))


def _turned(draft: Draft, judge: PostJudge, guard: Thing) -> Iterator[Thing]:
    """The guard facing a few different ways, none of them straight at a wall."""
    x, y = guard.at
    views = [(dx, dy) for dx, dy in _COMPASS if can_walk(judge.grid, guard.at, (x + 2 * dx, y + 2 * dy), 0.1)]
    return (replace(guard, facing=view) for view in draft.dice.shuffled(views or _COMPASS)[:FACINGS_TRIED])
