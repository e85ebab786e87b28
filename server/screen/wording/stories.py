"""Talk, reactions and quests. A builder's prose is only ever a value in a line."""

from content.schema.values import TICKS_PER_SECOND
from content.text.phrases import counted, listed, stacked
from server.screen.descriptions.quests import record_time, task_text, tasks_text
from server.screen.text import spoken_time
from server.screen.wording.lines import LineMaker, Lines, NarratedLine, lines_for
from world.model.facts import stories as facts


@lines_for.register
def _addressed(fact: facts.Addressed, say: LineMaker) -> Lines:
    yield say.others("addressed")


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
def _offered_topics(fact: facts.OfferedTopics, say: LineMaker) -> Lines:
    topics = listed(list(fact.topics), "or")
    yield say.to(fact.actor, "topics", "quiet", topics=topics)


@lines_for.register
def _received(fact: facts.Received, say: LineMaker) -> Lines:
    yield say.to(fact.actor, "received", "good", item=fact.item.name)


@lines_for.register
def _surrendered(fact: facts.Surrendered, say: LineMaker) -> Lines:
    yield say.to(fact.actor, "surrendered", item=stacked([fact.item.name] * fact.number)[0])


@lines_for.register
def _too_laden(fact: facts.TooHeavyToReceive, say: LineMaker) -> Lines:
    yield say.to(fact.actor, "too-laden", "notice", item=fact.item)


@lines_for.register
def _still_worn(fact: facts.StillWorn, say: LineMaker) -> Lines:
    yield say.to(fact.actor, "still-worn", "notice", item=fact.item.definite_name)


@lines_for.register
def _replacement_delayed(fact: facts.ReplacementDelayed, say: LineMaker) -> Lines:
    time = spoken_time(-(-fact.ticks // TICKS_PER_SECOND))
    yield say.to(fact.actor, "replacement-delayed", "notice", item=fact.item, time=time)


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
def _bounty_resting(fact: facts.BountyResting, say: LineMaker) -> Lines:
    time = spoken_time(-(-fact.ticks // TICKS_PER_SECOND))
    yield say.to(fact.actor, "bounty-resting", "quiet", quest=fact.quest.name, time=time)


@lines_for.register
def _quest_finished(fact: facts.QuestFinished, say: LineMaker) -> Lines:
    yield say.to(fact.actor, "quest-finished", "good", quest=fact.quest.name)
    if coins := fact.quest.reward.coins:
        yield say.to(fact.actor, "received", "good", item=counted(coins, "coin"))


@lines_for.register
def _set_record(fact: facts.SetRecord, say: LineMaker) -> Lines:
    time = record_time(fact.feat.ticks)
    yield say.to(fact.actor, f"record-{fact.kind}", "good", time=time, level=fact.feat.level)
