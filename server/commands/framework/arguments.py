"""Parses a command's arguments: words, directions, and the creature or player that they name."""

from content.schema.directions import DIRECTIONS, LONG_DIRECTIONS, DirectionName
from content.text.messages import Message
from server.accounts.sanctions import ContactRules
from server.game.player import Player
from server.game.roster import Roster
from world.model.entities import Actor, Character, Creature
from world.model.refusal import Refusal
from world.rules.noun_phrases import find_actor_here


def required(text: str, question: str | Message, /, **words: object) -> str:
    """Return the text or, if it is empty, refuse with a message, or a message id and its words."""
    if not text:
        raise Refusal(question, **words)
    return text


def first_word(text: str) -> tuple[str, str]:
    """Split the text into its first word, in lower case, and the rest as typed."""
    word, _, rest = text.partition(" ")
    return word.lower(), rest.strip()


def strip_filler(text: str, *fillers: str) -> str:
    """Return the text without its first word, if that is a filler such as `at` and more follows."""
    word, rest = first_word(text)
    return rest if rest and word in fillers else text


def direction_in(text: str) -> DirectionName | None:
    """Return the direction that the whole text names, in full or abbreviated, or None."""
    word = text.lower()
    spellings = (word, LONG_DIRECTIONS.get(word))
    return next((direction for direction in DIRECTIONS if direction in spellings), None)


def _is_attackable_creature(actor: Actor) -> bool:
    return isinstance(actor, Creature) and not actor.type.protected


def foe_here(player: Player, text: str) -> Actor:
    """Return the actor in the room that the text names, preferring an attackable creature."""
    return find_actor_here(player.character, text, _is_attackable_creature, whole_names_first=False)


def friend_here(player: Player, text: str) -> Actor:
    """Return the actor in the room that the text names, preferring a player's character."""
    return find_actor_here(player.character, text, lambda actor: isinstance(actor, Character))


def willing_character(player: Player, text: str, contact_rules: ContactRules) -> Character:
    """Return the named other character in the room. Refuses if they ignore the player."""
    found = character_here(player, text)
    contact_rules.check_welcome(player, found)
    return found


def character_here(player: Player, text: str) -> Character:
    """Return the other player's character in the room that the text names, or refuse."""
    seeker = player.character
    found = find_actor_here(
        seeker, text, lambda one: isinstance(one, Character) and one is not seeker
    )
    if found is seeker:
        raise Refusal("needs-someone-else")
    if not isinstance(found, Character):
        raise Refusal("needs-a-player", name=found.names.name)
    return found


def player_online(seeker: Player, name: str, roster: Roster) -> Player:
    """Return the online player with this name. Refuses if the seeker cannot see one."""
    found = roster.seen_by(seeker, name)
    if found is None:
        raise Refusal("player-not-online", name=name[:40].capitalize())
    return found
