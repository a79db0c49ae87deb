"""Senses, a tree, a query and movement in a bare pygame loop. Move with the mouse; click to make a noise."""

from dataclasses import dataclass

import numpy as np
import pygame

from game.ai.behavior import BUILT_IN, RUNNING, SUCCESS, Action, Brain, NodeState, Status, TreeFile, ports
from game.ai.query import Actor, QueryScheduler, SimpleQueryWorld, parse_query
from game.ai.senses import Noise, Perception, Profile, Profiles, SenseInput, Sight, Stimulus, Target
from game.ai.space import Grid, direction, distance, nearest_floor, step_toward

TILE = 32  # The library works in cells, so pixels are divided by this on the way in.
ROWS = ["." * 20] * 4 + ["." * 11 + "#" + "." * 8] * 4 + ["." * 20] * 6
QUERIES = {
    "flank": parse_query(
        {
            "points": {"generator": "rings", "rings": 1, "radius_offset": 1.0},
            "tests": [{"test": "angle", "invert": True}, {"test": "spacing", "radius": 2.5}],
        }
    )
}
XML = """<root BTCPP_format="4"><BehaviorTree ID="Guard">
  <ReactiveFallback>
    <ReactiveSequence> <IsSet key="target"/> <Hold query="flank"/> </ReactiveSequence>
    <ReactiveSequence> <IsSet key="lead"/> <WalkTo goal="{lead}"/> </ReactiveSequence>
  </ReactiveFallback>
</BehaviorTree></root>"""


@dataclass
class Guard:
    row: int
    pixels: pygame.Vector2
    actor: Actor  # What queries see of it.
    desk: QueryScheduler
    owner: Action["Guard"] | None = None  # The node whose goal it is walking to.


class WalkTo(Action[Guard]):
    """Walks to a point."""

    goal = ports.point("Where to go.")

    def update(self, brain: Brain[Guard]) -> Status:
        guard = brain.agent
        guard.actor.goal, guard.owner = self.goal.get(brain), self
        return SUCCESS if distance(guard.actor.at, guard.actor.goal) < 0.5 else RUNNING

    def end(self, brain: Brain[Guard], result: Status) -> None:
        if brain.agent.owner is self:  # The branch that replaces this one has started already.
            brain.agent.actor.goal = None


class Hold(Action[Guard]):
    """Claims a point around the target, and follows it."""

    query = ports.text("The query's name.")
    token = NodeState(0)

    def start(self, brain: Brain[Guard]) -> Status:
        guard = brain.agent
        self.token.set(brain, guard.desk.serial + 1)
        guard.desk.request(guard.row, self.query.get(brain), self.token.get(brain), repeat=True)
        guard.owner = self
        return RUNNING

    def update(self, brain: Brain[Guard]) -> Status:
        actor, hold = brain.agent.actor, brain.agent.desk.held(brain.agent.row)
        if hold and actor.target:
            actor.goal = actor.target.at[0] + hold.offset[0], actor.target.at[1] + hold.offset[1]
        return RUNNING

    def end(self, brain: Brain[Guard], result: Status) -> None:
        brain.agent.desk.release(brain.agent.row, self.token.get(brain))


class World:
    def __init__(self) -> None:
        self.grid, self.desk, self.now = Grid.from_text(ROWS), QueryScheduler(), 0.0
        places = [pygame.Vector2(560, 100 + 60 * row) for row in range(4)]
        self.guards = [Guard(row, at, Actor(cells(at), (-1, 0)), self.desk) for row, at in enumerate(places)]
        tree = TreeFile.from_text(XML).build(BUILT_IN.plus(WalkTo, Hold))
        self.brains = [Brain[Guard](tree) for _ in self.guards]
        self.senses = Perception(Profiles([Profile((Sight(range=8), Noise()))]), observers=len(self.guards))
        self.scene = SimpleQueryWorld(self.grid, [guard.actor for guard in self.guards])

    def update(self, seconds: float, player: pygame.Vector2, noisy: bool) -> None:
        self.now += seconds
        x, y, facing_x, facing_y = np.array([(*guard.actor.at, *guard.actor.facing) for guard in self.guards]).T
        around = SenseInput(self.grid, x, y, facing_x, facing_y, [Target(cells(player))])
        if noisy:
            self.senses.notice(self.now, around, Stimulus("noise", cells(player), source=0, radius=25))
        self.senses.update(self.now, around)
        for guard, brain in zip(self.guards, self.brains, strict=True):
            believed = self.senses.beliefs.last_known(guard.row)
            guard.actor.target = Actor(believed) if believed else None
            brain.put("target", believed)
            brain.put("lead", self.senses.beliefs.lead(guard.row))
            brain.tick(guard, self.now)
            self.walk(guard, seconds)
        self.desk.work(self.scene, QUERIES, tick=round(self.now * 60))

    def walk(self, guard: Guard, seconds: float) -> None:
        actor, start = guard.actor, guard.actor.at
        if actor.goal:
            goal = nearest_floor(self.grid, actor.goal, joined_to=start) or start
            actor.at = step_toward(self.grid, start, goal, stride=4 * seconds, radius=0.3)
        actor.facing = direction(start, actor.target.at if actor.target else actor.at, actor.facing)
        guard.pixels = pygame.Vector2(actor.at) * TILE


def cells(pixels: pygame.Vector2) -> tuple[float, float]:
    return pixels.x / TILE, pixels.y / TILE


def main() -> None:
    pygame.init()
    screen, clock, world = pygame.display.set_mode((20 * TILE, 14 * TILE)), pygame.Clock(), World()
    while not pygame.event.get(pygame.QUIT):
        clicked = any(event.type == pygame.MOUSEBUTTONDOWN for event in pygame.event.get(exclude=pygame.QUIT))
        player = pygame.Vector2(pygame.mouse.get_pos())
        world.update(clock.tick(144) / 1000, player, clicked)
        screen.fill("#292a3d")
        for row, column in np.argwhere(world.grid.flags):
            screen.fill("#7b869c", (column * TILE, row * TILE, TILE, TILE))
        for guard in world.guards:
            pygame.draw.circle(screen, "#ee6a4c" if guard.actor.target else "#a2988a", guard.pixels, 10)
            pygame.draw.line(screen, "white", guard.pixels, guard.pixels + pygame.Vector2(guard.actor.facing) * 16)
        pygame.draw.circle(screen, "#86ebe6", player, 9)
        pygame.display.flip()


if __name__ == "__main__":
    main()
