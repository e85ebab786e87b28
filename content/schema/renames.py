"""A zone's list of renamed definitions, and the mapping of ids that follows from it.

Stored data always names a definition by the first id that it had, its stored id. So a rename
changes only the world's files, and data of any age fits files of any age: after a crash, an undo or
the return of a backup.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from content.schema.values import Folded, Id, Model


class Renamed(Model):
    """One rename. Players' stored items and progress depend on it, so it stays for good."""

    kind: Annotated[
        Literal["room", "creature", "item", "move", "quest", "expedition", "flag"], Folded
    ]
    """The kind of definition."""
    old: Id = Field(alias="from")
    """The id that it had."""
    new: Id = Field(alias="to")
    """The id that it was given."""

    @model_validator(mode="after")
    def _changes_the_id(self) -> Self:
        if self.old == self.new:
            raise ValueError("`from` and `to` are the same")
        return self


@dataclass(frozen=True)
class Renaming:
    """A one-to-one mapping of full ids. It is false if it changes none."""

    changes: Mapping[tuple[str, str], str] = field(default_factory=dict)
    """The new id for each section and id. Any other id stays as it is."""

    def __call__(self, section: str, full_id: str) -> str:
        return self.changes.get((section, full_id), full_id)

    def __bool__(self) -> bool:
        return bool(self.changes)

    @property
    def sections(self) -> set[str]:
        return {section for section, _ in self.changes}

    def reversed(self) -> "Renaming":
        return Renaming({(section, new): old for (section, old), new in self.changes.items()})

    def followed_by(self, second: "Renaming") -> "Renaming":
        both = {key: second(key[0], self(*key)) for key in {**self.changes, **second.changes}}
        return Renaming({key: new for key, new in both.items() if new != key[1]})


def stored_ids(renames_by_zone: Mapping[str, Sequence[Renamed]]) -> Renaming:
    """Return the mapping from today's ids to those in stored data.

    The ids that it makes up have a full stop in them, which no definition's id can.
    """
    stored: dict[tuple[str, str], str] = {}
    times_vacated: Counter[tuple[str, str]] = Counter()
    for zone, renames in renames_by_zone.items():
        for number, rename in enumerate(renames, 1):
            section, old, new = f"{rename.kind}s", f"{zone}/{rename.old}", f"{zone}/{rename.new}"
            # Relics of an erased definition must not turn into the one that takes its id.
            stored[section, f"{new}.erased{number}"] = stored.get((section, new), new)
            stored[section, new] = stored.get((section, old), old)
            # A definition that is later given the old id is a different thing.
            times_vacated[section, old] += 1
            stored[section, old] = f"{old}.{times_vacated[section, old] + 1}"
    return Renaming({key: kept for key, kept in stored.items() if kept != key[1]})
