"""Describes a room for `look`."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from content.schema.directions import DIRECTIONS
from content.text.phrases import capitalised, fill, stacked, without_article
from server.screen.descriptions.doors import door_lines
from server.screen.descriptions.quests import quest_hints
from server.screen.gmcp.panels.room_and_pack import creatures_near, items_near
from server.screen.hyperlinks import with_links
from server.screen.text import Display, Tone, coloured, styled
from server.screen.text_cache import cached_text
from server.screen.typed_names import exact_name
from world.model.entities import Actor, Character, Creature, Item
from world.model.world import World
from world.places.doors import doors_here
from world.rules.restrictions import blocking_effect
from world.rules.sight import actors_seen_by, can_see
from world.stories.text_variants import description_for

_NAME = "\0"
"""Marks the place of a name in a phrase that has been filled ahead of time."""
_Occupant = str | tuple[str]
"""An entry in a room's list of occupants: a whole line in a tuple, or the bare name of a player who
is only standing there. A bare name saves a function call for each member of a crowd."""


class _RoomPhrases:
    """A world's phrases for a room, filled ahead of time because `look` is a hot path."""

    def __init__(self, phrases: Mapping[str, str]) -> None:
        self.by_id = phrases
        self.is_here = phrases["room-is-here"]
        self.player_is_here = fill(self.is_here, {"name": _NAME})
        self.fighting = ", " + fill(phrases["room-fighting"], {"foe": _NAME})
        self.fighting_viewer = ", " + fill(phrases["room-fighting-you"], {})
        self.threat = fill(phrases["room-threat"], {}) + " "
        self.waypoint = fill(phrases["room-waypoint"], {})
        self.item = phrases["room-item"]


_latest_phrases: _RoomPhrases | None = None
"""The phrases that were used last. They change only if the world's messages are reloaded."""


@lru_cache(maxsize=8192)
def _fixed_parts(
    name: str, description: str, exits: tuple[str, ...], display: Display, phrases: _RoomPhrases
) -> tuple[str, str, str]:
    """Return a room's title, description and line of exits, each styled for the display."""
    ways = ", ".join(direction for direction in DIRECTIONS if direction in exits)
    text = fill(phrases.by_id["room-exits" if ways else "room-no-exits"], {"exits": ways})
    line = coloured(text, "exits", display)  # It is not wrapped, since mappers need one line.
    return (
        styled(name, "title", display),
        styled(description, "plain", display) if description else "",
        with_links(line, zip(exits, exits, strict=True)) if display.links else line,
    )


@cached_text
def _styled_list(lines: tuple[str, ...], tone: Tone, display: Display) -> str:
    return styled("\n".join(stacked(lines)), tone, display)


def _styled_occupants(
    occupants: tuple[_Occupant, ...], player_is_here: str, display: Display
) -> str:
    lines = [
        f"{player_is_here.replace(_NAME, each)}." if isinstance(each, str) else each[0]
        for each in occupants
    ]
    return styled("\n".join(stacked(lines)), "being", display)


_cached_occupants = cached_text(_styled_occupants)


@cached_text
def _filled(phrase: str, field: str, name: str) -> str:
    """Fill a phrase's one field with the name of a creature or an item, and give it a capital."""
    return capitalised(fill(phrase, {field: name}))


def _occupant_line(viewer: Actor, actor: Actor, phrases: _RoomPhrases) -> str:
    """Return the line that says that an actor is in the room, and what it is doing."""
    if type(actor) is Creature:  # On this hot path, `type` is quicker than `isinstance`.
        is_idle = not (actor.combat.target or actor.effects) and actor.posture == "standing"
        if is_idle and (own_line := actor.type.definition.room_line):
            return own_line
        line = _filled(phrases.is_here, "name", actor.name)
    else:
        line = phrases.player_is_here.replace(_NAME, actor.name)
    if (posture := actor.actual_posture) != "standing":
        line += ", " + phrases.by_id[f"posture-{posture}"]
    if "sleeps" in actor.stats.qualities:
        line += f", {actor.stats.qualities['sleeps'].name}"
    foe = actor.combat.target
    if foe is None:
        return f"{line}."
    if foe is viewer:
        return f"{line}{phrases.fighting_viewer}."
    return f"{line}{phrases.fighting.replace(_NAME, foe.names.name)}."


def _is_threat(viewer: Actor, actor: Actor) -> bool:
    return actor.combat.target is viewer or (isinstance(actor, Creature) and actor.type.attacks)


def _describe_occupants(
    viewer: Character, seen: Iterable[Actor], display: Display, phrases: _RoomPhrases
) -> str:
    """Return the styled lines for the actors whom the viewer sees, apart from itself."""
    if display.screen_reader:
        threats, others = [], []
        for actor in seen:
            if actor is viewer:
                continue
            if _is_threat(viewer, actor):
                threats.append(phrases.threat + _occupant_line(viewer, actor, phrases))
            else:
                others.append(_occupant_line(viewer, actor, phrases))
        return _styled_list((*threats, *others), "being", display) if threats or others else ""
    occupants: list[_Occupant] = []
    for actor in seen:
        if actor is viewer:
            continue
        if (
            actor.combat.target is None
            and not actor.effects
            and actor.posture == "standing"
            and type(actor) is Character
        ):
            occupants.append(actor.name)
        else:
            occupants.append((_occupant_line(viewer, actor, phrases),))
    if not occupants:
        return ""
    # The list that a fighter sees is seldom seen twice, so it is not worth caching.
    style = _styled_occupants if viewer.combat.target else _cached_occupants
    return style(tuple(occupants), phrases.player_is_here, display)


def _with_look_links(listing: str, lines: Iterable[tuple[str, Actor | Item]]) -> str:
    """Link each name in a listing to `look`. A line for several things links to the first."""
    links: dict[str, tuple[str, str]] = {}
    for line, thing in lines:
        if line not in links:
            # A builder's own `room_line` may use the name with a different article.
            has_whole_name = thing.name.lower() in line.lower()
            label = thing.name if has_whole_name else without_article(thing.name)
            links[line] = label, f"look {exact_name(thing)}"
    return with_links(listing, links.values())


def describe_room(world: World, viewer: Character, display: Display, brief: bool = False) -> str:
    """Return the viewer's room as `look` shows it, wrapped and coloured for the display.

    A screen reader gets the exits and threats first, and the description last.
    """
    global _latest_phrases
    phrases = _latest_phrases
    if phrases is None or phrases.by_id is not world.base.messages:
        phrases = _latest_phrases = _RoomPhrases(world.base.messages)
    room = viewer.room
    definition = room.definition
    description = "" if brief else definition.description
    if definition.variants and not brief:
        description = description_for(world, viewer, room)
    title, scenery, exits = _fixed_parts(
        definition.name, description, tuple(definition.exits), display, phrases
    )
    if not can_see(viewer):
        if blocking_effect(viewer, "acting"):
            return styled(world.base.message_text("room-dark-helpless"), "danger", display)
        dark = styled(world.base.message_text("room-dark"), "danger", display)
        return dark + exits + _describe_occupants(viewer, actors_seen_by(viewer), display, phrases)
    if definition.waypoint or doors_here(world, room):
        ways = door_lines(world, room)
        if definition.waypoint:
            ways.append(phrases.waypoint)
        exits += _styled_list(tuple(ways), "exits", display)
    contents = _describe_occupants(viewer, room.occupants.values(), display, phrases)
    if contents and display.links:
        shown = [(_occupant_line(viewer, each, phrases), each) for each in creatures_near(viewer)]
        if display.screen_reader:
            shown.sort(key=lambda pair: not _is_threat(viewer, pair[1]))
        contents = _with_look_links(contents, shown)
    if room.items:
        lines = [
            item.type.definition.room_line or _filled(phrases.item, "item", item.name)
            for item in room.items.values()
        ]
        items = _styled_list(tuple(lines), "thing", display)
        if display.links:
            items = _with_look_links(items, zip(lines, items_near(viewer), strict=False))
        contents += items
    if (
        world.catalog.quests
        and viewer.combat.target is None
        and (hints := quest_hints(world, viewer))
    ):
        contents += _styled_list(hints, "quiet", display)
    if display.screen_reader:
        return f"{title}{exits}{contents}{scenery}"
    return f"{title}{scenery}{exits}{contents}"
