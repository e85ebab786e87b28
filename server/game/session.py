"""The game's side of one connection: it routes each typed line to a command or a dialogue."""

from __future__ import annotations

import asyncio
import math
from collections.abc import Callable, Coroutine, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import structlog

from content.schema.values import TICKS_PER_SECOND
from content.text.messages import Message
from server.game.background_tasks import BackgroundTasks
from server.game.game_time import GameTime
from server.rate_limit import RateLimit
from server.screen.gmcp.standard import encode_message
from server.screen.outbox import COMMAND_VOLUME, Outbox
from server.screen.screen import Screen
from server.screen.text import Tone, styled
from server.wire import Close, RequestPart
from world.model.world import World

log = structlog.get_logger()

MOST_ANSWERS = 100
"""How many questions a connection may answer before it has logged in."""
STEPS_VOLUME = 2 * COMMAND_VOLUME
"""How much output one line's commands may cause before the rest of them must wait."""
MASK = "****"
"""The text that is shown in place of anything that may be a password."""
BACK = "back"
"""The answer that leaves a question. It is too short to be anyone's password."""

Steps = Iterator[None]
"""An iterator that carries out the commands of one line, and yields between them."""


def mask_unless_among(choices: Sequence[str], answer: str) -> str:
    """Return the answer if it begins one of the choices, or if there are none. Else mask it."""
    word = "-".join(answer.lower().split())
    return answer if not choices or any(each.startswith(word) for each in choices) else MASK


class Disconnected(Exception):
    """The connection ended while a question was waiting for its answer."""


class WentBack(Exception):
    """The player answered `back` to a question that allows it."""


@dataclass(slots=True)
class SessionTools:
    """The services and limits that all sessions share."""

    world: World
    outbox: Outbox
    tasks: BackgroundTasks
    time: GameTime
    run_line: Callable[[Session, str], None]
    most_typed_ahead: int
    commands_per_second: float
    paused: bool = False
    """Whether all typed lines must wait, because the game is stopping or restarting."""


class Session(Screen):
    """One connection's screen, with its queue of typed lines and any dialogue under way."""

    __slots__ = (
        "_answer",
        "_answers",
        "_output_allowance",
        "_overflowed",
        "_redact_answer",
        "_tools",
        "address",
        "asking_name",
        "creating",
        "has_played",
        "input_ended",
        "last_line_tick",
        "on_request",
        "opened_at",
        "password_may_follow",
        "password_refused",
        "slowed",
        "task",
        "typed_ahead",
        "wrong_passwords",
    )

    def __init__(self, tools: SessionTools, connection: int, address: str) -> None:
        super().__init__(tools.outbox, connection)
        self._tools = tools
        self.address = address
        self.opened_at = self.last_line_tick = tools.time.tick
        self.asking_name = self.creating = False
        self.has_played = False
        """Whether a player has ever logged in here, so that login's limits no longer apply."""
        self.on_request: Callable[[RequestPart], None] | None = None
        """Takes the requests of the workshop page, once a builder has logged in to it."""
        self.task: asyncio.Task[None] | None = None
        self.typed_ahead: list[str | Steps] = []
        self.input_ended = self._overflowed = False
        self._answers = self.wrong_passwords = 0
        self._output_allowance = RateLimit(tools.commands_per_second, burst_seconds=0.5)
        """The allowance that is charged for the output that this session's commands cause."""
        self.slowed = False
        self._answer: asyncio.Future[str | None] | None = None
        self._redact_answer: Callable[[str], str] = str
        self.password_may_follow = False
        """Whether the next line may be a password, as the last was one or led up to one."""
        self.password_refused = False
        """Whether the last command was refused before it had asked for all its passwords."""

    @property
    def listening(self) -> bool:
        """Whether the session can take a line now, as a command or as an answer."""
        return not self.closed and (self._answer is not None or not self.busy)

    @property
    def working(self) -> bool:
        """Whether a dialogue or slow command is waiting for something other than the player."""
        return not (self.closed or self.listening)

    @property
    def wants_workshop(self) -> bool:
        """Whether a login here leads to the workshop, and not into the world."""
        return "workshop" in self.client.modules

    @property
    def silent_ticks(self) -> int:
        return self._tools.time.tick - self.last_line_tick

    def tell(self, message: str | Message, /, *, tone: Tone = "plain", **words: object) -> None:
        """Write a message, or a message id and its words, in the world's own wording."""
        if text := self.message_text(message, **words):  # A world may remove a message.
            self.write(text, tone)

    def message_text(self, message: str | Message, /, **words: object) -> str:
        """Put a message into the world's own wording, without writing it."""
        return self._tools.world.base.message_text(message, **words)

    # Typed lines.

    def receive_line(self, text: str) -> None:
        """Take a typed line: run it now if the session is ready, or else queue it."""
        if self.closed:
            return
        waits = self.typed_ahead or self.slowed or self._tools.paused
        if not waits and (not self.busy or self._answer):
            self._dispatch(text)
        elif len(self.typed_ahead) < self._tools.most_typed_ahead:
            self.typed_ahead.append(text)
        elif not self._overflowed:
            self._overflowed = True
            self.tell("typed-ahead-overflow", count=self._tools.most_typed_ahead, tone="notice")

    def end_input(self) -> None:
        """Note that the client will send no more, and close once its lines are answered."""
        self.input_ended = True
        self.run_queued_soon()

    def _dispatch(self, typed: str | Steps) -> None:
        """Give a line to the question that is waiting for it, or else run it as a command."""
        if isinstance(typed, str):
            self.last_line_tick = self._tools.world.tick
            if self.text and self.wants_echo:
                self.flush()  # GMCP goes ahead of text, and the echo must not pass earlier replies.
            self.at_prompt = False
            if answer := self._answer:
                self.password_may_follow = self.hidden
                self.echo(
                    typed, MASK if self.hidden else self._redact_answer(typed), is_answer=True
                )
                self._answer, self._question, self._after_hidden_line = None, "", self.hidden
                self._redact_answer = str
                if not answer.cancelled():
                    answer.set_result(typed)
                return
        outbox = self.outbox
        outbox.add_reply(self)
        self.text.append("")  # Even a command with no reply earns a prompt.
        outbox.volume = 0
        if isinstance(typed, str):
            self._tools.run_line(self, typed)
        else:
            self.take_steps(typed)
        if outbox.volume > COMMAND_VOLUME:
            self._charge_for_output(outbox.volume / COMMAND_VOLUME - 1)

    def echo(self, typed: str, shown: str, is_answer: bool = False) -> None:
        """Tell a client that has the Echo module what it may show and keep of a typed line."""
        if self.wants_echo:
            body = {"text": shown, "answer": is_answer, "masked": shown != typed}
            self.send_gmcp(encode_message("Echo.Line", body))

    def drop_typed_ahead(self) -> None:
        """Discard the waiting lines, which may be passwords for questions that will not come."""
        if self.typed_ahead:
            self.typed_ahead.clear()
            self._overflowed = False
            self.tell("typed-ahead-dropped", tone="notice")

    def take_steps(self, steps: Steps) -> None:
        """Run a line's commands, queueing the rest once they have caused too much output."""
        for _ in steps:
            if self.outbox.volume > STEPS_VOLUME:
                self.typed_ahead.insert(0, steps)
                self.run_queued_soon()
                return

    def _charge_for_output(self, commands: float) -> None:
        """Charge for a line that caused much output, making later lines wait if necessary."""
        time = self._tools.time
        self._output_allowance.spend(commands, time.tick / TICKS_PER_SECOND)
        ready = math.ceil(self._output_allowance.ready_at * TICKS_PER_SECOND)
        if ready > time.tick:
            self.slowed = True
            time.call_at(ready, self._end_slowdown)

    def _end_slowdown(self) -> None:
        self.slowed = False
        self.run_queued_soon()

    def run_queued_soon(self) -> None:
        """Arrange for the next waiting line to be run on a later turn of the loop."""
        if self.typed_ahead or self.input_ended:
            asyncio.get_running_loop().call_soon(self._run_queued)

    def _run_queued(self) -> None:
        """Run one waiting line. Only one runs per turn, so a long queue delays no one else."""
        if not self.listening or self.slowed or self._tools.paused:
            return
        if self.typed_ahead:
            typed = self.typed_ahead.pop(0)
            if not self.typed_ahead:
                self._overflowed = False
            self.run_queued_soon()
            self._dispatch(typed)
        elif self.input_ended:
            self._hang_up()

    # Dialogues.

    def start_dialogue(self, dialogue: Coroutine[Any, Any, None]) -> None:
        """Start a dialogue or a slow command. Lines that it does not ask for wait until it ends."""
        self.busy = True
        self.task = self._tools.tasks.start(self._run_dialogue(dialogue))
        # A task that is cancelled before it starts would leave the dialogue unclosed.
        self.task.add_done_callback(lambda _: dialogue.close())

    async def _run_dialogue(self, dialogue: Coroutine[Any, Any, None]) -> None:
        try:
            await dialogue
        except Disconnected:
            pass
        except Exception:
            log.exception("dialogue_failed")
            self.tell("server-fault", tone="danger")
        if self.closed:
            return
        if self.prompter is None:
            self.close(self.message_text("session-goodbye"))
            return
        self.busy, self.hidden, self.task = False, False, None
        self.outbox.add_reply(self)
        self.send("")
        self.run_queued_soon()

    async def interrupt(self) -> None:
        """Cancel the dialogue that is under way. The session stays busy."""
        if self.task:
            self.task.cancel()
            await asyncio.wait([self.task])

    async def ask(
        self,
        question: str,
        hidden: bool = False,
        choices: Sequence[str] = (),
        redact: Callable[[str], str] | None = None,
        can_go_back: bool = False,
    ) -> str:
        """Ask a question and return the next line. `hidden` asks for a password.

        `redact` returns what may be echoed of an answer. Without it, an answer that is none of the
        `choices` is masked, since it may be a password that was typed at the wrong question.
        With `can_go_back`, the answer `back` raises `WentBack`.
        """

        def is_back(text: str) -> bool:
            return can_go_back and text.strip().lower() == BACK

        masked = redact or partial(mask_unless_among, choices)
        self._redact_answer = lambda text: text if is_back(text) else masked(text)
        self._answers += 1
        if self._answers > MOST_ANSWERS and not (self.closed or self.has_played):
            log.info("login_abandoned", address=self.address, reason="too many answers")
            self.close(self.message_text("too-many-answers"))
        self.check_open()
        self.offer_choices(choices, can_go_back)
        answer: asyncio.Future[str | None] = asyncio.get_running_loop().create_future()
        self._answer = answer
        self._question = styled(question, "plain", self.display).removesuffix("\r\n") + " "
        self.hidden = hidden
        self.send("")
        self.flush()
        self.run_queued_soon()
        try:
            text = await answer
        finally:
            if self._answer is answer:  # The asker was cancelled.
                self._answer, self._question = None, ""
        if text is None:
            raise Disconnected
        if is_back(text):
            raise WentBack
        return text

    # Closing.

    def check_open(self) -> None:
        """Raise `Disconnected` if the session has closed."""
        if self.closed:
            raise Disconnected

    def close(self, farewell: str) -> None:
        """Write a last message, and ask the gateway to close the connection.

        The gateway then sends `Closed`, as it does for any other ending.
        """
        self.write(farewell, "notice")
        self.busy, self.hidden, self._question = True, False, ""
        self._hang_up()

    def _hang_up(self) -> None:
        self.flush()
        self.end()
        self.outbox.post(Close(self.connection))

    def end(self) -> None:
        """Mark the session closed, and make a waiting `ask` raise `Disconnected`."""
        self.closed = True
        answer, self._answer = self._answer, None
        if answer and not answer.done():
            answer.set_result(None)
