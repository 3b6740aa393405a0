"""The invitation, which tells guests where to connect and with which codes."""

import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import NamedTuple

import ifaddr

_FAR_AWAY = ("192.0.2.1", 9)  # An address for documentation, which only the default route leads to.


class Endpoint(NamedTuple):
    """An address and a port to connect to, with the name of the adapter that has the address."""

    address: IPv4Address | IPv6Address
    port: int
    adapter: str = ""

    @property
    def command(self) -> str:
        """What a guest types to connect here."""
        return f"ssh -p {self.port} THEIR-NAME@{self.address}"


def invitation_lines(
    sockets: list[tuple[str, int]], codes: dict[int, str], names: list[str], fingerprint: str
) -> list[str]:
    """Return the lines that tell guests how to join: ssh commands, codes and the host key.

    `codes` are by seat, and so are the `names`, if any are to show.
    """
    likeliest, *others = _endpoints(sockets)
    lines = [f"Guests join with: {likeliest.command}"]
    for each in others:
        lines.append(f"  or: {each.command}" + (f" ({each.adapter})" if each.adapter else ""))
    for seat, code in codes.items():
        lines.append(f"Seat {seat + 1}: code {code}" + (f" ({names[seat]})" if names else ""))
    return [*lines, f"Host key (ED25519): {fingerprint}"]


def _endpoints(listening_on: list[tuple[str, int]]) -> list[Endpoint]:
    """Return where guests can reach sockets at these addresses and ports, the likeliest first.

    A socket on every address stands for each usable one of its family, IPv4 or IPv6.
    """
    found, loopbacks = [], []
    for text, port in listening_on:
        bound = ip_address(text)
        if not bound.is_unspecified:
            found.append(Endpoint(bound, port))
            continue
        loopbacks.append(Endpoint(ip_address("127.0.0.1" if bound.version == 4 else "::1"), port))
        for adapter in ifaddr.get_adapters():
            for each in adapter.ips:
                address = ip_address(each.ip if isinstance(each.ip, str) else each.ip[0])
                is_usable = not address.is_loopback and not address.is_link_local
                if address.version == bound.version and is_usable:
                    found.append(Endpoint(address, port, adapter.nice_name))
    usual = _address_of_default_route() if len(found) > 1 else ""
    return sorted(
        found or loopbacks, key=lambda each: (str(each.address) != usual, each.address.version)
    )


def _address_of_default_route() -> str:
    """Return this machine's address on the network that it usually uses, or "" if there is none."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(_FAR_AWAY)  # It only chooses a route, and sends nothing.
        return str(probe.getsockname()[0])
    return ""
