"""One fight: sizing up the foe with `odds`, seeing it through, and resting afterwards."""

import re
from typing import NamedTuple

from tests.campaign import screens
from tests.campaign.turns import Turns

RESTS_BELOW = 80
RESTS_UNTIL = 95
SPARE_ESSENCE = 10
CASTING_AGGRESSIONS = (75, 50, 25, 100)
# A swing's worth of time is thought as bad as losing this share of one's health.
PRICE_OF_A_SWING = 0.05


class Stance(NamedTuple):
    aggression: int
    aim: str


class Fighter:
    def __init__(self, console, plan):
        self.console, self.plan = console, plan
        self.stances = {}
        """By foe and own level."""
        self.runners = set()
        self.turns = Turns(console, plan)

    def give_orders(self, boss=False):
        """Set the tactics. Potions are dear, so they are drunk early only against a boss."""
        self.console.type("tactic clear")
        self._set("aggression", 50)
        casting = [f"cast {self.plan.spell}"] if self.plan.spell else []
        drinking = f"quaff healing below {60 if boss else 35}%"
        fleeing = f"flee below {12 if boss else 25}%"
        for order in (fleeing, drinking, *self.plan.tactics, *casting):
            self.console.type(f"tactic {order}")

    def prepare(self):
        """Get ready for a boss: full health, and every ward."""
        self.give_orders(boss=True)
        self._set("aim", "none")
        self.rest(below=100)
        for ward in self.plan.wards:
            self.console.type(f"cast {ward}")
            self.console.wait(1.5)

    def attack(self, foe):
        """Fight the foe to the end, and return whether the player won."""
        console = self.console
        room = console.room["num"]
        if (foe, console.level) not in self.stances and (stance := self._size_up(foe)):
            self.stances[foe, console.level] = stance
        if stance := self.stances.get((foe, console.level)):
            self._set("aggression", stance.aggression)
            self._set("aim", "leg" if foe in self.runners else stance.aim)
        self.engage(foe)
        if re.search(r" flees \w+\.", self.fight_on()):
            self.runners.add(foe)
        return console.room["num"] == room

    def engage(self, foe):
        """Start the fight, unless the foe has already started it."""
        if not self.console.fighting:
            with self.console.busy("fighting"):
                self.console.type(
                    f"cast {self.plan.spell} {foe}" if self.plan.spell else f"kill {foe}"
                )

    def fight_on(self):
        """See the fight through, and return the text that appeared."""
        console, seen = self.console, []
        usual = console.gmcp["Char.Status"]["aggression"]
        with console.busy("fighting"):
            while console.fighting:
                command = self.turns.next_command(usual)
                seen.append(console.type(command) if command else console.wait(0.5))
        self.turns.sees_an_opening = False
        return "".join(seen)

    def rest(self, below=RESTS_BELOW):
        console = self.console
        self.fight_on()
        for_a_boss = below == 100
        if self._freshness(for_a_boss) >= below:
            return
        with console.busy("resting"):
            console.type("lie")
            while self._freshness(for_a_boss) < max(below, RESTS_UNTIL) and not console.fighting:
                console.wait(1.5)
            while "You can't" in console.type("stand"):
                pass
        if console.fighting:
            self.rest(below)

    def _freshness(self, for_a_boss):
        console = self.console
        # Part of a caster's pool is enough for an ordinary fight, and walking refills the rest.
        essence = console.essence if for_a_boss else console.essence + SPARE_ESSENCE
        return min(console.health, essence) if self.plan.spell else console.health

    def _set(self, setting, value):
        """Change a setting if it differs, and return the reply if it did."""
        is_set = self.console.gmcp["Char.Status"][setting] == value
        return "" if is_set else self.console.type(f"{setting} {value}")

    def _odds(self, foe):
        return screens.odds(self.console.type(f"odds {foe}"))

    def _size_up(self, foe):
        """Choose a stance from `odds`. None if the foe has gone, or there is nothing to choose."""
        self._set("aim", "none")
        odds = self._odds(foe)
        exchanges = odds.by_aggression
        if not exchanges:
            return None
        if self.plan.spell:
            dealt = odds.by_spell.get(self.plan.spell, {})
            casting = {at: (dealt.get(at, 0), exchanges[at][1]) for at in CASTING_AGGRESSIONS}
            return Stance(self._best(casting), "none")
        aggression = self._best(exchanges)
        self._set("aggression", aggression)
        aims = self._odds(foe).by_aim
        return Stance(aggression, max(aims, key=aims.get, default="none"))

    def _best(self, exchanges):
        time = PRICE_OF_A_SWING * self.console.vitals["maxhp"]
        return max(exchanges, key=lambda key: exchanges[key][0] / (exchanges[key][1] + time))
