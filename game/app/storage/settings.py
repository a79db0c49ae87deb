"""What the player has chosen, as kept in settings.json."""

from typing import Annotated

from msgspec import Meta, Struct

SETTINGS_FILE, SETTINGS_VERSION = "settings.json", 1


class Settings(Struct):
    volume: Annotated[float, Meta(ge=0, le=1)] = 0.8
    fullscreen: bool = False
    shake: bool = True
    hints: bool = True
    bindings: dict[str, tuple[str, ...]] = {}  # Actions that are left out keep their default keys.
