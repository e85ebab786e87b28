"""From the banner to the first room."""

import re
from collections.abc import Callable
from contextlib import suppress

import structlog

from content.schema.directions import DIRECTIONS
from server.accounts.guessing import PasswordChecks
from server.accounts.passwords import why_wrong
from server.accounts.sanctions import Sanctions
from server.accounts.signing_up import SignUps
from server.accounts.staff import Staff
from server.game import lessons
from server.game.player import Player
from server.game.roster import Roster
from server.game.session import Disconnected, Session
from server.screen.text import painted
from server.store.faults import DamagedRecord, StoreUnavailable
from server.store.tables import Sanction
from world.nouns import SELF_WORDS
from world.state import World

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
        player.view.report_name()
        return True

    async def ask_who(self, session: Session) -> None:
        while not session.has_played:
            session.asking_name = True
            words = (await session.ask("Name:")).strip().removeprefix("connect ")
            session.asking_name = False
            name, _, password = words.partition(" ")
            try:
                await self._try_name(session, name.capitalize(), password)
            except DamagedRecord as damage:
                log.error("damaged_record", name=name, cause=str(damage))
                session.write(
                    f"{name.capitalize()}'s record is damaged. It has been kept as it is; "
                    "please ask an admin."
                )
            except StoreUnavailable:
                session.write("Characters can't be read just now. Please try again in a moment.")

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
        elif password or not NAME.fullmatch(name):
            session.write("A name is one word of 3 to 16 letters, A to Z.")
        elif name.lower() in RESERVED_NAMES:
            session.write("That word is reserved. Please choose another name.")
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
            lessons.introduce_tactics(player)
        lessons.show(player)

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
