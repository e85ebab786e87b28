"""The handles through which a plugin reads the world, and asks for changes to it.

Each belongs to one call of a plugin's function. A handle shows the world as it was when that call
began, except for coins and the plugin's own state, which show the call's changes too.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

from msgspec import json
from pydantic import TypeAdapter

from content.schema.condition_fields import WrittenCondition
from content.schema.conditions import CONDITION_SECTIONS, Condition
from content.schema.values import LARGEST
from world.fight_state.engagement import check_may_attack, engage
from world.fighting.health import hurt
from world.items.containers import visible_in
from world.model.entities import Actor, Character, Creature, Item, Room
from world.model.facts.fighting import Harmed, Recovered
from world.model.refusal import Refusal
from world.model.world import World
from world.plugins.output import (
    Button,
    PluginOffered,
    PluginSaid,
    PluginSentGmcp,
    PluginTone,
    Text,
    has_own_commands,
    raising_refused,
    worded,
)
from world.plugins.transaction import Transaction
from world.rules.meters import points_in
from world.rules.noun_phrases import find, find_actor_here
from world.rules.sight import items_seen_by, not_seen_refusal
from world.rules.unit_messages import coins_amount
from world.stories.requirements import all_hold

_CONDITION: TypeAdapter[Condition] = TypeAdapter(WrittenCondition)
_GMCP_NAME = re.compile(r"[A-Za-z]\w*(\.\w+)+", re.ASCII)


def _whole(number: int, least: int) -> int:
    if not (isinstance(number, int) and least <= number <= LARGEST):
        raise ValueError(f"{number!r} is not a whole number from {least:,} to {LARGEST:,}")
    return int(number)


@dataclass(frozen=True, repr=False)
class GameHandle:
    """The whole game."""

    _call: Transaction

    @property
    def now(self) -> int:
        """The date, in seconds since 1970."""
        return self._call.world.plugin_host.now()

    @property
    def players(self) -> list["PlayerHandle"]:
        """Everyone who is playing, except unseen staff."""
        actors = self._call.world.actors.values()
        seen = (one for one in actors if isinstance(one, Character) and not one.unseen)
        return [PlayerHandle(self._call, one) for one in seen]

    def roll(self, sides: int) -> int:
        """Roll a die from the game's own dice, so that a seed gives the same game."""
        return self._call.dice.roll(_whole(sides, 1))

    @raising_refused()
    def find_account(self, name: str) -> "AccountHandle":
        """Return the account of the character with this name, playing or not, or refuse."""
        if not self._call.world.plugin_host.has_account(name := name.capitalize()):
            raise Refusal("no-such-character", name=name[:40])
        return AccountHandle(self._call, name)


@dataclass(frozen=True, repr=False)
class AccountHandle:
    """A character's owner, who may be away."""

    _call: Transaction
    name: str

    def ignores(self, name: str) -> bool:
        """Return whether they have typed `ignore` for the character with this name."""
        return self._call.world.plugin_host.ignores(self.name, name.capitalize())

    def tell(self, text: Text, tone: PluginTone = "plain") -> None:
        """Show them text, if they are playing."""
        if character := self._call.world.plugin_host.online(self.name):
            PlayerHandle(self._call, character).tell(text, tone)


@dataclass(frozen=True, repr=False)
class ItemHandle:
    _call: Transaction
    _item: Item

    @property
    def id(self) -> str:
        """The id of the item's definition, such as `town/rod`."""
        return self._item.type.id

    @property
    def name(self) -> str:
        return self._item.name


@dataclass(frozen=True, repr=False)
class RoomHandle:
    _call: Transaction
    _room: Room

    @property
    def id(self) -> str:
        return self._room.id

    @property
    def name(self) -> str:
        return self._room.definition.name

    @property
    def players(self) -> list["PlayerHandle"]:
        return [PlayerHandle(self._call, one) for one in self._room.characters.values()]

    @property
    def creatures(self) -> list["CreatureHandle"]:
        occupants = self._room.occupants.values()
        return [CreatureHandle(self._call, one) for one in occupants if isinstance(one, Creature)]

    @property
    def items(self) -> list[ItemHandle]:
        return [ItemHandle(self._call, item) for item in self._room.items.values()]

    def do(self, **steps: object) -> None:
        """Take builders' steps that need no player, as in `do(summon="wolf", close="north")`."""
        self._call.add_steps(steps, self._room, None, None)


@dataclass(frozen=True, repr=False)
class ActorHandle:
    """What players and creatures have in common."""

    _call: Transaction
    _actor: Actor

    @property
    def name(self) -> str:
        """The name as a sentence has it: `Ann` or `the rat`."""
        return self._actor.names.name

    @property
    def level(self) -> int:
        return self._actor.level

    @property
    def health(self) -> int:
        return self._actor.health

    @property
    def max_health(self) -> int:
        return self._actor.stats.max_health

    @property
    def room(self) -> RoomHandle:
        return RoomHandle(self._call, self._actor.room)

    @property
    def target(self) -> "PlayerHandle | CreatureHandle | None":
        """Whoever it is fighting."""
        target = self._actor.combat.target
        return handle_of(self._call, target) if target else None

    def meter(self, meter_id: str) -> int:
        """Return the points in a meter, or 0 if it has no such meter."""
        return points_in(self._actor, meter_id)


@dataclass(frozen=True, repr=False)
class CreatureHandle(ActorHandle):
    _actor: Creature

    @property
    def id(self) -> str:
        """The id of the creature's definition, such as `cellar/rat`."""
        return self._actor.type.id

    def do(self, player: "PlayerHandle | None" = None, /, **steps: object) -> None:
        """Take builders' steps as the creature's reaction would, as in `do(ann, attack=True)`."""
        character = player._actor if player else None
        self._call.add_steps(steps, self._actor.room, character, self._actor)

    @raising_refused()
    def hurt(self, damage: int, by: "PlayerHandle") -> None:
        """Deal damage, which starts a fight. Refuses wherever `kill` would."""
        attacker, creature = by._actor, self._actor
        self._call.check_may_act(creature.room, attacker)
        check_may_attack(attacker, creature)
        self._call.later(_strike, self._call.world, attacker, creature, _whole(damage, 1))


def _strike(world: World, attacker: Character, creature: Creature, damage: int) -> None:
    if world.is_present(creature) and world.is_present(attacker) and attacker.room is creature.room:
        engage(world, attacker, creature)
        world.emit(Harmed(creature, min(damage, creature.health), None, attacker))
        hurt(world, creature, damage, attacker)


@dataclass(frozen=True, repr=False)
class PlayerHandle(ActorHandle):
    _actor: Character

    @property
    def role(self) -> str:
        """`player`, `builder` or `admin`."""
        return self._call.world.plugin_host.role_of(self._actor)

    @property
    def account(self) -> AccountHandle:
        return AccountHandle(self._call, self._actor.name)

    @property
    def items(self) -> list[ItemHandle]:
        """What they carry or wear, except inside a closed container."""
        return [ItemHandle(self._call, one) for one in visible_in(self._call.world, self._actor)]

    @property
    def coins(self) -> int:
        return self._actor.progress.coins + self._call.coins[self._actor]

    @raising_refused()
    def add_coins(self, coins: int) -> None:
        """Give coins or, with a negative number, take them. Refuses if they have too few."""
        self._call.check_may_act(self._actor.room, self._actor)
        if self.coins + _whole(coins, -LARGEST) < 0:
            cost, left = coins_amount(-coins), coins_amount(self.coins)
            raise Refusal("plugin-too-few-coins", cost=cost, coins=left)
        self._call.later(_add_coins, self._call.world, self._actor, coins)
        self._call.coins[self._actor] += coins

    def do(self, **steps: object) -> None:
        """Take builders' steps on them, as in `do(take="bait", give="trout")`."""
        self._call.add_steps(steps, self._actor.room, self._actor, None)

    def meets(self, condition: str) -> bool:
        """Return whether a builder's condition holds for them, such as `carrying rod`."""
        call, room = self._call, self._actor.room
        parsed = _CONDITION.validate_python(condition, context={"zone": room.zone})
        if section := CONDITION_SECTIONS.get(parsed.subject):
            call.check_id(section, parsed.name, room)
        if parsed.subject == "chance":
            return call.dice.chance(parsed.number) != parsed.negated
        return all_hold(call.world, [parsed], room, self._actor)

    @raising_refused()
    def find_actor(self, text: str) -> "PlayerHandle | CreatureHandle":
        """Return whoever they can see by a typed name such as `2.rat`, or refuse."""
        return handle_of(self._call, find_actor_here(self._actor, text, lambda actor: True))

    @raising_refused()
    def find_item(self, text: str) -> ItemHandle:
        """Return what they carry or can see by a typed name, or refuse."""
        found = find(text, visible_in(self._call.world, self._actor), items_seen_by(self._actor))
        if found is None:
            raise not_seen_refusal(self._actor, "plugin-no-such-item", text=text[:40])
        return ItemHandle(self._call, found)

    @raising_refused()
    def speak(self, text: str) -> None:
        """Count words that others will read as their talk. Refuses if muted or too fast."""
        host = self._call.world.plugin_host
        host.check_may_speak(self._actor)
        self._call.later(host.charge_for_speech, self._actor, text)

    def tell(self, text: Text, tone: PluginTone = "plain") -> None:
        """Show them text. What has the tone `speech` is kept for `history` and `report`."""
        if tone not in get_args(PluginTone):
            raise ValueError(f"{tone!r} is not a tone")
        world = self._call.world
        shown = worded(world.base, text)
        has_links = has_own_commands(world.base, text, shown)
        self._call.later(world.emit, PluginSaid(self._actor, shown, tone, has_links))

    def offer(self, title: Text, buttons: Sequence[Button]) -> None:
        """Show buttons in the play page, in place of the last. Other clients get nothing."""
        world = self._call.world

        def in_words(button: Button) -> Button:
            texts = (worded(world.base, one) for one in (button.label, button.command, button.note))
            label, command, note = texts
            return Button(label, command, note, tuple(map(in_words, button.more)))

        offer = PluginOffered(self._actor, worded(world.base, title), tuple(map(in_words, buttons)))
        self._call.later(world.emit, offer)

    def send_gmcp(self, name: str, body: object) -> None:
        """Send their client a GMCP message, such as `Fishing.Catch`, with a body of JSON."""
        if not _GMCP_NAME.fullmatch(name):
            raise ValueError(f"{name!r} is not a name such as Fishing.Catch")
        sent = PluginSentGmcp(self._actor, name, json.encode(body))
        self._call.later(self._call.world.emit, sent)


def _add_coins(world: World, player: Character, coins: int) -> None:
    coins = max(coins, -player.progress.coins)  # An earlier step may have been the death of them.
    player.progress.coins += coins
    world.ledger.coin_flow["plugin"] += coins
    world.emit(Recovered(player, player.health))


def handle_of(call: Transaction, actor: Actor) -> PlayerHandle | CreatureHandle:
    if isinstance(actor, Character):
        return PlayerHandle(call, actor)
    assert isinstance(actor, Creature)
    return CreatureHandle(call, actor)
