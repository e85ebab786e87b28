"""Passwords: argon2id, off the loop."""

import asyncio
import os
import unicodedata
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError, VerifyMismatchError

from server.game.session import Disconnected, Session
from server.store.faults import DamagedRecord

SHORTEST = 6
LONGEST = 128

_Result = TypeVar("_Result")


class Passwords:
    def __init__(self, hasher: PasswordHasher | None = None) -> None:
        self._hasher = hasher or PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
        # One core is left to the game, however many log in at once.
        self._threads = ThreadPoolExecutor(min(4, max(1, (os.cpu_count() or 1) - 1)))

    async def hash(self, password: str) -> str:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._threads, self._hasher.hash, _normal(password))

    async def _in_turn(
        self, session: Session, work: Callable[..., _Result], *texts: str
    ) -> _Result:
        """Those who hang up cost nothing, or they could queue work ahead of everyone's login."""

        def run() -> _Result:
            if session.closed:
                raise Disconnected
            return work(*texts)

        return await asyncio.get_running_loop().run_in_executor(self._threads, run)

    async def matches(self, session: Session, password_hash: str, password: str) -> bool:
        if len(password.strip()) > LONGEST:
            return False
        try:
            return await self._in_turn(
                session, self._hasher.verify, password_hash, _normal(password)
            )
        except VerifyMismatchError:
            return False
        except (InvalidHashError, VerificationError, UnicodeError):
            raise DamagedRecord("the password hash is malformed") from None

    async def choose(self, session: Session) -> str:
        """Ask for a new password until it is sound and typed the same twice. Returns its hash."""
        while True:
            password = await session.ask("Choose a password:", hidden=True)
            if not SHORTEST <= len(password.strip()) <= LONGEST:
                session.write(f"A password has {SHORTEST} to {LONGEST} characters.")
            elif await session.ask("Repeat the password:", hidden=True) == password:
                return await self._in_turn(session, self._hasher.hash, _normal(password))
            else:
                session.write("Those did not match.")

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)


def _normal(password: str) -> str:
    """Clients differ in how they compose accents, and in whether they trim a line."""
    return unicodedata.normalize("NFC", password.strip())
