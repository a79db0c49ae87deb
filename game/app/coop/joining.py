"""A guest's lobby and game."""

from collections.abc import Sequence

from game.app.coop.lobby import BUTTON_ROW, Lobby, sentence
from game.app.playing.scene import PlayScene
from game.app.playing.source import Source
from game.app.window import App
from game.net.client import Farewell
from game.net.heartbeat import Heartbeat
from game.records.bundle import Bundle
from game.records.frame import Frame
from game.records.input import Input
from game.runner.coop.guest import Guest
from game.view.widgets import Ui, button, theme

# Seconds for which a window that closes by itself shows why, or shows the screen at the game's end.
_NOTICE, _END_SCREEN = 2.0, 6.0


class GuestLobby(Lobby):
    """With `closes`, it and the game leave by themselves when the connection ends, and ask nothing."""

    def __init__(self, app: App, guest: Guest, closes: bool = False) -> None:
        super().__init__(app, guest.client.bundle)
        self.guest, self._closes = guest, closes
        self._heartbeat = Heartbeat(lambda: guest.client.links)

    def update(self, seconds: float) -> None:
        self.guest.poll()
        farewell = self.guest.client.farewell
        if self.guest.frame:
            self.dismiss()
            self.app.push(GuestPlay(self.app, self.guest, self._closes))
        elif farewell:
            self.dismiss()
            if not self._closes:
                self.app.tell("Co-op", sentence(farewell.text))

    def draw_menu(self, ui: Ui) -> None:
        client = self.guest.client
        column, escaped = self.open_panel(ui, "You are in" if client.is_admitted else "Joining…", 290)
        if client.download:
            status = f"Fetching the host's art: {client.download.progress:.0%}"
        else:
            status = "Waiting for the host to start." if client.is_admitted else f"Calling {client.address}"
        ui.text(status, column.row(18), theme.MUTED, 15, "centre")
        column.skip(8)
        self.draw_people(ui, column, client.lobby)
        if button(ui, "lobby.Leave", column.cells(3, BUTTON_ROW)[1], "Leave") or escaped:
            self.dismiss()

    def close(self) -> None:
        self._heartbeat.stop()
        if self.guest.frame is None:
            self.guest.client.close()


class GuestSource(Source):
    solo = False

    def __init__(self, guest: Guest) -> None:
        self._guest, self.me = guest, guest.slot
        self._heartbeat = Heartbeat(lambda: guest.client.links)

    @property
    def frame(self) -> Frame:
        assert self._guest.frame
        return self._guest.frame

    @property
    def bundle(self) -> Bundle:
        return self._guest.client.bundle

    @property
    def driven(self) -> bool:
        return self._guest.bot is not None

    def advance(self, given: Input) -> Sequence[Frame]:
        return () if self._guest.is_over else (self._guest.advance(given),)

    def close(self) -> None:
        self._heartbeat.stop()
        self._guest.client.close()


class GuestPlay(PlayScene):
    def __init__(self, app: App, guest: Guest, closes: bool) -> None:
        super().__init__(app, GuestSource(guest))
        self.guest, self._closes = guest, closes
        self._present = self._who_is_present()
        self._ended_for: float | None = None

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.source.outcome and not self._is_playing_out():
            self.guest.listen()  # The scene has stopped asking for ticks, and the farewell is still to come.
        self._tell_of_friends()
        farewell = self.guest.client.farewell
        if farewell is None or not (self.guest.is_over or self.source.outcome):
            return
        if self._ended_for is None and not self.source.outcome:
            self._tell_of_the_end(farewell)
        self._ended_for = (self._ended_for or 0.0) + seconds
        shown_for = _END_SCREEN if self.source.outcome else _NOTICE
        if self._closes and (self.app.unseen or not farewell.orderly or self._ended_for > shown_for):
            self.app.remove(self)

    def _who_is_present(self) -> list[str]:
        return [player.name for player in self.source.frame.snapshot.players if player.present]

    def _tell_of_friends(self) -> None:
        before, self._present = self._present, self._who_is_present()
        for name in self._present + before:
            if (name in before) != (name in self._present):
                self.app.toasts.add(f"{name} {'left' if name in before else 'joined'}")

    def _tell_of_the_end(self, farewell: Farewell) -> None:
        title, answers = ("The game has ended", ["OK"]) if farewell.orderly else ("Disconnected", ["Rejoin", "Leave"])
        self.app.ask(title, sentence(farewell.text), answers, self._answer)

    def _answer(self, answer: str) -> None:
        self.app.remove(self)
        if answer == "Rejoin":
            self.app.push(GuestLobby(self.app, Guest(self.guest.client.again())))
