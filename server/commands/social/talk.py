"""Talk. What a player types is only ever a value in a line, never its pattern."""

from collections.abc import Iterable
from itertools import accumulate

from content.text.phrases import counted, listed
from server.accounts.login import NAME
from server.accounts.mutes import ContactRules
from server.commands.framework.arguments import first_word, player_online, required
from server.commands.framework.registry import command
from server.commands.social.speech import rendered_talk, speak
from server.game.game_time import GameTime
from server.game.player import Player
from server.game.roster import Roster
from server.game.word_matching import on_or_off
from server.screen.descriptions.score import title_of
from world.characters import groups
from world.model.entities import Character
from world.model.facts.stories import Spoke
from world.model.refusal import Refusal

MOST_IGNORED = 100
MOST_LISTED_ONLINE = 200
MOST_REVIEWED_BYTES = 10_000
LONGEST_CHAT = 500


def _players(characters: Iterable[Character], roster: Roster) -> list[Player]:
    return [roster.by_id[character.id] for character in characters]


@command("Talking")
def say(player: Player, text: str, roster: Roster, consent: ContactRules) -> None:
    """Speak to the room. A leading ' does the same."""
    words = required(text, "Say what?")
    listeners = _players(player.character.room.witnesses.values(), roster)
    speak(
        player, "say", f'You say, "{words}"', f'{player.name} says, "{words}"', listeners, consent
    )
    player.world.emit(Spoke(player.character, words))


@command("Talking", "me")
def emote(player: Player, text: str, roster: Roster, consent: ContactRules) -> None:
    """Act something out. A leading : does the same.

    emote waves.
    """
    line = f"* {player.name} {required(text, 'Emote what?')}"
    speak(
        player,
        "emote",
        line,
        line,
        _players(player.character.room.witnesses.values(), roster),
        consent,
    )


@command("Talking", "whisper")
def tell(player: Player, text: str, consent: ContactRules, roster: Roster) -> None:
    """Speak to one player, wherever they are.

    tell bob meet me at the inn
    """
    name, words = first_word(text)
    required(words, "Tell whom what?")
    listener = player_online(player, name.rstrip(",:"), roster)
    if listener is player:
        raise Refusal("You know that already.")
    consent.check_welcome(player, listener.character)
    own, heard = f'You tell {listener.name}, "{words}"', f'{player.name} tells you, "{words}"'
    speak(player, "tell", own, heard, [listener], consent)
    listener.reply_to = player.name
    if listener.session is None:
        player.write(f"{listener.name}'s link is down, so they may not see that.")


@command("Talking")
def reply(player: Player, text: str, consent: ContactRules, roster: Roster) -> None:
    """Answer whoever last sent you a tell."""
    name = required(player.reply_to, "No one has told you anything yet.")
    tell(player, f"{name} {required(text, 'Reply what?')}", consent, roster)


@command("Talking", "gossip", "ooc")
def chat(player: Player, text: str, roster: Roster, consent: ContactRules) -> None:
    """Speak to everyone who is playing.

    chat anyone for the cellar?
    chat off
    chat on
    """
    if required(text, "Chat what?").lower() in ("on", "off"):
        player.prefer(chat=on_or_off(text, True))
        player.write(f"The chat channel is {text.lower()}.")
        return
    if not player.account.preferences.chat:
        raise Refusal("Your chat channel is off. `chat on` turns it on.")
    if len(text) > LONGEST_CHAT:
        raise Refusal(f"A line of chat has at most {LONGEST_CHAT} characters.")
    line = f"[chat] {player.name}: {text}"
    everyone = roster.by_id.values()
    speak(
        player,
        "chat",
        line,
        line,
        (other for other in everyone if other.account.preferences.chat),
        consent,
    )


@command("Talking", "gsay", "gt")
def gtell(player: Player, text: str, roster: Roster, consent: ContactRules) -> None:
    """Speak to your group."""
    if player.character.group is None:
        raise Refusal("You are not in a group.")
    line = f"[group] {player.name}: {required(text, 'Tell the group what?')}"
    speak(player, "group", line, line, _players(player.character.group, roster), consent)


@command("Talking")
def ignore(player: Player, text: str, roster: Roster, time: GameTime) -> None:
    """Shut out a player's talk, gifts, invitations, challenges and following, or let them in.

    ignore bob    once to stop, again to hear
    ignore        lists them
    """
    ignored, name = player.account.preferences.ignored, text.capitalize()
    other = roster.online(name)
    if not text:
        player.write(f"You ignore {listed(list(ignored)) or 'no one'}.")
    elif player.ignores(other) if other else name in ignored:
        player.stop_ignoring(name)
        player.write(f"You will hear {name} again.")
    elif not NAME.fullmatch(name) or name == player.name:
        raise Refusal("Give another player's name.")
    elif len(ignored) >= MOST_IGNORED:
        raise Refusal(f"You can ignore at most {MOST_IGNORED} players.")
    else:
        player.ignore(name, time.now())
        if other and other.character.leader is player.character:
            groups.stop_following(player.world, other.character)
        player.write(f"You now ignore {name}. `ignore {name.lower()}` again undoes it.")


@command("Talking")
def who(player: Player, text: str, roster: Roster) -> None:
    """See who is playing.

    who
    who an    only names that start so
    """
    online, start = roster.by_name, text.capitalize()
    if player.account.role != "admin":
        online = {
            name: other
            for name, other in online.items()
            if other is player or not other.character.unseen
        }
    names = sorted(name for name in online if name.startswith(start))
    lines = [
        title_of(other.character)
        + (f", {other.account.acts_as}" if other.is_staff else "")
        + (", unseen" if other.character.unseen else "")
        + ("" if other.session else ", link down")
        for other in map(online.__getitem__, names[:MOST_LISTED_ONLINE])
    ]
    if len(names) > len(lines):
        lines.append(f"And {len(names) - len(lines):,} more; `who LETTERS` narrows the list.")
    player.write("\n".join((*lines, f"{counted(len(online), 'player')} online.")))


@command("Talking", "review")
def history(player: Player, text: str) -> None:
    """Read recent talk, or the last lines of a fight, again.

    history
    history fight
    """
    lines = (
        player.view.fight_lines if text and "fights".startswith(text.lower()) else player.view.talk
    )
    sizes = accumulate(len(line.encode()) for line in reversed(lines))
    shown = max(1, sum(size <= MOST_REVIEWED_BYTES for size in sizes))
    for line in list(lines)[-shown:] or ["There is nothing to read yet."]:
        player.send(rendered_talk(line, "plain", player.display))
