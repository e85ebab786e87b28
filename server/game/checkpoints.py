"""What the next checkpoint must write, found by comparing with what the last one wrote."""

from collections.abc import Callable
from dataclasses import dataclass

from server.game import saving
from server.game.game_time import GameTime
from server.game.player import Player
from server.store.checkpointer import Checkpointer
from server.store.records import Checkpoint, Row
from server.store.store import Store
from world.state import World


@dataclass(slots=True)
class _LastStored:
    profile: tuple[object, ...] = ()
    vitals: Row | None = None


class Checkpoints:
    def __init__(self, world: World, store: Store, time: GameTime) -> None:
        self._world = world
        self._time = time
        self.checkpointer = Checkpointer(store, self.gather, self._tell_of_trouble)
        self.pending = Checkpoint()
        """Changes that no look at the live world would find."""
        self.trouble_listeners: list[Callable[[str | None], None]] = []
        """Each is told why commits have begun to fail, and None once they land again."""
        self._watched: dict[Player, _LastStored] = {}

    def watch(self, player: Player) -> None:
        self._watched[player] = _LastStored()

    def stop_watching(self, player: Player) -> None:
        del self._watched[player]

    def gather(self) -> Checkpoint:
        """By comparing, so that no change can go unmarked."""
        world, now, checkpoint = self._world, self._time.now(), self.pending
        world.publish()
        tick = world.tick
        for player, stored in self._watched.items():
            character = player.character
            profile = (
                player.account,
                character.skills,
                character.tactics,
                character.statistics,
                character.race,
            )
            if profile != stored.profile:
                checkpoint.profiles[player.name] = saving.profile_of(character, player.account)
                stored.profile = profile
            vitals = saving.vitals_of(character, character.room.id, tick)
            if vitals != stored.vitals:
                checkpoint.vitals[player.name] = stored.vitals = vitals
        for item_id, item in world.moved_items.items():
            checkpoint.belongings[item_id] = saving.belonging_of(item, tick, now)
        world.moved_items.clear()
        # Only now, so that a fault above loses nothing that was gathered.
        self.pending = Checkpoint()
        return checkpoint

    def _tell_of_trouble(self, reason: str | None) -> None:
        for listener in self.trouble_listeners:
            listener(reason)
