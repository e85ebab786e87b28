"""The interface that SQLite and PostgreSQL databases share, and the wording of their failures.

No message made here holds a URL, a password or a statement's parameters.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Engine
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from server.errors import OperatorError
from server.store.errors import StoreUnavailable

LOCK_WAIT_SECONDS = 2.0
"""How long a statement waits for a lock that another program holds."""

DEADLINE_SECONDS = 5.0
"""How long a read or a commit may take before it is reported as failed."""

IN_USE = "another Losttrail server is using it; stop that one first"

FAILURES = (SQLAlchemyError, OSError, StoreUnavailable)


class Database(ABC):
    """A game's database, with separate engines for reading and writing."""

    label: str
    """The name of the database, for messages."""
    reader: Engine
    """The engine for reads. Each transaction sees one instant, and never waits for the writer."""
    writer: Engine
    """The engine for writes. It has one connection, and may be used only after `claim`."""

    @abstractmethod
    def exists(self) -> bool:
        """Return False if there is certainly no database to connect to."""

    @abstractmethod
    def claim(self) -> None:
        """Take the lock that keeps other servers out, or raise StoreUnavailable.

        This changes none of the database's contents.
        """

    @abstractmethod
    def prepare(self) -> None:
        """Check and configure for writing a database that is known to be empty or ours."""

    def check_in_place(self) -> None:  # noqa: B027
        """Raise DatabaseMoved if the database's name no longer leads to the open database."""

    def check_intact(self) -> None:  # noqa: B027
        """Raise StoreUnavailable if another program has written over the database."""

    def note_own_write(self) -> None:  # noqa: B027
        """Record that we have just written, so that `check_intact` can detect other writers."""

    def close(self) -> None:
        self.reader.dispose()
        self.writer.dispose()


def timeout_reason() -> str:
    """Return the reason to report when the database misses its deadline."""
    return f"the database has not answered in {DEADLINE_SECONDS:g} s"


def server_fault_reason(error: Exception) -> str:
    """Return the reason to report when our own code failed, and not the database."""
    return f"a fault in the server ({type(error).__name__}; see the log)"


def failure_reason(error: BaseException) -> str:
    """Return one line that says why a database or file operation failed."""
    if isinstance(error, DBAPIError) and error.orig is not None:
        error = error.orig
    if isinstance(error, OSError) and error.strerror:
        return error.strerror.lower() + (f" ({error.filename})" if error.filename else "")
    return " ".join(str(error).partition("\n")[0].split()).rstrip(".") or type(error).__name__


@contextmanager
def as_operator_error(attempt: str) -> Iterator[None]:
    """Turn a database or file failure into an OperatorError: `Cannot <attempt>: <reason>.`"""
    try:
        yield
    except FAILURES as error:
        raise OperatorError(f"Cannot {attempt}: {failure_reason(error)}.") from None
