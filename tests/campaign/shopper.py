"""The player's belongings and skills: looting, shopping and training."""

import re
from collections import Counter

from tests.campaign import screens

POTIONS_KEPT = 2
POTIONS_FOR_A_BOSS = 3
# A potion that heals less than this share of one's health is not worth a swing.
LEAST_HEALING = 0.25


class Shopper:
    def __init__(self, console, plan):
        self.console, self.plan = console, plan
        self.worn = screens.equipment(console.type("equipment"))
        self.shops = {}
        """The wares last listed, by room."""
        self.known = {}
        """Figures, by an item's name."""
        self.potions = 0
        self.unsold = 0
        console.readers.append(self._count_drinks)

    def _count_drinks(self, text):
        self.potions -= text.count("You drink ")

    def loot(self):
        for name in re.findall(r"You take (\D.*?) from", self.console.type("loot")):
            figures = self._figures(name)
            if self._gain(figures) > 0:
                self._put_on(name, figures)
            if self._heals_enough(figures):
                self.potions += 1
            else:
                self.unsold += 1

    def shop_worth_a_trip(self, routes, potions=POTIONS_KEPT):
        """Return the nearest shop with needed potions, or with two things to wear."""
        for room in routes:
            wares = self.shops.get(room, ())
            if self.potions <= potions // 3 and self._potion(wares):
                return room
            if len(basket := self._basket(wares)) > 1 or any(
                ware.figures.use == self.plan.style for ware in basket
            ):
                return room
        return None

    def trade(self, potions=POTIONS_KEPT):
        console = self.console
        wares = self.shops[console.room["num"]] = screens.wares(console.type("list"))
        self._sell()
        while self.potions < potions and (potion := self._potion(wares)):
            if "You buy" not in console.type(f"buy {potion.name}"):
                break
            self.potions += 1
        for ware in self._basket(wares):
            if "You buy" in console.type(f"buy {ware.name}"):
                self._put_on(ware.name, ware.figures)
                self.unsold += 1
        if self.unsold:
            self._sell()

    def train(self):
        """Train the skill that is furthest behind its share, saving up for it if need be."""
        points, skills = screens.skills(self.console.type("skills"))
        shares, bought = self.plan.training, Counter()
        while open_skills := [s for s in shares if skills[s][0] + bought[s] < skills[s][1]]:
            skill = min(open_skills, key=lambda s: (skills[s][0] + bought[s]) / shares[s])
            points -= skills[skill][2]
            if points < 0:
                break
            bought[skill] += 1
        for skill, ranks in bought.items():
            self.console.type(f"train {skill} {ranks}")

    def _sell(self):
        """Sell everything except potions that still heal enough to be worth drinking."""
        self.potions = self.unsold = 0
        for name in screens.pack(self.console.type("inventory")):
            if self._heals_enough(self._figures(name)):
                self.potions += 1
            elif "no use for" in self.console.type(f"sell {name}"):
                self.console.type(f"drop {name}")

    def _figures(self, name):
        if name not in self.known:
            self.known[name] = screens.figures(self.console.type(f"look {name}"))
        return self.known[name]

    def _gain(self, figures):
        return figures.rating - self.worn.get(figures.use, figures.rating)

    def _heals_enough(self, figures):
        least = LEAST_HEALING * self.console.vitals["maxhp"]
        return figures.use == "health" and figures.rating >= least

    def _put_on(self, name, figures):
        self.console.type(f"{'wield' if figures.use == self.plan.style else 'wear'} {name}")
        self.worn = screens.equipment(self.console.type("equipment"))

    def _potion(self, wares):
        potions = [
            ware
            for ware in wares
            if self._heals_enough(ware.figures) and ware.price <= self.console.coins
        ]
        return max(potions, key=lambda ware: ware.figures.rating, default=None)

    def _basket(self, wares):
        """Choose what to buy: the weapon first, then the most armor for the money."""
        better = [ware for ware in wares if self._gain(ware.figures) > 0]
        better.sort(
            key=lambda ware: (
                ware.figures.use != self.plan.style,
                ware.price / self._gain(ware.figures),
            )
        )
        basket, coins = {}, self.console.coins
        for ware in better:
            if ware.price <= coins and ware.figures.use not in basket:
                basket[ware.figures.use] = ware
                coins -= ware.price
            elif ware.figures.use == self.plan.style and not basket:
                break
        return list(basket.values())
