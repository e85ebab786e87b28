"""Commands that show the surroundings: `look`, `read`, `exits`, `map` and `scan`."""

from combat.record import Record
from content.catalog.defaults import keywords_of
from content.catalog.doors import Door
from content.schema.directions import DIRECTIONS
from content.text.phrases import stacked
from server.commands.framework.arguments import direction_in, first_word, strip_filler
from server.commands.framework.item_arguments import holders_named, is_worth_searching
from server.commands.framework.registry import command
from server.game.player import Player
from server.screen.descriptions.doors import describe_exit, door_line, scan_lines
from server.screen.descriptions.look_at import (
    describe_actor,
    describe_condition,
    describe_contents,
    describe_item,
)
from server.screen.descriptions.map import draw_map, map_sentences
from server.screen.descriptions.quests import quest_hint
from server.screen.gmcp.offers import Choice
from server.screen.text import coloured, styled
from server.screen.typed_names import exact_name
from world.items.containers import visible_in
from world.items.locks import state_of
from world.model.entities import Actor, Character, Corpse, Creature, Item
from world.model.refusal import Refusal
from world.places.doors import doors_here, shut_door
from world.places.spawns import occupant_names
from world.rules.noun_phrases import SELF_WORDS, find, find_actor_here
from world.rules.restrictions import check_able
from world.rules.sight import can_see
from world.stories import talk
from world.stories.text_variants import details_for

_INSIDE = ("in", "into", "inside")


@command("Looking", "examine", "x", chainable=True, works_unseen=True)
def look(player: Player, text: str) -> None:
    """Look around, at something, or through an exit.

    look
    look rat
    look 2.rat
    look north
    look in chest
    """
    _look(player, text)


@command("Looking", chainable=True)
def read(player: Player, text: str) -> None:
    """Look at something, and take in what it says. A notice or a letter may start or end a quest.

    read board
    """
    if isinstance(seen := _look(player, text, hints=False), Item):
        talk.read(player.world, player.character, seen)


def _look(player: Player, text: str, hints: bool = True) -> object:
    """Show the room or whatever the text names. Return the thing that was looked at, if any."""
    if not text:
        check_able(player.character, "acting")
        player.view.show_room()
        return None
    world, character = player.world, player.character
    inside = first_word(text)[0] in _INSIDE
    text = strip_filler(text, "at", *_INSIDE)
    if not can_see(character):
        _look_without_sight(player, text)
    elif direction_in(text):
        _look_through(player, text)
    elif inside and (holders := holders_named(player, text)):
        player.write(describe_contents(player.world, holders[0]))
        _offer_contents(player, holders[0])
    else:
        seen = _look_at(player, text)
        if hints and isinstance(seen, Creature | Item):
            hint = quest_hint(world, character, seen)
            if hint:
                player.write(hint, "quiet")
        return seen
    return None


def _offer_contents(player: Player, holder: Item) -> None:
    """Offer to take each thing that can be seen in a container."""
    if holder.items and player.view.takes_offers and state_of(player.world, holder) == "open":
        source = f"from {exact_name(holder)}"
        choices = [Choice(player.message_text("offer-everything"), f"get all {source}")]
        one_of_each = {item.name: item for item in holder.items.values()}.values()
        choices += [Choice(item.name, f"get {exact_name(item)} {source}") for item in one_of_each]
        player.offer(player.message_text("offer-contents", container=holder.definite_name), choices)


def _look_without_sight(player: Player, text: str) -> None:
    """Show only the health of a companion or foe, to a player who cannot see."""
    check_able(player.character, "acting")
    actor = find_actor_here(player.character, text, lambda actor: isinstance(actor, Creature))
    player.write(describe_condition(player.world.base, actor))


class _Detail(Record, frozen=True):
    """A piece of a room's scenery, in the form that `find` can match against typed words."""

    name: str
    keywords: tuple[str, ...]
    prose: str


def _look_at(player: Player, text: str) -> object:
    """Describe and return the actor, item, door or scenery that the text names, or refuse."""
    world, character = player.world, player.character
    room = character.room
    details = details_for(world, character, room)
    things: list[Actor | Item | Door | _Detail] = [
        *sorted(room.occupants.values(), key=lambda actor: actor.id in room.characters),
        *room.items.values(),
        *visible_in(world, character),
        *visible_in(world, room)[len(room.items) :],
        *(
            _Detail(name="", keywords=keywords_of(key), prose=prose)
            for key, prose in details.items()
        ),
        *doors_here(world, room).values(),
    ]

    def is_likely(thing: Actor | Item | Door | _Detail) -> bool:
        if isinstance(thing, Corpse):
            return is_worth_searching(player, thing)
        return not isinstance(thing, Character)

    found = character if text.lower() in SELF_WORDS else find(text, things, prefer=is_likely)
    if isinstance(found, _Detail):
        player.write(found.prose)
    elif isinstance(found, Door):
        player.write(door_line(world, found))
    elif isinstance(found, Actor):
        player.write(describe_actor(world, found, character))
    elif found:
        player.write(describe_item(world, found, character))
    else:
        raise Refusal("look-not-seen", text=text)
    return found


def _look_through(player: Player, text: str) -> None:
    """Describe what lies in the direction that the text names."""
    world, character = player.world, player.character
    definition, direction = character.room.definition, direction_in(text)
    details = details_for(world, character, character.room)
    if direction and direction in details:
        player.write(details[direction])
    elif direction not in definition.exits:
        raise Refusal("look-no-exit")
    if direction and (door := shut_door(world, character, character.room.id, direction)):
        player.write(door_line(world, door))
    elif direction in definition.exits:
        beyond = definition.exits[direction]
        player.tell(
            "look-through-exit", room=world.catalog_in(character.room.instance).rooms[beyond].name
        )
        names = occupant_names(world, character, beyond)
        if seen := [player.message_text("look-someone-there", name=name) for name in names]:
            player.write("\n".join(stacked(seen)), "being")


@command("Looking", chainable=True, works_unseen=True)
def exits(player: Player, text: str) -> None:
    """See where each exit leads."""
    check_able(player.character, "acting")
    room, lines = player.character.room, []
    for direction in DIRECTIONS:
        if direction not in room.definition.exits:
            continue
        if can_see(player.character):
            beyond = describe_exit(player.world, player.character, room.id, direction)
        else:
            beyond = player.message_text("exits-too-dark")
        lines.append(f"{direction.capitalize()}: {beyond}")
    player.write("\n".join(lines) or player.message_text("exits-none"))


@command("Looking", chainable=True, works_unseen=True)
def map_(player: Player, text: str) -> None:
    """Draw the rooms around you, on this floor, as far as any closed door."""
    check_able(player.character, "seeing")
    catalog, room = player.world.catalog, player.character.room
    player.write(f"{catalog.zone_name(room.zone)}: {room.definition.name}", "title")
    if player.display.screen_reader:
        player.write("\n".join(map_sentences(player.world, player.character)))
        return
    player.send(
        coloured(
            "\r\n".join(draw_map(player.world, player.character, player.display)),
            "exits",
            player.display,
        )
    )
    player.tell("map-legend", tone="quiet")


@command("Looking", chainable=True, works_unseen=True)
def scan(player: Player, text: str) -> None:
    """See who is within three rooms in each direction. A closed door hides what is behind it."""
    check_able(player.character, "seeing")
    lines = scan_lines(player.world, player.character)
    lines = lines or [player.message_text("scan-no-one")]
    player.send(styled("\n".join(lines), "plain", player.display, hang=2))
