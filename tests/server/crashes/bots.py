"""Bots that trade, loot, shop, die and quit over real sockets, in a world of known prices."""

import asyncio
from collections import Counter

import yaml

from combat.arithmetic import percent_of
from tests.server.crashes.ledger import COINS, Ledger

PARTIES = {"east": ("Ann", "Bob", "Cyd"), "west": ("Dot", "Eve", "Fay")}
KINDS = ("gem", "ring", "pelt")
PRICE, RESALE, PURSE, DEATH_PERCENT, MOST_OF_A_KIND = 10, 4, 7, 10, 20

CRASHED = "stopped unexpectedly"

WORLD = f"""
name: Crash Town
start: town/square
growth: {{coins: 5000}}
tables:
  timing: {{swing: 0.1s, item_decay: 24h}}
  # A fumble that killed a second rat would leave a purse that the ledger does not expect.
  harm: {{fumbles: {{bystander: 0}}}}
  stakes: {{death_coins: {DEATH_PERCENT}, revived_health: 100, resale_percent: 40}}
"""


def world_texts():
    rooms = {"square": {"name": "The Square", "exits": {way: f"{way}-market" for way in PARTIES}}}
    spawns = []
    for way in PARTIES:
        market, den, pit = (f"{way}-{place}" for place in ("market", "den", "pit"))
        rooms[market] = {"name": "A Market", "safe": True, "exits": {"north": den, "down": pit}}
        rooms[den] = {"name": "A Den", "exits": {"south": market}}
        rooms[pit] = {"name": "A Pit", "exits": {"up": market}}
        spawns += [
            {"creature": "keeper", "room": market},
            {"creature": "rat", "room": den, "respawn": "1s", "count": 10},
            {"creature": "ogre", "room": pit},
        ]
    creatures = {
        "keeper": {"name": "the keeper", "level": 1, "shop": {"sells": list(KINDS)}},
        "rat": {
            **{"name": "a rat", "level": 1, "health": 1, "pbn": 0, "pdr": 0, "swing_time": "1m"},
            **{"armor": {"rating": 0}, "coins": PURSE, "loot": [{"item": "pelt", "chance": 100}]},
        },
        "ogre": {
            **{"name": "an ogre", "level": 20, "build": ["boss"], "health": 1_000_000, "por": 900},
            **{"swing_time": "0.1s", "weapon": {"damage": 5000}},
        },
    }
    items = {kind: {"name": f"a {kind}", "weight": 0, "value": PRICE} for kind in KINDS}
    zone = {"name": "Town", "rooms": rooms, "creatures": creatures, "items": items}
    return {"world.yaml": WORLD, "zones/town.yaml": yaml.safe_dump({**zone, "spawns": spawns})}


class Interrupted(ConnectionError):
    """A process has been killed, so the bot's ledger ends here."""


def believed(text):
    """After a crash, an answer is about a game that has gone back to its last checkpoint."""
    if CRASHED in text:
        raise Interrupted
    return text


class Bot:
    def __init__(self, name, server):
        self.name, self._server = name, server
        self.logged_in = self.halted = False

    async def type(self, line, answer):
        if self.halted:
            raise Interrupted
        return believed(await self.link.type(line, f"{answer}|{CRASHED}"))

    async def insist(self, line, success, refusal="You can't"):
        """A fumble may have floored the bot, or its prey be yet to respawn."""
        while success not in await self.type(line, f"{success}|{refusal}"):
            await asyncio.sleep(0.05)

    async def log_in(self, coins):
        self.link = await self._server.log_in(self.name)
        self.logged_in = True
        assert f"Coins: {coins:,}." in await self.type("inventory", "Coins: ")


class Party:
    def __init__(self, way, server, holdings, dice):
        self.way, self.dice = way, dice
        self.floor = f"town/{way}-market"
        self.bots = [Bot(name, server) for name in PARTIES[way]]
        self.ledger = Ledger(holdings)
        self.deeds = Counter()

    async def gather(self):
        for bot in self.bots:
            await bot.log_in(self._has(bot.name, COINS))
            await bot.type("recall", "find the way back|already there")
            await bot.insist(self.way, "A Market")

    async def play(self, saving):
        """Until a process is killed. Without `saving`, only its own checkpoints keep anything."""
        weights = {self.give: 30, self.pay: 30, self.drop: 10, self.get: 10, self.buy: 10}
        weights |= {self.sell: 10, self.loot: 2, self.die: 2}
        weights |= {self.save: 1, self.quit: 2} if saving else {}
        while True:
            (deed,) = self.dice.choices(list(weights), list(weights.values()))
            await deed(*self.dice.sample(self.bots, 2), self.dice.choice(KINDS))
            await asyncio.sleep(0.002)

    def _has(self, holder, kind):
        return self.ledger.holdings[holder, kind]

    def _has_room(self, bot, kind):
        return self._has(bot.name, kind) < MOST_OF_A_KIND

    async def _do(self, bot, line, answer, changes, deed=None):
        self.ledger.expect(changes)
        await bot.type(line, answer)
        self.ledger.answered()
        self.deeds[deed or line.split()[0]] += 1

    async def give(self, bot, other, kind):
        if self._has(bot.name, kind) and self._has_room(other, kind):
            changes = {(bot.name, kind): -1, (other.name, kind): 1}
            await self._do(bot, f"give {kind} {other.name}", "You give", changes)

    async def pay(self, bot, other, kind):
        if purse := self._has(bot.name, COINS):
            coins = self.dice.randint(1, min(purse, 99))
            changes = {(bot.name, COINS): -coins, (other.name, COINS): coins}
            await self._do(bot, f"give {coins} coins {other.name}", "You give", changes)

    async def drop(self, bot, other, kind):
        if self._has(bot.name, kind) and self._has(self.floor, kind) < MOST_OF_A_KIND:
            changes = {(bot.name, kind): -1, (self.floor, kind): 1}
            await self._do(bot, f"drop {kind}", "You drop", changes)

    async def get(self, bot, other, kind):
        if self._has(self.floor, kind) and self._has_room(bot, kind):
            changes = {(bot.name, kind): 1, (self.floor, kind): -1}
            await self._do(bot, f"get {kind}", "You take", changes)

    async def buy(self, bot, other, kind):
        if self._has(bot.name, COINS) >= PRICE and self._has_room(bot, kind):
            changes = {(bot.name, kind): 1, (bot.name, COINS): -PRICE}
            await self._do(bot, f"buy {kind}", "You buy", changes)

    async def sell(self, bot, other, kind):
        if self._has(bot.name, kind):
            changes = {(bot.name, kind): -1, (bot.name, COINS): RESALE}
            await self._do(bot, f"sell {kind}", "You sell", changes)

    async def loot(self, bot, other, kind):
        if self._has_room(bot, "pelt"):
            await bot.insist("north", "A Den")
            await bot.insist("kill rat", "You gain", "You see no")
            changes = {(bot.name, "pelt"): 1, (bot.name, COINS): PURSE}
            await self._do(bot, "loot", "You take a pelt", changes)
            await bot.insist("south", "A Market")

    async def die(self, bot, other, kind):
        await bot.insist("down", "A Pit")
        cost = percent_of(self._has(bot.name, COINS), DEATH_PERCENT)
        await self._do(bot, "kill ogre", "Death has cost", {(bot.name, COINS): -cost}, "die")
        await bot.insist(self.way, "A Market")

    async def save(self, bot, other, kind):
        await self._do(bot, "save", r"Saved\.", {})
        self.ledger.saved()

    async def quit(self, bot, other, kind):
        if bot.halted:
            raise Interrupted
        bot.logged_in = False
        bot.link.send("quit")
        if "Saved." not in believed(await bot.link.rest()):
            raise ConnectionError(f"{bot.name} quit, and was not told `Saved.`")
        self.deeds["quit"] += 1
        self.ledger.saved()
        await bot.log_in(self._has(bot.name, COINS))
