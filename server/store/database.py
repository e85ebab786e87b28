"""What the store needs from a database of either kind, and how its failures are put into words.

No message made here holds a URL, a password or a statement's parameters.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Engine
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from server.errors import OperatorError
from server.store.faults import StoreUnavailable

PATIENCE_SECONDS = 2.0
"""How long a statement waits for a lock that another program holds."""

IN_USE = "another Losttrail server is using it; stop that one first"

FAILURES = (SQLAlchemyError, OSError, StoreUnavailable)


class Database(ABC):
    label: str
    """Names the database in messages."""
    reader: Engine
    """Each of its transactions sees one instant, and never waits for the writer."""
    writer: Engine
    """Has one connection, for use after `claim`."""
    lock_can_lapse = False

    @abstractmethod
    def exists(self) -> bool:
        """False when there is certainly nothing to connect to."""

    @abstractmethod
    def claim(self) -> None:
        """Takes the one-server lock, or raises StoreUnavailable. Changes no contents."""

    @abstractmethod
    def prepare(self) -> None:
        """Readies for writing a database that is known to be empty or ours."""

    def close(self) -> None:
        self.reader.dispose()
        self.writer.dispose()


def reason(error: BaseException) -> str:
    """One line on why a database or a file failed."""
    if isinstance(error, DBAPIError) and error.orig is not None:
        error = error.orig
    if isinstance(error, OSError) and error.strerror:
        return error.strerror.lower() + (f" ({error.filename})" if error.filename else "")
    return " ".join(str(error).partition("\n")[0].split()).rstrip(".") or type(error).__name__


@contextmanager
def explained(attempt: str) -> Iterator[None]:
    """Turns a failure into `Cannot <attempt>: <reason>.` for the operator."""
    try:
        yield
    except FAILURES as error:
        raise OperatorError(f"Cannot {attempt}: {reason(error)}.") from None
