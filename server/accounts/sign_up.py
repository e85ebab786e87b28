"""Signing up: turns an unused name into a new player, who is not yet in any room."""

from dataclasses import dataclass

import structlog

from server.accounts.character_questions import CharacterChoices, ask_about_character, ask_yes_or_no
from server.accounts.passwords import Passwords, ask_for_new_password
from server.accounts.throttles import Throttles
from server.game.account import Account
from server.game.game_time import GameTime
from server.game.player import Player
from server.game.roster import Roster
from server.game.session import Session
from server.screen.preferences import Preferences
from server.settings import Settings
from world.model.world import World
from world.runtime.character_creation import new_character

log = structlog.get_logger()


@dataclass(frozen=True)
class SignUps:
    """Creates new characters and their accounts, within each address's hourly limit."""

    settings: Settings
    world: World
    roster: Roster
    passwords: Passwords
    throttles: Throttles
    time: GameTime

    async def offer(self, session: Session, name: str) -> Player | None:
        """Offer to create a character with this name, and return the new player or None.

        The name is only sure to be free until the caller next awaits. Raises `WentBack` if the
        player goes back from the first questions.
        """
        question = session.message_text("sign-up-question", name=name)
        if not (self._is_within_limit(session) and await ask_yes_or_no(session, question)):
            return None
        password = await ask_for_new_password(session)
        session.creating = True
        choices = await ask_about_character(session, self.world.base, name)
        if not (await self._may_create(session, name, choices) and self._is_within_limit(session)):
            return None
        # Hashed only now, and counted first, so that a sign-up left unfinished costs nothing.
        self.throttles.signups.add(session.address, self.time.tick)
        password_hash = await self.passwords.hash_for(session, password)
        if not await self._may_create(session, name, choices):
            return None
        self.roster.forget_name(name)
        character = new_character(
            self.world, name, choices.race, choices.calling, choices.statistics
        )
        preferences = Preferences(screen_reader=choices.screen_reader)
        account = Account(password_hash, self.time.now(), preferences=preferences)
        log.info("signed_up", name=name, address=session.address)
        return self.roster.player_for(character, account)

    def _is_within_limit(self, session: Session) -> bool:
        recent = self.throttles.signups.count(session.address, self.time.tick)
        if recent >= self.settings.signups_per_hour:
            session.tell("sign-up-limit")
            return False
        return True

    async def _may_create(self, session: Session, name: str, choices: CharacterChoices) -> bool:
        """Return whether the name and the choices are still available, saying why if not."""
        taken = await self.roster.record(name)
        session.check_open()
        base = self.world.base
        if taken:
            session.tell("sign-up-name-taken", name=name)
        elif choices.race not in base.races or choices.calling not in base.callings:
            session.tell("sign-up-world-changed")
        else:
            return True
        return False
