"""Logging in: everything between the banner and the player's first room."""

import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field

import structlog

from content.schema.directions import DIRECTIONS
from content.text.messages import Message
from server.accounts.password_checks import PasswordChecks
from server.accounts.passwords import ask_for_password, why_wrong
from server.accounts.sanctions import Sanctions
from server.accounts.sign_up import SignUps
from server.accounts.staff import Staff
from server.game import tutorial
from server.game.character_rows import room_of
from server.game.player import Player
from server.game.roster import Roster
from server.game.session import MASK, Disconnected, Session, WentBack
from server.screen.text import coloured
from server.store.errors import DamagedRecord, StoreUnavailable
from server.store.tables import Sanction
from world.model.world import World
from world.rules.noun_phrases import SELF_WORDS

log = structlog.get_logger()

NAME = re.compile("[A-Za-z]{3,16}")
RESERVED_NAMES = {
    *SELF_WORDS,
    *DIRECTIONS,
    *("all", "none", "you", "your", "someone", "anyone", "everyone", "nobody", "the", "corpse"),
    *("coin", "coins", "new", "yes", "off", "quit", "help", "leave", "connect", "back"),
    *("admin", "builder", "player", "staff", "server", "system", "console", "losttrail"),
}
TRIES_PER_CONNECTION = 3


def _split_name_and_password(answer: str) -> tuple[str, str]:
    """Split the answer to "Name:", which may be `ann`, `ann PASSWORD` or `connect ann PASSWORD`."""
    name, _, password = answer.strip().removeprefix("connect ").partition(" ")
    return name, password


def _new_name_problem(name: str, password: str) -> Message | None:
    """Return why an unused name cannot begin a sign-up, or None if it can."""
    if not NAME.fullmatch(name):
        return Message("login-bad-name")
    if password:
        return Message("login-unknown-name", name=name)
    if name.lower() in RESERVED_NAMES:
        return Message("login-reserved-name")
    return None


def _redact_login(answer: str) -> str:
    """Return the answer to "Name:" with anything that may be a password masked."""
    name, password = _split_name_and_password(answer)
    if name and not NAME.fullmatch(name):
        return MASK
    return f"{name} {MASK}" if password else name


@dataclass
class Login:
    """Asks a new connection for a name and a password, and brings its character into play."""

    world: World
    roster: Roster
    sign_ups: SignUps
    password_checks: PasswordChecks
    sanctions: Sanctions
    staff: Staff
    listeners: list[Callable[[Player], None]] = field(default_factory=list)
    """Functions that are called with each player who logs in."""
    enter_workshop: Callable[[Session, str, str], Awaitable[None]] = field(init=False)
    """Serves the workshop page to a name. A ticket, if there is one, stands for the password."""

    async def greet(self, session: Session) -> None:
        """Show a new connection the banner and ask for a name, unless its address is banned."""
        self._disconnect_if_banned(session, self.sanctions.ban_on_address(session.address))
        heading = self.world.catalog.heading
        if heading.banner:
            session.send(coloured(heading.banner.replace("\n", "\r\n"), "plain", session.display))
        else:
            session.write(heading.name, "title")
        greeting = f"{heading.greeting}\n" if heading.greeting else ""
        instructions = session.message_text("login-instructions")
        session.write(f"{greeting}\n{instructions}")
        await self.ask_for_name(session)

    def check_new_address(self, session: Session) -> None:
        """Disconnect a session whose address has changed to a banned one."""
        with suppress(Disconnected):
            self._disconnect_if_banned(session, self.sanctions.ban_on_address(session.address))

    async def resume_from_ticket(self, session: Session, ticket: str) -> bool:
        """Log a connection back in by its ticket after a crash, and return whether that worked.

        The ticket comes from the previous game process. It works only if its character was saved.
        """
        name = ticket.partition(" ")[0]
        try:
            record = await self.roster.record(name)
            player = None
            if record and not self.roster.online(name):
                player = self.roster.load_player(record)
        except (DamagedRecord, StoreUnavailable):
            return False
        session.check_open()
        if not (record and player and player.ticket == ticket):
            session.tell("login-not-resumed", name=name, tone="notice")
            return False
        if player.account.role != "admin":
            self._disconnect_if_banned(session, self.sanctions.find("ban", name))
        self.roster.attach(player, session)
        player.tell("login-resumed", tone="good")
        self.roster.put_in_world(player, room_of(self.roster.world, record))
        self.staff.show_admin_notices(player)
        player.view.report_name()
        return True

    async def ask_for_name(self, session: Session) -> None:
        """Ask for names until the connection has logged in or signed up."""
        while not session.has_played:
            session.asking_name = True
            name, password = _split_name_and_password(
                await session.ask(session.message_text("login-name-prompt"), redact=_redact_login)
            )
            session.asking_name = False
            try:
                await self._try_name(session, name.capitalize(), password)
            except WentBack:
                continue
            except DamagedRecord as damage:
                log.error("damaged_record", name=name, cause=str(damage))
                session.tell("login-damaged-record", name=name.capitalize())
                session.drop_typed_ahead()
            except StoreUnavailable:
                session.tell("login-store-unavailable")
                session.drop_typed_ahead()

    async def _try_name(self, session: Session, name: str, password: str) -> None:
        if name.lower() == "quit":
            session.close(session.message_text("login-goodbye"))
            return
        record = None
        if NAME.fullmatch(name):
            await self.password_checks.pace_look_up(session)
            record = await self.roster.record(name)
        if record:
            await self._log_in(session, name, record.profile.password_hash, password)
        elif session.wants_workshop:
            session.tell("workshop-unknown-name")
            session.drop_typed_ahead()
        elif refusal := _new_name_problem(name, password):
            session.tell(refusal)
            if name:  # A password that was sent after this line must not be taken for a name.
                session.drop_typed_ahead()
        elif player := await self.sign_ups.offer(session, name):
            self._enter_world(session, player, self.world.catalog.heading.start, is_new=True)

    async def _log_in(self, session: Session, name: str, password_hash: str, typed: str) -> None:
        """Check the password, with a few tries, and bring the character into play.

        `typed` is a password that came on the same line as the name, or is empty.
        """
        while session.wrong_passwords < TRIES_PER_CONNECTION:
            password = typed or await ask_for_password(session, Message("login-password-prompt"))
            typed = ""
            right = await self.password_checks.is_right(session, password_hash, password)
            record = await self.roster.record(name)
            if right and record and record.profile.password_hash == password_hash:
                session.check_open()
                if record.profile.role != "admin":
                    self._disconnect_if_banned(session, self.sanctions.find("ban", name))
                if session.wants_workshop:
                    await self.enter_workshop(session, name, "")
                elif player := self.roster.online(name):
                    self._reconnect(session, player)
                else:
                    room_id = room_of(self.roster.world, record)
                    self._enter_world(session, self.roster.load_player(record), room_id)
                return
            password_hash = record.profile.password_hash if record else password_hash
            log.info("wrong_password", name=name, address=session.address)
            session.tell(why_wrong(password))
            session.wrong_passwords += 1
            if session.wrong_passwords == 1 and not session.wants_workshop:
                session.tell("login-name-is-taken", name=name)
        session.close(session.message_text("login-too-many-tries"))

    def _disconnect_if_banned(self, session: Session, ban: Sanction | None) -> None:
        if ban:
            log.info("banned_refused", subject=ban.subject, address=session.address)
            session.close(session.message_text("you-are-banned", terms=self.sanctions.terms(ban)))
            raise Disconnected

    def _enter_world(
        self, session: Session, player: Player, room_id: str, is_new: bool = False
    ) -> None:
        self._attach(session, player)
        welcome = player.message_text("login-welcome", name=player.name)
        player.suggest(f"\n{welcome}\n", "good")
        self.staff.show_login_notices(player)
        self.roster.put_in_world(player, room_id)
        player.view.report_name()
        if is_new:
            tutorial.introduce_tactics(player)
        tutorial.show(player)

    def _reconnect(self, session: Session, player: Player) -> None:
        """Give this session a character that is already in the world, closing its old session."""
        earlier = player.session
        self._attach(session, player)
        if earlier:
            earlier.close(earlier.message_text("login-replaced"))
        welcome = player.message_text("login-reconnected")
        player.write(f"\n{welcome}\n", "good")
        self.staff.show_login_notices(player)
        player.view.show_room()
        player.view.report_everything()

    def _attach(self, session: Session, player: Player) -> None:
        self.roster.attach(player, session)
        log.info("logged_in", name=player.name, address=session.address)
        for listener in self.listeners:
            listener(player)
