"""A player in the world: a character with its account, its view and, if connected, its session."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from content.schema.values import TICKS_PER_SECOND
from content.text.messages import Message
from content.text.terms import Terms
from server.game.account import Account
from server.game.session import Disconnected, Session
from server.rate_limit import RateLimit
from server.screen.gmcp.offers import Choice
from server.screen.hyperlinks import with_suggestions
from server.screen.text import Display, Tone, styled
from server.screen.view import View
from world.model.entities import Character
from world.model.world import World

BURST_SECONDS = 3
TALK_BURST_SECONDS = 5


class Player:
    """A player whose character is in the world. `session` is None while the link is lost."""

    __slots__ = (
        "_command_allowance",
        "_talk_allowance",
        "account",
        "address",
        "character",
        "guided_to",
        "last_line",
        "name",
        "reply_to",
        "session",
        "view",
        "world",
    )

    def __init__(
        self, world: World, character: Character, account: Account, commands_per_second: float
    ) -> None:
        self.world = world
        self.character = character
        self.account = account
        character.is_staff = self.is_staff
        self.name = character.name
        self.view = View(world, character, account.preferences)
        self.session: Session | None = None
        self.address = ""
        """The network address of the player's latest session."""
        self.last_line = ""
        self.reply_to = ""
        self.guided_to = ""
        """The room that a bare `walk` goes to."""
        self._command_allowance = RateLimit(commands_per_second, BURST_SECONDS)
        self._talk_allowance = RateLimit(commands_per_second, TALK_BURST_SECONDS)

    @property
    def is_staff(self) -> bool:
        return self.account.acts_as != "player"

    @property
    def ticket(self) -> str:
        """A string that identifies this character, and no other holder of its name."""
        return f"{self.name} {self.account.created_at}"

    @property
    def display(self) -> Display:
        return self.view.display

    def write(self, text: str, tone: Tone = "plain") -> None:
        """Send the player text, after narrating pending facts so that a reply follows its cause."""
        if self.world.events.has_pending():
            self.world.publish()
        self.view.write(text, tone)

    def tell(self, message: str | Message, /, *, tone: Tone = "plain", **words: object) -> None:
        """Write a message, or a message id and its words, in the world's own wording."""
        if text := self.message_text(message, **words):  # A world may remove a message.
            self.write(text, tone)

    def message_text(self, message: str | Message, /, **words: object) -> str:
        """Put a message into the world's own wording, without writing it."""
        return self.world.base.message_text(message, **words)

    @property
    def terms(self) -> Terms:
        """The world's own words and command names."""
        return self.world.base.own_words

    def suggest(self, text: str, tone: Tone = "plain") -> None:
        """Write text with a link on each command in backticks. Never use it for users' text."""
        self.world.publish()
        self.send(with_suggestions(styled(text, tone, self.display), self.display))

    def send(self, rendered: str) -> None:
        """Send the player text that is already wrapped and coloured."""
        self.view.send(rendered)

    def table(self, headings: Sequence[str | Message], rows: Sequence[Sequence[object]]) -> None:
        """Write a table. A heading is a message, or text that is already worded."""
        if self.session:
            worded = [
                self.message_text(one) if isinstance(one, Message) else one for one in headings
            ]
            self.session.table(worded, rows)

    def offer(self, title: str, choices: Sequence[Choice], *, stays: bool = False) -> None:
        """Show choices as buttons, in place of any earlier offer. A plain client is sent nothing.

        The offer closes when the player leaves the room and, unless it `stays`, at the first
        choice. An offer of no choices closes the last one.
        """
        self.view.offer(title, choices, stays)

    def waiting_session(self) -> Session:
        """Return the session that is running the current slow command.

        Raises `Disconnected` if, during a wait, that session has ended or a new login has replaced
        it.
        """
        if self.session is None or self.session.task is not asyncio.current_task():
            raise Disconnected
        return self.session

    def try_spend_commands(self, commands: float) -> bool:
        """Charge the cost of several commands if the player has allowance left, and say if so.

        The gateway's rate limit counts lines, so a line that does the work of many is charged here.
        """
        if self.world.tick / TICKS_PER_SECOND < self._command_allowance.ready_at:
            return False
        self.pay(commands)
        return True

    def pay(self, commands: float) -> None:
        """Charge the cost of several commands against the player's allowance."""
        self._command_allowance.spend(commands, self.world.tick / TICKS_PER_SECOND)

    @property
    def may_talk(self) -> bool:
        """Whether the player has allowance left for talk.

        Talk has an allowance of its own, so that chatting never delays a command to flee.
        """
        return self.world.tick / TICKS_PER_SECOND >= self._talk_allowance.ready_at

    def spend_talk(self, commands: float) -> None:
        self._talk_allowance.spend(commands, self.world.tick / TICKS_PER_SECOND)

    def ignores(self, other: "Player") -> bool:
        """Return whether this player ignores another. A later holder of the name is not ignored."""
        # The first test spares a call for each listener to a crowd's talk.
        is_listed = other.name in self.account.preferences.ignored
        return is_listed and self.account.ignores(other.name, other.account)

    def ignore(self, name: str, now: int) -> None:
        preferences = self.account.preferences
        since = {**dict.fromkeys(preferences.ignored, now), **preferences.ignored_since, name: now}
        self.set_preferences(ignored=tuple(since), ignored_since=since)

    def stop_ignoring(self, name: str) -> None:
        preferences = self.account.preferences
        self.set_preferences(
            ignored=tuple(other for other in preferences.ignored if other != name),
            ignored_since={
                other: at for other, at in preferences.ignored_since.items() if other != name
            },
        )

    def forget(self, name: str) -> None:
        """Drop this player's references to a character that has been deleted."""
        if self.reply_to == name:
            self.reply_to = ""
        if name in self.account.preferences.ignored:
            self.stop_ignoring(name)

    def update_account(self, **changes: Any) -> None:
        """Replace the account with a copy that has these fields changed."""
        self.account = replace(self.account, **changes)
        self.character.is_staff = self.is_staff

    def set_preferences(self, **changes: Any) -> None:
        """Change some of the player's preferences, and apply them to the display."""
        self.view.preferences = replace(self.account.preferences, **changes)
        self.update_account(preferences=self.view.preferences)
        self.view.fit_display()
