"""One agent as its tree's nodes see it: what it believes, and the verbs by which it acts."""

from collections.abc import Hashable, Mapping
from math import sqrt
from typing import Any, Literal

from ..behavior import Fault, Node
from ..clock import TICKS_PER_SECOND
from ..query import QueryResult
from ..senses import NOBODY, UNAWARE
from ..space import Point, direction, distance
from ..space.geometry import bounded, turned
from ..turns import AttackTokens
from ..why import ThoughtType
from .claims import RunningQuery
from .entity import ENEMY, PLAYER, Entity, Place
from .host import Host
from .journal import Note, query_reason
from .movement.orders import MoveStyle
from .schedule import NEAR

Progress = Literal["moving", "arrived", "blocked", "replaced", "stopped"]

_PLAIN_MOVE = MoveStyle()
_NEW_GOAL = 1.5  # Tiles that a goal must jump to count as another goal.


class Agent:
    """`brain.agent`. It lives for one tick of the tree. `by` is the node that acts, for the journal."""

    __slots__ = ("agents", "beliefs", "host", "memo", "mind", "notes", "row", "tick_again", "unused_result")

    def __init__(self, host: Host, row: int) -> None:
        self.host = host
        self.row = row
        self.agents = agents = host.agents
        self.beliefs = agents.perception.beliefs
        self.mind = agents.minds[row]
        self.notes: list[Note] = []
        self.tick_again = False  # Something has just ended, so the tree should not wait long for its next tick.
        self.unused_result = False  # A query has answered, and no move has taken its point yet.
        self.memo: dict[Hashable, Any] = {}  # What a node has worked out for all the trees that tick in this step.

    # What it knows.

    @property
    def name(self) -> str:
        return self.agents.names[self.row]

    @property
    def at(self) -> Point:
        bodies = self.agents.bodies.scalars
        return bodies.x[self.row], bodies.y[self.row]

    @property
    def facing(self) -> Point:
        return self.agents.bodies.facing(self.row)

    @property
    def frozen(self) -> bool:
        return bool(self.agents.bodies.scalars.frozen[self.row])

    def where(self, place: Place | None) -> Point | None:
        """Where it believes something to be. None if that is dead, gone or not known."""
        row = self.row
        if not isinstance(place, Entity):
            chosen = self.agents.claims.chosen.get(row)
            if chosen and chosen.at == place:
                return self._from_anchor(chosen.follows, chosen.offset)
            return place and bounded(place)
        beliefs = self.beliefs.scalars
        slot = place.index if place.type == PLAYER else self.host.target_slot(place)
        if slot != NOBODY and beliefs.known[slot, row]:
            return beliefs.x[slot, row], beliefs.y[slot, row]
        if place.type == ENEMY:
            # Allies keep track of one another.
            bodies = self.agents.bodies
            is_ally = bodies.faction[place.index] == bodies.faction[self.row]
            return bodies.at(place.index) if is_ally and bodies.scalars.alive[place.index] else None
        return None if place.type == PLAYER else self.host.locate(place)

    def distance_to(self, place: Place | None) -> float | None:
        """Tiles in a straight line to `where` it believes something to be."""
        point = self.where(place)
        if point is None:
            return None
        bodies = self.agents.bodies.scalars
        x, y = point[0] - bodies.x[self.row], point[1] - bodies.y[self.row]
        return sqrt(x * x + y * y)

    def goal(self) -> Point:
        """Where its latest move leads now."""
        return self._from_anchor(*self.agents.orders.anchored_goal(self.row))

    def drop_lead(self) -> None:
        """Stop looking into a noise or a glimpse."""
        self.beliefs.drop_lead(self.row)
        self.agents.schedule.mark_dirty(self.row)
        self.tick_again = True

    # Moving.

    def move_to(self, goal: Place, style: MoveStyle = _PLAIN_MOVE, by: Node | None = None) -> int:
        """Set off, in place of any other move. Returns the move's token, or 0 if it does not know where that is."""
        if self.where(goal) is None:
            return 0
        token = self.host.new_token()
        self.resume_move(token, goal, style, by)
        return token

    def resume_move(self, token: int, goal: Place, style: MoveStyle = _PLAIN_MOVE, by: Node | None = None) -> None:
        """Set off again under the token of a move that is "stopped"."""
        self.agents.orders.start(self.row, token, style)
        self._set_pace(style.gait)
        self._aim(goal, by, starting=True)

    def keep_moving(self, token: int, goal: Place, gait: str = "walk", by: Node | None = None) -> Progress:
        """How a move is going. Call it on every tick of its node, with the goal and gait as they are now.

        "replaced" means that a later move has taken over, and "stopped" that the later one has ended too.
        """
        orders, row = self.agents.orders, self.row
        if (current := orders.scalars.token[row]) != token:
            return "replaced" if current else "stopped"
        before = orders.destinations[row]
        if (goal is not before and goal != before) or (isinstance(goal, Entity) and goal.type == ENEMY):
            self._aim(goal, by, starting=False)
        if orders.is_blocked(row):
            self._note_goal(by, "blocked", self.where(goal))
            if self.agents.claims.chosen_at(row, goal):
                self.agents.claims.ban(row, self.goal())
            return "blocked"
        self._set_pace(gait)
        return "arrived" if orders.scalars.arrived[row] else "moving"

    def stop_moving(self, token: int, arrived: bool = False) -> None:
        """End a move, unless another has replaced it. A claim on its goal is kept only if it arrived."""
        destination = self.agents.orders.stop(self.row, token)
        if destination is not None and not arrived:
            self.agents.claims.abandon(self.row, destination)

    def is_held_up(self) -> bool:
        """Whether its move has got nowhere for half a second."""
        return self.agents.orders.is_held_up(self.row)

    def look_at(self, point: Point) -> None:
        """Start turning to face a point."""
        self.agents.bodies.turn_toward(self.row, direction(self.at, point, self.facing))

    def turn_by(self, degrees: float) -> None:
        """Start turning clockwise."""
        self.agents.bodies.turn_toward(self.row, turned(self.facing, degrees))

    # Queries.

    def run_query(
        self,
        name: str,
        *,
        claim: bool = True,
        repeat: bool = False,
        reposition: bool = False,
        values: Mapping[str, Hashable] | None = None,
    ) -> RunningQuery:
        """Ask where to stand. The result comes on a later tick, and wakes the tree."""
        name = self.host.query_for(self.row, name)
        query = RunningQuery(self.host.new_token(), name, claim, repeat, tuple((values or {}).items()))
        idle = self.beliefs.scalars.alert[self.row] == UNAWARE and self.agents.schedule.scalars.lod[self.row] != NEAR
        self.agents.claims.start_query(self.row, query, reposition, low_priority=idle)
        return query

    def query_result(self, query: RunningQuery, by: Node | None = None) -> QueryResult | None:
        """Each new result, once. Raises Fault if the query cannot be run."""
        result = self.agents.claims.take_result(self.row, query, self.beliefs.scalars.target[self.row])
        if result is None:
            return None
        if result.cause == "fault":
            raise Fault(result.reason)
        self.note("query", by.index if by else None, result.query, query_reason(result), result.at)
        self.unused_result = True
        return result

    def stop_query(self, query: RunningQuery, keep_claim: bool = False) -> None:
        self.agents.claims.stop_query(self.row, query, keep_claim)

    # The rest.

    def take_attack_token(self, queue: str, at_once: int, seconds: float) -> bool:
        """Queue to attack its target. True while it holds a token, which lapses if it goes unused for so long."""
        slot = self.beliefs.scalars.target[self.row]
        if slot == NOBODY or self.frozen:
            return False
        pools = self.agents.attack_tokens
        tokens = pools.get((queue, slot)) or pools.setdefault((queue, slot), AttackTokens())
        return tokens.ask(self.row, self.host.now, at_once, seconds)

    def note(self, what: ThoughtType, node: int | None, name: str, detail: str = "", at: Point | None = None) -> None:
        """Tell the journal what the node with this index did."""
        self.notes.append(Note(what, name, detail, at, node))

    def halt(self) -> None:
        """Stop everything, and free its point and its attack token."""
        self.mind.brain.halt(self, self.host.now)
        self.agents.claims.forget(self.row)
        self.agents.return_attack_tokens(self.row)
        self.agents.bodies.turn_toward(self.row, self.facing)
        self.agents.journal.halted.append(self.row)

    def die(self, killer: str = "", cause: str = "", forgiven: bool = False) -> None:
        """Its row stays, but it senses, thinks and holds nothing from now on.

        A killing puts those nearby under fire, unless it is an ally's accident and so is `forgiven`.
        """
        self.halt()
        self.agents.bodies.kill(self.row)
        if killer and not forgiven:
            self.agents.bodies.hit_at[self.row] = self.host.now
        self.agents.perception.retire(self.row)
        self.agents.journal.write(self.row, "died", cause, killer)

    def _known_slot(self, entity: Entity) -> int:
        slot = self.host.target_slot(entity)
        return slot if slot != NOBODY and self.beliefs.scalars.known[slot, self.row] else NOBODY

    def _from_anchor(self, slot: int, offset: Point) -> Point:
        if slot == NOBODY:
            return offset
        beliefs = self.beliefs.scalars
        return beliefs.x[slot, self.row] + offset[0], beliefs.y[slot, self.row] + offset[1]

    def _set_pace(self, gait: str) -> None:
        bodies, runs = self.agents.bodies.scalars, gait == "run"
        speed = (bodies.run_speed if runs else bodies.walk_speed)[self.row]
        self.agents.orders.set_pace(self.row, speed / TICKS_PER_SECOND, runs)

    def _aim(self, goal: Place, by: Node | None, starting: bool) -> None:
        claims, orders, row = self.agents.claims, self.agents.orders, self.row
        before = self.goal()
        chosen = claims.chosen_at(row, goal)
        if chosen:
            orders.aim(row, goal, chosen.follows, chosen.offset)
            self.unused_result = False
        elif isinstance(goal, Entity) and (slot := self._known_slot(goal)) != NOBODY:
            orders.aim(row, goal, slot, (0.0, 0.0))
        else:
            orders.aim(row, goal, NOBODY, self.where(goal) or before)
        claims.leave_for(row, goal)

        now = self.goal()
        if starting or chosen or distance(before, now) > _NEW_GOAL:
            orders.forget_path(row, first_waypoint=now if starting else None)
            self._note_goal(by, "query" if chosen else "", now)

    def _note_goal(self, by: Node | None, detail: str, at: Point | None) -> None:
        called = by.info.attributes.get("goal", "").strip("{@} ") if by else ""
        self.note("goal", by.index if by else None, called, detail, at)
