"""The Sandbox's tools. Each edit is a command, so it is recorded like any other."""

import math
from contextlib import suppress
from itertools import count

import pygame

from game.ai.problems import BadInput, refuse
from game.app.playing.addon import Addon
from game.app.playing.scene import PlayScene
from game.app.sandbox.previews import draw_cell, draw_reach, draw_route
from game.app.sandbox.toolbar import BRUSHES, KEYS, PROPS, InHand, draw_toolbar
from game.overlay import BAR_HEIGHT, Overlay, Subject, new_scenario_path, reported, save_scene
from game.records.commands import Command, Join, MakeNoise, Move, Paint, Place, Remove, SetLight, SetRoute, Spawn
from game.records.level import FLOOR, Thing, ThingType
from game.records.setup import EnemyStart, PlayerStart
from game.records.units import Point, cell_of
from game.runner.game import Game
from game.view.widgets import theme
from game.view.widgets.ui import tool_scale_for

_BODY_REACH, _NOISE_RADIUS = 0.5, 10.0
_SLIP = 4  # Pixels that the mouse may move before a click becomes a drag.
_PAINT_STEP = 0.25
_LAMP_RADIUS = 5.0  # Tiles, for a light that is not dragged out.
_LAMP_RADII = (1.0, 32.0)


class Tools(Addon):
    def __init__(self, play: PlayScene, game: Game, overlay: Overlay) -> None:
        self._play, self._game, self._overlay = play, game, overlay
        present = game.frame.snapshot.enemies.kinds
        self.hand = InHand(present[0] if present else min(game.rules.kinds))
        self._kinds = set(game.rules.kinds)
        self._lamp: Point | None = None  # Where a light goes, while its reach is being dragged out.
        self._bar = pygame.Rect()
        self._pressed: tuple[int, int] | None = None  # Where the mouse was last, while its button is down.
        self._dragging = False
        self._body: str | None = None
        self._mark: str | None = None  # What the stroke paints.
        self._level = game.frame.stage.level

    @property
    def tool(self) -> str:
        return self.hand.tool

    def use(self, event: pygame.event.Event) -> bool:
        """Take an event before the overlay and the player's controls do."""
        if event.type == pygame.KEYDOWN and event.key in KEYS:
            self.hand.tool = KEYS[event.key]
            return True
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT and self.tool != "Shoot":
            self._pressed, self._dragging, self._body, self._mark = event.pos, False, None, None
            self._lamp = None
            with reported(self._play.app.toasts):
                self._press(self._play.show.camera.to_world(event.pos))
            return True
        if event.type == pygame.MOUSEMOTION and self._pressed:
            self._drag(event.pos)
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT and self._pressed:
            if self.tool == "Select" and not self._dragging:
                self._overlay.click(event.pos)
            if self._lamp:
                with reported(self._play.app.toasts):
                    self._apply(Place(Thing("light", self._lamp, radius=self._lamp_radius())))
            self._carry()
            self._pressed = None
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._pressed = None
        return False

    def update(self, seconds: float) -> None:
        if (level := self._play.show.frame.stage.level) is not self._level:
            self._level, self._pressed = level, None
            self._bring_back_the_cast()
        if not self._play.on_top:
            self._pressed = None
        self._overlay.explains = self.tool in ("Select", "Shoot") and not (self._pressed and self._dragging)
        self._carry()
        kinds = self._kinds_on_offer()
        if new := sorted(set(kinds) - self._kinds):  # A kind that has just been made is the one to try.
            self.hand.kind = new[0]
        elif self.hand.kind not in kinds:
            self.hand.kind = kinds[0]
        self._kinds = set(kinds)

    def viewport(self, room: pygame.Rect) -> pygame.Rect:
        height = round(BAR_HEIGHT * tool_scale_for(self._play.app.screen.size))
        self._bar = pygame.Rect(room.x, room.bottom - height, room.width, height)
        return pygame.Rect(room.topleft, (room.width, room.height - height))

    def draw_world(self, alpha: float) -> None:
        ui, camera = self._play.app.ui, self._play.show.camera
        with ui.clipped(camera.viewport):
            if self.tool in ("Paint", "Erase", "Prop") and not ui.wants_mouse:
                draw_cell(ui, camera)
            elif self._lamp and self._pressed:
                draw_reach(ui, camera, self._lamp, self._lamp_radius())
            agents = self._game.world.agents
            for row, name in enumerate(agents.names):
                is_selected = name == self._overlay.selected
                if agents.bodies.alive[row] and (self.tool == "Route" or (is_selected and self._overlay.open)):
                    draw_route(ui, camera, agents.minds[row].route, is_selected)

    def draw(self) -> None:
        app, ambient = self._play.app, self._play.show.frame.stage.ambient_light
        with app.ui.as_tool():
            asked = draw_toolbar(app.ui, self._bar, self.hand, self._kinds_on_offer(), ambient)
        if asked.ambient != ambient:
            self._apply(SetLight(asked.ambient))
        if asked.clears_route and (name := self._overlay.selected) and name in self._game.world.agents.names:
            self._apply(SetRoute(name))
        if asked.saves:
            with reported(app.toasts, "Nothing was saved. "):
                save_scene(path := new_scenario_path("sandbox"), self._game)
                app.toasts.add(f"Saved {path}", theme.GOOD, seconds=10)

    def _press(self, at: Point) -> None:
        body, players = self._body_at(at), self._play.show.frame.snapshot.players
        match self.tool:
            case "Select":
                self._body = body
            case "Spawn":
                facing = players[0].at[0] - at[0], players[0].at[1] - at[1]
                self._apply(Spawn(EnemyStart(self.hand.kind, at=at, facing=facing)))
                self._overlay.select(self._play.show.frame.snapshot.enemies.names[-1])
            case "Dummy":
                taken = {player.name for player in players if player.present}
                name = next(name for number in count(1) if (name := f"dummy{number}") not in taken)
                self._apply(Join(PlayerStart(name, at, invulnerable=True)), Move(name, at))
            case "Noise":
                self._apply(MakeNoise(at, _NOISE_RADIUS))
            case "Prop":
                self._place(PROPS[self.hand.prop], at)
            case "Light":
                self._lamp = at
            case "Route" if body and body in self._play.show.frame.snapshot.enemies.names:
                self._overlay.select(body)
            case "Route" if (enemy := self._overlay.selected) and enemy in self._game.world.agents.names:
                route = self._game.world.agents.minds[self._game.row_of(enemy)].route
                self._apply(SetRoute(enemy, (*route, _centre_of(at))))
            case "Erase" if body and body != players[0].name:
                self._apply(Remove(body, unnoticed=True))
            case "Paint" | "Erase":
                self._mark = BRUSHES[self.hand.brush] if self.tool == "Paint" else FLOOR
                self._paint(at, at)

    def _place(self, prop: ThingType, at: Point) -> None:
        if any(other.type == prop and cell_of(other.at) == cell_of(at) for other in self._game.world.floor.props):
            raise refuse(f"there is a {prop} there already")
        self._apply(Place(Thing(prop, _centre_of(at))))

    def _lamp_radius(self) -> float:
        assert self._lamp and self._pressed
        reach = math.dist(self._lamp, self._play.show.camera.to_world(self._pressed))
        return round(max(_LAMP_RADII[0], min(_LAMP_RADII[1], reach)), 1) if self._dragging else _LAMP_RADIUS

    def _kinds_on_offer(self) -> list[str]:
        withdrawn = self._overlay.tuner.drafts.withdrawn
        return [kind for kind in self._game.rules.kinds if f"enemies/{kind}.toml" not in withdrawn]

    def _drag(self, pixel: tuple[int, int]) -> None:
        assert self._pressed
        camera, before = self._play.show.camera, self._pressed
        self._dragging |= math.dist(before, pixel) > _SLIP
        if not self._dragging:
            return
        self._pressed = pixel
        if self._mark and camera.viewport.collidepoint(pixel):
            self._paint(camera.to_world(before), camera.to_world(pixel))
        elif self._body:
            camera.free = True  # Following a player who is being dragged would run away with the view.
            if self._body in self._play.show.frame.snapshot.enemies.names:
                self._overlay.select(self._body)
        elif self.tool == "Select":
            camera.pan((pixel[0] - before[0], pixel[1] - before[1]))

    def _carry(self) -> None:
        """Every frame, or an enemy would walk out of the hand that holds it."""
        if self._pressed and self._dragging and self._body:
            with suppress(BadInput):
                self._apply(Move(self._body, self._play.show.camera.to_world(self._pressed)))

    def _paint(self, start: Point, end: Point) -> None:
        assert self._mark
        steps = int(math.dist(start, end) / _PAINT_STEP) + 1
        along = (pygame.Vector2(start).lerp(end, step / steps) for step in range(steps + 1))
        for column, row in dict.fromkeys((math.floor(x), math.floor(y)) for x, y in along):
            if self._needs_paint(column, row):
                with reported(self._play.app.toasts):
                    self._apply(Paint(column, row, self._mark))

    def _needs_paint(self, column: int, row: int) -> bool:
        level, snapshot = self._level, self._play.show.frame.snapshot
        if not (0 <= column < level.width and 0 <= row < level.height):
            return False
        mark = next((mark for x, y, mark in snapshot.edits if (x, y) == (column, row)), level.rows[row][column])
        has_prop = any((math.floor(prop.at[0]), math.floor(prop.at[1])) == (column, row) for prop in snapshot.props)
        return mark != self._mark or has_prop

    def _body_at(self, at: Point) -> str | None:
        show = self._play.show
        for player in show.frame.snapshot.players:
            if player.present and math.dist(player.at, at) < _BODY_REACH:
                return player.name
        row = Subject(show.frame, show.minds).nearest(at, _BODY_REACH)
        return None if row is None else show.frame.snapshot.enemies.names[row]

    def _bring_back_the_cast(self) -> None:
        """A reloaded map comes with its own enemies alone, and a scenario has more."""
        with reported(self._play.app.toasts):
            self._apply(*map(Spawn, self._game.setup.enemies))

    def _apply(self, *commands: Command) -> None:
        for command in commands:
            self._game.apply(command)
        self._play.refresh()


def _centre_of(at: Point) -> Point:
    column, row = cell_of(at)
    return column + 0.5, row + 0.5
