"""One player's view of the game: how output is shown, and what has been shown so far."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field

from content.schema.fighting import Effect
from server.screen.descriptions.rooms import describe_room
from server.screen.fights.why import RememberedSwing
from server.screen.gmcp import standard as gmcp
from server.screen.gmcp.offers import Choice, offer_message
from server.screen.gmcp.state_updates import StateUpdates
from server.screen.preferences import Detail, Preferences
from server.screen.prompt import DEFAULT_PROMPT, Gauges, gauges_of, prompt_text, spoken_prompt
from server.screen.screen import Screen
from server.screen.text import Display, Tone, display_of, styled
from world.model.entities import Actor, Character
from world.model.world import World
from world.rules.sight import is_aware_of

HISTORY_LINES = 30


def _history() -> deque[str]:
    return deque(maxlen=HISTORY_LINES)


@dataclass(slots=True, eq=False, repr=False)
class View:
    """A player's display settings, prompt, GMCP state and recent history.

    A view outlives connections. While it has no screen it shows nothing, but still keeps its
    history.
    """

    world: World
    character: Character
    preferences: Preferences
    screen: Screen | None = None
    display: Display = field(default_factory=Display)
    detail: Detail = "full"
    sees_rolls: bool = True
    foe: Actor | None = None
    """The character's target, according to the facts that have been told so far."""
    untold_damage: int = 0
    """The damage taken that is waiting to be told in a round's summary."""
    last_swing: RememberedSwing | None = None
    last_swing_at_me: RememberedSwing | None = None
    talk: deque[str] = field(default_factory=_history)
    fight_lines: deque[str] = field(default_factory=_history)
    _prompt: str = ""
    _prompted: Gauges | None = None
    _reported: Gauges | None = None
    _room_info: gmcp.GmcpMessage | None = None
    _blinded_by: Effect | None = None
    _changes: StateUpdates = field(default_factory=StateUpdates)

    def attach(self, screen: Screen) -> None:
        """Begin to send this view's output to a screen."""
        self.screen, screen.prompter = screen, self
        self._prompted, self._prompt = None, ""
        self.fit_display()

    def detach(self) -> None:
        """Stop sending output, because the player's connection has gone."""
        if self.screen:
            self.screen.prompter, self.screen = None, None

    def fit_display(self) -> None:
        """Work out the display from the player's preferences and, for the rest, the client's
        report.
        """
        if self.screen is None:
            return
        client, chosen = self.screen.client, self.preferences
        reader = client.screen_reader if chosen.screen_reader is None else chosen.screen_reader
        colour = client.colour and not reader if chosen.colour is None else chosen.colour
        width = chosen.width or client.width
        fitted = client._replace(width=width, colour=colour, screen_reader=reader)
        self.display = self.screen.display = display_of(fitted)
        self.detail = chosen.detail or ("summary" if reader else "full")
        self.sees_rolls = self.detail != "summary" if chosen.rolls is None else chosen.rolls
        if not reader:
            self._prompted = None

    def notices(self, actor: Actor, target: Actor) -> bool:
        """Return whether the player is aware of either party, and so is told of what they do.

        Facts are told after they happen, so `foe` covers a foe that has just fled or died.
        """
        character = self.character
        return (
            is_aware_of(character, actor)
            or is_aware_of(character, target)
            or self.foe in (actor, target)
        )

    # Text.

    def write(self, text: str, tone: Tone = "plain") -> None:
        if self.screen is not None:
            self.screen.send(styled(text, tone, self.display))

    def warn(self, text: str) -> None:
        """Write a warning. A screen reader gets it first, since a round takes seconds to read."""
        if self.screen and self.display.screen_reader:
            self.screen.send_ahead(styled(text, "danger", self.display))
        else:
            self.write(text, "danger")

    def send(self, rendered: str) -> None:
        """Queue text that is already wrapped and coloured."""
        if self.screen:
            self.screen.send(rendered)

    def show_room(self, brief: bool = False) -> None:
        if self.screen is not None:
            self.screen.send(describe_room(self.world, self.character, self.display, brief))

    # The prompt.

    def note_health_told(self, health: int) -> None:
        """Note that a summary has told this health, so that a spoken prompt will not repeat it."""
        if self._prompted:
            self._prompted = self._prompted._replace(health=health)

    def prompt(self, reported: bool = False) -> str:
        """Return the prompt. `reported` says that `state_updates` has just read the gauges."""
        gauges = (reported and self._reported) or gauges_of(self.world.base, self.character)
        if self.display.screen_reader:
            return self._spoken_prompt(self.preferences.prompt, gauges, self._prompted)
        if gauges != self._prompted:
            self._prompted = gauges
            self._prompt = prompt_text(
                self.world.base, self.preferences.prompt, gauges, self.display
            )
        return self._prompt

    def _spoken_prompt(self, template: str, gauges: Gauges, earlier: Gauges | None) -> str:
        if self.untold_damage:
            return ""
        self._prompted = gauges
        if template == DEFAULT_PROMPT:
            return spoken_prompt(self.world.base, gauges, earlier, self.display)
        before = self._prompt
        self._prompt = prompt_text(self.world.base, template, gauges, self.display)
        return "" if self._prompt == before else self._prompt

    # GMCP.

    @property
    def has_gmcp(self) -> bool:
        return self.screen is not None and self.screen.has_gmcp

    def send_gmcp(self, message: gmcp.GmcpMessage) -> None:
        if self.screen:
            self.screen.send_gmcp(message)

    @property
    def takes_offers(self) -> bool:
        """Whether the client draws offers, so that it is worth making their choices."""
        return self.screen is not None and self.screen.wants_panel("panel.offer")

    def offer(self, title: str, choices: Sequence[Choice], stays: bool = False) -> None:
        """Send a client that draws offers a list of choices; see `Player.offer`."""
        if self.takes_offers:
            self.send_gmcp(offer_message(self.world, self.character, title, choices, stays))

    def report_everything(self) -> None:
        """Send a GMCP client the character's whole state, as at login."""
        self._changes.forget()
        self.report_name()
        self.report_room()

    def report_name(self) -> None:
        self.send_gmcp(gmcp.name(self.character))

    @property
    def room_info(self) -> gmcp.GmcpMessage | None:
        """The last `Room.Info` message that the client was sent."""
        return self._room_info

    def report_room(self) -> None:
        if self.has_gmcp:
            self._room_info = gmcp.room_info(self.world, self.character)
            self.send_gmcp(self._room_info)

    def recheck_panels(self) -> None:
        """Have the next write look for changed panels, even if nothing has come or gone."""
        if self.screen:
            self.screen.surroundings = None

    def refresh(self) -> None:
        """Bring the client up to date with changes around the player that no sentence tells of."""
        if not self.display.screen_reader:
            self._prompted = None  # A reload may have reworded the prompt.
        if self.screen and self.has_gmcp:
            self.recheck_panels()
            if message := self._changed_room_info():
                self.screen.send_gmcp(message)
            self.screen.outbox.add(self.screen)

    def _changed_room_info(self) -> gmcp.GmcpMessage | None:
        """Return the `Room.Info` message if it differs from the last, and note it as sent."""
        message = gmcp.room_info(self.world, self.character)
        if message == self._room_info:
            return None
        self._room_info = message
        return message

    def state_updates(self) -> list[gmcp.GmcpMessage]:
        """Return the GMCP messages about the character that have changed since the last write."""
        character = self.character
        self._reported = gauges = gauges_of(self.world.base, character)
        messages = self._changes.since_last(self.world, character, gauges)
        blinded_by = character.stats.blinded_by
        if blinded_by is not self._blinded_by:
            self._blinded_by = blinded_by
            if room_info := self._changed_room_info():
                messages.insert(0, room_info)
        return messages
