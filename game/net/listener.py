"""The host's listening socket, and everyone who has connected but not yet given the code."""

import errno
import ipaddress
import socket
import time
from collections import Counter
from dataclasses import dataclass

from game.ai.problems import refuse
from game.net.join_codes import MAX_CODE, Address, new_code, plain, same_secret, tidy_code
from game.net.link import Link
from game.net.messages import HELLO, REFUSED, VERSION, Hello, Malformed, decode

GUESS_EVERY = 1.0  # Seconds after a wrong code before that address's next code is looked at.
MAX_CALLERS = 32

_LONGEST_QUEUE = 2.0  # Seconds that a code may wait to be looked at.
_HELLO_WITHIN = 5.0
_WINDOWS_FORBIDS = 10013  # WSAEACCES. Hyper-V and WSL reserve whole ranges of ports.


@dataclass(eq=False)
class _Caller:
    link: Link
    address: str
    since: float
    hello: Hello | None = None


class Door:
    """Port 0 picks a free port, and no code makes one. Raises BadInput."""

    def __init__(self, address: Address, code: str | None = None) -> None:
        if code is not None and not 0 < len(tidy_code(code)) <= MAX_CODE:
            raise refuse(f"a code needs 1 to {MAX_CODE} letters or digits")
        self.code = plain(code or new_code())
        self._socket = _listen(address)
        self.address = Address(*self._socket.getsockname()[:2])
        self._callers: list[_Caller] = []
        self._barred_until: dict[str, float] = {}

    @property
    def is_private(self) -> bool:
        """Whether only this machine can reach it."""
        return ipaddress.ip_address(self.address.host).is_loopback

    def poll(self) -> list[tuple[Link, Hello]]:
        """Those who have just given the right code and version."""
        now = time.monotonic()
        self._barred_until = {address: until for address, until in self._barred_until.items() if until > now}
        self._accept(now)
        passed = [caller for caller in self._callers if self._passes(caller, now)]
        self._callers = [caller for caller in self._callers if caller not in passed and not caller.link.closed]
        return [(caller.link, caller.hello) for caller in passed if caller.hello]

    def close(self) -> None:
        self._socket.close()
        for caller in self._callers:
            caller.link.abort()
        self._callers = []

    def _accept(self, now: float) -> None:
        for _ in range(MAX_CALLERS // 4):
            try:
                connected, (address, *_) = self._socket.accept()
            except OSError:
                return
            self._callers.append(_Caller(Link.to_guest(connected), address, now))
            if len(self._callers) > MAX_CALLERS:
                # Whoever holds the most connections loses their oldest, so nobody can keep the others out.
                counts = Counter(caller.address for caller in self._callers)
                oldest = max(self._callers, key=lambda caller: counts[caller.address])
                self._callers.remove(oldest)
                oldest.link.abort()

    def _passes(self, caller: _Caller, now: float) -> bool:
        link = caller.link
        try:
            for message in link.poll():
                if caller.hello:
                    raise Malformed
                caller.hello, caller.since = decode(HELLO, message), now
        except Malformed:
            link.close(REFUSED, "it sent a malformed message")
        if link.ending:
            return False
        if caller.hello is None:
            if now - caller.since > _HELLO_WITHIN:
                link.close(REFUSED, "it gave no code")
        elif caller.hello.version != VERSION:
            link.close(REFUSED, f"the host has version {VERSION} and you have {plain(caller.hello.version, 40)}")
        elif caller.address in self._barred_until:
            # A right code waits too, or else a quick answer would give it away.
            if now - caller.since > _LONGEST_QUEUE:
                link.close(REFUSED, "too many wrong codes have come from your address; try again in a moment")
        elif same_secret(tidy_code(caller.hello.code), tidy_code(self.code)):
            return True
        else:
            self._barred_until[caller.address] = now + GUESS_EVERY
            link.close(
                REFUSED, f"{'wrong' if caller.hello.code else 'it needs a'} code; use the one that the host shows"
            )
        return False


def _listen(address: Address) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in address.host else socket.AF_INET
        listener = socket.create_server(address, family=family)
    except (OSError, TypeError, ValueError) as error:
        number = getattr(error, "errno", None) or 0
        if number == errno.EADDRINUSE:
            raise refuse(f"port {address.port} is already in use on {address.host}; choose another") from None
        if number in (errno.EACCES, _WINDOWS_FORBIDS):
            cause = "the system reserves this port; choose another, or 0 for any free one"
        elif isinstance(error, OSError) and number > 0 and not _is_wrong_address(error):
            cause = str(error.strerror).partition(" (while")[0]  # `os.strerror` knows none of Windows' socket errors.
        else:
            cause = "not an address of this machine"
        raise refuse(f"cannot listen on {plain(str(address))}: {cause}") from None
    listener.setblocking(False)
    return listener


def _is_wrong_address(error: OSError) -> bool:
    """`create_server` turns a failed look-up into a plain OSError, and on Windows its number is positive."""
    return error.errno in (errno.EADDRNOTAVAIL, socket.EAI_NONAME, socket.EAI_AGAIN, socket.EAI_FAIL)
