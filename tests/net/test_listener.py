import errno
import socket

import pytest

from game.ai.problems import BadInput
from game.net.join_codes import LOOPBACK, Address
from game.net.listener import Door


@pytest.mark.parametrize(
    ("number", "cause"),
    [
        (errno.EACCES, "the system reserves this port"),
        (10013, "the system reserves this port"),
        (socket.EAI_NONAME, "not an address of this machine"),
        (errno.EADDRNOTAVAIL, "not an address of this machine"),
        (10055, "the system's own words$"),
    ],
)
def test_a_port_that_cannot_be_opened_gets_its_cause(monkeypatch, number, cause):
    def fail(address, family):
        raise OSError(number, f"the system's own words (while attempting to bind on address {address})")

    monkeypatch.setattr(socket, "create_server", fail)
    with pytest.raises(BadInput, match=cause):
        Door(Address(LOOPBACK, 445))
