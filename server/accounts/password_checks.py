"""Checking a typed password, at a pace that gains a guesser nothing and costs others nothing.

An address's checks take turns, so more connections buy no more guesses. The waits are the
address's and have a ceiling, so no stranger can lock an owner out.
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
"""Right or wrong, in the window of `Throttles.checks`: each costs a hash."""


class PasswordChecks:
    def __init__(
        self, settings: Settings, passwords: Passwords, throttles: Throttles, time: GameTime
    ) -> None:
        self._most_checks = CHECKS_PER_CONNECTION * settings.connections_per_address
        self._passwords = passwords
        self._throttles = throttles
        self._time = time
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def pace_look_up(self, session: Session) -> None:
        """Each name that is typed costs a read of the database."""
        await self._pace(session, self._throttles.look_ups)

    async def _pace(self, session: Session, recent: RecentCounts) -> None:
        while recent.count(session.address, self._time.tick) >= self._most_checks:
            await self._time.wait(1)
        session.check_open()
        recent.add(session.address, self._time.tick)

    async def is_right(self, session: Session, password_hash: str, typed: str) -> bool:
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
