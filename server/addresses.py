"""Players' network addresses, and the groups of addresses that share a limit."""

from collections.abc import Iterable
from ipaddress import IPv4Network, IPv6Address, IPv6Network, ip_address


def player_address(host: str) -> str:
    """Return a peer's address in its usual form: no IPv6 scope, and mapped IPv4 as plain IPv4."""
    if ":" not in host:
        return host
    address = IPv6Address(host.partition("%")[0])
    return str(address.ipv4_mapped or address)


def is_within(address: str, networks: Iterable[IPv4Network | IPv6Network]) -> bool:
    return any(ip_address(address) in network for network in networks)


def address_group(address: str) -> str:
    """Return the key that limits per address count by: an IPv4 address, or an IPv6 /64.

    One IPv6 subscriber has a whole /64.
    """
    return str(IPv6Network((address, 64), strict=False)) if ":" in address else address
