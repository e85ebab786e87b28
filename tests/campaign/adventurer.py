"""The scripted player. It starts knowing the commands, and nothing of the world."""

from collections import Counter

from tests.campaign import screens
from tests.campaign.fighter import Fighter
from tests.campaign.journal import Bout, Journal
from tests.campaign.keeper import POTIONS_FOR_A_BOSS, POTIONS_KEPT, Keeper
from tests.campaign.quester import Quester
from tests.campaign.walker import Walker

LAST_LEVEL = 20
TRIES_AT_A_LEVEL = 2
TRIES_AT_THE_END = 10
SETBACKS_FOR_A_DEATH = 3
FULL_PACK = 8
SECONDS_TO_RESTOCK = 60
# A foe one level higher is worth this many more steps.
STEPS_PER_LEVEL = 4


class Adventurer:
    def __init__(self, seat, plan):
        self.seat = seat
        self.fighter, self.keeper = Fighter(seat, plan), Keeper(seat, plan)
        self.walker = Walker(seat, self.fighter, self.keeper)
        self.quester = Quester(seat, self.walker)
        self.journal = Journal(seat, self.keeper)
        self.boss_levels = {}
        """By lair: the level at which to try, which is the highest of its zone."""
        self.setbacks = Counter()
        """Flights and deaths at this level, by foe."""

    def play(self):
        """To the last level, and then through what is left of the story."""
        seat = self.seat
        self.fighter.give_orders()
        self.walker.look()
        self.walker.explore(seat.room["area"])
        self.quester.do_all()
        while (level := seat.level) < LAST_LEVEL:
            self._begin_level(TRIES_AT_A_LEVEL)
            while seat.level == level:
                self._run_errands()
                self._hunt()
        self._begin_level(TRIES_AT_THE_END)
        return self.journal

    def _begin_level(self, tries):
        seat, walker = self.seat, self.walker
        self.setbacks.clear()
        walker.follow("guide trainer", screens.moves)
        self.keeper.train()
        for index, zone in enumerate(screens.suggestions(seat.type("guide"))):
            if zone.area not in walker.explored:
                walker.follow("guide", lambda text, at=index: screens.suggestions(text)[at].moves)
                walker.explore(zone.area)
                for lair in walker.lairs:
                    self.boss_levels.setdefault(lair, zone.highest_level)
        for lair, boss in list(walker.lairs.items()):
            is_due = seat.level >= self.boss_levels[lair]
            if is_due and any(self._challenge(boss, lair) for _ in range(tries)):
                del walker.lairs[lair]
                self.quester.do_all()

    def _run_errands(self, potions=POTIONS_KEPT):
        keeper, routes = self.keeper, self.walker.routes()
        shop = keeper.shop_worth_a_trip(routes, potions)
        if shop is None and keeper.unsold >= FULL_PACK:
            shop = next(room for room in routes if room in keeper.shops)
        if shop is not None:
            self.walker.go(shop)
            keeper.trade(potions)

    def _appeal(self, foe):
        """Up to its own level, higher is better, but not after a beating."""
        level = self.walker.levels.get(foe)
        if level is None or level > self.seat.level or screens.has_own_name(foe):
            return None
        return STEPS_PER_LEVEL * (level - self.setbacks[foe])

    def _quarry(self):
        """The room and the foe most worth the walk, if any should be there by now."""
        walker, choices = self.walker, []
        for room, route in walker.routes().items():
            if (place := walker.chart.places.get(room)) and room not in self.boss_levels:
                outgrown = STEPS_PER_LEVEL * (place.area != walker.explored[-1])
                restocked = self.seat.seconds - place.seen_at > SECONDS_TO_RESTOCK
                for foe in place.usual if restocked else place.beings:
                    if (appeal := self._appeal(foe)) is not None:
                        choices.append((appeal - outgrown - len(route), room, foe))
        return max(choices)[1:] if choices else None

    def _hunt(self):
        seat, walker = self.seat, self.walker
        self.fighter.rest()
        quarry = self._quarry()
        if quarry is None:
            with seat.busy("waiting"):
                seat.wait(5)
            return
        room, foe = quarry
        walker.go(room)
        place = walker.chart.places[room]
        if place.seen_at < seat.seconds:
            place = walker.look()
        if foe not in place.beings:
            return
        deaths = self.journal.deaths
        if self.fighter.attack(foe):
            place.beings.remove(foe)
            self.keeper.loot()
        else:
            self.setbacks[foe] += SETBACKS_FOR_A_DEATH if self.journal.deaths > deaths else 1

    def _challenge(self, boss, lair):
        """Returns whether the boss fell."""
        seat, fighter = self.seat, self.fighter
        self._run_errands(POTIONS_FOR_A_BOSS)
        [move] = self.walker.go(lair, short_by=1)
        fighter.prepare(defeats=sum(bout.boss == boss for bout in self.journal.bouts))
        level, felled = seat.level, self.journal.bosses_felled
        with seat.busy("walking"):
            seat.type(move)
        fighter.engage(boss)
        fighter.fight_on()
        won = self.journal.bosses_felled > felled
        self.journal.bouts.append(Bout(boss, level, won))
        self.walker.recover()
        fighter.give_orders()
        return won
