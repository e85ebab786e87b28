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
from server.store.errors import DamagedRecord

SHORTEST = 6
LONGEST = 128
NOT_UTF_8 = "Your client did not send that in UTF-8, so some of its characters were lost."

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
        if len(password.strip()) > LONGEST or is_garbled(password):
            return False
        try:
            return await self._in_turn(
                session, self._hasher.verify, password_hash, _normal(password)
            )
        except VerifyMismatchError:
            return False
        except (InvalidHashError, VerificationError, UnicodeError):
            raise DamagedRecord("the password hash is malformed") from None

    async def hash_for(self, session: Session, password: str) -> str:
        return await self._in_turn(session, self._hasher.hash, _normal(password))

    async def choose(self, session: Session) -> str:
        """Returns the hash of a new password."""
        return await self.hash_for(session, await ask_for_new(session))

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)


async def ask_for_new(session: Session) -> str:
    """Ask for a password until it is sound and typed the same twice."""
    while True:
        password = await session.ask("Choose a password:", hidden=True)
        if is_garbled(password):
            session.write(f"{NOT_UTF_8} Set it to UTF-8, or use only ASCII characters.")
        elif not SHORTEST <= len(password.strip()) <= LONGEST:
            session.write(f"A password has {SHORTEST} to {LONGEST} characters.")
        elif await session.ask("Repeat the password:", hidden=True) == password:
            return password
        else:
            session.write("Those did not match.")


def is_garbled(password: str) -> bool:
    """Every byte that is not UTF-8 arrives as the same character, so any would match any other."""
    return "\N{REPLACEMENT CHARACTER}" in password


def why_wrong(password: str) -> str:
    if is_garbled(password):
        return f"{NOT_UTF_8} If your password was chosen so, ask an admin to reset it."
    return "Wrong password."


def _normal(password: str) -> str:
    """Clients differ in how they compose accents, and in whether they trim a line."""
    return unicodedata.normalize("NFC", password.strip())
