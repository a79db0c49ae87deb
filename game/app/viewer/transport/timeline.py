"""The timeline: a ruler, marks, the selected enemy's bands in full and everyone's in brief. All of it drags."""

from collections.abc import Sequence

import pygame

from game.app.viewer.transport.lanes import Lanes, states_at
from game.app.viewer.transport.ruler import FORK, Spot, draw_gaps, draw_spots, draw_times, spots_by_row, spots_near
from game.app.viewer.transport.visible_range import minutes
from game.app.viewer.viewing import Viewing
from game.records.snapshot import HEALTH
from game.replay import BANDS
from game.view.widgets import Column, Signal, Ui, scroll_area, theme, tooltip

_NAMES, _BAR_ROOM = 108, 12
_ROW = 14
_ZOOM_STEP = 1.4


class TimelineWidget:
    def __init__(self, viewing: Viewing) -> None:
        self._viewing, self._lanes = viewing, Lanes()
        self._pressed_at = 0
        self._revealed: str | None = None
        self._spots: dict[str, list[Spot]] = {}

    def draw(self, ui: Ui, area: pygame.Rect) -> None:
        viewing = self._viewing
        track = pygame.Rect(area.x + ui.px(_NAMES), area.y, area.width - ui.px(_NAMES + _BAR_ROOM), area.height)
        if track.width < ui.px(40):
            return
        column = Column(ui, track, gap=1)
        overview, times, marks = column.row(5), column.row(17), column.row(15)
        bands = [column.row(_ROW) for _ in BANDS]
        column.skip(4)
        upper = times.union(bands[-1])
        ui.mark("timeline.marks", marks)
        ui.mark("timeline.times", times)
        rows = [(times, ""), (marks, viewing.overlay.selected or "-")]
        self._take(ui, ui.claim("timeline", upper, "scroll"), track, rows)
        self._spots = spots_by_row(viewing)
        self._lanes.prepare(viewing, track)
        self._draw_overview(ui, overview)
        self._draw_status(ui, pygame.Rect(area.x, times.y, ui.px(_NAMES - 8), times.height))
        draw_times(ui, viewing, times)
        name = viewing.overlay.selected
        ui.text(name or "", pygame.Rect(area.x, marks.y, ui.px(_NAMES - 8), marks.height), theme.ACCENT_LIGHT)
        for band, rect in zip(BANDS, bands, strict=True):
            ui.text(band, pygame.Rect(area.x, rect.y, ui.px(_NAMES - 8), rect.height), theme.MUTED, 11, "right")
            self._lanes.draw(ui, viewing, rect, name or "", band)
        self._draw_everyone(ui, pygame.Rect(area.x, column.y, area.width, area.bottom - column.y), track)
        viewing.dragging = (ui.held or "") in ("timeline", "timeline.lanes")
        draw_gaps(ui, viewing, pygame.Rect(marks.topleft, (track.width, area.bottom - marks.y)))
        self._draw_lines(ui, pygame.Rect(times.topleft, (track.width, area.bottom - times.y)))
        for rect, whose in rows:
            draw_spots(ui, viewing, self._spots.get(whose, ()), rect)
            tooltip(ui, rect, self._spot_words(ui, rect, whose))
        if name:
            self._tell(ui, bands[0].union(bands[-1]), name)

    def _spot_words(self, ui: Ui, rect: pygame.Rect, whose: str) -> str:
        if not ui.pointing_at(rect):
            return ""
        near = spots_near(ui, self._viewing, self._spots.get(whose, ()), rect, ui.mouse[0])
        return "\n".join(f"{minutes(spot.tick)}  {spot.text}" for spot in near)

    def _take(
        self, ui: Ui, signals: Sequence[Signal], track: pygame.Rect, rows: Sequence[tuple[pygame.Rect, str]] = ()
    ) -> None:
        """However many moves came since the last frame, there is one seek. A press near a mark of `rows` goes to it."""
        viewing, stretch, goal = self._viewing, self._viewing.stretch, None
        for signal in signals:
            x = signal.at[0]
            if signal.kind == "wheel":
                sideways = x - signal.at[1] * bool(pygame.key.get_mods() & pygame.KMOD_SHIFT)
                if sideways:
                    stretch.slide(sideways * stretch.ticks / 8)
                else:
                    stretch.zoom(_ZOOM_STEP ** signal.at[1], stretch.tick_of(ui.mouse[0], track))
            elif signal.kind == "press":
                self._pressed_at, goal = x, stretch.tick_of(x, track)
                row = next((self._spots.get(whose, []) for rect, whose in rows if rect.collidepoint(signal.at)), [])
                if near := spots_near(ui, viewing, row, track, x):
                    names = viewing.reel.frame(near[0].tick).snapshot.enemies.names
                    viewing.go_to(near[0].tick, next((who for who in near[0].who if who in names), None))
                    goal = None
            elif signal.kind == "drag" and abs(x - self._pressed_at) > ui.px(2):
                self._pressed_at, goal = -track.width, stretch.tick_of(x, track)
        if goal is not None and goal != viewing.tick:
            viewing.steering = False
            viewing.seek(goal)
            stretch.slide(max(0, viewing.tick - stretch.last) + min(0, viewing.tick - stretch.first))

    def _draw_overview(self, ui: Ui, rect: pygame.Rect) -> None:
        """Once zoomed in: which part is shown, as a scroll bar."""
        stretch = self._viewing.stretch
        if not stretch.zoomed:
            return
        for signal in ui.claim("timeline.overview", rect.inflate(0, ui.px(4))):
            if signal.kind in ("press", "drag"):
                stretch.slide((signal.at[0] - rect.x) / rect.width * stretch.length - stretch.first - stretch.ticks / 2)
        left, width = (round(ticks / stretch.length * rect.width) for ticks in (stretch.first, stretch.ticks))
        ui.box(rect, theme.WELL, radius=2)
        thumb = pygame.Rect(rect.x + left, rect.y, max(ui.px(8), width), rect.height).clamp(rect)
        ui.box(thumb, theme.TEXT if ui.hovered == "timeline.overview" else theme.FAINT, radius=2)

    def _draw_status(self, ui: Ui, rect: pygame.Rect) -> None:
        viewing, again = self._viewing, self._viewing.original.again
        about = "The game is simulated again, for sliders, per-point scores and forks. The line shows where."
        if viewing.obstacle:
            ui.text(
                "plays differently" if viewing.keyframe_to_fork_from else "view only", rect, theme.GOLD, theme.SMALL
            )
            about = viewing.why_no_game
        elif viewing.steering:
            ui.text("recording", rect, FORK, theme.SMALL)
        elif viewing.reel.kept_before(viewing.tick):
            ui.text("simulated", rect, theme.FAINT, theme.SMALL)
        else:
            start = again.start_before(viewing.tick)
            percent = (again.reached_toward(viewing.tick) - start) * 100 // max(1, viewing.tick - start)
            ui.text(f"simulating {percent}%", rect, theme.ACCENT, theme.SMALL)
        tooltip(ui, rect, about)

    def _draw_everyone(self, ui: Ui, area: pygame.Rect, track: pygame.Rect) -> None:
        viewing, selected = self._viewing, self._viewing.overlay.selected
        crowd, pitch = viewing.show.frame.snapshot.enemies, ui.px(_ROW)
        with scroll_area(ui, "timeline.everyone", area, gap=0) as column:
            top, column.y = column.y, column.y + pitch * len(crowd.names)
            names = pygame.Rect(area.x, top, track.x - area.x, pitch * len(crowd.names))
            lanes = pygame.Rect(track.x, top, track.width, names.height)
            on_lanes = ui.claim("timeline.lanes", lanes)
            for signal in (*ui.claim("timeline.names", names), *on_lanes):
                if signal.kind == "press" and 0 <= (row := (signal.at[1] - top) // pitch) < len(crowd.names):
                    viewing.select(crowd.names[row])
            if selected != self._revealed and selected in crowd.names:
                self._revealed = selected
                ui.mark("timeline.selected", pygame.Rect(area.x, top + pitch * crowd.names.index(selected), 1, pitch))
                ui.reveal("timeline.selected")
            for row in range(max(0, (area.y - top) // pitch), min(len(crowd.names), (area.bottom - top) // pitch + 1)):
                name, y = crowd.names[row], top + row * pitch
                label = pygame.Rect(area.x, y, names.width - ui.px(8), pitch)
                colour = theme.TEXT if crowd.columns[HEALTH, row] > 0 else theme.FAINT
                colour = theme.ACCENT_LIGHT if name == selected else theme.BRIGHT if ui.pointing_at(label) else colour
                ui.text(name, label, colour, theme.SMALL)
                lane = pygame.Rect(track.x, y + ui.px(1), track.width, pitch - ui.px(3))
                self._lanes.draw(ui, viewing, lane, name, None)
                draw_spots(ui, viewing, self._spots.get(name, ()), lane)
                self._tell(ui, lane, name)
        self._take(ui, on_lanes, track)

    def _tell(self, ui: Ui, rect: pygame.Rect, name: str) -> None:
        if ui.pointing_at(rect):
            tick = self._viewing.stretch.tick_of(ui.mouse[0], rect)
            lines = f"{name} at {minutes(tick)}", states_at(self._viewing, name, tick), self._spot_words(ui, rect, name)
            tooltip(ui, rect, "\n".join(filter(None, lines)))

    def _draw_lines(self, ui: Ui, track: pygame.Rect) -> None:
        viewing, stretch, line = self._viewing, self._viewing.stretch, max(1, int(ui.scale))
        branch = viewing.branch
        with ui.clipped(track.inflate(ui.px(12), 0)):
            for tick in [branch.start, *(mark.tick for mark in branch.partings)] if branch else ():
                ui.surface.fill(FORK, (stretch.x_of(tick, track), track.y + ui.px(17), line, track.height))
            if stretch.first <= viewing.tick <= stretch.last:
                x, half = stretch.x_of(viewing.tick, track), ui.px(5)
                ui.surface.fill(theme.INK, (x - 2 * line, track.y + ui.px(17), 4 * line, track.height))
                ui.surface.fill(theme.BRIGHT, (x - line, track.y, 2 * line, track.height))
                ui.box(pygame.Rect(x - half, track.y, 2 * half, ui.px(14)), theme.BRIGHT, radius=3)
