"""Aggression, aim and standing orders."""

from server.screen.wording.lines import LineMaker, Lines, lines_for
from world.model.facts import fighting as facts


@lines_for.register
def _set_aggression(fact: facts.SetAggression, say: LineMaker) -> Lines:
    message = "set-aggression-fighting" if fact.fighting else "set-aggression"
    yield say.to(fact.actor, message, aggression=fact.aggression)


@lines_for.register
def _set_aim(fact: facts.SetAim, say: LineMaker) -> Lines:
    yield say.to(fact.actor, "set-aim" if fact.aim else "stopped-aiming", aim=fact.aim)


@lines_for.register
def _setting_overridden(fact: facts.SettingOverridden, say: LineMaker) -> Lines:
    if fact.tactic:
        yield say.to(fact.actor, "setting-overridden", "notice", tactic=fact.tactic)
    else:
        yield say.to(fact.actor, "setting-idle", "notice", rules=fact.actor.room.rules.name)


@lines_for.register
def _tactic_began(fact: facts.TacticBegan, say: LineMaker) -> Lines:
    yield say.to(fact.actor, "tactic-began", "notice", tactic=fact.tactic)


@lines_for.register
def _tactic_ended(fact: facts.TacticEnded, say: LineMaker) -> Lines:
    yield say.to(fact.actor, "tactic-ended", "notice", action=fact.action, setting=fact.setting)


@lines_for.register
def _changed_temper(fact: facts.ChangedTemper, say: LineMaker) -> Lines:
    yield say.urgent("grew-bolder") if fact.bolder else say.room("grew-careful", "fight")
