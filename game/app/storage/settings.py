"""What the player has chosen, as kept in settings.json."""

from collections.abc import Callable
from copy import deepcopy
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import asdict

from game.app.storage.stored import Stored
from game.view.input.bindings import by_position

SETTINGS_FILE, SETTINGS_VERSION = "settings.json", 1


class Settings(Struct):
    volume: Annotated[float, Meta(ge=0, le=1)] = 0.8
    fullscreen: bool = False
    shake: bool = True
    hints: bool = True
    bindings: dict[str, tuple[str, ...]] = {}  # Actions that are left out keep their default keys.
    music: Annotated[float, Meta(ge=0, le=1)] = 0.6  # A share of `volume`.
    difficulty: str = "normal"  # Of the next run.


class _Written(Settings):
    keys_by_position: bool = False  # Without it, `bindings` names keys by what they type.


class SettingsFile:
    """Saves only what this window has changed, so that another window's changes stay."""

    def __init__(self, report: Callable[[str], object]) -> None:
        self._file = Stored(SETTINGS_FILE, _Written, SETTINGS_VERSION, report)
        self._known: dict[str, Any] = {}  # This window's settings when it last loaded or saved them.

    def load(self) -> Settings:
        self._known = self._read() or asdict(Settings())
        return Settings(**deepcopy(self._known))

    def save(self, settings: Settings) -> None:
        fields = deepcopy(asdict(settings))
        changes = {name: value for name, value in fields.items() if value != self._known.get(name)}
        if self._file.save(_Written(**(self._read() or fields) | changes, keys_by_position=True)):
            self._known = fields

    def _read(self) -> dict[str, Any] | None:
        written = self._file.load()
        if written is None:
            return None
        fields = asdict(written)
        if not fields.pop("keys_by_position"):
            fields["bindings"] = by_position(written.bindings)
        return fields
