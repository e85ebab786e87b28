"""Aggression, aim and standing orders."""

from server.screen.wording.lines import LineMaker, Lines, lines_for
from world.model.facts import fighting as facts


@lines_for.register
def _changed_temper(fact: facts.ChangedTemper, say: LineMaker) -> Lines:
    yield say.urgent("grew-bolder") if fact.bolder else say.room("grew-careful", "fight")
