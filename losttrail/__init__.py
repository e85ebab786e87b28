"""The public API for plugins. docs/reference/plugins.md describes all of it.

These names, and those of `losttrail.testing`, keep working in later releases. Nothing in the other
packages does, and no attribute that starts with an underscore.
"""

from combat.dice import Span as Range
from content.schema.ids import CreatureId, ItemId, RoomId
from content.text.messages import Message
from server.plugins.plugin import Plugin
from world.plugins.handles import AccountHandle as Account
from world.plugins.handles import CreatureHandle as Creature
from world.plugins.handles import GameHandle as Game
from world.plugins.handles import ItemHandle as Item
from world.plugins.handles import PlayerHandle as Player
from world.plugins.handles import RoomHandle as Room
from world.plugins.hooks import PluginEvent as Event
from world.plugins.hooks import PluginScene as Scene
from world.plugins.output import Button, Refused
from world.plugins.rule_systems import AttackRoll as Roll
from world.plugins.rule_systems import AttackTerms as Attack
from world.plugins.rule_systems import Combatant

__all__ = [
    "Account",
    "Attack",
    "Button",
    "Combatant",
    "Creature",
    "CreatureId",
    "Event",
    "Game",
    "Item",
    "ItemId",
    "Message",
    "Player",
    "Plugin",
    "Range",
    "Refused",
    "Roll",
    "Room",
    "RoomId",
    "Scene",
]
