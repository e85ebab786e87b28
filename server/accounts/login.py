"""From the banner to the first room."""

import re
from collections.abc import Callable
from contextlib import suppress

import structlog

from content.schema.directions import DIRECTIONS
from server.accounts.password_checks import PasswordChecks
from server.accounts.passwords import why_wrong
from server.accounts.sanctions import Sanctions
from server.accounts.sign_up import SignUps
from server.accounts.staff import Staff
from server.game import tutorial
from server.game.player import Player
from server.game.roster import Roster
from server.game.session import MASK, Disconnected, Session
from server.screen.text import painted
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
    *("coin", "coins", "new", "yes", "off", "quit", "help", "leave", "connect"),
    *("admin", "builder", "player", "staff", "server", "system", "console", "losttrail"),
}
TRIES_PER_CONNECTION = 3


def _name_and_password(answer: str) -> tuple[str, str]:
    """Split the answer to "Name:", which may be `ann`, `ann PASSWORD` or `connect ann PASSWORD`."""
    name, _, password = answer.strip().removeprefix("connect ").partition(" ")
    return name, password


def _why_not_new(name: str, password: str) -> str | None:
    """Say why a name that no one has cannot begin a sign-up, or return None if it can."""
    if not NAME.fullmatch(name):
        return "A name is one word of 3 to 16 letters, A to Z."
    if password:
        return f"No one is called {name}. To make a character, type one word of 3 to 16 letters."
    if name.lower() in RESERVED_NAMES:
        return "That word is reserved. Please choose another name."
    return None


def _redact_login(answer: str) -> str:
    name, password = _name_and_password(answer)
    if name and not NAME.fullmatch(name):
        return MASK
    return f"{name} {MASK}" if password else name


class Login:
    def __init__(
        self,
        world: World,
        roster: Roster,
        sign_ups: SignUps,
        checks: PasswordChecks,
        sanctions: Sanctions,
        staff: Staff,
    ) -> None:
        self._world = world
        self._roster = roster
        self._sign_ups = sign_ups
        self._checks = checks
        self._sanctions = sanctions
        self._staff = staff
        self.listeners: list[Callable[[Player], None]] = []
        """Each is told of every login."""

    async def greet(self, session: Session) -> None:
        self._turn_away(session, self._sanctions.ban_on_address(session.address))
        heading = self._world.catalog.heading
        if heading.banner:
            session.send(painted(heading.banner.replace("\n", "\r\n"), "plain", session.display))
        else:
            session.write(heading.name, "title")
        greeting = f"{heading.greeting}\n" if heading.greeting else ""
        session.write(f"{greeting}\nType your name, or a new one to begin.")
        await self.ask_who(session)

    def check_new_address(self, session: Session) -> None:
        with suppress(Disconnected):
            self._turn_away(session, self._sanctions.ban_on_address(session.address))

    async def put_back(self, session: Session, ticket: str) -> bool:
        """Log in the one who held the ticket in an earlier game, if that character was saved."""
        name = ticket.partition(" ")[0]
        try:
            record = await self._roster.record(name)
            player = record and not self._roster.online(name) and self._roster.revive(record)
        except (DamagedRecord, StoreUnavailable):
            return False
        session.check_open()
        if not (record and player and player.ticket == ticket):
            session.write(f"{name} could not be put back. Please log in again.", "notice")
            return False
        if player.account.role != "admin":
            self._turn_away(session, self._sanctions.find("ban", name))
        self._roster.attach(player, session)
        player.write("The game is back, as it was last saved.", "good")
        self._roster.bring_in(player, record.vitals.room)
        self._staff.brief_if_admin(player)
        player.view.report_name()
        return True

    async def ask_who(self, session: Session) -> None:
        while not session.has_played:
            session.asking_name = True
            name, password = _name_and_password(await session.ask("Name:", redact=_redact_login))
            session.asking_name = False
            try:
                await self._try_name(session, name.capitalize(), password)
            except DamagedRecord as damage:
                log.error("damaged_record", name=name, cause=str(damage))
                session.write(
                    f"{name.capitalize()}'s record is damaged. It has been kept as it is; "
                    "please ask an admin."
                )
                session.drop_typed_ahead()
            except StoreUnavailable:
                session.write("Characters can't be read just now. Please try again in a moment.")
                session.drop_typed_ahead()

    async def _try_name(self, session: Session, name: str, password: str) -> None:
        if name.lower() == "quit":
            session.close("Goodbye.")
            return
        record = None
        if NAME.fullmatch(name):
            await self._checks.pace_look_up(session)
            record = await self._roster.record(name)
        if record:
            await self._log_in(session, name, record.profile.password_hash, password)
        elif refusal := _why_not_new(name, password):
            session.write(refusal)
            if name:  # A password that was sent after this line must not be taken for a name.
                session.drop_typed_ahead()
        elif player := await self._sign_ups.offer(session, name):
            self._enter(session, player, self._world.catalog.heading.start, is_new=True)

    async def _log_in(self, session: Session, name: str, password_hash: str, typed: str) -> None:
        for attempt in range(TRIES_PER_CONNECTION):
            password, typed = typed or await session.ask("Password:", hidden=True), ""
            right = await self._checks.is_right(session, password_hash, password)
            record = await self._roster.record(name)
            if right and record and record.profile.password_hash == password_hash:
                session.check_open()
                if record.profile.role != "admin":
                    self._turn_away(session, self._sanctions.find("ban", name))
                if player := self._roster.online(name):
                    self._take_over(session, player)
                else:
                    self._enter(session, self._roster.revive(record), record.vitals.room)
                return
            password_hash = record.profile.password_hash if record else password_hash
            log.info("wrong_password", name=name, address=session.address)
            session.write(why_wrong(password))
            if attempt == 0:
                session.write(f"If you are new, {name} is taken: connect again with another name.")
        session.close("Too many wrong passwords. Goodbye.")

    def _turn_away(self, session: Session, ban: Sanction | None) -> None:
        if ban:
            log.info("banned_refused", subject=ban.subject, address=session.address)
            session.close(f"You are banned {self._sanctions.terms(ban)}")
            raise Disconnected

    def _enter(self, session: Session, player: Player, room_id: str, is_new: bool = False) -> None:
        self._attach(session, player)
        player.suggest(f"\nWelcome, {player.name}. `help` lists the commands.\n", "good")
        self._staff.brief(player)
        self._roster.bring_in(player, room_id)
        player.view.report_name()
        if is_new:
            tutorial.introduce_tactics(player)
        tutorial.show(player)

    def _take_over(self, session: Session, player: Player) -> None:
        earlier = player.session
        self._attach(session, player)
        if earlier:
            earlier.close("Someone has logged in as you from elsewhere. Goodbye.")
        player.write("\nYou take up where you left off.\n", "good")
        self._staff.brief(player)
        player.view.show_room()
        player.view.report_everything()

    def _attach(self, session: Session, player: Player) -> None:
        self._roster.attach(player, session)
        log.info("logged_in", name=player.name, address=session.address)
        for listener in self.listeners:
            listener(player)
