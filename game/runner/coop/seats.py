"""Which person plays which player."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import count

from game.net.join_codes import MAX_NAME, same_secret
from game.net.peer import Peer


@dataclass(eq=False)
class Seat:
    """A guest's place in the game. It outlasts the connection, so that they can come back."""

    asked: str  # The name that they gave, which may be empty.
    player: str = ""  # Empty until they first enter the world.
    peer: Peer | None = None
    playing: bool = False
    token: str = field(default_factory=lambda: secrets.token_urlsafe(16))

    @property
    def name(self) -> str:
        return self.player or self.asked or "guest"


def former_seat(seats: list[Seat], token: str, name: str) -> Seat | None:
    """A token reclaims its seat even from a connection that seems alive. A name reclaims only an empty one."""
    by_token = (seat for seat in seats if same_secret(token, seat.token))
    empty = [seat for seat in seats if seat.peer is None]
    by_player = (seat for seat in empty if seat.player.casefold() == name.casefold())
    by_request = (seat for seat in empty if seat.asked.casefold() == name.casefold())
    return next(by_token, None) or next(by_player, None) or next(by_request, None)


def unused_name(wanted: str, taken: Iterable[str]) -> str:
    used = {name.casefold() for name in taken}
    names = (wanted if n == 1 else f"{wanted[: MAX_NAME - len(str(n))]}{n}" for n in count(1))
    return next(name for name in names if name.casefold() not in used)
