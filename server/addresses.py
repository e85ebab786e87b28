"""Players' network addresses, and the groups of addresses that share a limit."""

from ipaddress import IPv6Address, IPv6Network


def player_address(host: str) -> str:
    """The peer's address as people write it: no scope, and IPv4 not dressed as IPv6."""
    if ":" not in host:
        return host
    address = IPv6Address(host.partition("%")[0])
    return str(address.ipv4_mapped or address)


def address_group(address: str) -> str:
    """What per-address limits count by. One IPv6 subscriber has a whole /64."""
    return str(IPv6Network((address, 64), strict=False)) if ":" in address else address
