"""Finding ids, and every number of a creature, an item or a room."""

from collections.abc import Iterator, Sequence

from content.catalog import Catalog, zone_of
from content.defaults import CreatureType, ItemType
from content.editing.operations import Kind
from content.phrases import counted
from content.schema.values import BASE_ZONE, fold, format_duration
from content.schema.zone import Spawn
from server.building.jobs import paced
from server.commands.arguments import first_word
from server.commands.building import TOPIC
from server.commands.building.naming import HERE, KINDS, kind_first, named, table_of, thing_here
from server.commands.registry import command
from server.game.player import Player
from server.screen.descriptions.gear import item_figures, pounds
from world.entities import Creature
from world.refusal import Refusal
from world.state import World

MOST_IDS_LISTED = 60

Rows = list[tuple[str, object]]


@command(TOPIC, role="builder", audited=False)
async def ids(player: Player, text: str) -> None:
    """List this zone's ids, or search the ids and names of the whole world.

    ids
    ids creatures
    ids zones
    ids wolf
    ids items base/
    """
    word, rest = first_word(text)
    kinds: Sequence[Kind] = [kind for kind in KINDS if word in (kind, f"{kind}s")]
    words = fold(rest if kinds else text).split()
    zone = None if words or "zone" in kinds else player.character.room.zone
    found = await paced(_search(player.world.catalog, kinds or KINDS, words, zone))
    if not found:
        raise Refusal("No id or name fits that." if words else "This zone has none.")
    player.table(("Id", "Kind", "Level", "Name"), found[:MOST_IDS_LISTED])
    if len(found) > MOST_IDS_LISTED:
        player.write(f"...and {len(found) - MOST_IDS_LISTED:,} more. Add a word to narrow it.")


def _search(
    catalog: Catalog, kinds: Sequence[Kind], words: list[str], zone: str | None
) -> Iterator[tuple[object, ...] | None]:
    for kind in kinds:
        for full_id, definition in table_of(catalog, kind).items():
            name = getattr(definition, "name", None) or ""
            text = f"{full_id} {fold(name)}"
            fits = zone_of(full_id) == zone if zone else all(word in text for word in words)
            yield (full_id, kind, getattr(definition, "level", ""), name) if fits else None


@command(TOPIC, role="builder", audited=False)
def stat(player: Player, text: str) -> None:
    """Every number of a creature or an item that is here, of one by its id, or of a room. For a
    living creature, what it rolled stands before its type's range.

        stat
        stat 2.wolf
        stat den/wolf
    """
    world = player.world
    kinds, text = kind_first(text, ("creature", "item", "room"))
    thing = thing_here(player, text, kinds)
    if isinstance(thing, Creature):
        rows = _of_creature(thing.type, thing)
    elif thing:
        rows = _of_item(world, thing.type)
    else:
        kind, full_id = named(player, text or HERE, kinds)
        if kind == "creature":
            rows = _of_creature(world.creature_type(full_id), None)
        elif kind == "item":
            rows = _of_item(world, world.item_type(full_id))
        else:
            rows = _of_room(world, full_id)
    (full_id, name), *facts = rows
    player.write(f"{full_id}: {name}", "title")
    player.table(("", ""), [(label, value) for label, value in facts if value not in ("", None)])


def _of_creature(kind: CreatureType, living: Creature | None) -> Rows:
    definition, weapon = kind.definition, kind.armament
    rolled: dict[str, object] = {}
    if living:
        sheet = living.sheet
        rolled = {
            "health": f"{living.health}/{living.max_health}",
            "pbn": sheet.base_number,
            "por": sheet.offense_rating,
            "pdr": sheet.defense_rating,
            "wsr": sheet.weapon_skill,
        }
    spans = {name: getattr(kind, name) for name in ("health", "pbn", "por", "pdr", "wsr")}
    stated = kind.lycadican._asdict().items()
    loot = (f"{' or '.join(line.item)} {line.chance}%" for line in definition.loot)
    return [
        (kind.id, definition.name),
        ("level", definition.level),
        ("body", definition.body),
        ("build", ", ".join(definition.build)),
        ("behavior", ", ".join(definition.behavior)),
        *((name, f"{rolled[name]} ({span})" if living else span) for name, span in spans.items()),
        ("aggression", f"{kind.aggression}%"),
        ("aim", definition.aim),
        ("armor", kind.armor_factor),
        ("weapon", f"{weapon.name}, rating {weapon.factor}, {weapon.damage} {weapon.damage_type}"),
        ("swing_time", format_duration(kind.swing_ticks)),
        ("resistances", ", ".join(f"{a} {b}%" for a, b in definition.resistances.items())),
        ("magic_resistance", kind.magic_resistance),
        ("weak_spot", definition.weak_spot),
        ("spells", ", ".join(definition.spells)),
        ("essence", kind.essence or None),
        ("school ranks", kind.school_ranks if definition.spells else None),
        ("tactics", "; ".join(map(str, kind.tactics))),
        ("lycadican", ", ".join(f"{a} {b}" for a, b in stated if b is not None)),
        ("experience", kind.experience),
        ("coins", kind.coins),
        ("loot", ", ".join(loot)),
        ("trainer", "yes" * definition.trainer),
        ("shop", definition.shop and (", ".join(definition.shop.sells) or "buys only")),
        *(_of_the_moment(living) if living else ()),
    ]


def _of_the_moment(creature: Creature) -> Rows:
    spawner = creature.spawner
    return [
        ("essence left", creature.essence if creature.max_essence else None),
        ("fighting", creature.target and creature.target.name),
        ("effects", ", ".join(creature.effects)),
        ("status penalty", creature.status_penalty or None),
        ("spawned", f"in {spawner.room.id}" if spawner else "once; it does not come back"),
    ]


def _of_item(world: World, kind: ItemType) -> Rows:
    definition = kind.definition
    known = kind.id in world.catalog.items
    return [
        (kind.id, definition.name),
        ("definition", None if known else "gone; the item returns with it"),
        ("level", definition.level),
        ("use", item_figures(world.base, kind)),
        ("material", definition.material),
        ("enchantment", definition.enchantment or None),
        ("weight", f"{pounds(kind.pounds)} lb"),
        ("value", kind.value),
        ("fixed", "yes" * definition.fixed),
        ("keywords", ", ".join(kind.keywords)),
        ("defined in", "the base" if zone_of(kind.id) == BASE_ZONE else None),
    ]


def _of_room(world: World, room_id: str) -> Rows:
    catalog, live = world.catalog, world.rooms.get(room_id)
    definition = catalog.rooms[room_id]

    def stock(spawn: Spawn, living: int | None = None) -> tuple[str, str]:
        count = spawn.count if living is None else f"{living} of {spawn.count}"
        return "spawn", f"{spawn.creature or spawn.item}, {count}, {format_duration(spawn.respawn)}"

    rows: Rows = [
        (room_id, definition.name),
        ("rules", catalog.rules_in(zone_of(room_id)).name),
        *((flag, "yes" * getattr(definition, flag)) for flag in ("safe", "arena", "restful")),
        *definition.exits.items(),
        ("details", ", ".join(definition.details)),
    ]
    if live is None:
        return [*rows, *map(stock, catalog.spawns.get(room_id, ()))]
    counts = {
        "player": len(live.characters),
        "creature": len(live.occupants) - len(live.characters),
        "item": len(live.items),
    }
    return [
        *rows,
        *(stock(spawner.definition, len(spawner.living)) for spawner in live.spawners),
        ("holds", ", ".join(counted(count, noun) for noun, count in counts.items())),
    ]
