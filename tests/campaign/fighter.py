"""One fight: sizing up the foe with `odds`, seeing it through, and resting afterwards."""

import re
from typing import NamedTuple

from tests.campaign import screens

RESTS_BELOW = 80
RESTS_UNTIL = 95
BOSS_AGGRESSIONS = (75, 50, 25)
CASTING_AGGRESSIONS = (75, 50, 25, 100)
# A swing's worth of time is thought as bad as losing this share of one's health.
PRICE_OF_A_SWING = 0.05


class Stance(NamedTuple):
    aggression: int
    aim: str


class Fighter:
    def __init__(self, seat, plan):
        self.seat, self.plan = seat, plan
        self.stances = {}
        """By foe and own level."""
        self.runners = set()
        self.answer = None
        """To a warning that has been read and not yet acted on."""
        self.sees_an_opening = False
        seat.readers.append(self._read)

    def _read(self, text):
        for answer in screens.answers(text) if " second" in text else ():
            self.answer = answer
        if "wide open!" in text or " footing." in text:
            self.sees_an_opening = text.rfind("wide open!") > text.rfind(" footing.")

    def give_orders(self, boss=False):
        """Potions are dear, so they are drunk early only against a boss."""
        self.seat.type("tactic clear")
        self._set("aggression", 50)
        casting = [f"cast {self.plan.spell}"] if self.plan.spell else []
        drinking = f"quaff healing below {55 if boss else 35}%"
        for order in ("flee below 25%", drinking, *self.plan.tactics, *casting):
            self.seat.type(f"tactic {order}")

    def prepare(self, defeats):
        """Before a boss: full health, every ward, and a stance that has not just failed."""
        self.give_orders(boss=True)
        self._set("aggression", BOSS_AGGRESSIONS[defeats % len(BOSS_AGGRESSIONS)])
        self._set("aim", "none")
        self.rest(below=100)
        for ward in self.plan.wards:
            self.seat.type(f"cast {ward}")
            self.seat.wait(1.5)

    def attack(self, foe):
        """Returns whether the player held the field."""
        seat = self.seat
        room = seat.room["num"]
        if (foe, seat.level) not in self.stances and (stance := self._size_up(foe)):
            self.stances[foe, seat.level] = stance
        if stance := self.stances.get((foe, seat.level)):
            self._set("aggression", stance.aggression)
            self._set("aim", "leg" if foe in self.runners else stance.aim)
        self.engage(foe)
        if re.search(r" flees \w+\.", self.fight_on()):
            self.runners.add(foe)
        return seat.room["num"] == room

    def engage(self, foe):
        """Unless the foe has begun."""
        if not self.seat.fighting:
            with self.seat.busy("fighting"):
                self.seat.type(
                    f"cast {self.plan.spell} {foe}" if self.plan.spell else f"kill {foe}"
                )

    def fight_on(self):
        """Tactics do the rest. Returns what was seen."""
        seat, seen = self.seat, []
        usual = seat.gmcp["Char.Status"]["aggression"]
        with seat.busy("fighting"):
            while seat.fighting:
                answer, self.answer = self.answer, None
                if answer and not (answer == "hold" and self.plan.spell):
                    seen.append(seat.type(answer))
                else:
                    wanted = 100 if self.sees_an_opening else usual
                    seen.append(self._set("aggression", wanted) or seat.wait(1))
        self.answer, self.sees_an_opening = None, False
        return "".join(seen)

    def rest(self, below=RESTS_BELOW):
        seat = self.seat
        self.fight_on()
        if self._freshness() >= below:
            return
        with seat.busy("resting"):
            seat.type("lie")
            while self._freshness() < max(below, RESTS_UNTIL) and not seat.fighting:
                seat.wait(1.5)
            while "You can't" in seat.type("stand"):
                pass
        if seat.fighting:
            self.rest(below)

    def _freshness(self):
        seat = self.seat
        return min(seat.health, seat.essence) if self.plan.spell else seat.health

    def _set(self, setting, value):
        """Returns the reply, if it had to be changed."""
        is_set = self.seat.gmcp["Char.Status"][setting] == value
        return "" if is_set else self.seat.type(f"{setting} {value}")

    def _odds(self, foe):
        return screens.odds(self.seat.type(f"odds {foe}"))

    def _size_up(self, foe):
        """None if the foe has gone, or the rules here leave nothing to choose."""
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
        time = PRICE_OF_A_SWING * self.seat.vitals["maxhp"]
        return max(exchanges, key=lambda key: exchanges[key][0] / (exchanges[key][1] + time))
