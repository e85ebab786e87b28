"""Fights, but for swings and deaths, which the narrator tells itself."""

from content.text.phrases import counted, listed
from server.screen.wording.lines import LineMaker, Lines, NarratedLine, lines_for
from world.model.entities import Character, Creature
from world.model.facts import fighting as facts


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
def _began_casting(fact: facts.BeganCasting, say: LineMaker) -> Lines:
    yield say.urgent("began-casting", spell=fact.spell)


@lines_for.register
def _killed_outright(fact: facts.KilledOutright, say: LineMaker) -> Lines:
    yield say.urgent("killed-outright")


@lines_for.register
def _hit_by_mistake(fact: facts.HitByMistake, say: LineMaker) -> Lines:
    yield say.room("hit-by-mistake", "fight", damage=fact.damage)


@lines_for.register
def _drained(fact: facts.Drained, say: LineMaker) -> Lines:
    yield say.room("drained", "fight", cause=fact.effect.name, damage=fact.damage)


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
def _rested(fact: facts.Rested, say: LineMaker) -> Lines:
    yield say.to(fact.actor, "rested", "good")


@lines_for.register
def _revived(fact: facts.Revived, say: LineMaker) -> Lines:
    losses = [counted(fact.coins, "coin")] if fact.coins else []
    losses += [f"{fact.experience:,} experience"] if fact.experience else []
    message = "revived" if losses else "revived-freely"
    yield say.to(fact.actor, message, "danger", losses=listed(losses))
