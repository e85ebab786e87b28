"""A room as `look` shows it."""

from collections.abc import Iterable
from functools import lru_cache

from content.catalog.doors import doors_of
from content.schema.directions import DIRECTIONS
from content.text.phrases import clause, stacked, without_article
from server.screen.descriptions.doors import door_lines
from server.screen.descriptions.quests import beckonings
from server.screen.gmcp.panels.room_and_pack import creatures_near, items_near
from server.screen.hyperlinks import with_links
from server.screen.text import Display, Tone, painted, styled
from server.screen.text_cache import cached_text
from server.screen.typed_names import phrases_for
from world.model.entities import Actor, Character, Creature, Item
from world.model.world import World
from world.rules.restrictions import blocking_effect
from world.rules.sight import actors_seen_by, can_see
from world.stories.text_variants import description_for

_Presence = str | tuple[str]
"""The name of a player who just stands there, which spares a crowd a call each; or a whole line."""


@lru_cache(maxsize=8192)
def _scenery(
    name: str, description: str, exits: tuple[str, ...], display: Display
) -> tuple[str, ...]:
    ways = ", ".join(direction for direction in DIRECTIONS if direction in exits) or "none"
    line = painted(f"Exits: {ways}", "exits", display)  # Mappers need this on one line.
    return (
        styled(name, "title", display),
        styled(description, "plain", display) if description else "",
        with_links(line, zip(exits, exits, strict=True)) if display.links else line,
    )


@cached_text
def _listing(lines: tuple[str, ...], tone: Tone, display: Display) -> str:
    return styled("\n".join(stacked(lines)), tone, display)


def _listed_company(present: tuple[_Presence, ...], display: Display) -> str:
    lines = [f"{each} is here." if isinstance(each, str) else each[0] for each in present]
    return styled("\n".join(stacked(lines)), "being", display)


_usual_company = cached_text(_listed_company)


@cached_text
def _is_here(name: str) -> str:
    return f"{clause(name, 'are')} here"


def _presence(viewer: Actor, actor: Actor) -> str:
    if type(actor) is Creature:
        is_plain = not (actor.combat.target or actor.effects) and actor.posture == "standing"
        if is_plain and (own_line := actor.type.definition.room_line):
            return own_line
        line = _is_here(actor.name)
    else:
        line = f"{actor.name} is here"
    if (posture := actor.actual_posture) != "standing":
        line += f", {posture}"
    if "sleeps" in actor.stats.qualities:
        line += f", {actor.stats.qualities['sleeps'].name}"
    if target := actor.combat.target:
        line += f", fighting {'you' if target is viewer else target.names.name}"
    return f"{line}."


def _is_threat(viewer: Actor, actor: Actor) -> bool:
    return actor.combat.target is viewer or (isinstance(actor, Creature) and actor.type.attacks)


def _company(viewer: Character, display: Display) -> str:
    occupants = actors_seen_by(viewer)
    if display.screen_reader:
        others = [actor for actor in occupants if actor is not viewer]
        others.sort(key=lambda actor: not _is_threat(viewer, actor))
        lines = [f"{'Danger: ' * _is_threat(viewer, it)}{_presence(viewer, it)}" for it in others]
        return _listing(tuple(lines), "being", display) if lines else ""
    present: list[_Presence] = []
    for actor in occupants:
        if actor is viewer:
            continue
        is_plain = type(actor) is Character and actor.combat.target is None and not actor.effects
        if is_plain and actor.posture == "standing":
            present.append(actor.name)
        else:
            present.append((_presence(viewer, actor),))
    # What a fighter sees is seldom seen twice, so it is not worth keeping.
    listing = _listed_company if viewer.combat.target else _usual_company
    return listing(tuple(present), display) if present else ""


def _linked(listing: str, lines: Iterable[tuple[str, Actor | Item]], viewer: Character) -> str:
    """A line that stands for several things links to the first."""
    creatures, items = creatures_near(viewer), items_near(viewer)
    phrases: dict[Actor | Item, str] = dict(zip(creatures, phrases_for(creatures), strict=True))
    phrases |= zip(items, phrases_for(items, creatures), strict=True)
    links: dict[str, tuple[str, str]] = {}
    for line, thing in lines:
        if phrase := phrases.get(thing):
            # A line of a thing's own may have its name with another article.
            is_whole = thing.name.lower() in line.lower()
            label = thing.name if is_whole else without_article(thing.name)
            links.setdefault(line, (label, f"look {phrase}"))
    return with_links(listing, links.values())


def describe_room(world: World, viewer: Character, display: Display, brief: bool = False) -> str:
    """A screen reader hears exits and threats first, and the scenery last."""
    room, definition = viewer.room, viewer.room.definition
    description = "" if brief else definition.description
    if definition.variants and not brief:
        description = description_for(world, viewer, room)
    title, scenery, exits = _scenery(definition.name, description, tuple(definition.exits), display)
    if not can_see(viewer):
        # By its first words Mudlet's mapper knows that this is no room's name.
        blind = "It is too dark: you can't see a thing, and feel for the ways out."
        if blocking_effect(viewer, "acting"):
            return styled("It is too dark: you can't see a thing.", "danger", display)
        return styled(blind, "danger", display) + exits + _company(viewer, display)
    if definition.waypoint or doors_of(world.catalog, room.id):
        ways = door_lines(world, room.id) + ["This is a waypoint."] * definition.waypoint
        exits += _listing(tuple(ways), "exits", display)
    contents = _company(viewer, display)
    if contents and display.links:
        shown = [(_presence(viewer, creature), creature) for creature in creatures_near(viewer)]
        if display.screen_reader:
            shown.sort(key=lambda pair: not _is_threat(viewer, pair[1]))
        contents = _linked(contents, shown, viewer)
    if room.items:
        lines = [
            item.type.definition.room_line or f"You see {item.name}."
            for item in room.items.values()
        ]
        seen = _listing(tuple(lines), "thing", display)
        if display.links:
            seen = _linked(seen, zip(lines, room.items.values(), strict=True), viewer)
        contents += seen
    if (
        world.catalog.quests
        and viewer.combat.target is None
        and (hints := beckonings(world, viewer))
    ):
        contents += _listing(hints, "quiet", display)
    if display.screen_reader:
        return f"{title}{exits}{contents}{scenery}"
    return f"{title}{scenery}{exits}{contents}"
