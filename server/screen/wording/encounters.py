"""Wording for facts about parts that break, clocks, and creatures that grow with a party."""

from content.text.messages import Message
from server.screen.descriptions.encounters import describe_effect, describe_loss
from server.screen.wording.lines import LineMaker, Lines, lines_for, register_line
from world.fighting.move_choice import whole_seconds
from world.model.facts import fighting as facts
from world.rules.unit_messages import seconds_amount

register_line(
    "room", facts.GrewWithParty, lambda it: Message("grew-with-party", players=it.players), "notice"
)


@lines_for.register
def _broke_part(fact: facts.BrokePart, say: LineMaker) -> Lines:
    loss = describe_loss(say.base, fact.effect, fact.moves)
    yield say.room("broke-part", "good", part=fact.part, loss=loss)


@lines_for.register
def _clock_announced(fact: facts.ClockAnnounced, say: LineMaker) -> Lines:
    time = seconds_amount(whole_seconds(fact.ticks))
    yield say.room("clock-announced", "notice", time=time, effect=fact.effect.name)


@lines_for.register
def _clock_advanced(fact: facts.ClockAdvanced, say: LineMaker) -> Lines:
    yield say.room("clock-advanced", "danger", effect=describe_effect(say.base, fact.effect))
