"""Keeps track of every character: in the world, logged out but not yet saved, or stored.

A name has one live character at most. What is in memory is the truth until a commit has succeeded,
and only a whole checkpoint writes anything.
"""

from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import cache, partial

import structlog

from server.game import character_rows
from server.game.account import Account
from server.game.checkpoints import Checkpoints
from server.game.item_rows import belonging_of
from server.game.player import Player
from server.game.session import Session
from server.game.zone_access import may_enter
from server.screen.text import Tone, styled
from server.screen.view import View
from server.settings import Settings
from server.store.checkpoint_records import CharacterRows, StoredCharacter
from server.store.store import Store
from server.wire import Playing
from world.characters import link_dead as links
from world.items.placement import destroy_item, release_stored
from world.model.entities import Character
from world.model.facts import Fact, Scene
from world.model.refusal import Refusal
from world.model.world import World
from world.places.instance_visits import stored_room
from world.rules.item_holders import everything_in
from world.runtime.joining import join_world, leave_world

log = structlog.get_logger()


class Roster:
    """The players who are in the world, and the way to load, log out and save any character."""

    def __init__(
        self, settings: Settings, world: World, store: Store, checkpoints: Checkpoints
    ) -> None:
        self._settings = settings
        self.world = world
        self._store = store
        self._checkpoints = checkpoints
        self.by_id: dict[int, Player] = {}
        self.by_name: dict[str, Player] = {}
        self.views: dict[int, View] = {}
        """Each player's view, by the character's id."""
        self.name_listeners: list[Callable[[str], None]] = []
        """Functions to call when a name is freed, so that its next holder inherits nothing."""
        self._by_session: dict[Session, Player] = {}
        self._leaving: dict[str, list[CharacterRows]] = {}
        """The rows of characters who left and are not yet saved. A deleted one has an empty list.
        """
        self._reading: Counter[str] = Counter()

    def online(self, name: str) -> Player | None:
        """Return the player of this name who is in the world, if any."""
        return self.by_name.get(name.capitalize())

    def seen_by(self, seeker: Player, name: str) -> Player | None:
        """Return the online player of this name, unless hidden from the seeker.

        An unseen player is found only by admins, and by someone to whom they have just sent a tell.
        """
        found = self.online(name)
        if found and found.character.unseen and found is not seeker:
            may_know = seeker.account.role == "admin" or seeker.reply_to == found.name
            return found if may_know else None
        return found

    def playing(self, session: Session) -> Player | None:
        """Return the player who is logged in on a session, if any."""
        return self._by_session.get(session)

    def announce(self, text: str, tone: Tone = "notice") -> None:
        """Send text to every player in the world."""
        self.world.publish()
        rendered = cache(partial(styled, text, tone))
        for view in self.views.values():
            view.send(rendered(view.display))

    # Sessions

    def attach(self, player: Player, session: Session) -> None:
        """Connect a player to a session, in place of any earlier one."""
        self._detach(player)
        self._by_session[session], player.session = player, session
        session.has_played, session.creating, player.address = True, False, session.address
        session.outbox.post(Playing(session.connection, player.ticket))
        player.view.attach(session)
        links.regain_link(self.world, player.character)

    def lose_link(self, player: Player) -> None:
        """Disconnect a player from its session, leaving the character in the world."""
        self._detach(player)
        links.lose_link(self.world, player.character)
        log.info("link_lost", name=player.name, address=player.address)

    def log_out_when_safe(self, fact: Fact, scene: Scene) -> None:
        """Log out a disconnected player, on the fact that its character may safely leave."""
        if player := self.by_id.get(fact.actor.id):
            self.log_out(player)

    def _detach(self, player: Player) -> None:
        if player.session:
            del self._by_session[player.session]
            player.session.outbox.post(Playing(player.session.connection, None))
            player.session = None
            player.view.detach()

    # Logging in and out

    async def record(self, name: str) -> StoredCharacter | None:
        """Return a character's current rows, online or not, or None if the name is free.

        The rows are current only until the caller next awaits. Raises DamagedRecord and
        StoreUnavailable.
        """
        name = name.capitalize()
        stored = None
        if name not in self.by_name and name not in self._leaving:
            self._reading[name] += 1
            try:
                stored = await self._store.read_character(name)
            finally:
                self._reading[name] -= 1
                if not self._reading[name]:
                    del self._reading[name]
        if player := self.by_name.get(name):
            return self._rows_of(player, stored_room(player.character)).as_stored()
        if name in self._leaving:
            return next((rows.as_stored() for rows in self._leaving[name]), None)
        return stored

    def load_player(self, record: StoredCharacter) -> Player:
        """Build a player from stored rows, without putting it into the world."""
        account = character_rows.account_from(record.profile)
        return self.player_for(character_rows.character_from(self.world, record), account)

    def player_for(self, character: Character, account: Account) -> Player:
        return Player(self.world, character, account, self._settings.commands_per_second)

    def register(self, player: Player) -> None:
        """Add a player who is in the world, or about to be, to the lookups and checkpoints."""
        self.by_id[player.character.id] = self.by_name[player.name] = player
        self.views[player.character.id] = player.view
        self._checkpoints.watch(player)
        self._leaving.pop(player.name, None)

    def put_in_world(self, player: Player, room_id: str) -> None:
        """Put a player into the world, in this room or, if it is barred, in the recall room."""
        self.register(player)
        if not may_enter(player, room_id):
            room_id = self.world.catalog.recall_room
        join_world(self.world, player.character, room_id)
        self.world.publish()

    def log_out(self, player: Player) -> None:
        """Take a player out of the world, and put its rows into the next checkpoint."""
        self._remove_from_world(player)
        self._queue_for_storing(player, stored_room(player.character))
        log.info("logged_out", name=player.name, address=player.address)

    def delete(self, player: Player) -> None:
        """Take a player out of the world, and delete the character and its items for good."""
        for item in list(player.character.items.values()):
            destroy_item(self.world, item, "deletion")
        self._remove_from_world(player)
        self._leaving[player.name] = []
        self._checkpoints.pending.profiles[player.name] = None
        self._checkpoints.pending.vitals.pop(player.name, None)
        self.forget_name(player.name)
        for other in self.by_id.values():
            other.forget(player.name)

    def forget_name(self, name: str) -> None:
        for listener in self.name_listeners:
            listener(name)

    @asynccontextmanager
    async def editing(self, name: str, move_to: str = "") -> AsyncIterator[Player]:
        """Yield a player to change, whether online or not. The block must not await.

        An offline character is stored again afterwards, in the room `move_to` if that is given.
        """
        record = await self.record(name)
        if record is None:
            raise Refusal("no-such-character", name=name.capitalize())
        if player := self.online(name):
            yield player
        else:
            player = self.load_player(record)
            yield player
            self._queue_for_storing(player, move_to or character_rows.room_of(self.world, record))

    def _remove_from_world(self, player: Player) -> None:
        self._detach(player)
        leave_world(self.world, player.character)
        del self.by_id[player.character.id], self.by_name[player.name]
        del self.views[player.character.id]
        self._checkpoints.stop_watching(player)
        self.world.publish()

    def _rows_of(self, player: Player, room_id: str) -> CharacterRows:
        character, tick, to_stored = player.character, self.world.tick, self.world.catalog.to_stored
        belongings = (belonging_of(item, tick, 0, to_stored) for item in everything_in(character))
        return CharacterRows(
            character_rows.profile_of(character, player.account, to_stored),
            character_rows.vitals_of(character, room_id, tick, to_stored),
            [belonging for belonging in belongings if belonging],
        )

    def _queue_for_storing(self, player: Player, room_id: str) -> None:
        """Put the rows of a character that is not in the world into the next checkpoint."""
        rows = self._rows_of(player, room_id)
        self._leaving[player.name] = [rows]
        self._checkpoints.pending.profiles[player.name] = rows.profile
        self._checkpoints.pending.vitals[player.name] = rows.vitals
        release_stored(self.world, player.character)

    async def save(self) -> bool:
        """Commit the whole durable world, and return whether that succeeded."""
        leaving = dict(self._leaving)
        is_saved = await self._checkpoints.checkpointer.commit()
        if is_saved:
            for name, record in leaving.items():
                # A read that began before the commit could still bring back the older record.
                if self._leaving.get(name) is record and name not in self._reading:
                    del self._leaving[name]
        return is_saved
