"""A player's console: a keyboard, a screen, the client's GMCP and a watch.

The scripted player is handed a Seat and nothing else, so it knows only what a person could.
"""

from collections import Counter
from contextlib import contextmanager

from content.loading.base_files import load_base
from content.schema.values import TICKS_PER_SECOND
from tests.campaign.attentive import AttentiveHands
from world.runtime.clock import advance

SECONDS_PER_COMMAND = 1.5
MOST_HOURS = 30


class Stuck(Exception):
    """The campaign cannot be finished."""


class Console:
    def __init__(self, terminal, transcript=None):
        self._terminal, self._game = terminal, terminal.stage.game
        self._transcript = transcript
        self._activity = "other"
        self._hands = AttentiveHands(terminal)
        self.seconds = 0.0
        self.spent = Counter()
        """Seconds, by activity."""
        self.readers = []
        """Each is called with all text that reaches the screen."""
        self.gmcp = {}
        self._read()

    def type(self, line):
        """Take the time to type a line, and return the reply."""
        while not (self.can_see or self.fighting):
            self.wait(1)
        self.wait(SECONDS_PER_COMMAND)
        if self._transcript:
            print(line, file=self._transcript)
        self._terminal.send(line)
        return self._read()

    def wait(self, seconds):
        """Returns what appeared meanwhile. Ticks on which nothing is due are skipped."""
        self.seconds += seconds
        self.spent[self._activity] += seconds
        if self.seconds > MOST_HOURS * 3600:
            raise Stuck(f"Level {self.level} in {self.room['name']} after {MOST_HOURS} hours.")
        advance(self._game.world, round(seconds * TICKS_PER_SECOND))
        return self._read()

    def fight_attentively(self):
        with self.busy("fighting"):
            self._hands.fight(self.wait)

    @contextmanager
    def busy(self, activity):
        earlier, self._activity = self._activity, activity
        yield
        self._activity = earlier

    def _read(self):
        self._game.outbox.send()
        outputs = self._terminal.outputs
        if not outputs:
            return ""
        text = "".join(output.text for output in outputs).replace("\r\n", "\n")
        for output in outputs:
            self.gmcp.update(output.gmcp)
        outputs.clear()
        if self._transcript:
            self._transcript.write(text)
        if load_base().message_text("server-fault") in text:
            raise Stuck(f"A command failed in {self.room['name']}.")
        for reader in self.readers:
            reader(text)
        return text

    @property
    def room(self):
        return self.gmcp["Room.Info"]

    @property
    def can_see(self):
        return self.room["num"] != -1

    @property
    def level(self):
        return self.gmcp["Char.Status"]["level"]

    @property
    def coins(self):
        return self.gmcp["Char.Status"]["gold"]

    @property
    def vitals(self):
        return self.gmcp["Char.Vitals"]

    @property
    def fighting(self):
        return "enemypct" in self.vitals

    @property
    def health(self):
        return 100 * self.vitals["hp"] // self.vitals["maxhp"]

    @property
    def essence(self):
        return 100 * self.vitals["mp"] // self.vitals["maxmp"]
