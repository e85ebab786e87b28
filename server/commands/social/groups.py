"""Following and groups."""

from collections import Counter

from content.text.phrases import listed
from server.accounts.mutes import ContactRules
from server.commands.framework.arguments import player_online, willing_character
from server.commands.framework.registry import command
from server.game.player import Player
from server.game.roster import Roster
from server.screen.descriptions.look_at import health_percent
from world.characters import groups
from world.model.entities import Character
from world.model.refusal import Refusal
from world.places.draft_restore import is_hidden_by_draft
from world.rules.noun_phrases import SELF_WORDS, named_in_full
from world.rules.sight import actors_seen_by, can_see

MOST_ATTACKERS_NAMED = 5


@command("Company")
def follow(player: Player, text: str, consent: ContactRules) -> None:
    """Walk wherever another player walks.

    follow bob
    follow        stops
    """
    character = player.character
    if not _means_stop(character, text):
        groups.follow(player.world, character, willing_character(player, text, consent))
    elif character.leader:
        groups.stop_following(player.world, character)
    else:
        raise Refusal("You are following no one.")


def _means_stop(character: Character, text: str) -> bool:
    """`follow stop` stops, unless a player called Stop is here and is not yet being followed."""
    word = text.lower()
    if word not in ("none", "stop"):
        return word in ("", *SELF_WORDS, character.name.lower())
    return not any(
        isinstance(actor, Character) and actor not in (character, character.leader)
        for actor in named_in_full(word, actors_seen_by(character))
    )


@command("Company")
def group(player: Player, text: str, consent: ContactRules, roster: Roster) -> None:
    """Share experience and coins with those of your group who are in the room.

    group bob    invites, or accepts
    group        lists the group, and who is being attacked
    group leave
    """
    character = player.character
    if text.lower() == "leave":
        ungroup(player, "", roster)
    elif text:
        guest = willing_character(player, text, consent)
        if character.id not in guest.invited:
            consent.check_unmuted(player)
        groups.invite(player.world, character, guest)
    elif character.group:
        rows = [
            (
                member.name,
                member.level,
                f"{health_percent(member)}%",
                _whereabouts(member, character),
            )
            for member in character.group
        ]
        player.table(("", "Level", "Health", "At"), rows)
    else:
        raise Refusal("You are not in a group. `group NAME` invites someone.")


def _whereabouts(member: Character, viewer: Character) -> str:
    if is_hidden_by_draft(member, viewer):
        return "In a draft"
    foes = Counter(foe.names.name for foe in member.attackers.values())
    names = [name + (f" (x{count})" if count > 1 else "") for name, count in foes.items()]
    attacked = f", attacked by {listed(names[:MOST_ATTACKERS_NAMED])}" if names else ""
    is_hidden = member.room is viewer.room and not can_see(viewer)
    return ("Here" if is_hidden else member.room.definition.name) + attacked


@command("Company")
def ungroup(player: Player, text: str, roster: Roster) -> None:
    """Leave your group, or be rid of a follower or of a member of the group that you lead.

    ungroup
    ungroup bob
    """
    character = player.character
    if not text:
        if character.group is None:
            raise Refusal("You are not in a group.")
        groups.leave_group(player.world, character)
        return
    other = player_online(player, text, roster).character
    led = character.group and character.group[0] is character and other in character.group
    if not led and other.leader is not character:
        raise Refusal(f"{other.name} neither follows you nor is led by you.")
    if led:
        groups.leave_group(player.world, other)
    if other.leader is character:
        groups.stop_following(player.world, other)
