"""The host's lobby and game."""

from game.app.coop.lobby import BUTTON_ROW, Lobby
from game.app.playing.scene import PlayOptions, PlayScene
from game.app.playing.source import Local
from game.app.screens.pause import PauseScene
from game.app.window import App
from game.net.addresses import reachable_at
from game.net.heartbeat import Heartbeat
from game.records.frame import Frame
from game.runner.coop.host import HostSession
from game.view.widgets import Ui, button, theme

_USUAL = PlayOptions()


class HostLobby(Lobby):
    """Shows the code until the host presses Start, or `starts_with` guests have joined."""

    def __init__(
        self, app: App, session: HostSession, options: PlayOptions = _USUAL, starts_with: int | None = None
    ) -> None:
        super().__init__(app, session.game.bundle)
        self.session, self._options, self._starts_with = session, options, starts_with
        self._addresses = "  or  ".join(map(str, reachable_at(session.door.address)[:2]))
        self._started = False
        self._heartbeat = Heartbeat(lambda: session.links)

    def update(self, seconds: float) -> None:
        self.session.poll()
        if self._starts_with is not None and len(self.session.guests) >= self._starts_with:
            self._start()

    def draw_menu(self, ui: Ui) -> None:
        door = self.session.door
        column, escaped = self.open_panel(ui, "Waiting for friends", 394)
        ui.text("Tell them this code", column.row(16), theme.MUTED, align="centre")
        ui.text(door.code, column.row(48), theme.GOLD, 46, "centre")
        ui.text(self._addresses, column.row(20), theme.BRIGHT, theme.LARGE, "centre")
        reach = "Only this machine can join." if door.is_private else "Open to the LAN. Traffic is not encrypted."
        ui.text(reach, column.row(16), theme.MUTED, align="centre")
        column.skip(6)
        self.draw_people(ui, column, self.session.people)
        start, note, cancel = column.cells((1, 2, 1), BUTTON_ROW)
        waits = (
            f"Starts when a group of {self._starts_with + 1} is here."
            if self._starts_with
            else "Friends can join later too."
        )
        ui.text(waits, note, theme.MUTED, align="centre")
        if button(ui, "lobby.Start", start, "Start", primary=True):
            self._start()
        elif button(ui, "lobby.Cancel", cancel, "Cancel") or escaped:
            self.dismiss()

    def close(self) -> None:
        self._heartbeat.stop()
        if not self._started:
            self.session.close()

    def _start(self) -> None:
        self._starts_with = None  # A start that fails is not tried again on every frame.
        play = HostPlay(self.app, self.session, self._options)
        self._started = True
        self.dismiss()
        self.app.push(play)


class HostSource(Local):
    session: HostSession
    solo = False

    def __init__(self, session: HostSession) -> None:
        self.session = session
        self.me = next((slot for slot, p in enumerate(session.game.world.players) if p.name == self._name), None)
        self._heartbeat = Heartbeat(lambda: session.links)

    @property
    def frame(self) -> Frame:
        game = self.session.game
        return game.frame if game.frame.tick else game.peek()  # The host's player may have joined since tick 0.

    @property
    def _name(self) -> str:
        return self.session.own_player or ""

    def close(self) -> None:
        self._heartbeat.stop()
        self.session.close()


class HostPlay(PlayScene):
    def __init__(self, app: App, session: HostSession, options: PlayOptions) -> None:
        super().__init__(app, HostSource(session), options)
        self.session = session

    def open_menu(self) -> None:
        door = self.session.door
        self.app.push(
            PauseScene(self.app, door.code, f"Play goes on at {reachable_at(door.address)[0]}", self.ways_out())
        )

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.source.outcome and not self._is_playing_out():
            self.session.close()
        elif self.clock.paused:
            self.session.poll()
        while self.session.news:
            self.app.toasts.add(self.session.news.popleft())
