"""Bans and mutes, and the checks on whether one player may address another.

Sanctions are read from memory, and each change goes into the next checkpoint. Checking an address
costs one look-up for each prefix length in use, however many bans there are.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network

from content.text.messages import Message
from server.game.checkpoints import Checkpoints
from server.game.game_time import GameTime
from server.game.player import Player
from server.game.roster import Roster
from server.store.tables import Sanction
from world.model.entities import Character
from world.model.refusal import Refusal
from world.rules.unit_messages import time_amount

AddressRange = IPv4Network | IPv6Network


def address_range(text: str) -> AddressRange | None:
    """Parse an IP address or range, or return None if the text is neither.

    A single IPv6 address stands for its /64, since one subscriber has all of that.
    """
    try:
        found = ip_network(text, strict=False)
    except ValueError:
        return None
    if isinstance(found, IPv4Network):
        return found
    if mapped := found.network_address.ipv4_mapped:
        return IPv4Network((mapped, found.prefixlen - 96))
    length = found.prefixlen if "/" in text else 64
    return IPv6Network((int(found.network_address), length), strict=False)


class Sanctions:
    """The bans and mutes in force. A subject is a character's name or an address range."""

    def __init__(
        self, stored: Iterable[Sanction], checkpoints: Checkpoints, time: GameTime
    ) -> None:
        self._checkpoints = checkpoints
        self._time = time
        self._imposed: dict[tuple[str, str], Sanction] = {}
        self._ranges: defaultdict[tuple[int, int], dict[int, str]] = defaultdict(dict)
        """The banned ranges, by IP version and number of host bits, and then by network bits."""
        for sanction in stored:
            self._remember(sanction)

    def impose(
        self, kind: str, subject: str, seconds: int | None, reason: str, admin: str
    ) -> Sanction:
        """Ban or mute a subject for some seconds or, given None, until it is lifted."""
        until = None if seconds is None else self._time.now() + seconds
        sanction = Sanction(
            kind=kind, subject=subject, reason=reason, imposed_by=admin, until=until
        )
        self._remember(sanction)
        self._checkpoints.pending.sanctions[kind, subject] = sanction
        return sanction

    def lift(self, kind: str, subject: str) -> None:
        del self._imposed[kind, subject]
        self._checkpoints.pending.sanctions[kind, subject] = None

    def forget(self, name: str) -> None:
        """Lift any ban or mute on a name, so that a new character does not inherit it."""
        for kind in ("ban", "mute"):
            if self.find(kind, name):
                self.lift(kind, name)

    def find(self, kind: str, subject: str) -> Sanction | None:
        """Return the ban or mute in force on a subject, if any. An expired one is lifted."""
        sanction = self._imposed.get((kind, subject))
        if sanction and sanction.until is not None and sanction.until <= self._time.now():
            self.lift(kind, subject)
            return None
        return sanction

    def in_force(self) -> list[Sanction]:
        return [sanction for key in sorted(self._imposed) if (sanction := self.find(*key))]

    def ban_on_address(self, address: str) -> Sanction | None:
        if not self._ranges:
            return None
        parsed = ip_address(address)
        for (version, free_bits), subjects in self._ranges.items():
            subject = subjects.get(int(parsed) >> free_bits) if version == parsed.version else None
            if subject and (ban := self.find("ban", subject)):
                return ban
        return None

    def terms(self, sanction: Sanction) -> Message:
        """Return a sanction's duration and reason, as the end of "You are banned ..."."""
        if sanction.until is None:
            duration = Message("sanction-indefinite")
        else:
            duration = Message(
                "sanction-time-left", time=time_amount(sanction.until - self._time.now())
            )
        if sanction.reason:
            return Message("sanction-terms-with-reason", duration=duration, reason=sanction.reason)
        return Message("sanction-terms", duration=duration)

    def _remember(self, sanction: Sanction) -> None:
        self._imposed[sanction.kind, sanction.subject] = sanction
        if sanction.kind == "ban" and (banned := address_range(sanction.subject)):
            free_bits = banned.max_prefixlen - banned.prefixlen
            fixed_bits = int(banned.network_address) >> free_bits
            self._ranges[banned.version, free_bits][fixed_bits] = sanction.subject


@dataclass
class ContactRules:
    """Refuses speech and offers from a player who is muted, or whom the other player ignores."""

    roster: Roster
    sanctions: Sanctions

    def check_unmuted(self, player: Player) -> None:
        if mute := self.sanctions.find("mute", player.name):
            raise Refusal("you-are-muted", terms=self.sanctions.terms(mute))

    def check_welcome(self, player: Player, other: Character) -> None:
        """Raise Refusal if the other character's player ignores this player."""
        if self.roster.by_id[other.id].ignores(player):
            raise Refusal("ignored-by-player", name=other.name)
