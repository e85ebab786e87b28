"""Doing what the journal says. It solves no riddles, and leaves the bosses for their day."""

import re
from collections import Counter

from tests.campaign import screens

TRIES_AT_A_TASK = 2


class Quester:
    def __init__(self, console, walker):
        self.console, self.walker = console, walker
        self.tries = Counter()
        """By quest and task. A task's words change with its tally."""

    def do_all(self):
        """Do every quest that can be tried, the nearest first. Each call brings fresh tries."""
        self.tries.clear()
        while quests := list(filter(self._can_try, screens.quests(self.console.type("quests")))):
            quest = min(quests, key=lambda quest: len(quest.moves))
            self.tries[quest.name, quest.task] += 1
            self.walker.fighter.rest()
            if all(map(self.walker.step, quest.moves)):
                self._do(quest)

    def _can_try(self, quest):
        if quest.moves is None or self.tries[quest.name, quest.task] >= TRIES_AT_A_TASK:
            return False
        if quest.quarry:
            return not quest.is_for_a_waystone
        return bool(self._command(quest)) or quest.task.startswith(("Talk", "Read", "Go", "See"))

    def _command(self, quest):
        """Return the command that the journal names, unless its words must be guessed."""
        commands = re.findall(r"`(.+?)`", quest.task)
        is_deed = commands and not {"say", "guard", "evade", "strike"} & set(commands)
        return commands[-1] if is_deed else None

    def _do(self, quest):
        walker = self.walker
        if quest.quarry:
            walker.fighter.attack(quest.quarry)
        elif command := self._command(quest):
            self.console.type(command)
            self.console.wait(8)
        walker.recover()
