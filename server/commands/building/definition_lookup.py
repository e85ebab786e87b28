"""Finds the definition that a builder means by `wolf`, `den/wolf`, `creature wolf` or `here`."""

from collections.abc import Mapping, Sequence
from itertools import islice

from combat.record import Record
from content.catalog.catalog import Catalog, zone_of
from content.editing.operations import Kind
from content.schema.sections import ZONE_SECTIONS, singular
from content.schema.values import fold, parse_id
from content.text.errors import quoted
from content.text.messages import Message
from content.text.phrases import listed
from content.text.suggestions import closest_id
from server.game.player import Player
from server.game.word_matching import with_guess
from server.game.zone_access import as_built_by
from world.model.entities import Corpse, Creature, Item
from world.model.refusal import Refusal
from world.rules.noun_phrases import find

KINDS: tuple[Kind, ...] = ("creature", "item", "room", "zone")
ALL_KINDS = tuple(dict.fromkeys((*KINDS, *map(singular, ZONE_SECTIONS))))
THINGS: tuple[Kind, ...] = ("creature", "item")
HERE = "here"
MOST_CHOICES = 6
MOST_COMPARED = 300


class NamedDefinition(Record, frozen=True):
    """The kind and the full id of a definition that a builder has named."""

    kind: Kind
    id: str


def room_here(player: Player) -> str:
    """Return the id of the builder's room, in the working copy if their edits go there."""
    return as_built_by(player, player.character.room.id)


def table_of(catalog: Catalog, kind: Kind) -> Mapping[str, object]:
    table: Mapping[str, object] = getattr(catalog, f"{kind}s")
    return table


def split_leading_kind(text: str, kinds: Sequence[Kind]) -> tuple[Sequence[Kind], str]:
    """Strip a leading kind such as `creature`, and return the kinds still possible and the rest."""
    word, _, rest = text.partition(" ")
    return next((((kind,), rest.strip()) for kind in kinds if kind == fold(word)), (kinds, text))


def definitions_with_id(player: Player, word: str, kinds: Sequence[Kind]) -> list[NamedDefinition]:
    """Return the definitions with this id in the player's zone or, failing that, in any zone."""
    catalog, room, word = player.world.catalog, room_here(player), fold(word)
    if word == HERE:
        places = [NamedDefinition("room", room), NamedDefinition("zone", zone_of(room))]
        return [place for place in places if place.kind in kinds][:1]
    own = [as_built_by(player, zone) for zone in player.account.zones]
    for zones in ([zone_of(room)], own, [None]):
        found = [
            NamedDefinition(kind, built)
            for kind in kinds
            for zone in zones
            for full_id in catalog.ids_matching(
                f"{kind}s", as_built_by(player, word) if "/" in word else word, zone
            )
            if (built := as_built_by(player, full_id)) in table_of(catalog, kind)
        ]
        if found:
            return list(dict.fromkeys(found))
    return []


def thing_here(player: Player, text: str, kinds: Sequence[Kind]) -> Creature | Item | None:
    """Return the live creature or item, in the room or carried, that the text names."""
    character = player.character
    things: list[Creature | Item] = []
    if "creature" in kinds:
        things += (one for one in character.room.occupants.values() if isinstance(one, Creature))
    if "item" in kinds:
        things += (*character.room.items.values(), *character.items.values())
    return find(text, (thing for thing in things if not isinstance(thing, Corpse)))


def find_definition(player: Player, word: str, kinds: Sequence[Kind]) -> NamedDefinition:
    """Return the one definition that a word means, or refuse.

    The word is an id, or else part of the name of a creature or an item at hand.
    """
    found = definitions_with_id(player, word, kinds)
    if len(found) == 1:
        return found[0]
    if found:
        several_kinds = len({one.kind for one in found}) > 1
        choices = [f"`{one.kind} {one.id}`" if several_kinds else f"`{one.id}`" for one in found]
        raise Refusal("definition-ambiguous", choices=listed(choices[:MOST_CHOICES], "or"))
    if thing := thing_here(player, word, kinds):
        kind: Kind = "creature" if isinstance(thing, Creature) else "item"
        if (full_id := as_built_by(player, thing.type.id)) in table_of(player.world.catalog, kind):
            return NamedDefinition(kind, full_id)
    missing = Message("definition-unknown", kinds=listed(list(kinds), "or"), word=quoted(word))
    if guess := _guess_id(player, fold(word), kinds):
        raise Refusal(with_guess(missing, guess))
    raise Refusal("definition-unknown-no-guess", missing=missing)


def likely_kinds(player: Player, word: str) -> Sequence[Kind]:
    """Return the kinds to search when the builder named none.

    Quests, moves and flags are searched only if no creature, item, room or zone fits the word.
    """
    is_plain = definitions_with_id(player, word, KINDS) or thing_here(player, word, KINDS)
    return ALL_KINDS if not is_plain and definitions_with_id(player, word, ALL_KINDS) else KINDS


def _guess_id(player: Player, word: str, kinds: Sequence[Kind]) -> str | None:
    """Return a similar id, if any. Comparing is slow, so few ids of other zones are tried."""
    prefix = f"{zone_of(room_here(player))}/"
    ids: list[str] = []
    for kind in kinds:
        table = table_of(player.world.catalog, kind)
        ids += islice((one for one in table if one.startswith(prefix)), MOST_COMPARED)
        ids += islice(table, MOST_COMPARED)
    if "/" not in word:
        ids = [one.rpartition("/")[2] for one in ids]
    return closest_id(word, ids)


def new_id(player: Player, word: str, kind: Kind) -> str:
    """Return a new definition's full id, in the player's zone unless the word names another."""
    try:
        if kind == "zone":
            return parse_id(word)
        zone, slash, own = word.rpartition("/")
        full_id = f"{parse_id(zone) if slash else player.character.room.zone}/{parse_id(own)}"
    except ValueError as error:
        raise Refusal("verbatim", text=f"{error}.") from None
    if fold(own) == HERE:
        raise Refusal("id-here-reserved")
    return as_built_by(player, full_id)
