import tomllib
from pathlib import Path

import pytest

import game
from game.ai.problems import BadInput
from game.net import addresses
from game.net.join_codes import DEFAULT_PORT, Address, new_code, parse_address, tidy_code


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (" den.local : 4000\r\n", ("den.local", 4000)),
        ("192.168.1.20", ("192.168.1.20", DEFAULT_PORT)),
        ("[::1]:80", ("::1", 80)),
        ("::1", ("::1", DEFAULT_PORT)),
        ("ws://den:80/", ("den", 80)),
    ],
)
def test_addresses_as_people_type_them(typed, meant):
    assert parse_address(typed) == meant == parse_address(str(Address(*meant)))


@pytest.mark.parametrize("typed", ["", "4000", "den:", "den:0", "den:65536", "a b:1", "den:-1", "den/x:1"])
def test_other_addresses_are_refused(typed):
    with pytest.raises(BadInput):
        parse_address(typed)


def test_codes_differ_and_survive_typing():
    assert len({new_code() for _ in range(20)}) == 20
    assert tidy_code("\ufeffＡb\u00a0c 1\t") == "abc1"


def test_a_host_shows_its_likeliest_address_first(monkeypatch):
    monkeypatch.setattr(addresses, "_own_addresses", lambda: ["127.0.0.1", "172.17.0.1", "192.168.1.5"])
    assert addresses.reachable_at(Address("0.0.0.0", 9)) == [("192.168.1.5", 9), ("172.17.0.1", 9)]
    assert addresses.reachable_at(Address("127.0.0.1", 9)) == [("127.0.0.1", 9)]


def test_the_version_that_guests_compare_is_the_packages():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    assert project["version"] == game.__version__
