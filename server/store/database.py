"""What the store needs from a database of either kind, and how its failures are put into words.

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
"""How long anyone waits for a read or a commit before hearing that the database has failed."""

IN_USE = "another Losttrail server is using it; stop that one first"

FAILURES = (SQLAlchemyError, OSError, StoreUnavailable)


class Database(ABC):
    label: str
    """Names the database in messages."""
    reader: Engine
    """Each of its transactions sees one instant, and never waits for the writer."""
    writer: Engine
    """Has one connection, for use after `claim`."""

    @abstractmethod
    def exists(self) -> bool:
        """False when there is certainly nothing to connect to."""

    @abstractmethod
    def claim(self) -> None:
        """Takes the one-server lock, or raises StoreUnavailable. Changes no contents."""

    @abstractmethod
    def prepare(self) -> None:
        """Readies for writing a database that is known to be empty or ours."""

    def check_in_place(self) -> None:  # noqa: B027
        """Raises DatabaseMoved if its name now leads somewhere else."""

    def check_intact(self) -> None:  # noqa: B027
        """Raises StoreUnavailable if another program has written over it."""

    def note_own_write(self) -> None:  # noqa: B027
        """So that `check_intact` can tell our writes from others'."""

    def close(self) -> None:
        self.reader.dispose()
        self.writer.dispose()


def timeout_reason() -> str:
    return f"the database has not answered in {DEADLINE_SECONDS:g} s"


def failure_reason(error: BaseException) -> str:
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
        raise OperatorError(f"Cannot {attempt}: {failure_reason(error)}.") from None
