"""The invitation, which tells guests where to connect and with which codes."""

from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import NamedTuple

import ifaddr

# Home networks come first, then VPNs. Last is the range that Docker and virtual machines favour.
_LIKELIEST_FIRST = [
    ip_network(each) for each in ("192.168.0.0/16", "10.0.0.0/8", "100.64.0.0/10", "172.16.0.0/12")
]
_PLACE_OF_ANY_OTHER = 2  # An address in none of those ranges comes with a VPN's.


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
    return sorted(found or loopbacks, key=_unlikeliness)


def _unlikeliness(endpoint: Endpoint) -> tuple[int, int]:
    """Return a sort key that puts IPv4 before IPv6, and then goes by the kind of network."""
    places = [at for at, network in enumerate(_LIKELIEST_FIRST) if endpoint.address in network]
    return endpoint.address.version, min(places, default=_PLACE_OF_ANY_OTHER)
