"""Batches the facts of routine fighting, so that many turns are reported together.

Running many turns, then recording them all, then narrating them all keeps the processor's caches
on one job at a time. Without it, 400 fighting players take 10% more CPU in their ticks, and 6.5%
more in all. No one else needs to know about it: any output to any screen reports the batch first.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from server.screen.outbox import Outbox
from world.model.facts import Fact, Listener, Scene
from world.model.facts import fighting as facts

_BATCHED: set[type] = {
    facts.Answered,
    facts.Countered,
    facts.Drained,
    facts.EffectApplied,
    facts.EffectEnded,
    facts.FailedToStop,
    facts.HitByMistake,
    facts.MadeMove,
    facts.Recovered,
    facts.ShruggedOff,
    facts.Swung,
    facts.WindUpEnded,
}
"""The kinds of fact that read the same when they are reported later in their tick.

`WoundUp` is not one, since its advice is worked out from the fighters' present state.
"""


@dataclass(slots=True)
class FactBatcher:
    """A listener that passes every fact on to its reporters, in order, but some of them later."""

    outbox: Outbox
    reporters: Sequence[Listener]
    on_fault: Callable[[Exception], None]
    _is_batching: bool = False
    _batch: list[tuple[Fact, Scene]] = field(default_factory=list)

    def add(self, fact: Fact, scene: Scene) -> None:
        """Add a fact to the batch, and report the batch at once unless the fact may wait."""
        self._batch.append((fact, scene))
        if not (self._is_batching and type(fact) in _BATCHED):
            self._report()
        elif self.outbox.before_output is None:
            self.outbox.before_output = self._report

    @contextmanager
    def batching(self) -> Iterator[None]:
        """Let routine facts wait until the end of a `with` block, which must not await."""
        self._is_batching = True
        try:
            yield
        finally:
            self._is_batching = False
            self._report()

    def _report(self) -> None:
        self.outbox.before_output = None
        batch, self._batch = self._batch, []
        for reporter in self.reporters:
            for fact, scene in batch:
                try:
                    reporter(fact, scene)
                except Exception as fault:
                    self.on_fault(fault)
