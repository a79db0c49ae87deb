"""The title screen's co-op menu: host on the left, join on the right."""

from msgspec import Struct

from game.ai.problems import BadInput
from game.app.coop.hosting import HostLobby
from game.app.coop.joining import GuestLobby
from game.app.coop.lobby import BUTTON_ROW
from game.app.playing.source import random_seed
from game.app.screens.menus import MenuScene, split
from game.app.storage.stored import Stored
from game.app.window import App
from game.content.launch import WorldOptions, prepare
from game.net.client import Client
from game.net.join_codes import (
    DEFAULT_PORT,
    EVERYWHERE,
    LOOPBACK,
    MAX_CODE,
    MAX_NAME,
    Address,
    new_code,
    parse_address,
    parse_port,
    plain,
)
from game.net.listener import Door
from game.runner.coop.guest import Guest
from game.runner.coop.host import HostSession
from game.view.widgets import Column, Typed, Ui, button, choice, heading, modal, switch, text_field, theme
from game.view.widgets.slider import LABEL_SHARE

_RUN, _OUTPOST = "A whole run", "The Outpost"
_ROW, _LABEL_INSET = 28, 10
_HERE = str(Address(LOOPBACK, DEFAULT_PORT))


class _Remembered(Struct):
    """Opening to the LAN is left out on purpose: it is chosen afresh each time."""

    name: str = ""
    port: str = ""
    address: str = ""


class CoopMenu(MenuScene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._file = Stored("coop.json", _Remembered, 1, app.warn)
        self._typed = self._file.load() or _Remembered()
        self._world, self._to_lan, self._code = _RUN, False, ""
        self._own_code = new_code()  # Kept from game to game, so that friends need not type another.

    def draw_menu(self, ui: Ui) -> None:
        ui.navigate()
        inside, escaped = modal(ui, "coop", 720, 360)
        column = Column(ui, inside.inflate(-ui.px(24), -ui.px(16)), gap=8)
        ui.text("Co-op", column.row(34), theme.BRIGHT, theme.TITLE)
        named, _ = split(ui, column.row(_ROW), 316, 40)
        self._typed.name = _field(ui, Column(ui, named), "Your name", self._typed.name, "optional", MAX_NAME).text
        column.skip(4)
        left, right = split(ui, column.row(190), 316, 40)
        self._draw_host(ui, Column(ui, left, gap=8))
        self._draw_join(ui, Column(ui, right, gap=8))
        note, back = column.cells((4, 1), BUTTON_ROW)
        ui.text("Up to four players. Traffic is not encrypted, so keep to a network you trust.", note, theme.MUTED)
        if button(ui, "coop.Back", back, "Back") or escaped:
            self.dismiss()

    def _draw_host(self, ui: Ui, column: Column) -> None:
        heading(ui, column.row(18), "Host a game")
        self._world = choice(ui, "coop.Play", column.row(_ROW), "Play", (_RUN, _OUTPOST), self._world)
        self._typed.port, entered = _field(ui, column, "Port", self._typed.port, str(DEFAULT_PORT), 8)
        self._to_lan = switch(ui, "coop.LAN", column.row(_ROW), "Open to the LAN", self._to_lan)
        if button(ui, "coop.Host", column.row(BUTTON_ROW), "Host", primary=True) or entered:
            self._host()

    def _draw_join(self, ui: Ui, column: Column) -> None:
        heading(ui, column.row(18), "Join a friend")
        self._typed.address, addressed = _field(ui, column, "Address", self._typed.address, _HERE, 260)
        self._code, entered = _field(ui, column, "Code", self._code, "ABC 123", MAX_CODE)
        ui.text("The host's lobby shows both.", column.row(_ROW).move(ui.px(_LABEL_INSET), 0), theme.MUTED)
        if addressed:
            ui.set_focus("coop.Code")
        if button(ui, "coop.Join", column.row(BUTTON_ROW), "Join", primary=True) or entered:
            self._join()

    def _host(self) -> None:
        port = parse_port(self._typed.port.strip() or str(DEFAULT_PORT))
        is_run = self._world == _RUN
        seed, difficulty = (random_seed(), self.app.settings.difficulty) if is_run else (None, "")
        launch = prepare(WorldOptions(run=is_run, seed=seed, tuning=True, difficulty=difficulty))
        door = Door(Address(EVERYWHERE if self._to_lan else LOOPBACK, port), self._own_code)
        try:
            session = HostSession(launch, door, plain(self._typed.name, MAX_NAME) or "host")
        except BadInput:
            door.close()
            raise
        self._file.save(self._typed)
        self.app.push(HostLobby(self.app, session))

    def _join(self) -> None:
        client = Client(
            parse_address(self._typed.address.strip() or _HERE), self.app.bundle, self._code, self._typed.name
        )
        self._file.save(self._typed)
        self.app.push(GuestLobby(self.app, Guest(client)))


def _field(ui: Ui, column: Column, label: str, value: str, hint: str, limit: int) -> Typed:
    row = column.row(_ROW)
    words, box = split(ui, row, row.width * LABEL_SHARE / ui.scale, 0)
    ui.text(label, words.move(ui.px(_LABEL_INSET), 0))
    return text_field(ui, f"coop.{label}", box, value, hint=hint, limit=limit)
