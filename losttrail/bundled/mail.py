"""Letters between characters, which wait for those who are away."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

from losttrail import Account, Button, Event, Game, Message, Player, Plugin, Refused

plugin = Plugin("mail", base=Path(__file__).with_suffix(".yaml"))

LONGEST_LETTER = 1000
MOST_IN_A_BOX = 40
MOST_FROM_ONE_SENDER = 5
"""The most unread letters of one sender in a box, so that no one can fill another's alone."""
MOST_SENT_IN_A_ROW, SECONDS_TO_SEND_THEM = 10, 600
SUMMARY_LENGTH = 40


@dataclass(frozen=True)
class Letter:
    number: int
    sender: str
    sent_at: int
    text: str
    is_read: bool = False


boxes = plugin.state("letters", list[Letter], [])
last_number = plugin.state("last_number", int, 0)
"""Numbers are never used again, so that an old button cannot delete a new letter."""
sending_times = plugin.state("sending_times", list[int], [])
first_sent_at = plugin.state("first_sent_at", int, 0)
"""It tells the writer of a letter from a later holder of the name."""


@plugin.command(topic="Talking", leaves_drafts=True)
def mail(game: Game, player: Player, text: str) -> None:
    """Write to another character, even one who is away, and read what has come for you.

    mail                       lists your letters
    mail bob See you at dusk.
    mail read                  the oldest that is new
    mail read 3
    mail reply 3 I will.
    mail delete 3              or a sender's name, `read` or `all`
    mail to read Hello.        for someone with the name of one of these words
    """
    word, rest = _first_word(text)
    if word in _ACTIONS:
        _ACTIONS[word](game, player, rest)
    elif word.isdecimal():
        _read(game, player, word)
    else:
        _send_to_name(game, player, text)


@plugin.on("login")
def announce_new_letters(game: Game, event: Event) -> None:
    if new := sum(not letter.is_read for letter in _letters_of(event.player)):
        event.player.tell(Message("mail-waiting", count=new), "notice")


@plugin.command(role="admin", topic="Admin", leaves_drafts=True)
def unmail(game: Game, player: Player, text: str) -> None:
    """Take all of one sender's letters out of every mailbox. `mute` stops them sending more.

    unmail bob
    """
    if not text:
        raise Refused(Message("unmail-whose"))
    sender, count = text.capitalize(), 0
    for account in boxes.accounts(game):
        letters = boxes[account]
        if len(kept := [one for one in letters if one.sender != sender]) < len(letters):
            boxes[account] = kept
            count += len(letters) - len(kept)
    player.tell(Message("unmail-done", name=sender[:40], count=count))


def _first_word(text: str) -> tuple[str, str]:
    word, _, rest = text.partition(" ")
    return word.lower(), rest.strip()


def _letters_of(player: Player) -> list[Letter]:
    """Return a player's letters, except those from anyone whom they ignore."""
    return [one for one in boxes[player.account] if not player.account.ignores(one.sender)]


def _numbered(player: Player, word: str) -> Letter:
    for letter in _letters_of(player):
        if str(letter.number) == word.rstrip(".:"):
            return letter
    raise Refused(Message("mail-no-such-letter"))


def _date(letter: Letter) -> str:
    return f"{datetime.fromtimestamp(letter.sent_at, UTC):%Y-%m-%d %H:%M}"


def _summary(letter: Letter) -> Message:
    words = letter.text[:SUMMARY_LENGTH] + ("..." if letter.text[SUMMARY_LENGTH:] else "")
    return Message("mail-summary", name=letter.sender, text=words)


def _offer_letters(player: Player) -> None:
    buttons = [
        Button(
            _summary(letter),
            f"mail read {letter.number}",
            _date(letter) if letter.is_read else Message("mail-new"),
            [
                Button(Message("mail-button-reply"), f"mail reply {letter.number} "),
                Button(Message("mail-button-delete"), f"mail delete {letter.number}"),
            ],
        )
        for letter in reversed(_letters_of(player))
    ]
    player.offer(
        Message("mail-title"), [Button(Message("mail-button-write"), "mail to "), *buttons]
    )


def _list(game: Game, player: Player, text: str) -> None:
    letters = _letters_of(player)
    if letters:
        player.tell(Message("mail-title"), "title")
    for letter in letters:
        row = "mail-row" if letter.is_read else "mail-row-new"
        player.tell(Message(row, number=letter.number, date=_date(letter), text=_summary(letter)))
    player.tell(Message("mail-hint" if letters else "mail-none"), "quiet" if letters else "plain")
    _offer_letters(player)


def _read(game: Game, player: Player, text: str) -> None:
    new = [letter for letter in _letters_of(player) if not letter.is_read]
    if not (text or new):
        raise Refused(Message("mail-none-new"))
    letter = _numbered(player, text) if text else new[0]
    player.tell(Message("mail-heading", number=letter.number, date=_date(letter)), "title")
    player.tell(Message("mail-text", name=letter.sender, text=letter.text), "speech")
    boxes[player.account] = [
        replace(one, is_read=True) if one == letter else one for one in boxes[player.account]
    ]
    _offer_letters(player)


def _delete(game: Game, player: Player, text: str) -> None:
    which, letters = text.lower(), boxes[player.account]
    if not which:
        raise Refused(Message("mail-delete-which"))

    def is_meant(letter: Letter) -> bool:
        if which == "read":
            return letter.is_read
        return which in ("all", str(letter.number), letter.sender.lower())

    kept = [letter for letter in letters if not is_meant(letter)]
    if len(kept) == len(letters):
        raise Refused(Message("mail-no-such-letter"))
    boxes[player.account] = kept
    player.tell(Message("mail-deleted", count=len(letters) - len(kept)))
    _offer_letters(player)


def _reply(game: Game, player: Player, text: str) -> None:
    number, words = _first_word(text)
    letter = _numbered(player, number)
    since = first_sent_at[game.find_account(letter.sender)]
    if not 0 < since <= letter.sent_at:
        raise Refused(Message("mail-sender-gone", name=letter.sender))
    _send_to_name(game, player, f"{letter.sender} {words}")


def _send_to_name(game: Game, player: Player, text: str) -> None:
    name, words = _first_word(text)
    if not words:
        raise Refused(Message("mail-what"))
    if len(words) > LONGEST_LETTER:
        raise Refused(Message("mail-too-long", most=f"{LONGEST_LETTER:,}"))
    player.speak(words)
    recent = [at for at in sending_times[player.account] if at > game.now - SECONDS_TO_SEND_THEM]
    if len(recent) >= MOST_SENT_IN_A_ROW:
        minutes = (recent[0] + SECONDS_TO_SEND_THEM - game.now + 59) // 60
        raise Refused(Message("mail-too-many", minutes=minutes))
    sending_times[player.account] = [*recent, game.now]
    first_sent_at[player.account] = first_sent_at[player.account] or game.now
    _deliver(game, player, game.find_account(name.rstrip(",:")), words)


def _deliver(game: Game, sender: Player, to: Account, words: str) -> None:
    if to.ignores(sender.name):
        raise Refused(Message("ignored-by-player", name=to.name))
    letters = boxes[to]
    if len(letters) >= MOST_IN_A_BOX:
        # Letters from someone who has since been ignored cannot be seen, and so make way.
        letters = [letter for letter in letters if not to.ignores(letter.sender)]
    if len(letters) >= MOST_IN_A_BOX:
        raise Refused(Message("mail-box-full", name=to.name))
    unread = [one for one in letters if one.sender == sender.name and not one.is_read]
    if len(unread) >= MOST_FROM_ONE_SENDER:
        raise Refused(Message("mail-unread-yet", name=to.name, count=len(unread)))
    last_number[to] += 1
    boxes[to] = [*letters, Letter(last_number[to], sender.name, game.now, words)]
    sender.tell(Message("mail-sent", name=to.name), "good")
    to.tell(Message("mail-arrived", name=sender.name), "notice")


_ACTIONS: dict[str, Callable[[Game, Player, str], None]] = {
    "": _list,
    "list": _list,
    "read": _read,
    "delete": _delete,
    "reply": _reply,
    "to": _send_to_name,
    "send": _send_to_name,
}
