"""From a typed line to a command. A fault in one is logged, and stops nothing else."""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from functools import partial

import structlog

from server.accounts.staff import Staff
from server.commands.framework import chains
from server.commands.framework.builder_verbs import with_verb
from server.commands.framework.chains import MOST_ALIAS_STEPS
from server.commands.framework.password_redaction import Redactor
from server.commands.framework.table import SHORTHANDS, Command, CommandTable, check_unnoticed
from server.commands.social.socials import as_command
from server.game import tutorial
from server.game.player import Player
from server.game.roster import Roster
from server.game.session import FAULT, Session, Steps
from server.store.errors import DamagedRecord, StoreUnavailable
from world.characters.groups import walking_party_of
from world.model.refusal import Refusal

log = structlog.get_logger()

LONGEST_EXPANSION = 2000


class Dispatcher:
    def __init__(self, table: CommandTable, roster: Roster, staff: Staff) -> None:
        self.table = table
        self._roster = roster
        self._staff = staff
        self._redactor = Redactor(table)
        self._needed: dict[str, tuple[object, ...]] = {}

    def offer(self, parts: Iterable[object]) -> None:
        """Find each command the parts of the game that its parameters ask for by type."""
        by_type = {type(part): part for part in parts}
        for command in (*self.table.commands, *self.table.unlisted.values()):
            self._needed[command.name] = tuple(by_type[kind] for kind in command.needs)

    def run_line(self, session: Session, line: str) -> None:
        player = self._roster.playing(session)
        if player is None:
            return
        line = line.strip()
        if session.wants_echo:
            session.echo(line, self._redact(player, line))
        if line == "!":
            line = player.last_line
            if not line:
                player.write("There is nothing to repeat yet.")
        if not line:
            return
        player.last_line = line
        aliases = player.account.preferences.aliases
        is_alias = aliases and line.partition(" ")[0].lower() in aliases
        if is_alias or ";" in line or line[0].isdigit():
            session.take_steps(self._chain(player, line))
        else:
            self._run_command(player, line)

    def _redact(self, player: Player, line: str) -> str:
        """Return the line without any password that it may hold."""
        try:
            steps = self._split(player, line)
        except Refusal:
            steps = [step.strip() for step in line.split(";")]
        return self._redactor.redact(player, filter(None, steps), line)

    def _chain(self, player: Player, line: str) -> Steps:
        aliases = player.account.preferences.aliases
        return self._steps(player, partial(self._split, player, line), aliases)

    def _split(self, player: Player, line: str) -> list[str]:
        """Split a line into its commands. An alias takes the whole line."""
        words = self.table.words[player.account.acts_as]
        aliases = player.account.preferences.aliases

        def may_chain(word: str) -> bool:
            command = None if word in aliases else words.get(word)
            return command is not None and command.topic in chains.CHAINED_TOPICS

        if line.partition(" ")[0].lower() in aliases:
            return [line]
        return chains.split(line, may_chain)

    def _steps(
        self, player: Player, parse: Callable[[], list[str]], aliases: Mapping[str, str]
    ) -> Steps:
        """A refusal ends them, so that a wrong turn leads no further."""
        try:
            steps = parse()
        except Refusal as refusal:
            player.tell(refusal.message)
            return
        for done, step in enumerate(steps):
            if done:
                yield
                # Each follower's step is work too.
                if not player.afford(1 + (len(walking_party_of(player.character)) - 1) / 4):
                    player.write("That is too many steps at once, and you stop for breath.")
                    return
            word, _, rest = step.partition(" ")
            if word.lower() in aliases:
                yield from self._alias(player, aliases[word.lower()], rest.strip())
            elif not self._run_command(player, step):
                return
            if player.session is None or player.session.busy:
                return

    def _alias(self, player: Player, expansion: str, rest: str) -> Steps:
        """An alias's commands are never expanded again, so nothing loops or multiplies."""
        if "$*" not in expansion:
            expansion += " $*"
        if len(expansion) + expansion.count("$*") * len(rest) > LONGEST_EXPANSION:
            player.write(f"That alias would grow past {LONGEST_EXPANSION:,} characters.")
            return
        steps = list(filter(str.strip, expansion.split(";")[:MOST_ALIAS_STEPS]))
        if len(steps) > 1 and not player.afford(len(steps) - 1):
            player.write(
                "That is too many commands at once. Wait a moment, and try the alias again."
            )
            return
        for done, step in enumerate(steps):
            if player.session is None or player.session.busy:
                player.write("The alias stops here: a command that waits must be its last.")
                return
            if done:
                yield
            if line := step.replace("$*", rest).strip():
                yield from self._steps(player, partial(chains.repeated, line), {})

    def _run_command(self, player: Player, line: str) -> bool:
        """Returns whether it was carried out."""
        if line[0] in SHORTHANDS:
            name = SHORTHANDS[line[0]]
            if player.session and player.session.password_refused:
                player.write(f"That was not run, in case it is a password. Type `{name}` in full.")
                return False
            line = f"{name} {line[1:]}"
        typed, _, text = line.partition(" ")
        word = typed.lower()
        table, role = self.table, player.account.acts_as
        command = table.words[role].get(word) or table.unlisted.get(word)
        if command is None and word in player.world.base.maneuvers:
            command, text = table.words[role]["maneuver"], line
        elif command is None and word in player.world.base.socials:
            command = as_command(word, table.words[role]["socials"])
        if player.world.catalog.verbs:
            command = with_verb(player, word, command)
        if command is None:
            self._refuse_unknown(player, word)
            return False
        text = text.strip()
        takes_password = command.words_before_password is not None
        if player.session:
            player.session.password_may_follow = takes_password
            player.session.password_refused = False
        if takes_password:
            player.last_line = self._redact(player, player.last_line)
        if command.role != "player" and command.audited:
            entry = f"{command.name} {text}".strip()
            self._staff.record(player, self._redactor.redact(player, [entry], entry))
        try:
            if player.character.unseen:
                check_unnoticed(command)
            parts = self._needed.get(command.name)
            slow_work = command.run(player, text, *parts) if parts else command.run(player, text)
            player.world.publish()
            self._show_staff_changes(player, command)
        except Refusal as refusal:
            player.tell(refusal.message)
        except Exception:
            log.exception("command_failed", command=command.name, name=player.name)
            player.write(FAULT, "danger")
        else:
            if slow_work and player.session:
                player.session.converse(self._finish(player, command, slow_work))
            elif player.account.preferences.tutorial:
                tutorial.note(player, command.name)
            return True
        return False

    def _refuse_unknown(self, player: Player, word: str) -> None:
        base, role = player.world.base, player.account.acts_as
        quote = not self._redactor.is_suspect(player, word)
        reply = self.table.unknown(word, role, (*base.maneuvers, *base.socials), quote)
        # The reply may quote the word, and no one's own text may become a link.
        (player.write if "`" in word else player.suggest)(player.message_text(reply))
        if player.session and self._redactor.resembles_password_command(word):
            player.session.password_may_follow = True

    def _show_staff_changes(self, player: Player, command: Command) -> None:
        """Staff can change a room with no sentence to anyone in it, as by `spawn` while unseen."""
        if command.role != "player":
            for witness in player.character.room.witnesses:
                self._roster.views[witness].refresh()

    async def _finish(self, player: Player, command: Command, slow_work: Awaitable[None]) -> None:
        try:
            if command.role != "player":
                slow_work = self._staff.run_while_role_held(player, command.role, slow_work)
            await slow_work
            player.world.publish()
            self._show_staff_changes(player, command)
            tutorial.note(player, command.name)
            return
        except Refusal as refusal:
            player.tell(refusal.message)
        except DamagedRecord as damage:
            player.write(f"That record is damaged: {damage}.")
        except StoreUnavailable:
            player.write("The database can't be read just now. Try again in a moment.")
        if command.words_before_password is not None and player.session:
            player.session.password_refused = True
            player.session.drop_typed_ahead()
