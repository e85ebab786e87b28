"""Asks for new passwords, and hashes and verifies them with argon2id in background threads."""

import asyncio
import os
import unicodedata
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError, VerifyMismatchError

from content.text.messages import Message
from server.game.session import Disconnected, Session
from server.store.errors import DamagedRecord

SHORTEST = 6
LONGEST = 128


_Result = TypeVar("_Result")


class Passwords:
    """Hashes and verifies passwords in a thread pool, so that the event loop never waits."""

    def __init__(self, hasher: PasswordHasher | None = None) -> None:
        self._hasher = hasher or PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
        # One core is left to the game, however many log in at once.
        self._threads = ThreadPoolExecutor(min(4, max(1, (os.cpu_count() or 1) - 1)))

    async def hash(self, password: str) -> str:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._threads, self._hasher.hash, _normalized(password))

    async def _run_unless_closed(
        self, session: Session, work: Callable[..., _Result], *texts: str
    ) -> _Result:
        """Run hashing work in a thread, or raise Disconnected if the session closes first.

        Otherwise connections that hang up could queue work ahead of everyone's login.
        """

        def run() -> _Result:
            if session.closed:
                raise Disconnected
            return work(*texts)

        return await asyncio.get_running_loop().run_in_executor(self._threads, run)

    async def matches(self, session: Session, password_hash: str, password: str) -> bool:
        if len(password.strip()) > LONGEST or is_garbled(password):
            return False
        try:
            return await self._run_unless_closed(
                session, self._hasher.verify, password_hash, _normalized(password)
            )
        except VerifyMismatchError:
            return False
        except (InvalidHashError, VerificationError, UnicodeError):
            raise DamagedRecord("the password hash is malformed") from None

    async def hash_for(self, session: Session, password: str) -> str:
        """Hash a session's new password. Raises Disconnected if the session closes first."""
        return await self._run_unless_closed(session, self._hasher.hash, _normalized(password))

    async def choose(self, session: Session) -> str:
        """Ask the session for a new password, and return its hash."""
        return await self.hash_for(session, await ask_for_new_password(session))

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)


async def ask_for_password(session: Session, question: Message) -> str:
    """Ask for a password, which is not shown. Raises `WentBack` if the answer is `back`."""
    return await session.ask(session.message_text(question), hidden=True, can_go_back=True)


async def ask_for_new_password(session: Session) -> str:
    """Ask for a new password until it is valid and is typed the same way twice."""
    while True:
        password = await ask_for_password(session, Message("password-choose-prompt"))
        if is_garbled(password):
            session.tell("new-password-not-utf-8")
        elif not SHORTEST <= len(password.strip()) <= LONGEST:
            session.tell("password-length", shortest=SHORTEST, longest=LONGEST)
        elif await ask_for_password(session, Message("password-repeat-prompt")) == password:
            return password
        else:
            session.tell("passwords-differ")


def is_garbled(password: str) -> bool:
    """Return whether a password held bytes that were not UTF-8.

    All such bytes arrive as the same character, so any of them would match any other.
    """
    return "\N{REPLACEMENT CHARACTER}" in password


def why_wrong(password: str) -> Message:
    if is_garbled(password):
        return Message("wrong-password-not-utf-8")
    return Message("wrong-password")


def _normalized(password: str) -> str:
    """Trim a password and compose its accents, because clients differ in both."""
    return unicodedata.normalize("NFC", password.strip())
