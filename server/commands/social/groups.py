"""The commands `follow`, `group` and `ungroup`."""

from content.text.messages import Message
from content.text.phrases import listed, stacked
from server.accounts.sanctions import ContactRules
from server.commands.framework.arguments import player_online, willing_character
from server.commands.framework.registry import command
from server.game.player import Player
from server.game.roster import Roster
from server.screen.descriptions.look_at import health_percent
from world.characters import groups
from world.model.entities import Character
from world.model.refusal import Refusal
from world.places.draft_restore import is_hidden_by_draft, level_seen_by
from world.rules.noun_phrases import SELF_WORDS, named_in_full
from world.rules.sight import actors_seen_by, can_see

MOST_ATTACKERS_NAMED = 5


@command("Company")
def follow(player: Player, text: str, contact_rules: ContactRules) -> None:
    """Walk wherever another player walks.

    follow bob
    follow        stops
    """
    character = player.character
    if not _means_stop(character, text):
        groups.follow(player.world, character, willing_character(player, text, contact_rules))
    elif character.party.leader:
        groups.stop_following(player.world, character)
    else:
        raise Refusal("follow-no-leader")


def _means_stop(character: Character, text: str) -> bool:
    """Return whether the argument of `follow` asks to stop following.

    `follow stop` does, unless a player called Stop is here and is not yet being followed.
    """
    word = text.lower()
    if word not in ("none", "stop"):
        return word in ("", *SELF_WORDS, character.name.lower())
    return not any(
        isinstance(actor, Character) and actor not in (character, character.party.leader)
        for actor in named_in_full(word, actors_seen_by(character))
    )


@command("Company")
def group(player: Player, text: str, contact_rules: ContactRules, roster: Roster) -> None:
    """Share experience and coins with those of your group who are in the room.

    group bob    invites, or accepts
    group        lists the group, and who is being attacked
    group leave
    """
    character = player.character
    if text.lower() == "leave":
        ungroup(player, "", roster)
    elif text:
        guest = willing_character(player, text, contact_rules)
        if character.id not in guest.party.invited:
            contact_rules.check_unmuted(player)
        groups.invite(player.world, character, guest)
    elif character.party.group:
        rows = [
            (
                member.name,
                level_seen_by(member, character),
                f"{health_percent(member)}%",
                _location(player, member),
            )
            for member in character.party.group
        ]
        player.table(
            ("", Message("heading-level"), Message("heading-health"), Message("heading-place")),
            rows,
        )
    else:
        raise Refusal("group-none-to-list")


def _location(player: Player, member: Character) -> str:
    """Return where a group member is and who attacks them, as far as the player may know."""
    viewer = player.character
    if is_hidden_by_draft(member, viewer):
        return player.message_text("group-member-in-draft")
    is_hidden = member.room is viewer.room and not can_see(viewer)
    place = "Here" if is_hidden else member.room.definition.name
    names = stacked(foe.names.name for foe in member.attackers.values())
    if not names:
        return place
    attackers = listed(names[:MOST_ATTACKERS_NAMED])
    return player.message_text("group-member-attacked", place=place, attackers=attackers)


@command("Company")
def ungroup(player: Player, text: str, roster: Roster) -> None:
    """Leave your group, or be rid of a follower or of a member of the group that you lead.

    ungroup
    ungroup bob
    """
    character = player.character
    if not text:
        if character.party.group is None:
            raise Refusal("has-no-group")
        groups.leave_group(player.world, character)
        return
    other = player_online(player, text, roster).character
    led = (
        character.party.group
        and character.party.group[0] is character
        and other in character.party.group
    )
    if not led and other.party.leader is not character:
        raise Refusal("ungroup-not-yours", name=other.name)
    if led:
        groups.leave_group(player.world, other)
    if other.party.leader is character:
        groups.stop_following(player.world, other)
