"""What the worker must know of a builder, and of the live game, to rule on their change."""

from sqlmodel import col, or_, select

from content.catalog import zone_of
from content.confinement.rulings import ALLOWANCE, ALLOWANCE_AN_HOUR, Authority, Charges
from content.schema.values import TICKS_PER_SECOND
from server.game.player import Player
from server.game.roster import Roster
from server.store.faults import StoreUnavailable
from server.store.store import Store
from server.store.tables import Belonging
from world.items.holders import everything_in
from world.state import World

TICKS_PER_KILL = 3600 * TICKS_PER_SECOND // ALLOWANCE_AN_HOUR


async def authority_of(player: Player, roster: Roster, store: Store) -> Authority:
    world, role = player.world, player.account.role
    if role != "player":
        return Authority(is_admin=role == "admin")
    open_zones = set(player.account.zones) - world.catalog.drafts
    in_hand = await _in_hand(world, open_zones, roster, store) if open_zones else frozenset[str]()
    allowances = {
        zone: ALLOWANCE - max(0, world.allowances.get(zone, 0) - world.now) / TICKS_PER_KILL
        for zone in open_zones
    }
    return Authority(frozenset(player.account.zones), in_hand=in_hand, allowances=allowances)


async def _in_hand(world: World, zones: set[str], roster: Roster, store: Store) -> frozenset[str]:
    """What is stored, and what lies loose in those zones. With no store to ask, everything."""
    loose = {
        item.type.id
        for room in world.rooms.values()
        if room.items and room.zone in zones
        for outer in room.items.values()
        if outer.spawner is None
        for item in (outer, *everything_in(outer))
    }
    ours = or_(*(col(Belonging.kind).startswith(f"{zone}/", autoescape=True) for zone in zones))
    query = select(Belonging.kind).where(ours).distinct()
    try:
        if await roster.save():
            return frozenset((*loose, *await store.read(lambda rows: rows.exec(query).all())))
    except StoreUnavailable:
        pass
    return frozenset(item_id for item_id in world.catalog.items if zone_of(item_id) in zones)


def charge(world: World, charges: Charges) -> None:
    owed = {zone: whole_at for zone, whole_at in world.allowances.items() if whole_at > world.now}
    for zone, kills in charges.items():
        if kills:
            owed[zone] = owed.get(zone, world.now) + round(kills * TICKS_PER_KILL)
    world.allowances = owed
