"""From a new name to a new player, who is in no room yet."""

from dataclasses import dataclass

import structlog

from server.accounts.character_questions import Choices, agrees, ask_about_character
from server.accounts.passwords import Passwords, ask_for_new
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
    settings: Settings
    world: World
    roster: Roster
    passwords: Passwords
    throttles: Throttles
    time: GameTime

    async def offer(self, session: Session, name: str) -> Player | None:
        """The name is free until the caller next awaits."""
        question = f"No one is called {name}. Create this character? (yes/no)"
        if not (self._is_within_limit(session) and await agrees(session, question)):
            return None
        password = await ask_for_new(session)
        session.creating = True
        choices = await ask_about_character(session, self.world.base)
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
            session.write("Too many characters have been made from your address this hour.")
            return False
        return True

    async def _may_create(self, session: Session, name: str, choices: Choices) -> bool:
        taken = await self.roster.record(name)
        session.check_open()
        base = self.world.base
        if taken:
            session.write(f"Someone else has just taken the name {name}. Please choose another.")
        elif choices.race not in base.races or choices.calling not in base.callings:
            session.write("The world changed while you were choosing. Please start again.")
        else:
            return True
        return False
