"""Commands for talking to other players, and for `ignore`, `who` and `history`.

Typed text is only ever a word of a message, and never its phrase.
"""

from collections.abc import Iterable
from itertools import accumulate

from content.text.phrases import counted, listed
from server.accounts.login import NAME
from server.accounts.sanctions import ContactRules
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
from world.places.draft_restore import level_seen_by

MOST_IGNORED = 100
MOST_LISTED_ONLINE = 200
MOST_REVIEWED_BYTES = 10_000
LONGEST_CHAT = 500


def _players(characters: Iterable[Character], roster: Roster) -> list[Player]:
    return [roster.by_id[character.id] for character in characters]


@command("Talking")
def say(player: Player, text: str, roster: Roster, contact_rules: ContactRules) -> None:
    """Speak to the room. A leading ' does the same."""
    words = required(text, "say-what")
    listeners = _players(player.character.room.witnesses.values(), roster)
    own = player.message_text("say-own", text=words)
    heard = player.message_text("say-heard", name=player.name, text=words)
    speak(player, "say", own, heard, listeners, contact_rules)
    player.world.emit(Spoke(player.character, words))


@command("Talking", "me")
def emote(player: Player, text: str, roster: Roster, contact_rules: ContactRules) -> None:
    """Act something out. A leading : does the same.

    emote waves.
    """
    required(text, "emote-what")
    line = f"* {player.name} {text}"
    listeners = _players(player.character.room.witnesses.values(), roster)
    speak(player, "emote", line, line, listeners, contact_rules)


@command("Talking", "whisper", works_unseen=True)
def tell(player: Player, text: str, contact_rules: ContactRules, roster: Roster) -> None:
    """Speak to one player, wherever they are.

    tell bob meet me at the <fantasy:inn|shop>
    """
    name, words = first_word(text)
    required(words, "tell-whom")
    listener = player_online(player, name.rstrip(",:"), roster)
    if listener is player:
        raise Refusal("tell-self")
    contact_rules.check_welcome(player, listener.character)
    own = player.message_text("tell-own", name=listener.name, text=words)
    heard = player.message_text("tell-heard", name=player.name, text=words)
    speak(player, "tell", own, heard, [listener], contact_rules)
    listener.reply_to = player.name
    if listener.session is None:
        player.tell("tell-link-down", name=listener.name)


@command("Talking", works_unseen=True)
def reply(player: Player, text: str, contact_rules: ContactRules, roster: Roster) -> None:
    """Answer whoever last sent you a tell."""
    name = required(player.reply_to, "reply-no-one")
    required(text, "reply-what")
    tell(player, f"{name} {text}", contact_rules, roster)


@command("Talking", "gossip", "ooc", works_unseen=True)
def chat(player: Player, text: str, roster: Roster, contact_rules: ContactRules) -> None:
    """Speak to everyone who is playing.

    chat anyone for the cellar?
    chat off
    chat on
    """
    if required(text, "chat-what").lower() in ("on", "off"):
        player.set_preferences(chat=on_or_off(text, True))
        player.tell("chat-switched", state=text.lower())
        return
    if not player.account.preferences.chat:
        raise Refusal("chat-is-off")
    if len(text) > LONGEST_CHAT:
        raise Refusal("chat-too-long", most=LONGEST_CHAT)
    line = f"[chat] {player.name}: {text}"
    listeners = (other for other in roster.by_id.values() if other.account.preferences.chat)
    speak(player, "chat", line, line, listeners, contact_rules)


@command("Talking", "gsay", "gt", works_unseen=True)
def gtell(player: Player, text: str, roster: Roster, contact_rules: ContactRules) -> None:
    """Speak to your group."""
    if player.character.party.group is None:
        raise Refusal("has-no-group")
    required(text, "gtell-what")
    line = f"[group] {player.name}: {text}"
    speak(
        player, "group", line, line, _players(player.character.party.group, roster), contact_rules
    )


@command("Talking", works_unseen=True)
def ignore(player: Player, text: str, roster: Roster, time: GameTime) -> None:
    """Shut out a player's talk, gifts, invitations, challenges and following, or let them in.

    ignore bob    once to stop, again to hear
    ignore        lists them
    """
    ignored, name = player.account.preferences.ignored, text.capitalize()
    other = roster.online(name)
    is_ignored = player.ignores(other) if other else name in ignored
    if not text and ignored:
        player.tell("ignore-list", names=listed(list(ignored)))
    elif not text:
        player.tell("ignore-list-empty")
    elif is_ignored:
        player.stop_ignoring(name)
        player.tell("ignore-removed", name=name)
    elif not NAME.fullmatch(name) or name == player.name:
        raise Refusal("ignore-whom")
    elif len(ignored) >= MOST_IGNORED:
        raise Refusal("ignore-too-many", most=MOST_IGNORED)
    else:
        player.ignore(name, time.now())
        if other and other.character.party.leader is player.character:
            groups.stop_following(player.world, other.character)
        player.tell("ignore-added", name=name, keyword=name.lower())


@command("Talking", works_unseen=True)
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
    lines = [_who_line(player, online[name]) for name in names[:MOST_LISTED_ONLINE]]
    if len(names) > len(lines):
        lines.append(player.message_text("who-more", count=f"{len(names) - len(lines):,}"))
    lines.append(player.message_text("who-count", players=counted(len(online), "player")))
    player.write("\n".join(lines))


def _who_line(reader: Player, other: Player) -> str:
    level = level_seen_by(other.character, reader.character)
    parts = [title_of(other.world.base, other.character, level)]
    if other.is_staff:
        parts.append(other.account.acts_as)
    if other.character.unseen:
        parts.append(reader.message_text("who-unseen"))
    if not other.session:
        parts.append(reader.message_text("who-link-down"))
    return ", ".join(parts)


@command("Talking", "review", works_unseen=True)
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
    for line in list(lines)[-shown:] or [player.message_text("history-empty")]:
        player.send(rendered_talk(line, "plain", player.display))
