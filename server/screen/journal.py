"""A quest's tasks in words, for the journal and for the news of a quest."""

from collections.abc import Iterable

from content.phrases import Names, definite, listed, render
from content.schema.base import Base
from content.schema.values import TICKS_PER_SECOND
from world.stories.facts import Task

MOST_NAMED = 3
_NO_ONE = Names("", "", "", "", "")
_OF_ONE_THING = ("talk", "read")


def _worded(base: Base, message: str, **words: object) -> str:
    return render(base.messages[message], "onlooker", _NO_ONE, _NO_ONE, words)


def task_text(base: Base, task: Task) -> str:
    """As in `Kill a cellar rat (2 of 5).`"""
    names = [definite(name) if task.kind in _OF_ONE_THING else name for name in task.names]
    message = "task-answer-any" if task.names == ("any",) else f"task-{task.kind}"
    text = task.says or _worded(base, message, name=listed(names[:MOST_NAMED], "or"))
    if task.needed > 1:
        return _worded(base, "task-tally", task=text.rstrip("."), done=task.done, of=task.needed)
    return text if text[-1] in ".!?" else f"{text}."


def tasks_text(base: Base, tasks: Iterable[Task]) -> str:
    return " ".join(task_text(base, task) for task in tasks)


def record_time(ticks: int) -> str:
    return f"{ticks / TICKS_PER_SECOND:.1f} seconds"
