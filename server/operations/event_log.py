"""Records deaths, transfers, quest rewards and logins, so that a complaint can be looked into.

No talk is recorded here. What staff hand to others goes into the audit log as well.
"""

from collections import Counter
from dataclasses import dataclass, field

from combat.record import Record
from content.text.phrases import counted, listed
from server.accounts.sanctions import address_range
from server.game.checkpoints import Checkpoints
from server.game.game_time import GameTime
from server.game.player import Player
from server.game.roster import Roster
from server.settings import Settings
from server.store.checkpoint_records import Checkpoint
from server.store.tables import AuditEntry, Event
from world.model.entities import Actor, Character, Item
from world.model.facts import Fact, Scene
from world.model.facts.fighting import Fell, Revived
from world.model.facts.items import Dropped, Gave, GaveCoins, Stowed, Took
from world.model.facts.stories import QuestFinished
from world.model.world import World
from world.rules.item_holders import everything_in, outermost_holder

BATCH_SECONDS = 60
"""Transfers from one character to another within this time share one log entry."""
PRUNE_EVERY_SECONDS = 3600

_TRANSFER_WORDS = {
    "gift": "{giver} gave {taker} {things}",
    "pickup": "{taker} took what {giver} had left: {things}",
    "drop": "{giver} left {things}",
}


class _Giver(Record, frozen=True):
    """The character who gave or dropped an item. The name is empty if it is not known."""

    name: str = ""
    is_staff: bool = False


def address_key(address: str) -> str:
    """Return an address as the event log stores it.

    An IPv6 address is stored as its /64, since one subscriber has all of that.
    """
    found = address_range(address)
    return address if found is None else str(found).removesuffix("/32")


@dataclass(slots=True)
class _TransferBatch:
    """Recent transfers of one kind between two characters, and the log entries for them."""

    event: Event
    audit: AuditEntry | None
    coins: int = 0
    items: Counter[str] = field(default_factory=Counter)

    def describe(self) -> str:
        things = [
            kind if count == 1 else f"{kind} (x{count})" for kind, count in self.items.items()
        ]
        if self.coins:
            things.append(counted(self.coins, "coin"))
        event = self.event
        return _TRANSFER_WORDS[event.kind].format(
            giver=event.other or "someone", taker=event.name, things=", ".join(things)
        )


@dataclass
class EventLog:
    """Listens to the world's facts, and adds those that admins may need to the event log."""

    HEARD = (Fell, Revived, Gave, GaveCoins, Dropped, Stowed, Took, QuestFinished)

    settings: Settings
    world: World
    roster: Roster
    checkpoints: Checkpoints
    time: GameTime

    def __post_init__(self) -> None:
        self._batches: dict[tuple[str, str, str], _TransferBatch] = {}
        self._changed: dict[int, _TransferBatch] = {}
        self._left_by: dict[int, _Giver] = {}
        """The character who left each item lying, by the item's id."""
        self._last_death: Event | None = None
        self._free_names: set[str] = set()
        self._pruned_at = 0

    def note_items_lying(self) -> None:
        """Mark every item that is lying about at startup as left by someone unknown."""
        self._left_by = dict.fromkeys(self._ids_of_items_lying(), _Giver())

    def note_name_is_free(self, name: str) -> None:
        """Close the entries about a freed name, so that its next holder starts new ones."""
        self._free_names.add(name)
        self._batches = {key: batch for key, batch in self._batches.items() if name not in key}

    def note_login(self, player: Player) -> None:
        detail = f"{player.name} logged in"
        if player.name in self._free_names:
            self._free_names.remove(player.name)
            detail += f" as a new character: any {player.name} above was another"
        event = self._new_event("login", player.character, "", detail)
        event.address = _address_of(player)  # It is not on the roster yet.
        self.checkpoints.pending.entries.append(event)

    def __call__(self, fact: Fact, scene: Scene) -> None:
        if not isinstance(actor := fact.actor, Character):
            return
        room = scene.room.id
        match fact:
            case Fell(_, winner, fatal):
                self._record_death(actor, winner, fatal, room)
            case Revived(_, coins, experience) if self._last_death and (coins or experience):
                cost = f"{counted(coins, 'coin')} and {experience:,} experience"
                self._last_death.detail += f", and lost {cost}"
            case Gave(_, Character() as taker, item):
                self._batch_for("gift", self._giver(actor), taker, room).items.update(
                    _type_ids(item)
                )
            case GaveCoins(_, Character() as taker, coins):
                self._batch_for("gift", self._giver(actor), taker, room).coins += coins
            case Dropped(_, item) | Stowed(_, item) if outermost_holder(item) is not actor:
                self._record_left_item(actor, item, room)
            case Took(_, item, _):
                for taken in _with_contents(item):
                    giver = self._left_by.pop(taken.id, None)
                    if giver and giver.name != actor.name:
                        self._batch_for("pickup", giver, actor, room).items[taken.type.id] += 1
            case QuestFinished(_, quest_id, quest):
                reward = quest.reward
                paid = [counted(reward.coins, "coin"), f"{reward.experience:,} experience"]
                detail = f"{actor.name} finished {quest_id}, for {listed([*paid, *reward.items])}"
                self.checkpoints.pending.entries.append(
                    self._new_event("quest", actor, room, detail)
                )

    def add_to(self, checkpoint: Checkpoint) -> None:
        """Add the entries of changed transfer batches to a checkpoint.

        The entries keep their ids, so each checkpoint overwrites what the last one wrote.
        """
        for batch in self._changed.values():
            batch.event.detail = batch.describe()
            checkpoint.entries.append(batch.event)
            if batch.audit:
                batch.audit.action = f"({batch.event.detail})"
                checkpoint.entries.append(batch.audit)
        self._changed.clear()

    def prune_old_entries(self) -> None:
        """Drop finished batches from memory and, every hour, expired events from the database."""
        now, lying = self.time.now(), self._ids_of_items_lying()
        self._batches = {key: batch for key, batch in self._batches.items() if self._is_open(batch)}
        self._left_by = {key: giver for key, giver in self._left_by.items() if key in lying}
        if now - self._pruned_at >= PRUNE_EVERY_SECONDS:
            self._pruned_at = now
            self.checkpoints.pending.forget_before = now - self.settings.record_days * 24 * 3600

    def _record_death(self, loser: Character, winner: Actor | None, fatal: bool, room: str) -> None:
        detail = f"{loser.name} {'died' if fatal else 'was defeated'}"
        if winner:
            detail = f"{loser.name} was {'killed' if fatal else 'defeated'} by {winner.name}"
        self._last_death = self._new_event("death", loser, room, detail)
        self._last_death.other = winner.name if isinstance(winner, Character) else ""
        self.checkpoints.pending.entries.append(self._last_death)

    def _record_left_item(self, character: Character, item: Item, room: str) -> None:
        giver = self._giver(character)
        self._left_by.update((left.id, giver) for left in _with_contents(item))
        # After a restart, whoever takes it is known, but not who left it.
        if giver.is_staff:
            self._batch_for("drop", giver, character, room).items.update(_type_ids(item))

    def _ids_of_items_lying(self) -> set[int]:
        return {
            each.id for item in self.world.places.decaying.values() for each in _with_contents(item)
        }

    def _batch_for(self, kind: str, giver: _Giver, taker: Character, room: str) -> _TransferBatch:
        name = giver.name
        batch = self._batches.get((kind, name, taker.name))
        if batch is None or not self._is_open(batch):
            event = self._new_event(kind, taker, room, "")
            event.other = name
            audit = AuditEntry(at=event.at, staff=name, action="") if giver.is_staff else None
            batch = self._batches[kind, name, taker.name] = _TransferBatch(event, audit)
        self._changed[id(batch)] = batch
        return batch

    def _is_open(self, batch: _TransferBatch) -> bool:
        return self.time.now() - batch.event.at < BATCH_SECONDS

    def _giver(self, character: Character) -> _Giver:
        player = self.roster.by_id.get(character.id)
        return _Giver(character.name, bool(player and player.is_staff))

    def _new_event(self, kind: str, character: Character, room: str, detail: str) -> Event:
        return Event(
            at=self.time.now(),
            kind=kind,
            name=character.name,
            address=_address_of(self.roster.online(character.name)),
            room=room,
            detail=detail,
        )


def _address_of(player: Player | None) -> str:
    return address_key(player.session.address) if player and player.session else ""


def _with_contents(item: Item) -> list[Item]:
    return [item, *everything_in(item)]


def _type_ids(item: Item) -> list[str]:
    return [each.type.id for each in _with_contents(item)]
