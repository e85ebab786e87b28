"""Wording for facts about talk, reactions and quests.

A builder's prose is passed as a word of a line, so that braces in it stay text.
"""

from content.schema.values import TICKS_PER_SECOND
from content.text.messages import Message
from content.text.phrases import listed, stacked
from server.screen.descriptions.quests import format_record_time, task_text, tasks_text
from server.screen.wording.lines import LineMaker, Lines, NarratedLine, lines_for, register_line
from world.model.facts import stories as facts
from world.rules.unit_messages import coins_amount, time_amount


def _wait(ticks: int) -> Message:
    """Put a wait into words, rounding it up to whole seconds."""
    return time_amount(-(-ticks // TICKS_PER_SECOND))


register_line("others", facts.Addressed, lambda it: Message("addressed"))
register_line(
    "actor",
    facts.OfferedTopics,
    lambda it: Message("topics", topics=listed(list(it.topics), "or")),
    "quiet",
)
register_line("actor", facts.Received, lambda it: Message("received", item=it.item.name), "good")
register_line(
    "actor",
    facts.HandedOver,
    lambda it: Message("surrendered", item=stacked([it.item.name] * it.number)[0]),
)
register_line(
    "actor", facts.TooHeavyToReceive, lambda it: Message("too-laden", item=it.item), "notice"
)
register_line(
    "actor", facts.StillWorn, lambda it: Message("still-worn", item=it.item.definite_name), "notice"
)
register_line(
    "actor",
    facts.ReplacementDelayed,
    lambda it: Message("replacement-delayed", item=it.item, time=_wait(it.ticks)),
    "notice",
)
register_line(
    "actor",
    facts.BountyOnCooldown,
    lambda it: Message("bounty-resting", quest=it.quest.name, time=_wait(it.ticks)),
    "quiet",
)


@lines_for.register
def _said(fact: facts.Said, say: LineMaker) -> Lines:
    line = say.to_all(fact.readers, "said", "speech", speaker=fact.speaker, text=fact.text)
    yield line._replace(ambient=fact.is_ambient)


@lines_for.register
def _narrated(fact: facts.Narrated, say: LineMaker) -> Lines:
    yield NarratedLine(fact.phrase, {}, fact.readers, ambient=fact.is_ambient)


@lines_for.register
def _described(fact: facts.DetailShown, say: LineMaker) -> Lines:
    yield NarratedLine("{text}", {"text": fact.text}, (fact.actor,), ambient=fact.is_ambient)


@lines_for.register
def _quest_begun(fact: facts.QuestBegun, say: LineMaker) -> Lines:
    tasks = tasks_text(say.base, fact.tasks)
    yield say.to(fact.actor, "quest-begun", "notice", quest=fact.quest.name, tasks=tasks)


@lines_for.register
def _goal_advanced(fact: facts.GoalAdvanced, say: LineMaker) -> Lines:
    message = "goal-met" if fact.task.is_done else "goal-advanced"
    task = task_text(say.base, fact.task)
    yield say.to(fact.actor, message, "good", quest=fact.quest.name, task=task)


@lines_for.register
def _quest_ready(fact: facts.QuestReady, say: LineMaker) -> Lines:
    task = task_text(say.base, fact.task)
    yield say.to(fact.actor, "quest-ready", "notice", quest=fact.quest.name, task=task)


@lines_for.register
def _quest_pending(fact: facts.QuestPending, say: LineMaker) -> Lines:
    tasks = tasks_text(say.base, fact.tasks)
    yield say.to(fact.actor, "quest-pending", "notice", quest=fact.quest.name, tasks=tasks)


@lines_for.register
def _quest_finished(fact: facts.QuestFinished, say: LineMaker) -> Lines:
    yield say.to(fact.actor, "quest-finished", "good", quest=fact.quest.name)
    if coins := fact.quest.reward.coins:
        yield say.to(fact.actor, "received", "good", item=coins_amount(coins))


@lines_for.register
def _set_record(fact: facts.SetRecord, say: LineMaker) -> Lines:
    time = format_record_time(fact.feat.ticks)
    yield say.to(fact.actor, f"record-{fact.kind}", "good", time=time, level=fact.feat.level)
