"""The `stat` command, and its rows for creatures, items and rooms."""

from collections import Counter
from itertools import starmap

from msgspec.structs import asdict

from content.catalog.catalog import zone_of
from content.catalog.defaults import CreatureType, ItemType
from content.schema.directions import DirectionName
from content.schema.values import BASE_ZONE, format_duration
from content.schema.zone import Spawn
from content.text.messages import Message
from content.text.phrases import counted
from server.commands.building.definition_lookup import (
    ALL_KINDS,
    HERE,
    find_definition,
    likely_kinds,
    split_leading_kind,
    thing_here,
)
from server.commands.building.stat_fields import with_schema_fields
from server.commands.building.stat_rows import ROWS_BY_KIND, Rows, lock_line, story_rows
from server.commands.framework.registry import command
from server.game.player import Player
from server.screen.descriptions.gear import format_pounds, item_figures
from world.items.locks import state_of
from world.model.entities import Character, Creature, Item
from world.model.world import World
from world.places.doors import door_seen_by
from world.places.instance_choice import live_room


@command("Building", role="builder", audited=False)
def stat(player: Player, text: str) -> None:
    """Every number of a creature or an item that is here, or of anything by its id: a room, a
    quest, a move, a flag or a zone. For a living creature, what it rolled stands before its type's
    range.

        stat
        stat 2.wolf
        stat den/wolf
        stat quest cull
    """
    world = player.world
    kinds, text = split_leading_kind(text, ALL_KINDS)
    thing = thing_here(player, text, kinds)
    if isinstance(thing, Creature):
        definition: object = thing.type.definition
        rows = _creature_rows(world, thing.type, thing)
    elif thing:
        definition = thing.type.definition
        rows = [*_item_rows(world, thing.type), *_contents_rows(world, thing)]
    else:
        kinds = kinds if len(kinds) == 1 else likely_kinds(player, text or HERE)
        found = find_definition(player, text or HERE, kinds)
        kind, full_id = found.kind, found.id
        definition = getattr(world.catalog, f"{kind}s")[full_id]
        if kind == "creature":
            rows = _creature_rows(world, world.creature_type(full_id), None)
        elif kind == "item":
            rows = _item_rows(world, world.item_type(full_id))
        elif kind == "room":
            rows = _room_rows(world, player.character, full_id)
        elif kind in ROWS_BY_KIND:
            rows = ROWS_BY_KIND[kind](world, player.character, full_id)
        else:
            rows = [(full_id, getattr(definition, "name", kind))]
    (full_id, name), *facts = (
        (label, player.message_text(value) if isinstance(value, Message) else value)
        for label, value in (rows[0], *with_schema_fields(definition, rows[1:]))
    )
    player.write(f"{full_id}: {name}", "title")
    player.table(("", ""), [(label, value) for label, value in facts if value not in ("", None)])


def _creature_rows(world: World, kind: CreatureType, living: Creature | None) -> Rows:
    definition, weapon = kind.definition, kind.armament
    rolled: dict[str, object] = {}
    if living:
        sheet = living.stats.sheet
        rolled = {
            "health": f"{living.health}/{living.stats.max_health}",
            "pbn": sheet.base_number,
            "por": sheet.offense_rating,
            "pdr": sheet.defense_rating,
            "wsr": sheet.weapon_skill,
        }
    spans = {name: getattr(kind, name) for name in ("health", "pbn", "por", "pdr", "wsr")}
    stated = asdict(kind.lycadican).items()
    loot = (f"{' or '.join(line.item)} {line.chance}%" for line in definition.loot)
    return [
        (kind.id, definition.name),
        *((name, f"{rolled[name]} ({span})" if living else span) for name, span in spans.items()),
        ("aggression", f"{kind.aggression}%"),
        ("armor", kind.armor_factor),
        ("weapon", f"{weapon.name}, rating {weapon.factor}, {weapon.damage} {weapon.damage_type}"),
        ("swing_time", format_duration(kind.swing_ticks)),
        ("magic_resistance", kind.magic_resistance),
        *kind.meters.items(),
        ("school ranks", kind.school_ranks if definition.spells else None),
        ("tactics", "; ".join(map(str, kind.tactics))),
        ("lycadican", ", ".join(f"{a} {b}" for a, b in stated if b is not None)),
        ("experience", kind.experience),
        ("coins", kind.coins),
        ("loot", ", ".join(loot)),
        (
            "shop",
            definition.shop and (", ".join(definition.shop.sells) or Message("stat-buys-only")),
        ),
        ("phases", ", ".join(definition.phases)),
        ("talk", ", ".join(definition.talk)),
        *story_rows(world, ("creatures", kind.id), definition),
        *(_live_creature_rows(living) if living else ()),
    ]


def _live_creature_rows(creature: Creature) -> Rows:
    spawner = creature.spawner
    return [
        *((f"{meter} left", creature.meters[meter]) for meter in creature.stats.max_meters),
        ("fighting", creature.combat.target and creature.combat.target.name),
        ("effects", ", ".join(creature.effects)),
        ("phase", creature.phase),
        ("status penalty", creature.stats.status_penalty or None),
        (
            "spawned",
            Message("stat-spawned-in", room=spawner.room.id)
            if spawner
            else Message("stat-spawned-once"),
        ),
    ]


def _item_rows(world: World, kind: ItemType) -> Rows:
    definition = kind.definition
    known = kind.id in world.catalog.items
    return [
        (kind.id, definition.name),
        ("definition", None if known else Message("stat-definition-gone")),
        ("use", item_figures(world.base, kind)),
        ("weight", f"{format_pounds(kind.pounds)} lb"),
        ("value", kind.value),
        ("keywords", ", ".join(kind.keywords)),
        ("defined in", Message("stat-defined-in-base") if zone_of(kind.id) == BASE_ZONE else None),
        ("lid", definition.container and lock_line(definition.container)),
        *story_rows(world, ("items", kind.id), definition),
    ]


def _contents_rows(world: World, item: Item) -> Rows:
    inside = Counter(inner.type.id for inner in item.items.values())
    return [
        ("is now", item.type.definition.container and state_of(world, item)),
        ("contents", ", ".join(f"{count} {type_id}" for type_id, count in inside.items())),
        ("coins", item.coins or None),
    ]


def _room_rows(world: World, viewer: Character, room_id: str) -> Rows:
    catalog, live = world.catalog, live_room(world, viewer, room_id)
    definition = catalog.rooms[room_id]

    def spawn_row(spawn: Spawn, living: int | None = None) -> tuple[str, str]:
        count = spawn.count if living is None else f"{living} of {spawn.count}"
        things = [*spawn.gear, *(" or ".join(line.item) for line in spawn.contents)]
        line = f"{spawn.creature or spawn.item}, {count}, {format_duration(spawn.respawn)}"
        return "spawn", line + (f", with {', '.join(things)}" if things else "")

    def exit_row(direction: DirectionName, beyond: str) -> tuple[str, object]:
        if direction not in definition.exits:
            return direction, Message("stat-exit-to-draft", room=beyond)
        if door := door_seen_by(world, viewer, room_id, direction):
            return direction, Message(
                "stat-exit-with-door",
                room=beyond,
                door=door.name,
                state=state_of(world, door),
                lock=lock_line(door.lock),
            )
        return direction, beyond

    rows: Rows = [
        (room_id, definition.name),
        ("rules", catalog.rules_in(zone_of(room_id)).name),
        *starmap(exit_row, definition.written_exits.items()),
        ("details", ", ".join(definition.details)),
        *story_rows(world, ("rooms", room_id), definition),
    ]
    if live is None:
        return [*rows, *map(spawn_row, catalog.spawns.get(room_id, ()))]
    counts = {
        "player": len(live.characters),
        "creature": len(live.occupants) - len(live.characters),
        "item": len(live.items),
    }
    return [
        *rows,
        *(spawn_row(spawner.definition, len(spawner.living)) for spawner in live.spawners),
        ("holds", ", ".join(counted(count, noun) for noun, count in counts.items())),
    ]
