"""A character and its account. It outlives connections: with no session it hears nothing."""

from __future__ import annotations

import asyncio
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from content.schema.values import TICKS_PER_SECOND
from server.accounts.account import Account, Detail
from server.game.session import Disconnected, Session
from server.screen import gmcp
from server.screen.prompt import DEFAULT_PROMPT, Gauges, gauges_of, prompt_text, spoken_prompt
from server.screen.rooms import describe_room
from server.screen.text import Display, Tone, styled
from server.screen.why import Exchange
from server.store.records import Vitals
from world.characters.links import regain_link
from world.entities import Actor, Character

if TYPE_CHECKING:
    from server.game.game import Game

HISTORY_LINES = 30
BURST_SECONDS = 3


class Player:
    def __init__(self, game: Game, character: Character, account: Account) -> None:
        self.game = game
        self.world = game.world
        self.character = character
        self.account = account
        self.name = character.name
        self.session: Session | None = None
        self.display = Display()
        self.detail: Detail = "full"
        self.sees_rolls = True
        self.foe: Actor | None = None
        """Its target, as far as the facts have been told."""
        self.last_line = ""
        self._paid_up_at = 0.0
        self.reply_to = ""
        self.untold_damage = 0
        self.last_swing: Exchange | None = None
        self.last_swing_at_me: Exchange | None = None
        self.talk: deque[str] = deque(maxlen=HISTORY_LINES)
        self.fight_lines: deque[str] = deque(maxlen=HISTORY_LINES)
        self.stored_profile: tuple[object, ...] = ()
        self.stored_vitals: Vitals | None = None
        self._prompt = ""
        self._prompted: Gauges | None = None
        self._reported: Gauges | None = None
        self._vitals: gmcp.Message | None = None

    @property
    def is_staff(self) -> bool:
        return self.account.role != "player"

    def write(self, text: str, tone: Tone = "plain") -> None:
        """After what has happened so far, so that a reply never runs ahead of its cause."""
        if self.world.unheard:
            self.world.publish()
        if self.session:
            self.session.send(styled(text, tone, self.display))

    def send(self, rendered: str) -> None:
        if self.session:
            self.session.send(rendered)

    def table(self, headings: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
        if self.session:
            self.session.table(headings, rows)

    def send_gmcp(self, message: gmcp.Message) -> None:
        if self.session:
            self.session.send_gmcp(message)

    def waiting_session(self) -> Session:
        """That of the slow command in hand. After a wait it may be gone, or a new login's."""
        if self.session is None or self.session.task is not asyncio.current_task():
            raise Disconnected
        return self.session

    def afford(self, commands: int) -> bool:
        """The sender's rate counts lines, so a line that does the work of many pays for it here."""
        now = self.world.tick / TICKS_PER_SECOND
        if self._paid_up_at > now + BURST_SECONDS:
            return False
        cost = commands / self.game.settings.commands_per_second
        self._paid_up_at = max(self._paid_up_at, now) + cost
        return True

    def show_room(self, brief: bool = False) -> None:
        character = self.character
        self.send(describe_room(character, character.room, self.display, brief))

    def amend(self, **changes: Any) -> None:
        self.account = replace(self.account, **changes)

    def prefer(self, **changes: Any) -> None:
        self.amend(preferences=replace(self.account.preferences, **changes))
        self.fit_display()

    def fit_display(self) -> None:
        """What the player chose, and for the rest what the client reports."""
        if self.session is None:
            return
        client, chosen = self.session.client, self.account.preferences
        reader = client.screen_reader if chosen.screen_reader is None else chosen.screen_reader
        colour = client.colour and not reader if chosen.colour is None else chosen.colour
        self.display = self.session.display = Display(chosen.width or client.width, colour, reader)
        self.detail = chosen.detail or ("summary" if reader else "full")
        self.sees_rolls = self.detail != "summary" if chosen.rolls is None else chosen.rolls
        if not reader:
            self._prompted = None

    def attach(self, session: Session) -> None:
        session.player, self.session = self, session
        regain_link(self.world, self.character)
        self._prompted, self._prompt = None, ""
        self.fit_display()

    def note_health_told(self, health: int) -> None:
        """So that a screen reader's prompt does not say it again."""
        if self._prompted:
            self._prompted = self._prompted._replace(health=health)

    def prompt(self) -> str:
        gauges, earlier = gauges_of(self.character), self._prompted
        template = self.account.preferences.prompt
        if self.display.screen_reader:
            return self._spoken_prompt(template, gauges, earlier)
        self._prompted = gauges
        if gauges != earlier:
            self._prompt = prompt_text(template, gauges, self.display)
        return self._prompt

    def _spoken_prompt(self, template: str, gauges: Gauges, earlier: Gauges | None) -> str:
        if self.untold_damage:
            return ""
        self._prompted = gauges
        if template == DEFAULT_PROMPT:
            return spoken_prompt(gauges, earlier, self.display)
        before, self._prompt = self._prompt, prompt_text(template, gauges, self.display)
        return "" if self._prompt == before else self._prompt

    def report_everything(self) -> None:
        self._reported = None
        self.report_name()
        self.report_room()

    def report_name(self) -> None:
        self.send_gmcp(gmcp.name(self.character))

    def report_room(self) -> None:
        if self.session and self.session.client.gmcp:
            self.send_gmcp(gmcp.room_info(self.world.catalog, self.character.room))

    def report_gauges(self) -> None:
        """Add what has changed to the write that is going out."""
        gauges, earlier = gauges_of(self.character), self._reported
        if self.session is None or gauges == earlier:
            return
        self._reported = gauges
        if earlier is None or gauges.status != earlier.status:
            self.session.gmcp.append(gmcp.status(self.character, gauges))
        vitals = gmcp.vitals(self.world.base, gauges)
        if earlier is None or vitals != self._vitals:
            self._vitals = vitals
            self.session.gmcp.append(vitals)
