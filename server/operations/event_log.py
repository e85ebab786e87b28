"""Records deaths, transfers, quest rewards and logins, so that a complaint can be looked into.

No talk is recorded here. What staff hand to others goes into the audit log as well.
"""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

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

RUN_SECONDS = 60
"""Transfers from one character to another within this time are one entry, however many."""
FORGET_EVERY_SECONDS = 3600

_TRANSFER_WORDS = {
    "gift": "{giver} gave {taker} {things}",
    "pickup": "{taker} took what {giver} had left: {things}",
    "drop": "{giver} left {things}",
}


class _Giver(NamedTuple):
    name: str = ""
    is_staff: bool = False


def address_key(address: str) -> str:
    """As it is recorded: IPv6 by its /64, which one subscriber has all of."""
    found = address_range(address)
    return address if found is None else str(found).removesuffix("/32")


@dataclass(slots=True)
class _Run:
    """Transfers of one kind from one character to another, and the entries that tell of them."""

    event: Event
    audit: AuditEntry | None
    coins: int = 0
    items: Counter[str] = field(default_factory=Counter)

    def describe(self) -> str:
        things = [
            kind if count == 1 else f"{kind} (x{count})" for kind, count in self.items.items()
        ]
        things += [counted(self.coins, "coin")] if self.coins else []
        event = self.event
        return _TRANSFER_WORDS[event.kind].format(
            giver=event.other or "someone", taker=event.name, things=", ".join(things)
        )


class EventLog:
    HEARD = (Fell, Revived, Gave, GaveCoins, Dropped, Stowed, Took, QuestFinished)

    def __init__(
        self,
        settings: Settings,
        world: World,
        roster: Roster,
        checkpoints: Checkpoints,
        time: GameTime,
    ) -> None:
        self._kept_seconds = settings.record_days * 24 * 3600
        self._world = world
        self._roster = roster
        self._checkpoints = checkpoints
        self._time = time
        self._runs: dict[tuple[str, str, str], _Run] = {}
        self._changed: dict[int, _Run] = {}
        self._left_by: dict[int, _Giver] = {}
        """For each item that a character has left lying."""
        self._last_fall: Event | None = None
        self._free_names: set[str] = set()
        self._forgot_at = 0

    def note_what_lies_about(self) -> None:
        """At the start: who left these is no longer known."""
        self._left_by = dict.fromkeys(self._lying(), _Giver())

    def note_name_is_free(self, name: str) -> None:
        """What the next holder does must not be added to an entry about the last."""
        self._free_names.add(name)
        self._runs = {key: run for key, run in self._runs.items() if name not in key}

    def note_login(self, player: Player) -> None:
        detail = f"{player.name} logged in"
        if player.name in self._free_names:
            self._free_names.remove(player.name)
            detail += f" as a new character: any {player.name} above was another"
        event = self._event("login", player.character, "", detail)
        event.address = _address_of(player)  # It is not on the roster yet.
        self._checkpoints.pending.entries.append(event)

    def __call__(self, fact: Fact, scene: Scene) -> None:
        if not isinstance(actor := fact.actor, Character):
            return
        room = scene.room.id
        match fact:
            case Fell(_, winner, fatal):
                self._note_fall(actor, winner, fatal, room)
            case Revived(_, coins, experience) if self._last_fall and (coins or experience):
                cost = f"{counted(coins, 'coin')} and {experience:,} experience"
                self._last_fall.detail += f", and lost {cost}"
            case Gave(_, Character() as taker, item):
                self._run("gift", self._giver(actor), taker, room).items.update(_kinds(item))
            case GaveCoins(_, Character() as taker, coins):
                self._run("gift", self._giver(actor), taker, room).coins += coins
            case Dropped(_, item) | Stowed(_, item) if outermost_holder(item) is not actor:
                self._note_left(actor, item, room)
            case Took(_, item, _):
                for taken in _with_contents(item):
                    giver = self._left_by.pop(taken.id, None)
                    if giver and giver.name != actor.name:
                        self._run("pickup", giver, actor, room).items[taken.type.id] += 1
            case QuestFinished(_, quest_id, quest):
                reward = quest.reward
                paid = [counted(reward.coins, "coin"), f"{reward.experience:,} experience"]
                detail = f"{actor.name} finished {quest_id}, for {listed([*paid, *reward.items])}"
                self._checkpoints.pending.entries.append(self._event("quest", actor, room, detail))

    def add_to(self, checkpoint: Checkpoint) -> None:
        """A run's entries keep their ids, so each checkpoint writes them in place of the last."""
        for run in self._changed.values():
            run.event.detail = run.describe()
            checkpoint.entries.append(run.event)
            if run.audit:
                run.audit.action = f"({run.event.detail})"
                checkpoint.entries.append(run.audit)
        self._changed.clear()

    def forget_the_old(self) -> None:
        now, lying = self._time.now(), self._lying()
        self._runs = {key: run for key, run in self._runs.items() if self._is_open(run)}
        self._left_by = {key: giver for key, giver in self._left_by.items() if key in lying}
        if now - self._forgot_at >= FORGET_EVERY_SECONDS:
            self._forgot_at = now
            self._checkpoints.pending.forget_before = now - self._kept_seconds

    def _note_fall(self, loser: Character, winner: Actor | None, fatal: bool, room: str) -> None:
        detail = f"{loser.name} {'died' if fatal else 'was defeated'}"
        if winner:
            detail = f"{loser.name} was {'killed' if fatal else 'defeated'} by {winner.name}"
        self._last_fall = self._event("death", loser, room, detail)
        self._last_fall.other = winner.name if isinstance(winner, Character) else ""
        self._checkpoints.pending.entries.append(self._last_fall)

    def _note_left(self, character: Character, item: Item, room: str) -> None:
        giver = self._giver(character)
        self._left_by.update((left.id, giver) for left in _with_contents(item))
        # After a restart, whoever takes it is known, but not who left it.
        if giver.is_staff:
            self._run("drop", giver, character, room).items.update(_kinds(item))

    def _lying(self) -> set[int]:
        return {each.id for item in self._world.decaying.values() for each in _with_contents(item)}

    def _run(self, kind: str, giver: _Giver, taker: Character, room: str) -> _Run:
        name, is_staff = giver
        run = self._runs.get((kind, name, taker.name))
        if run is None or not self._is_open(run):
            event = self._event(kind, taker, room, "")
            event.other = name
            audit = AuditEntry(at=event.at, staff=name, action="") if is_staff else None
            run = self._runs[kind, name, taker.name] = _Run(event, audit)
        self._changed[id(run)] = run
        return run

    def _is_open(self, run: _Run) -> bool:
        return self._time.now() - run.event.at < RUN_SECONDS

    def _giver(self, character: Character) -> _Giver:
        player = self._roster.by_id.get(character.id)
        return _Giver(character.name, bool(player and player.is_staff))

    def _event(self, kind: str, character: Character, room: str, detail: str) -> Event:
        return Event(
            at=self._time.now(),
            kind=kind,
            name=character.name,
            address=_address_of(self._roster.online(character.name)),
            room=room,
            detail=detail,
        )


def _address_of(player: Player | None) -> str:
    return address_key(player.session.address) if player and player.session else ""


def _with_contents(item: Item) -> list[Item]:
    return [item, *everything_in(item)]


def _kinds(item: Item) -> list[str]:
    return [each.type.id for each in _with_contents(item)]
