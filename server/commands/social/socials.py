"""Commands for socials: gestures such as `smile` and `bow bob`, which are defined as data."""

from dataclasses import replace
from functools import partial

from content.text.phrases import render
from server.accounts.sanctions import ContactRules
from server.commands.framework.arguments import first_word, friend_here, strip_filler
from server.commands.framework.registry import command
from server.commands.framework.table import Command
from server.commands.social.speech import speak
from server.game.player import Player
from server.game.roster import Roster
from server.game.word_matching import choose
from world.model.entities import Character
from world.model.refusal import Refusal


@command("Talking")
def socials(player: Player, text: str, roster: Roster, contact_rules: ContactRules) -> None:
    """List the gestures that you can make. Type one in full, alone or with someone's name.

    smile
    bow bob
    """
    known = player.world.base.socials
    if text:
        word, rest = first_word(text)
        _perform(choose(word, known, "social"), player, rest, roster, contact_rules)
    else:
        player.tell("socials-list", socials=", ".join(sorted(known)) or "none")


def social_command(name: str, listing: Command) -> Command:
    """Return a command that performs the named social.

    It is a copy of `listing`, the `socials` command, and so is given the same services.
    """
    return replace(listing, run=partial(_perform, name))


def _perform(
    name: str, player: Player, text: str, roster: Roster, contact_rules: ContactRules
) -> None:
    actor, social = player.character, player.world.base.socials[name]
    target = friend_here(player, strip_filler(text, "at", "to", "with")) if text else actor
    phrase = social.alone if target is actor else social.at
    if phrase is None:
        raise Refusal("social-takes-no-target", name=name)
    own, seen, felt = (
        render(phrase, side, actor.names, target.names, {}, target is actor)
        for side in ("actor", "onlooker", "target")
    )
    if isinstance(target, Character):
        contact_rules.check_welcome(player, target)
    listeners = [roster.by_id[key] for key in actor.room.witnesses]
    speak(player, "emote", own, seen, listeners, contact_rules, heard_by={target.id: felt})
