"""The addresses in an invitation. The adapters are made up, and nothing listens."""

import ifaddr
import pytest

from rummy_cli.ui.host import invitation
from rummy_cli.ui.host.invitation import invitation_lines

ADAPTERS = {
    "lo": ["127.0.0.1", ("::1", 0, 0)],
    "eth0": ["169.254.7.9"],
    "virbr0": ["192.168.122.1"],
    "tailscale0": ["100.101.5.6", ("fd7a::6", 0, 0)],
    "wlan0": [("fe80::7", 0, 3), "192.168.1.7"],
}


def lines_for(monkeypatch, sockets, adapters=ADAPTERS, names=()):
    found = [
        ifaddr.Adapter(name, name, [ifaddr.IP(each, 24, name) for each in addresses])
        for name, addresses in adapters.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    monkeypatch.setattr(invitation, "_address_of_default_route", lambda: "192.168.1.7")
    return invitation_lines(sockets, {2: "a-code"}, list(names), "SHA256:abc")


def test_every_usable_address_shows_with_its_own_port_and_the_likeliest_first(monkeypatch):
    assert lines_for(monkeypatch, [("::", 40002), ("0.0.0.0", 40001)], names="ABC") == [
        "Guests join with: ssh -p 40001 THEIR-NAME@192.168.1.7",
        "  or: ssh -p 40001 THEIR-NAME@192.168.122.1 (virbr0)",
        "  or: ssh -p 40001 THEIR-NAME@100.101.5.6 (tailscale0)",
        "  or: ssh -p 40002 THEIR-NAME@fd7a::6 (tailscale0)",
        "Seat 3: code a-code (C)",
        "Host key (ED25519): SHA256:abc",
    ]


@pytest.mark.parametrize(
    ("bound", "adapters", "address"),
    [
        ("::", ADAPTERS, "fd7a::6"),
        ("172.17.0.1", ADAPTERS, "172.17.0.1"),
        ("127.0.0.1", ADAPTERS, "127.0.0.1"),
        ("0.0.0.0", {"eth0": ADAPTERS["eth0"]}, "127.0.0.1"),
        ("::", {"wlan0": ADAPTERS["wlan0"]}, "::1"),
    ],
)
def test_only_an_address_that_the_socket_answers_is_given(bound, adapters, address, monkeypatch):
    first, second, _ = lines_for(monkeypatch, [(bound, 2222)], adapters)
    assert first == f"Guests join with: ssh -p 2222 THEIR-NAME@{address}"
    assert second == "Seat 3: code a-code"
