"""Wraps a plugin's listeners, conditions and steps as entries of the registry."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

from combat.record import Record
from content.schema.conditions import Condition
from world.model.entities import Actor, Character, Creature, Item, Room
from world.model.facts import Scene
from world.model.facts.characters import GainedLevel
from world.model.facts.fighting import Fell, Swung
from world.model.facts.items import Dropped, Took
from world.model.facts.places import Arrived
from world.model.facts.stories import QuestFinished, Spoke
from world.model.refusal import Refusal
from world.model.world import World
from world.plugins.handles import (
    CreatureHandle,
    GameHandle,
    ItemHandle,
    PlayerHandle,
    RoomHandle,
    handle_of,
)
from world.plugins.transaction import PluginFault, Transaction
from world.stories.requirements import ConditionContext
from world.stories.steps import StepContext

EventName = Literal[
    "login", "enter", "say", "get", "drop", "hit", "hurt", "victory", "death", "level", "quest"
]


@dataclass(frozen=True)
class PluginEvent:
    """Something that a player did, or that happened to one."""

    player: PlayerHandle
    room: RoomHandle
    """Where it happened. The player may have moved on."""
    foe: PlayerHandle | CreatureHandle | None
    item: ItemHandle | None
    number: int
    text: str


@dataclass(frozen=True)
class PluginScene:
    """Where a builder's condition is asked or a step is taken, and who is part of it."""

    room: RoomHandle
    player: PlayerHandle | None
    creature: CreatureHandle | None


class _Parts(Record, frozen=True):
    """The parts of a fact that make an event. There is none unless `player` is a character."""

    player: Actor | None
    foe: Actor | None = None
    item: Item | None = None
    number: int = 0
    text: str = ""


def _blow(player: Actor, foe: Actor, swung: Swung) -> _Parts:
    return _Parts(player if swung.outcome.part else None, foe, number=swung.outcome.amount)


EVENTS: dict[EventName, tuple[type, Callable[[Any], _Parts]]] = {
    "login": (Arrived, lambda it: _Parts(it.actor if it.passage == "login" else None)),
    "enter": (Arrived, lambda it: _Parts(it.actor)),
    "say": (Spoke, lambda it: _Parts(it.actor, text=it.text)),
    "get": (Took, lambda it: _Parts(it.actor, item=it.item)),
    "drop": (Dropped, lambda it: _Parts(it.actor, item=it.item)),
    "hit": (Swung, lambda it: _blow(it.actor, it.target, it)),
    "hurt": (Swung, lambda it: _blow(it.target, it.actor, it)),
    "victory": (Fell, lambda it: _Parts(it.winner, it.actor)),
    "death": (Fell, lambda it: _Parts(it.actor if it.fatal else None, it.winner)),
    "level": (GainedLevel, lambda it: _Parts(it.actor, number=it.level)),
    "quest": (QuestFinished, lambda it: _Parts(it.actor, text=it.quest_id)),
}
"""For each event, the type of fact that it is made from, and how."""


def hear(
    plugin: str, name: EventName, handler: Callable[..., None], world: World, fact: Any, at: Scene
) -> None:
    """Call a listener, once every other listener has been given the fact."""
    parts = EVENTS[name][1](fact)
    # Unseen staff still need their own mail at login, but nothing else may give them away.
    if isinstance(parts.player, Character) and (name == "login" or not parts.player.unseen):
        world.events.afterwards(partial(_notify, plugin, handler, world, parts, at.room))


def _notify(
    plugin: str, handler: Callable[..., None], world: World, parts: _Parts, room: Room
) -> None:
    call, player = Transaction(world, room), parts.player
    if isinstance(player, Character) and world.is_present(player):
        foe = handle_of(call, parts.foe) if parts.foe else None
        item = ItemHandle(call, parts.item) if parts.item else None
        event = PluginEvent(
            PlayerHandle(call, player), RoomHandle(call, room), foe, item, parts.number, parts.text
        )
        call.run_and_report(plugin, lambda: handler(GameHandle(call), event), player)


def _scene(call: Transaction, room: Room, player: Character | None, own: Creature | None) -> Any:
    return PluginScene(
        RoomHandle(call, room),
        PlayerHandle(call, player) if player else None,
        CreatureHandle(call, own) if own else None,
    )


def ask_condition(
    plugin: str, handler: Callable[..., bool], at: ConditionContext, condition: Condition
) -> bool:
    """Ask a plugin's condition. If that fails, neither the condition nor its `not` holds."""
    call = Transaction(at.world, at.room, is_read_only=True)
    scene = _scene(call, at.room, at.player, at.creature)
    try:
        return call.run(plugin, lambda: bool(handler(GameHandle(call), scene, condition.name)))
    except PluginFault as fault:
        at.world.events.on_fault(fault)
    except Refusal:
        pass
    return condition.negated


def take_step(
    plugin: str, handler: Callable[..., None], world: World, context: StepContext, value: object
) -> None:
    call, player = Transaction(world, context.room), context.near_player
    scene = _scene(call, context.room, player, context.creature)
    call.run_and_report(plugin, lambda: handler(GameHandle(call), scene, value), player)
