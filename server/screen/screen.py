"""The output side of one connection: its unsent text and GMCP, and how they become one write."""

import asyncio
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from combat.record import Record
from content.catalog.catalog import Catalog
from server.screen.gmcp.standard import GmcpMessage, encode_message
from server.screen.outbox import LINE_VOLUME, Outbox
from server.screen.text import Display, Tone, styled, table
from server.wire import Client, Output


@dataclass(slots=True)
class _FeedText:
    """The text of each swing in a feed, styled for one display, and how many screens read it."""

    lines: list[str] = field(default_factory=list)
    readers: int = 0


class SharedFeed:
    """One log of a crowded room's swings, from which many screens copy what they have not read.

    Sending each swing to each screen would take four times the CPU, with 600 players on one
    creature. A screen reads its feed before it takes any other output, so order is kept. A feed
    closes itself at the end of the event loop's turn.
    """

    def __init__(self) -> None:
        self.is_open = True
        self._texts: defaultdict[Display, _FeedText] = defaultdict(_FeedText)
        """The swings' text for each display that some follower has."""
        self.messages: list[GmcpMessage] = []
        """The GMCP message of each swing."""
        self._followers: list[Screen] = []
        asyncio.get_running_loop().call_soon(self.close)

    def add_follower(self, screen: "Screen", wants_text: bool) -> None:
        """Give a screen all the swings of this feed, which must not have published any yet.

        Any earlier feed of the screen is closed, since a screen can follow only one.
        """
        if screen._feed is not None:
            screen._feed.close()
        screen._feed, screen._feed_position = self, 0
        if wants_text:
            text = self._texts[screen.display]
            text.readers += 1
            screen._feed_lines = text.lines
        self._followers.append(screen)

    def publish(self, text: str, message: GmcpMessage, left_out: Iterable["Screen"]) -> None:
        """Add a swing for all the followers except those that are left out."""
        for screen in left_out:
            screen._skip_next(self)
        for display, shared in self._texts.items():
            rendered = styled(text, "plain", display)
            shared.lines.append(rendered)
            self._followers[0].outbox.volume += shared.readers * (LINE_VOLUME + len(rendered))
        self.messages.append(message)

    def close(self) -> None:
        """Have each follower read the rest of the feed and stop following it."""
        self.is_open = False
        followers, self._followers = self._followers, []
        for screen in followers:
            screen._read_feed()
            screen._feed = screen._feed_lines = None
            if screen.text or screen.gmcp:
                screen.outbox.watchers.add(screen)


class Prompter(Protocol):
    """The source of the prompt and the state updates with which a screen ends each write."""

    def prompt(self, reported: bool = False) -> str: ...

    def state_updates(self) -> list[GmcpMessage]: ...


class SentPanel(Record, frozen=True):
    """The last GMCP message sent for a panel, with the key and catalog that it was made from."""

    message: GmcpMessage
    key: object = None
    catalog: Catalog | None = None


class Screen:
    """Collects one connection's text and GMCP, until the outbox flushes them as one write."""

    __slots__ = (
        "_after_hidden_line",
        "_feed",
        "_feed_lines",
        "_feed_position",
        "_question",
        "_talk",
        "_warnings",
        "at_prompt",
        "busy",
        "client",
        "closed",
        "connection",
        "display",
        "gmcp",
        "has_gmcp",
        "hidden",
        "outbox",
        "panels",
        "prompter",
        "surroundings",
        "text",
        "wants_echo",
    )

    def __init__(self, outbox: Outbox, connection: int) -> None:
        self.outbox = outbox
        self.connection = connection
        self.set_client(Client())
        self.display = Display()
        self.prompter: Prompter | None = None
        self.busy = False
        """Whether a dialogue or a slow command has the connection, so that no prompt is shown."""
        self.closed = False
        self.gmcp: list[GmcpMessage] = []
        self.panels: dict[str, SentPanel] = {}
        self.surroundings: object = None
        """A summary of the player's surroundings when the panels were last updated."""
        self.text: list[str] = []
        """The pieces of text that wait for the next write."""
        self._talk = 0
        """How many of the waiting pieces of text and GMCP messages are other players' talk."""
        self._warnings = 0
        """How many pieces at the front of `text` were put there by `send_ahead`."""
        self._question = ""
        self.hidden = False
        """Whether the client should hide what is typed.

        It stays true until the next question that is not secret, since more secrets may be on the
        way.
        """
        self._after_hidden_line = self.at_prompt = False
        self._feed: SharedFeed | None = None
        self._feed_lines: list[str] | None = None
        self._feed_position = 0
        """How many of the feed's swings have been copied or skipped."""

    def set_client(self, client: Client) -> None:
        """Note what the client has reported, and copy out what every line and write asks of it."""
        self.client = client
        self.has_gmcp = client.gmcp
        self.wants_echo = "echo" in client.modules
        """Whether the client leaves it to the game to say what may be shown of each typed line."""

    def send(self, rendered: str) -> None:
        """Queue text that is already wrapped and coloured. Even empty text causes a new prompt."""
        outbox = self.outbox
        if self._feed is not None or outbox.before_output is not None:
            self._catch_up_output()
        if self not in outbox.waiting:
            outbox.add(self)
        self.text.append(rendered)
        outbox.volume += LINE_VOLUME + len(rendered)

    def send_watched(self, rendered: str, message: GmcpMessage | None = None) -> None:
        """Queue news of someone else's fight, as text, GMCP or both. A busy game may delay it."""
        if self._feed is not None or self.outbox.before_output is not None:
            self._catch_up_output()
        if not (self.text or self.gmcp):
            self.outbox.watchers.add(self)
        if rendered:
            self.text.append(rendered)
            self.outbox.volume += LINE_VOLUME + len(rendered)
        if message:
            self.gmcp.append(message)

    def send_talk(self, rendered: str, message: GmcpMessage) -> None:
        """Queue another player's words. The gateway may drop a write that holds nothing else."""
        if self._feed is not None or self.outbox.before_output is not None:
            self._catch_up_output()
        self.outbox.add(self)
        self.text.append(rendered)
        self._talk += 1
        if self.has_gmcp:
            self.gmcp.append(message)
            self._talk += 1

    def send_ahead(self, rendered: str) -> None:
        """Queue text in front of all waiting text, but behind any that was sent ahead earlier."""
        self.send("")
        self.text.insert(self._warnings, rendered)
        self._warnings += 1

    def write(self, text: str, tone: Tone = "plain") -> None:
        """Wrap and colour text for this screen, and queue it."""
        self.send(styled(text, tone, self.display))

    def table(self, headings: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
        self.send(table(headings, rows, self.display))

    def send_gmcp(self, message: GmcpMessage) -> None:
        """Queue a GMCP message, if the client takes GMCP."""
        if self._feed is not None or self.outbox.before_output is not None:
            self._catch_up_output()
        if self.has_gmcp:
            self.gmcp.append(message)
            self.outbox.add(self)

    def end_with_prompt(self) -> None:
        """End the waiting text with a prompt, so that the next text is the first line after one.

        A reply to a command stays one write, and gets this extra prompt only if the client takes
        GMCP and so may be mapping.
        """
        if self._feed is not None or self.outbox.before_output is not None:
            self._catch_up_output()
        if self.prompter and not self.busy and any(self.text):
            if self not in self.outbox.replies:
                self.flush()
            elif self.has_gmcp and (prompt := self.prompter.prompt()):
                self.text.append(f"{prompt}\r\n")

    def repeat_panels(self) -> None:
        """Queue the last message of every panel again."""
        for shown in self.panels.values():
            self.send_gmcp(shown.message)

    def wants_panel(self, name: str) -> bool:
        """Return whether the client has asked for a panel, such as `panel.map`, or for them all."""
        return "panel" in self.client.modules or name in self.client.modules

    def offer_choices(self, choices: Sequence[str], can_go_back: bool) -> None:
        """Send the likely answers to the current question, which a client may show as buttons."""
        if self.wants_panel("panel.choices"):
            body = {"choices": choices, "back": can_go_back}
            self.panels["Panel.Choices"] = shown = SentPanel(encode_message("Panel.Choices", body))
            self.send_gmcp(shown.message)

    def flush(self) -> int:
        """Post all waiting text and GMCP as one write with a prompt. Returns the bytes of text."""
        outbox = self.outbox
        if self._feed is not None or outbox.before_output is not None:
            self._catch_up_output()
        outbox.waiting.pop(self, None)
        outbox.watchers.waiting.pop(self, None)
        text, pieces = "".join(self.text), len(self.text)
        self.text.clear()
        prompter, has_gmcp = self.prompter, self.has_gmcp
        if has_gmcp and prompter is not None:
            self.gmcp += prompter.state_updates()
            if self.client.modules:
                outbox.report_panels(self)
        talk = self._talk
        self._talk = self._warnings = 0
        if self.closed or not (text or self.gmcp or (pieces and (self._question or not self.busy))):
            return 0
        if text and self.at_prompt:
            text = "\r\n" + text
        output = Output(self.connection, b"", True, self.hidden)
        if pieces and self._question:
            text += self._question
            self.at_prompt = output.question = True
        elif pieces and prompter is not None and not self.busy:
            prompt = prompter.prompt(has_gmcp)
            text += prompt
            self.at_prompt = prompt != ""
        else:
            output.prompt = False
            self.at_prompt = self.at_prompt and not text
        output.text = data = text.encode("utf-8", "replace")
        if talk:
            output.droppable = talk == pieces + len(self.gmcp) and not self.busy
        if self.gmcp:
            output.gmcp, self.gmcp = self.gmcp, []
        if self._after_hidden_line and data:
            output.after_hidden_line, self._after_hidden_line = True, False
        outbox.post(output)
        return len(data)

    def _catch_up_output(self) -> None:
        """Take in any batched facts and unread swings, which must come before any new output."""
        if self.outbox.before_output is not None:
            self.outbox.before_output()
        if self._feed is not None:
            self._read_feed()

    # Following a SharedFeed.

    def _read_feed(self) -> None:
        """Copy the feed's unread swings into this screen's own output."""
        assert self._feed is not None
        messages, start = self._feed.messages, self._feed_position
        self._feed_position = len(messages)
        if self._feed_lines:
            self.text += self._feed_lines[start:]
        if self.has_gmcp:
            self.gmcp += messages[start:]

    def _skip_next(self, feed: SharedFeed) -> None:
        """Pass over the swing that the feed is about to publish."""
        if self._feed is feed:
            self._read_feed()
            self._feed_position += 1
