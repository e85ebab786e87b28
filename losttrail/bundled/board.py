"""A notice board that every player can read and post on, from anywhere."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

from losttrail import Button, Event, Game, Message, Player, Plugin, Refused

plugin = Plugin("board", base=Path(__file__).with_suffix(".yaml"))

LONGEST_NOTICE = 500
MOST_NOTICES = 50
"""Beyond this many, the oldest notice that is not pinned falls off."""
MOST_BY_ONE_AUTHOR = 3
"""So that no one can push everyone else's notices off. Admins may post more."""
MOST_PINNED = 10
SECONDS_BETWEEN_POSTS = 60
SUMMARY_LENGTH = 40


@dataclass(frozen=True)
class BoardNotice:
    number: int
    author: str
    posted_at: int
    text: str
    is_pinned: bool = False


notices = plugin.state("notices", list[BoardNotice], [])
last_number = plugin.state("last_number", int, 0)
last_seen = plugin.state("last_seen", int, 0)
"""The number of the newest notice that there was when an account last listed them."""
own_numbers = plugin.state("own_numbers", list[int], [])
"""An account's notices. A name would not do, since it can pass to someone else."""
last_posted_at = plugin.state("last_posted_at", int, 0)


@plugin.command(topic="Talking", leaves_drafts=True)
def board(game: Game, player: Player, text: str) -> None:
    """Read the notice board, or post on it for everyone to read.

    board                          lists the notices
    board read 3
    board post Who wants a hand?
    board remove 3                 takes down one of your own
    """
    word, _, rest = text.partition(" ")
    if word.isdecimal():
        _read(game, player, word)
    elif word.lower() in _ACTIONS:
        _ACTIONS[word.lower()](game, player, rest.strip())
    else:
        raise Refused(Message("board-usage"))


@plugin.on("login")
def announce_new_notices(game: Game, event: Event) -> None:
    seen = last_seen[event.player.account]
    if new := sum(notice.number > seen for notice in _shown_to(game, event.player)):
        event.player.tell(Message("board-waiting", count=new), "quiet")


@plugin.command(role="admin", topic="Admin", leaves_drafts=True)
def unpost(game: Game, player: Player, text: str) -> None:
    """Take notices off the board. `mute` stops someone posting more.

    unpost 3
    unpost bob    all of Bob's
    """
    posted = notices[game]
    kept = [one for one in posted if text.lower() not in (str(one.number), one.author.lower())]
    if len(kept) == len(posted):
        raise Refused(Message("board-no-such-notice"))
    notices[game] = kept
    player.tell(Message("board-removed", count=len(posted) - len(kept)))
    _offer_notices(game, player)


@plugin.command(role="admin", topic="Admin", leaves_drafts=True)
def pin(game: Game, player: Player, text: str) -> None:
    """Keep a notice at the top of the board, where it never falls off, or unpin it again.

    pin 3
    """
    notice, posted = _numbered(game, player, text), notices[game]
    if not notice.is_pinned and sum(one.is_pinned for one in posted) >= MOST_PINNED:
        raise Refused(Message("board-too-many-pinned", most=MOST_PINNED))
    changed = replace(notice, is_pinned=not notice.is_pinned)
    notices[game] = [changed if one == notice else one for one in posted]
    done = "board-pinned" if changed.is_pinned else "board-unpinned"
    player.tell(Message(done, number=notice.number))
    _offer_notices(game, player)


def _shown_to(game: Game, player: Player) -> list[BoardNotice]:
    """Return the notices, pinned ones first. Only an admin sees those of someone they ignore."""
    shown = [
        notice
        for notice in notices[game]
        if notice.is_pinned or player.role == "admin" or not player.account.ignores(notice.author)
    ]
    return sorted(shown, key=lambda notice: not notice.is_pinned)


def _numbered(game: Game, player: Player, word: str) -> BoardNotice:
    for notice in _shown_to(game, player):
        if str(notice.number) == word.rstrip("."):
            return notice
    raise Refused(Message("board-no-such-notice"))


def _date(notice: BoardNotice) -> str:
    return f"{datetime.fromtimestamp(notice.posted_at, UTC):%Y-%m-%d %H:%M}"


def _summary(notice: BoardNotice) -> Message:
    words = notice.text[:SUMMARY_LENGTH] + ("..." if notice.text[SUMMARY_LENGTH:] else "")
    return Message("board-summary", name=notice.author, text=words)


def _offer_notices(game: Game, player: Player) -> None:
    buttons, own = (
        [Button(Message("board-button-post"), "board post ")],
        own_numbers[player.account],
    )
    for notice in sorted(_shown_to(game, player), key=lambda one: (not one.is_pinned, -one.number)):
        number, more = notice.number, []
        if player.role == "admin":
            pinning = "board-button-unpin" if notice.is_pinned else "board-button-pin"
            more.append(Button(Message(pinning), f"pin {number}"))
            more.append(Button(Message("board-button-remove"), f"unpost {number}"))
        elif number in own:
            more.append(Button(Message("board-button-remove"), f"board remove {number}"))
        note = Message("board-note-pinned") if notice.is_pinned else _date(notice)
        buttons.append(Button(_summary(notice), f"board read {number}", note, more))
    player.offer(Message("board-title"), buttons)


def _list(game: Game, player: Player, text: str) -> None:
    shown, seen = _shown_to(game, player), last_seen[player.account]
    if shown:
        player.tell(Message("board-title"), "title")
    for notice in shown:
        row = "board-row-new" if notice.number > seen else "board-row"
        row = "board-row-pinned" if notice.is_pinned else row
        player.tell(Message(row, number=notice.number, date=_date(notice), text=_summary(notice)))
    player.tell(Message("board-hint" if shown else "board-empty"), "quiet" if shown else "plain")
    last_seen[player.account] = last_number[game]
    _offer_notices(game, player)


def _read(game: Game, player: Player, text: str) -> None:
    notice = _numbered(game, player, text)
    player.tell(Message("board-heading", number=notice.number, date=_date(notice)), "title")
    player.tell(Message("board-text", name=notice.author, text=notice.text), "speech")


def _post(game: Game, player: Player, text: str) -> None:
    if not text:
        raise Refused(Message("board-post-what"))
    if len(text) > LONGEST_NOTICE:
        raise Refused(Message("board-too-long", most=LONGEST_NOTICE))
    player.speak(text)
    account, posted = player.account, notices[game]
    own = [notice.number for notice in posted if notice.number in own_numbers[account]]
    if player.role != "admin":
        if len(own) >= MOST_BY_ONE_AUTHOR:
            raise Refused(Message("board-too-many", count=len(own), number=own[0]))
        if (wait := last_posted_at[account] + SECONDS_BETWEEN_POSTS - game.now) > 0:
            raise Refused(Message("board-too-soon", seconds=wait))
    if len(posted) >= MOST_NOTICES:
        posted.remove(next(notice for notice in posted if not notice.is_pinned))
    if last_seen[account] == last_number[game]:
        last_seen[account] += 1
    last_number[game] = number = last_number[game] + 1
    notices[game] = [*posted, BoardNotice(number, player.name, game.now, text)]
    own_numbers[account], last_posted_at[account] = [*own, number], game.now
    player.tell(Message("board-posted", number=number), "good")
    _offer_notices(game, player)


def _remove(game: Game, player: Player, text: str) -> None:
    notice = _numbered(game, player, text)
    if notice.number not in own_numbers[player.account]:
        raise Refused(Message("board-use-unpost" if player.role == "admin" else "board-not-yours"))
    notices[game] = [one for one in notices[game] if one != notice]
    player.tell(Message("board-removed", count=1))
    _offer_notices(game, player)


_ACTIONS: dict[str, Callable[[Game, Player, str], None]] = {
    "": _list,
    "list": _list,
    "read": _read,
    "post": _post,
    "write": _post,
    "remove": _remove,
    "delete": _remove,
}
