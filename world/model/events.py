"""The queue that takes facts from actions and delivers them to listeners."""

from collections import OrderedDict, deque
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Protocol, TypeVar

from world.model.entities import Actor, Room
from world.model.facts import Fact, Listener, Scene

Kind = TypeVar("Kind", bound=Fact)

PendingFacts = deque[tuple[Fact, Scene]]


class Emit(Protocol):
    """The signature of `EventQueue.emit`."""

    def __call__(self, fact: Fact, also_seen_in: Room | None = None) -> None: ...


def raise_fault(fault: Exception) -> None:
    raise fault


@dataclass(slots=True, eq=False, repr=False)
class EventQueue:
    """Holds the facts that an action emits, and delivers them once the action has finished."""

    on_fault: Callable[[Exception], None] = raise_fault
    """Called with any exception that a listener raises."""
    _pending: PendingFacts = field(default_factory=deque)
    _listeners_to_all: list[Listener] = field(default_factory=list)
    _listeners: dict[type, list[Callable[[Any, Scene], None]]] = field(default_factory=dict)
    """By type of fact: the listeners to that type, followed by the listeners to all types."""
    _deferred: OrderedDict[Hashable, Callable[[], None]] = field(default_factory=OrderedDict)
    _is_collecting: bool = False
    _is_publishing: bool = False

    def listen(self, kinds: Iterable[type[Kind]], listener: Callable[[Kind, Scene], None]) -> None:
        """Subscribe a listener to facts of these types. Other facts cost it nothing."""
        for kind in kinds:
            listeners = self._listeners.setdefault(kind, [*self._listeners_to_all])
            listeners.insert(len(listeners) - len(self._listeners_to_all), listener)

    def listen_to_all(self, listener: Listener) -> None:
        """Subscribe a listener to every fact. It runs after the listeners to the fact's type."""
        for listeners in (self._listeners_to_all, *self._listeners.values()):
            listeners.append(listener)

    def emit(self, fact: Fact, also_seen_in: Room | None = None) -> None:
        """Queue a fact, and who witnessed it, for the next `publish`.

        Does nothing if no listener wants the fact's type, except within `collect`.
        """
        if not (self._listeners_to_all or type(fact) in self._listeners or self._is_collecting):
            return
        actor = fact.actor
        room = actor.room
        witnesses = room.witnesses if room.unseen else room.characters
        if actor.unseen:
            witnesses = {actor.id: witnesses[actor.id]} if actor.id in witnesses else {}
        elif also_seen_in is not None and also_seen_in is not room:
            witnesses = {**witnesses, **also_seen_in.witnesses}
        self._pending.append((fact, Scene(room, witnesses)))

    @contextmanager
    def collect(self) -> Iterator[PendingFacts]:
        """Gather every fact emitted in a `with` block, whether or not any listener wants it.

        The caller may read or edit the gathered facts. Whatever is left when the block ends is
        queued, even if the block raised. Nothing is published until then.
        """
        queue, flags = self._pending, (self._is_collecting, self._is_publishing)
        self._pending, self._is_collecting, self._is_publishing = deque(), True, True
        try:
            yield self._pending
        finally:
            queue.extend(self._pending)
            self._pending, (self._is_collecting, self._is_publishing) = queue, flags

    def afterwards(self, action: Callable[[], None], key: Hashable | None = None) -> None:
        """Let a listener run an action later in this `publish`, once no facts are pending.

        Of the waiting actions that share a key, only one is run.
        """
        self._deferred[object() if key is None else key] = action

    def has_pending(self) -> bool:
        return bool(self._pending)

    def is_pending(self, kind: type[Fact], actor: Actor) -> bool:
        """Return whether a fact of this type about this actor is still to be delivered.

        Only a listener to that type can rely on the answer, since unwanted facts are not queued.
        """
        return any(type(fact) is kind and fact.actor is actor for fact, _ in self._pending)

    def discard_pending(self) -> None:
        """Drop the facts that have not been delivered yet."""
        self._pending.clear()

    def add_pending(self, facts: Iterable[tuple[Fact, Scene]]) -> None:
        """Queue facts that were collected from another queue."""
        self._pending.extend(facts)

    def publish(self) -> None:
        """Deliver the pending facts to their listeners. Call it between actions, never within one.

        A fact that a listener causes is delivered after the facts that were already pending.
        """
        pending = self._pending
        if not (pending or self._deferred) or self._is_publishing:
            return
        self._is_publishing = True
        try:
            while True:
                while pending:
                    fact, scene = pending.popleft()
                    for listener in self._listeners.get(type(fact), self._listeners_to_all):
                        try:
                            listener(fact, scene)
                        except Exception as fault:
                            self.on_fault(fault)
                if not self._deferred:
                    return
                try:
                    self._deferred.popitem(last=False)[1]()
                except Exception as fault:
                    self.on_fault(fault)
        finally:
            self._is_publishing = False
