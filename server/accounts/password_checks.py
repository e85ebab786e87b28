"""Checks typed passwords, slowing down a guesser without slowing down anyone else.

The checks from one address run one at a time, so more connections give no more guesses. Delays
apply to the address and have a maximum, so a stranger cannot lock out a character's owner.
"""

import asyncio
from weakref import WeakValueDictionary

from server.accounts.passwords import Passwords
from server.accounts.throttles import RecentCounts, Throttles
from server.addresses import address_group
from server.game.game_time import GameTime
from server.game.session import Session
from server.settings import Settings

FREE_MISTAKES = 3
LONGEST_DELAY_SECONDS = 8
CHECKS_PER_CONNECTION = 3
"""How many passwords, right or wrong, a connection may try in `Throttles.checks`' window.

Each try costs a hash.
"""


class PasswordChecks:
    """Limits how fast each address may look up names and try passwords."""

    def __init__(
        self, settings: Settings, passwords: Passwords, throttles: Throttles, time: GameTime
    ) -> None:
        self._most_checks = CHECKS_PER_CONNECTION * settings.connections_per_address
        self._passwords = passwords
        self._throttles = throttles
        self._time = time
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def pace_look_up(self, session: Session) -> None:
        """Wait until this address may look up another name, since each costs a database read."""
        await self._pace(session, self._throttles.look_ups)

    async def _pace(self, session: Session, recent: RecentCounts) -> None:
        while recent.count(session.address, self._time.tick) >= self._most_checks:
            await self._time.wait(1)
        session.check_open()
        recent.add(session.address, self._time.tick)

    async def is_right(self, session: Session, password_hash: str, typed: str) -> bool:
        """Return whether the typed password fits the hash, after any delay for earlier mistakes."""
        address, throttles, time = session.address, self._throttles, self._time
        async with self._turns.setdefault(address_group(address), asyncio.Lock()):
            session.check_open()
            # The wait comes first, so that hanging up early tells a guesser nothing.
            mistakes = throttles.mistakes.count(address, time.tick)
            if mistakes >= FREE_MISTAKES:
                await time.wait(min(mistakes - FREE_MISTAKES + 1, LONGEST_DELAY_SECONDS))
            await self._pace(session, throttles.checks)
            right = await self._passwords.matches(session, password_hash, typed)
            if not right:
                throttles.mistakes.add(address, time.tick)
            return right
