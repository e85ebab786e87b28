"""What the rest of a typed line refers to."""

from content.schema.directions import DIRECTIONS, LONG_DIRECTIONS, DirectionName
from content.text.messages import Message
from server.accounts.mutes import ContactRules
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


def _is_fair_game(actor: Actor) -> bool:
    return isinstance(actor, Creature) and not actor.type.protected


def foe_here(player: Player, text: str) -> Actor:
    return find_actor_here(player.character, text, _is_fair_game, whole_names_first=False)


def friend_here(player: Player, text: str) -> Actor:
    return find_actor_here(player.character, text, lambda actor: isinstance(actor, Character))


def willing_character(player: Player, text: str, consent: ContactRules) -> Character:
    """Another player in the room, who does not ignore this one."""
    found = character_here(player, text)
    consent.check_welcome(player, found)
    return found


def character_here(player: Player, text: str) -> Character:
    """Another player in the room."""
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
    found = roster.seen_by(seeker, name)
    if found is None:
        raise Refusal("player-not-online", name=name[:40].capitalize())
    return found
