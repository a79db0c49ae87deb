"""Signs that someone has been here. They give nobody away, so they have no weight in the choice of target."""

from typing import Annotated

from ...params import Params, Spec


class Evidence(Params):
    """Which signs of an intruder it heeds. Each makes it suspicious, and it goes to look."""

    death: Annotated[bool, Spec("Heeds an ally who dies in its view.")] = False
    body: Annotated[bool, Spec("Heeds an ally's body: it raises the alarm, and is wary for good.")] = False
    shot: Annotated[bool, Spec("Heeds a foe's shot that passes close, and looks back along its path.")] = False
    door: Annotated[bool, Spec("Heeds a door that a player has left open.")] = False
    close: Annotated[float, Spec("How near to it a shot must pass.", 0.1, 6, "tiles")] = 1.0
    call_after: Annotated[float, Spec("From finding a body to raising the alarm.", 0, 10, "s")] = 0.8
    call_radius: Annotated[float, Spec("How far that alarm carries over open floor.", 0, 60, "tiles")] = 9.0
    wariness: Annotated[float, Spec("How many times faster it makes out a stranger once wary.", 1, 10)] = 2.0
