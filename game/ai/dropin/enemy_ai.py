"""The one object that a game holds."""

import math
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from .. import agents
from ..agents.entity import PLAYER, Entity
from ..agents.thinking import replace_tree
from ..clock import TICKS_PER_SECOND
from ..problems import BadInput, suggestion
from ..senses import ALERTS, NOBODY, Stimulus
from ..space import Point
from ..squad.thinking import adopt_squad_trees
from ..why import History
from .enemy_type import EnemyType
from .files import AIFiles
from .host import SpriteHost
from .roster import Roster, centre_of
from .stepping import run_steps
from .walls import Walls

_LONGEST_FRAME = 0.1  # Seconds. After a longer pause the enemies do not try to catch up.
_RELOAD_EVERY = TICKS_PER_SECOND // 2


class EnemyAI:
    """Senses, trees, queries and squads for a game's sprites. Positions are in pixels, and times in seconds."""

    def __init__(
        self,
        walls: Walls,
        types: EnemyType | Mapping[type, EnemyType],
        *,
        folder: str | Path | None = None,
        extras: Iterable[type] = (),
        position: Callable[[Any], Sequence[float]] = centre_of,
        seed: int = 0,
    ) -> None:
        """`types` is one for all, or one for each class of sprite. Raises ValueError, or BadInput for a file.

        Trees and queries in `folder` take the place of the stock ones by name, and are read again when they change.
        `extras` are your own nodes, query tests, generators and contexts.
        """
        if not isinstance(walls, Walls):
            raise ValueError(f"give Walls, not a {type(walls).__name__}: see Walls.from_cells and Walls.from_grid")
        self._classes = {object: types} if isinstance(types, EnemyType) else dict(types)
        self._host = SpriteHost(walls, list(self._classes.values()), seed)
        self._history = History()
        self._roster = Roster(self._host, self._history, position, self._type_index)
        self._files = AIFiles(None if folder is None else Path(folder), extras)
        self._velocities: dict[int, Point] = {}
        self._owed = 0.0  # Seconds that have passed and are not yet a whole step.
        self._reload_at = 0
        self._load()

    def update(self, seconds: float, enemies: Iterable[Any], players: Any) -> None:
        """Call it once a frame, with the living enemies, and the living player or a collection of them.

        Raises BadInput if a tree's node raised an exception. One from an attack function comes through as it is.
        """
        if not 0 <= seconds < math.inf:
            raise ValueError(f"seconds is {seconds}; give the length of the frame")
        host = self._host
        if host.tick >= self._reload_at:
            self._reload()
        is_one = players is not None and not isinstance(players, Iterable)
        self._roster.follow_players([players] if is_one else list(players or ()), seconds)
        self._roster.follow_enemies(list(enemies))
        host.callouts.clear()

        steps, self._owed = divmod(self._owed + min(seconds, _LONGEST_FRAME), 1 / TICKS_PER_SECOND)
        if steps:
            self._velocities = run_steps(host, self._history, int(steps))
        self._tell_the_game()

    def velocity(self, enemy: Any) -> Point:
        """How it wants to move, in pixels a second. (0, 0) for one that `update` has not seen yet."""
        row = self._roster.row_of(enemy)
        x, y = (0.0, 0.0) if row is None else self._velocities.get(row, (0.0, 0.0))
        return x * self._host.tile, y * self._host.tile

    def facing(self, enemy: Any) -> Point:
        """The way that it looks, as a unit vector."""
        return self._host.agents.bodies.facing(self._row(enemy))

    def alert(self, enemy: Any) -> str:
        """`unaware`, `suspicious`, `combat` or `searching`."""
        return ALERTS[self._host.agents.beliefs.alert.item(self._row(enemy))]

    def role(self, enemy: Any) -> str | None:
        """What its squad has told it to do, such as `flank`."""
        role = self._host.squads.role_of(self._row(enemy))
        return role.name if role else None

    def is_winding_up(self, enemy: Any) -> bool:
        """Whether an attack is about to land. Show it, so that the player can dodge."""
        return self._row(enemy) in self._host.lunging

    def callouts(self) -> list[tuple[Any, str]]:
        """What enemies said during the last `update`, such as "Go round!", each with its speaker."""
        return [(self._roster.enemies[row], words) for row, words in self._host.callouts]

    def noise(self, at: Sequence[float], radius: float, by: Any = None) -> None:
        """A sound that carries `radius` pixels over open floor. `by` is the player who made it."""
        self.stimulus("noise", at, radius, by)

    def stimulus(self, type: str, at: Sequence[float], radius: float, by: Any = None) -> None:
        """Like `noise`, for whatever a detector of your own `listens_to`."""
        host = self._host
        known = {detector.listens_to for group in host.agents.perception.profiles.events for _, detector in group}
        if type not in known:
            raise ValueError(f"no enemy senses '{type}'{suggestion(type, known)}")
        if not 0 < radius < math.inf:
            raise ValueError(f"radius is {radius}; give how many pixels it carries")
        stimulus = Stimulus(type, self._roster.in_tiles(at), self._slot(by), radius / host.tile)
        host.agents.schedule.interrupt(agents.report_stimulus(host, stimulus))

    def hurt(self, enemy: Any, health: float, by: Any = None) -> None:
        """It was hit, and has `health` left, from 0 to 1. It turns on the player `by`."""
        if not 0 <= health <= 1:
            raise ValueError(f"health is {health}; give what is left as a share, from 0 to 1")
        host, row, slot = self._host, self._roster.row_of(enemy), self._slot(by)
        if row is not None:
            bodies = host.agents.bodies
            lost = max(bodies.health.item(row) - health, 0.0)
            bodies.health[row] = health
            if slot == NOBODY:
                agents.report_hit(host, row, lost, None, bodies.at(row))
            else:
                agents.report_hit(host, row, lost, host.target_entity(slot), host.players[slot].at)

    def why(self, enemy: Any) -> str:
        """From what it first sensed to what it is doing now. Places are in tiles."""
        return agents.why(self._host, self._history, self._row(enemy))

    def why_not(self, enemy: Any, name: str) -> str:
        """What has kept it from the node or query of that name. Asking once adds the values to later answers."""
        agents.watch(self._host, self._row(enemy))
        return agents.why_not(self._host, self._history, self._row(enemy), name)

    def why_not_see(self, enemy: Any, player: Any) -> str:
        """Why it has not made out a player."""
        slot = self._roster.slot_of(player)
        return agents.why_not_see(self._host, self._row(enemy), Entity(PLAYER, slot, "")).text

    def _row(self, enemy: Any) -> int:
        row = self._roster.row_of(enemy)
        if row is None:
            raise ValueError(f"this {type(enemy).__name__} was not among the enemies in the last update()")
        return row

    def _slot(self, player: Any) -> int:
        """A player may shoot before the first update, or die while the shot is in flight."""
        is_known = player is not None and any(known is player for known in self._roster.players)
        return self._roster.slot_of(player) if is_known else NOBODY

    def _type_index(self, enemy: Any) -> int:
        for cls in type(enemy).__mro__:
            if cls in self._classes:
                return list(self._classes).index(cls)
        raise ValueError(f"there is no EnemyType for a {type(enemy).__name__}")

    def _tell_the_game(self) -> None:
        host = self._host
        blows, host.blows = host.blows, []
        faults, host.faults = host.faults, []
        for row, slot in blows:
            if attack := host.type_of(row).attack:
                attack(self._roster.enemies[row], self._roster.players[slot])
        if faults:
            raise BadInput(*dict.fromkeys(faults))

    def _load(self) -> None:
        host = self._host
        squad_trees = {each.squad_tree for each in host.types if each.squad_tree}
        host.trees, host.queries = self._files.load({each.tree for each in host.types}, squad_trees)

    def _reload(self) -> None:
        host = self._host
        self._reload_at = host.tick + _RELOAD_EVERY
        if not self._files.have_changed():
            return
        try:
            self._load()
        except BadInput as error:
            warnings.warn(f"the enemies keep their old files:\n{error}", stacklevel=3)
            return
        for row in self._roster.enemies:
            replace_tree(host, row, host.trees[host.type_of(row).tree], "")
        adopt_squad_trees(host)
        host.agents.claims.rerun_all()
