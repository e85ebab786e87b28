"""Wording for facts about fights, except swings and defeats, which `SwingNarrator` tells."""

from content.text.messages import Message
from content.text.phrases import listed
from server.screen.wording.lines import LineMaker, Lines, NarratedLine, lines_for, register_line
from world.model.entities import Character, Creature
from world.model.facts import fighting as facts
from world.rules.unit_messages import coins_amount

register_line(
    "room",
    facts.BeganCasting,
    lambda it: Message("began-casting", spell=it.spell),
    "fight",
    urgent=True,
)
register_line(
    "room", facts.KilledOutright, lambda it: Message("killed-outright"), "fight", urgent=True
)
register_line(
    "room", facts.HitByMistake, lambda it: Message("hit-by-mistake", damage=it.damage), "fight"
)
register_line(
    "room",
    facts.Drained,
    lambda it: Message("drained", cause=it.effect.name, damage=it.damage),
    "fight",
)
register_line(
    "room",
    facts.Harmed,
    lambda it: (
        Message("harmed-by-type", damage=it.damage, type=it.damage_type)
        if it.damage_type
        else Message("harmed", damage=it.damage)
    ),
    "danger",
)
register_line("actor", facts.Rested, lambda it: Message("rested"), "good")


@lines_for.register
def _engaged(fact: facts.Engaged, say: LineMaker) -> Lines:
    if isinstance(fact.actor, Creature) and fact.how in ("switched", "faced"):
        yield say.room("switched", "notice")
    elif fact.how in ("attacked", "switched"):
        yield say.urgent(fact.how)
    else:
        yield say.to(fact.actor, fact.how, "fight")


@lines_for.register
def _calmed(fact: facts.Calmed, say: LineMaker) -> Lines:
    if isinstance(fact.actor, Character):
        yield say.to(fact.actor, "calmed", "notice")
    else:
        yield say.room("lost-interest", "notice")


@lines_for.register
def _challenged(fact: facts.Challenged, say: LineMaker) -> Lines:
    yield say.room("challenged", "notice")
    yield say.to(fact.target, "how-to-duel", name=fact.actor.name.lower())


@lines_for.register
def _effect_laid(fact: facts.EffectApplied, say: LineMaker) -> Lines:
    effect = fact.effect
    if effect.begins:
        yield NarratedLine(
            effect.begins, {}, "room", "fight" if effect.harmful else "good", effect.severe
        )


@lines_for.register
def _effect_ended(fact: facts.EffectEnded, say: LineMaker) -> Lines:
    if fact.effect.ends:
        yield NarratedLine(fact.effect.ends, {}, "room", "fight" if fact.fighting else "plain")


@lines_for.register
def _changed_aggression(fact: facts.ChangedAggression, say: LineMaker) -> Lines:
    yield say.urgent("grew-bolder") if fact.bolder else say.room("grew-careful", "fight")


@lines_for.register
def _revived(fact: facts.Revived, say: LineMaker) -> Lines:
    losses = []
    if fact.coins:
        losses.append(say.base.message_text(coins_amount(fact.coins)))
    if fact.experience:
        losses.append(
            say.base.message_text("revived-experience-lost", count=f"{fact.experience:,}")
        )
    yield say.to(
        fact.actor, "revived" if losses else "revived-freely", "danger", losses=listed(losses)
    )
