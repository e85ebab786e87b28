"""The scripted player. It starts knowing the commands, and nothing of the world."""

from collections import Counter

from tests.campaign import screens
from tests.campaign.fighter import Fighter
from tests.campaign.journal import BossAttempt, Journal
from tests.campaign.quester import Quester
from tests.campaign.shopper import POTIONS_FOR_A_BOSS, POTIONS_KEPT, Shopper
from tests.campaign.walker import Walker

LAST_LEVEL = 20
TRIES_AT_A_LEVEL = 2
TRIES_AT_THE_END = 10
SETBACKS_FOR_A_DEATH = 3
FULL_PACK = 8
SECONDS_TO_RESTOCK = 60
SECONDS_FOR_A_BOSS_TO_RETURN = 600
# A foe one level higher is worth this many more steps.
STEPS_PER_LEVEL = 4


class Adventurer:
    def __init__(self, console, plan):
        self.console = console
        self.fighter, self.shopper = Fighter(console, plan), Shopper(console, plan)
        self.walker = Walker(console, self.fighter, self.shopper)
        self.quester = Quester(console, self.walker)
        self.journal = Journal(console, self.shopper)
        self.boss_levels = {}
        """By lair: the level at which to try, which is the highest of its zone."""
        self.setbacks = Counter()
        """Flights and deaths at this level, by foe."""

    def play(self):
        """Play to the last level, and then through what is left of the story."""
        console = self.console
        console.type("hints on")
        self.fighter.give_orders()
        self.walker.look()
        self.walker.explore(console.room["area"])
        self.quester.do_all()
        while (level := console.level) < LAST_LEVEL:
            self._begin_level(TRIES_AT_A_LEVEL)
            while console.level == level:
                self._run_errands()
                self._hunt()
        self._begin_level(TRIES_AT_THE_END)
        if not self.journal.has_finished_the_story:
            # The last quest calls on bosses, and one that has just been killed must come back.
            until = console.seconds + SECONDS_FOR_A_BOSS_TO_RETURN
            while console.seconds < until:
                self._hunt()
            self.quester.do_all()
        return self.journal

    def _begin_level(self, tries):
        console, walker = self.console, self.walker
        self.setbacks.clear()
        walker.follow("guide trainer", screens.moves)
        self.shopper.train()
        for index, zone in enumerate(screens.suggestions(console.type("guide"))):
            if zone.area not in walker.explored:
                walker.follow("guide", lambda text, at=index: screens.suggestions(text)[at].moves)
                walker.explore(zone.area)
                for lair in walker.lairs:
                    self.boss_levels.setdefault(lair, zone.highest_level)
        for lair, boss in list(walker.lairs.items()):
            is_due = console.level >= self.boss_levels[lair]
            if is_due and any(self._challenge(boss, lair) for _ in range(tries)):
                del walker.lairs[lair]
                self.quester.do_all()

    def _run_errands(self, potions=POTIONS_KEPT):
        shopper, routes = self.shopper, self.walker.routes()
        shop = shopper.shop_worth_a_trip(routes, potions)
        if shop is None and shopper.unsold >= FULL_PACK:
            shop = next(room for room in routes if room in shopper.shops)
        if shop is not None:
            self.walker.go(shop)
            shopper.trade(potions)

    def _appeal(self, foe):
        """Score a foe: higher levels are better, up to the player's own, unless it lost to them."""
        level = self.walker.levels.get(foe)
        if level is None or level > self.console.level or screens.has_own_name(foe):
            return None
        return STEPS_PER_LEVEL * (level - self.setbacks[foe])

    def _quarry(self):
        """Return the room and the foe most worth the walk, if any should be there by now."""
        walker, choices = self.walker, []
        for room, route in walker.routes().items():
            if (place := walker.explored_map.places.get(room)) and room not in self.boss_levels:
                outgrown = STEPS_PER_LEVEL * (place.area != walker.explored[-1])
                restocked = self.console.seconds - place.seen_at > SECONDS_TO_RESTOCK
                for foe in place.usual if restocked else place.beings:
                    if (appeal := self._appeal(foe)) is not None:
                        choices.append((appeal - outgrown - len(route), room, foe))
        return max(choices)[1:] if choices else None

    def _hunt(self):
        console, walker = self.console, self.walker
        self.fighter.rest()
        quarry = self._quarry()
        if quarry is None:
            with console.busy("waiting"):
                console.wait(5)
            return
        room, foe = quarry
        walker.go(room)
        place = walker.explored_map.places[room]
        if place.seen_at < console.seconds:
            place = walker.look()
        if foe not in place.beings:
            return
        deaths = self.journal.deaths
        if self.fighter.attack(foe):
            place.beings.remove(foe)
            self.shopper.loot()
        else:
            self.setbacks[foe] += SETBACKS_FOR_A_DEATH if self.journal.deaths > deaths else 1

    def _challenge(self, boss, lair):
        """Returns whether the boss fell."""
        console, fighter = self.console, self.fighter
        self._run_errands(POTIONS_FOR_A_BOSS)
        while console.level == LAST_LEVEL and self.shopper.potions < POTIONS_KEPT:
            self._hunt()  # There is no next level to wait for, so it earns the potions now.
            self._run_errands(POTIONS_FOR_A_BOSS)
        [move] = self.walker.go(lair, short_by=1)
        fighter.prepare()
        level, felled = console.level, self.journal.bosses_felled
        with console.busy("walking"):
            console.type(move)
        fighter.engage(boss)
        console.fight_attentively()
        won = self.journal.bosses_felled > felled
        self.journal.bouts.append(BossAttempt(boss, level, won))
        self.walker.recover()
        fighter.give_orders()
        return won
