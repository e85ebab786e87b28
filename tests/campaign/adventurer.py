"""The scripted player. It starts knowing the commands, and nothing of the world."""

from collections import Counter

from tests.campaign import screens
from tests.campaign.chart import Chart
from tests.campaign.fighter import Fighter
from tests.campaign.journal import Bout, Journal
from tests.campaign.keeper import POTIONS_FOR_A_BOSS, POTIONS_KEPT, Keeper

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
        self.seat, self.chart = seat, Chart()
        self.fighter, self.keeper = Fighter(seat, plan), Keeper(seat, plan)
        self.journal = Journal(seat, self.keeper)
        self.levels = {}
        """Of each being looked at; None for one that cannot be fought."""
        self.lairs = {}
        """By room: the boss not yet beaten, and the level at which to try."""
        self.setbacks = Counter()
        """Flights and deaths at this level, by foe."""
        self.explored = []
        """Areas, the newest last."""

    def play(self):
        """To the last level, and then against every boss that is left."""
        seat = self.seat
        self.fighter.give_orders()
        self._look()
        self._explore(seat.room["area"])
        while (level := seat.level) < LAST_LEVEL:
            self._begin_level(TRIES_AT_A_LEVEL)
            while seat.level == level:
                self._run_errands()
                self._hunt()
        self._begin_level(TRIES_AT_THE_END)
        return self.journal

    def _begin_level(self, tries):
        seat = self.seat
        self.setbacks.clear()
        self._follow("guide trainer", screens.moves)
        self.keeper.train()
        for index, zone in enumerate(screens.suggestions(seat.type("guide"))):
            if zone.area not in self.explored:
                self._follow("guide", lambda text, at=index: screens.suggestions(text)[at].moves)
                self._explore(zone.area, zone.highest_level)
        for room, (boss, level) in list(self.lairs.items()):
            if seat.level >= level and any(self._challenge(boss, room) for _ in range(tries)):
                del self.lairs[room]

    # Getting about.

    def _note_room(self, text):
        seat = self.seat
        beings = screens.beings(text)
        place = self.chart.note(seat.room, beings, seat.seconds)
        for being in dict.fromkeys(beings):
            if being not in self.levels and not seat.fighting:
                self._study(being)
        return place

    def _study(self, being):
        text = self.seat.type(f"look {being}")
        if "`list` shows" in text:
            self.keeper.trade()
        if screens.level(text) or "`" in text:
            self.levels[being] = screens.level(text)

    def _look(self):
        return self._note_room(self.seat.type("look"))

    def _step(self, move):
        """Returns whether it led where it should; a fight may end anywhere."""
        seat = self.seat
        goal = seat.room["exits"].get(move)
        with seat.busy("walking"):
            text = seat.type(move)
        if "Exits:" in text:
            self._note_room(text)
        if seat.fighting or seat.room["num"] != goal:
            self._recover()
        return seat.room["num"] == goal

    def _recover(self):
        self.fighter.fight_on()
        self.keeper.loot()
        self.fighter.rest()
        self._look()

    def _follow(self, question, read_moves):
        while not all(map(self._step, read_moves(self.seat.type(question)))):
            pass

    def _routes(self):
        if self.seat.room["num"] not in self.chart.places:
            self._look()
        return self.chart.routes(self.seat.room["num"])

    def _go(self, room, short_by=0):
        """Returns the moves that are left."""
        while len(route := self._routes()[room]) > short_by:
            all(map(self._step, route[: len(route) - short_by]))
        return route

    def _explore(self, area, highest_level=None):
        """Enter every room but, in the wilds, one where a named being is no shopkeeper."""
        seat = self.seat
        while unentered := self.chart.unentered(area) - set(self.lairs):
            room = next(room for room in self._routes() if room in unentered)
            if not (move := self._go(room, short_by=1)):
                continue
            beyond = seat.type(f"look {move}") if highest_level else ""
            named = list(filter(screens.has_own_name, screens.beings(beyond)))
            if named and screens.moves(seat.type("guide shop")) != [move]:
                self.lairs[room] = named[0], highest_level
            else:
                self._step(move)
        self.explored.append(area)

    # Making a living.

    def _run_errands(self, potions=POTIONS_KEPT):
        keeper, routes = self.keeper, self._routes()
        shop = keeper.shop_worth_a_trip(routes, potions)
        if shop is None and keeper.unsold >= FULL_PACK:
            shop = next(room for room in routes if room in keeper.shops)
        if shop is not None:
            self._go(shop)
            keeper.trade(potions)

    def _appeal(self, foe):
        """Up to its own level, higher is better, but not after a beating."""
        level = self.levels.get(foe)
        if level is None or level > self.seat.level or screens.has_own_name(foe):
            return None
        return STEPS_PER_LEVEL * (level - self.setbacks[foe])

    def _quarry(self):
        """The room and the foe most worth the walk, if any should be there by now."""
        choices = []
        for room, route in self._routes().items():
            if place := self.chart.places.get(room):
                outgrown = STEPS_PER_LEVEL * (place.area != self.explored[-1])
                restocked = self.seat.seconds - place.seen_at > SECONDS_TO_RESTOCK
                for foe in place.usual if restocked else place.beings:
                    if (appeal := self._appeal(foe)) is not None:
                        choices.append((appeal - outgrown - len(route), room, foe))
        return max(choices)[1:] if choices else None

    def _hunt(self):
        seat = self.seat
        self.fighter.rest()
        quarry = self._quarry()
        if quarry is None:
            with seat.busy("waiting"):
                seat.wait(5)
            return
        room, foe = quarry
        self._go(room)
        place = self.chart.places[room]
        if place.seen_at < seat.seconds:
            place = self._look()
        if foe not in place.beings:
            return
        if self.fighter.attack(foe):
            place.beings.remove(foe)
            self.keeper.loot()
        else:
            self.setbacks[foe] += 1 if seat.room["area"] == place.area else SETBACKS_FOR_A_DEATH

    def _challenge(self, boss, room):
        """Returns whether the boss fell."""
        seat, fighter = self.seat, self.fighter
        self._run_errands(POTIONS_FOR_A_BOSS)
        move = self._go(room, short_by=1)
        fighter.prepare()
        level, kills = seat.level, self.journal.kills
        with seat.busy("walking"):
            seat.type(move)
        held = seat.room["num"] == room and fighter.attack(boss)
        won = held and self.journal.kills > kills
        self.journal.bouts.append(Bout(boss, level, won))
        self._recover()
        fighter.give_orders()
        return won
