"""Takes a snapshot of a whole running game, and installs one in a newly started game."""

from dataclasses import dataclass

import psutil
from msgspec import msgpack

from combat.dice import Dice
from server.accounts.staff import Staff
from server.accounts.throttles import Throttles
from server.building.service import BuildService
from server.game.background_tasks import BackgroundTasks
from server.game.game_time import GameTime
from server.game.player import Player
from server.game.roster import Roster
from server.game.shutdown import Shutdown
from server.handover import world_snapshot
from server.handover.packed_format import Packed
from server.handover.packing import pack
from server.handover.snapshot_format import GameState, PlayerSnapshot
from server.handover.unpacking import unpack
from server.operations.event_log import EventLog
from server.screen.fights.recaps import Recaps
from server.screen.fights.summaries import Summaries
from server.screen.view import View
from world.model.world import World

_REBUILT_ATTRIBUTES = {"world", "character", "account", "preferences", "view", "session", "screen"}


@dataclass(frozen=True)
class RestoredGame:
    """An unpacked snapshot that is ready to install, with its world and players rebuilt."""

    state: GameState
    world: world_snapshot.RestoredWorld
    players: list[Player]


@dataclass(frozen=True)
class GameSnapshotter:
    """Gathers live state from each part of the game, and hands it back to each after a restart."""

    world: World
    roster: Roster
    summaries: Summaries
    recaps: Recaps
    wording_dice: Dice
    event_log: EventLog
    time: GameTime
    tasks: BackgroundTasks
    staff: Staff
    shutdown: Shutdown
    throttles: Throttles
    build_service: BuildService

    def pack(self) -> bytes:
        """Return the game's live state as bytes."""
        self.world.publish()
        for view in self.roster.views.values():
            self.summaries.flush(view)
        state = GameState(
            world_snapshot.snapshot_world(self.world),
            list(map(_snapshot_player, self.roster.by_id.values())),
            self.recaps.records,
            self.wording_dice.state,
            self.time.started_at,
            self.staff.claim_code,
            self.shutdown.plan,
            {name: list(counts.events) for name, counts in vars(self.throttles).items()},
            {builder: list(edits) for builder, edits in self.build_service.history.items()},
            self.build_service.edited_at,
        )
        return msgpack.encode(pack(state, world_snapshot.external_refs(self.world.catalog)))

    def unpack(self, data: bytes) -> RestoredGame:
        """Rebuild the state from bytes, without changing the running game.

        Everything that can fail is done here, so that `install` never stops halfway.
        """
        catalog = self.world.catalog
        state: GameState = unpack(
            msgpack.decode(data, type=Packed), world_snapshot.external_refs(catalog)
        )
        players = list(map(self._restore_player, state.players))
        return RestoredGame(state, world_snapshot.restore_world(state.world, catalog), players)

    def _restore_player(self, snapshot: PlayerSnapshot) -> Player:
        player = self.roster.player_for(snapshot.character, snapshot.account)
        world_snapshot.set_attributes(player, snapshot.player)
        world_snapshot.set_attributes(player.view, snapshot.view)
        return player

    def install(self, restored: RestoredGame) -> dict[int, Player]:
        """Make a restored state the game's own. Return the connected players, by connection."""
        state, players = restored.state, restored.players
        world_snapshot.install_world(self.world, restored.world)
        self.event_log.note_items_lying()
        for player in players:
            self.roster.register(player)
        self.recaps.records = state.recaps
        self.wording_dice.state = state.wording_dice
        self.time.started_at = state.started_at
        if self.staff.claim_code:
            self.staff.claim_code = state.claim_code
        if state.shutdown:
            self.shutdown.resume_plan(state.shutdown)
        for name, counts in vars(self.throttles).items():
            for tick, address in state.throttles.get(name, ()):
                counts.add(address, tick)
        for builder, edits in state.undo.items():
            self.build_service.history[builder] += edits
        if state.edited_at > psutil.Process().create_time() - 1:
            # The edit may have been written after this process read the world's files.
            self.tasks.start(self.build_service.reload_as_at_startup())
        pairs = zip(state.players, players, strict=True)
        return {
            snapshot.connection: player
            for snapshot, player in pairs
            if snapshot.connection is not None
        }


def _snapshot_player(player: Player) -> PlayerSnapshot:
    connection = player.session.connection if player.session else None
    return PlayerSnapshot(
        player.character,
        player.account,
        connection,
        _public_attributes(player),
        _public_attributes(player.view),
    )


def _public_attributes(subject: Player | View) -> dict[str, object]:
    """Return the attributes of a player or a view that a snapshot keeps.

    Private attributes are left out, since they only limit rates or avoid repeating output.
    """
    names = (
        name for name in subject.__slots__ if name[0] != "_" and name not in _REBUILT_ATTRIBUTES
    )
    return {name: getattr(subject, name) for name in names}
