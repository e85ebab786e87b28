"""What the rest of a typed line refers to."""

from collections.abc import Callable, Iterable

from content.phrases import capitalised
from content.schema.values import DIRECTIONS, LONG_DIRECTIONS, DirectionName
from server.accounts.consent import Consent
from server.game.player import Player
from server.game.roster import Roster
from world.entities import Actor, Character, Creature, Item
from world.nouns import actor_here, means_many, select
from world.refusal import Refusal


def required(text: str, question: str) -> str:
    if not text:
        raise Refusal(question)
    return text


def first_word(text: str) -> tuple[str, str]:
    """The first word in lower case, and the rest as typed."""
    word, _, rest = text.partition(" ")
    return word.lower(), rest.strip()


def without(text: str, *fillers: str) -> str:
    """Drop a leading `at`, `to` and the like."""
    word, rest = first_word(text)
    return rest if rest and word in fillers else text


def direction_in(text: str) -> DirectionName | None:
    word = text.lower()
    return next((way for way in DIRECTIONS if way in (word, LONG_DIRECTIONS.get(word))), None)


def foe_here(player: Player, text: str) -> Actor:
    return actor_here(player.character, text, Creature)


def friend_here(player: Player, text: str) -> Actor:
    return actor_here(player.character, text, Character)


def willing_character(player: Player, text: str, consent: Consent) -> Character:
    """Another player in the room, who does not ignore this one."""
    found = character_here(player, text)
    consent.check_welcome(player, found)
    return found


def character_here(player: Player, text: str) -> Character:
    """Another player in the room."""
    found = friend_here(player, text)
    if found is player.character:
        raise Refusal("That takes someone else.")
    if not isinstance(found, Character):
        raise Refusal(f"{capitalised(found.names.name)} takes no interest.")
    return found


def player_online(name: str, roster: Roster) -> Player:
    found = roster.online(name)
    if found is None:
        raise Refusal(f"No one called {name[:40].capitalize()} is playing now.")
    return found


def items_among(text: str, items: Iterable[Item], missing: str) -> list[Item]:
    """`missing` is the refusal, with {} for what was asked for."""
    found = select(text, items)
    if not found:
        wanted = text[4:] if means_many(text) else text
        raise Refusal(missing.format(f"no '{wanted}'" if wanted else "nothing"))
    return found


def for_each(items: Iterable[Item], action: Callable[[Item], None]) -> None:
    """One refusal does not stop the rest, and none is told twice."""
    refusals: dict[str, None] = {}
    for item in items:
        try:
            action(item)
        except Refusal as refusal:
            refusals[str(refusal)] = None
    if refusals:
        raise Refusal("\n".join(list(refusals)[:5]))
