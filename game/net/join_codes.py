"""What people type and read: names, codes and addresses."""

import hmac
import secrets
import unicodedata
from typing import NamedTuple

from game.ai.problems import refuse

DEFAULT_PORT = 47_615
LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
MAX_NAME, MAX_CODE = 16, 40

_CODE_LETTERS = "ACDEFGHJKMNPQRTUVWXY34679"  # None is easily taken for another.


def plain(text: str, most: int = 200) -> str:
    """One line with no control characters, which is safe to print or draw."""
    spaced = " ".join(unicodedata.normalize("NFC", text[: 4 * most]).split())
    return "".join(filter(str.isprintable, spaced))[:most].strip()


def new_code() -> str:
    return " ".join("".join(secrets.choice(_CODE_LETTERS) for _ in range(3)) for _ in range(2))


def tidy_code(code: str) -> str:
    """A code without its letter case or spaces."""
    return "".join(plain(unicodedata.normalize("NFKC", code)).casefold().split())


def same_secret(given: str, known: str) -> bool:
    return hmac.compare_digest(given.encode(), known.encode())


class Address(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def parse_port(text: str, lowest: int = 0) -> int:
    text = text.strip()
    if not (text.isdecimal() and len(text) <= 5 and lowest <= int(text) <= 65_535):
        raise refuse(f"the port must be a number from {lowest} to 65535, not '{plain(text, 40)}'")
    return int(text)


def parse_address(text: str) -> Address:
    """`host:port`, `[::1]:port`, or a host alone for the usual port."""
    text = text.strip().removeprefix("ws://").removesuffix("/")
    host, colon, port = text.rpartition(":")
    if not colon or (":" in host and not host.endswith("]")):
        host, port = text, str(DEFAULT_PORT)
    host = host.strip().strip("[]")
    if not host or host.isdecimal() or len(host) > 253 or not all(c.isalnum() or c in ".-_:%" for c in host):
        raise refuse(f"'{plain(text, 60)}' is not an address; write it as HOST:PORT, like 192.168.1.20:{DEFAULT_PORT}")
    return Address(host, parse_port(port, lowest=1))
