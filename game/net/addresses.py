"""The addresses at which friends can reach this machine, found without sending anything."""

import ipaddress
import socket
import sys
from contextlib import suppress

from game.net.join_codes import Address

_GET_INTERFACE_ADDRESS = 0x8915  # Linux's SIOCGIFADDR.


def reachable_at(bound: Address) -> list[Address]:
    """For a host that listens everywhere, its likeliest LAN address comes first. Never empty."""
    if not ipaddress.ip_address(bound.host).is_unspecified:
        return [bound]
    hosts = [host for host in _own_addresses() if not host.startswith(("127.", "169.254."))]
    hosts.sort(key=lambda host: (not host.startswith("192.168."), not host.startswith("10.")))
    return [Address(host, bound.port) for host in hosts or [socket.gethostname()]]


def _own_addresses() -> list[str]:
    found: list[str] = []
    if sys.platform == "linux":  # There, the machine's own name usually stands for a loopback address.
        import fcntl

        with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as handle:
            for _, name in socket.if_nameindex():
                with suppress(OSError):
                    answer = fcntl.ioctl(handle, _GET_INTERFACE_ADDRESS, name.encode()[:15].ljust(40, b"\0"))
                    found.append(socket.inet_ntoa(answer[20:24]))
    else:
        with suppress(OSError):
            found = socket.gethostbyname_ex(socket.gethostname())[2]
    return found
