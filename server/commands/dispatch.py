"""Turns a typed line into calls of commands, expanding aliases and chains.

An exception in a command is logged and reported to its player, and affects no one else.
"""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from functools import partial

import structlog

from server.accounts.staff import Staff
from server.commands.fighting.maneuvers import maneuver_command
from server.commands.framework import chains
from server.commands.framework.builder_verbs import with_builder_verb
from server.commands.framework.chains import MOST_ALIAS_STEPS
from server.commands.framework.password_redaction import Redactor
from server.commands.framework.table import SHORTHANDS, Command, CommandTable
from server.commands.social.socials import social_command
from server.game import tutorial
from server.game.player import Player
from server.game.roster import Roster
from server.game.session import Session, Steps, WentBack
from server.screen.typed_names import without_ids
from server.store.errors import DamagedRecord, StoreUnavailable
from server.store.tables import AuditEntry
from world.characters.groups import walking_party_of
from world.model.refusal import Refusal

log = structlog.get_logger()

LONGEST_EXPANSION = 2000
"""The most characters that an alias may grow to once `$*` is filled in."""


class Dispatcher:
    """Runs the lines that logged-in players type."""

    def __init__(self, table: CommandTable, roster: Roster, staff: Staff) -> None:
        self.table = table
        self._roster = roster
        self._staff = staff
        self._redactor = Redactor(table)
        self._services: dict[str, tuple[object, ...]] = {}

    def bind_services(self, services: Iterable[object]) -> None:
        """Bind each command's extra parameters to the services that have their types."""
        by_type = {type(service): service for service in services}
        for command in (*self.table.commands, *self.table.unlisted.values()):
            self._services[command.name] = tuple(by_type[kind] for kind in command.service_types)

    def run_line(self, session: Session, line: str) -> None:
        """Run one line for the session's player. A line of only `!` repeats the last one."""
        player = self._roster.playing(session)
        if player is None:
            return
        line = line.strip()
        if session.wants_echo:
            session.echo(line, self._redact(player, line))
        if line == "!":
            line = player.last_line
            if not line:
                player.tell("repeat-nothing")
        if not line:
            return
        player.last_line = line
        aliases = player.account.preferences.aliases
        is_alias = aliases and line.partition(" ")[0].lower() in aliases
        if is_alias or ";" in line or line[0].isdigit():
            session.take_steps(self._run_chain(player, line))
        else:
            self._run_command(player, line)

    def _redact(self, player: Player, line: str) -> str:
        """Return the line without any password that it may hold."""
        try:
            steps = self._split(player, line)
        except Refusal:
            steps = [step.strip() for step in line.split(";")]
        return self._redactor.redact(player, filter(None, steps), line)

    def _run_chain(self, player: Player, line: str) -> Steps:
        """Return a generator that runs the line's commands, one for each step."""
        aliases = player.account.preferences.aliases
        return self._run_steps(player, partial(self._split, player, line), aliases)

    def _split(self, player: Player, line: str) -> list[str]:
        """Split a line into its commands. An alias takes the whole line."""
        words = self.table.in_world(player.world.base).words[player.account.acts_as]
        aliases = player.account.preferences.aliases

        def may_chain(word: str) -> bool:
            command = None if word in aliases else words.get(word)
            return command is not None and command.chainable

        if line.partition(" ")[0].lower() in aliases:
            return [line]
        return chains.split(line, may_chain)

    def _run_steps(
        self, player: Player, parse: Callable[[], list[str]], aliases: Mapping[str, str]
    ) -> Steps:
        """Run the commands that `parse` returns, yielding between them.

        The first refusal ends the chain, so that a wrong turn leads no further.
        """
        try:
            steps = parse()
        except Refusal as refusal:
            player.tell(refusal.message)
            return
        for done, step in enumerate(steps):
            if done:
                yield
                # Followers move too, so each adds a quarter of a command to the cost.
                followers = len(walking_party_of(player.character)) - 1
                if not player.try_spend_commands(1 + followers / 4):
                    player.tell("chain-too-fast")
                    return
            word, _, rest = step.partition(" ")
            if word.lower() in aliases:
                yield from self._run_alias(player, aliases[word.lower()], rest.strip())
            elif not self._run_command(player, step):
                return
            if player.session is None or player.session.busy:
                return

    def _run_alias(self, player: Player, expansion: str, rest: str) -> Steps:
        """Run an alias's commands, with `rest` in place of each `$*`.

        The commands are never expanded as aliases again, so that nothing loops or multiplies.
        """
        if "$*" not in expansion:
            expansion += " $*"
        if len(expansion) + expansion.count("$*") * len(rest) > LONGEST_EXPANSION:
            player.tell("alias-expansion-too-long", most=f"{LONGEST_EXPANSION:,}")
            return
        steps = list(filter(str.strip, expansion.split(";")[:MOST_ALIAS_STEPS]))
        if len(steps) > 1 and not player.try_spend_commands(len(steps) - 1):
            player.tell("alias-too-fast")
            return
        for done, step in enumerate(steps):
            if player.session is None or player.session.busy:
                player.tell("alias-stopped-by-wait")
                return
            if done:
                yield
            if line := step.replace("$*", rest).strip():
                yield from self._run_steps(player, partial(chains.expand_repeats, line), {})

    def _run_command(self, player: Player, line: str) -> bool:
        """Look up and run a single command. Return False if it was refused or failed."""
        if line[0] in SHORTHANDS:
            name = SHORTHANDS[line[0]]
            if player.session and player.session.password_refused:
                player.tell("shorthand-may-be-password", name=name)
                return False
            line = f"{name} {line[1:]}"
        typed, _, text = line.partition(" ")
        word = typed.lower()
        table, role = self.table.in_world(player.world.base), player.account.acts_as
        command = table.words[role].get(word) or table.unlisted.get(word)
        if command is None and word in player.world.base.maneuvers:
            command = maneuver_command(word, table.words[role]["maneuver"])
        elif command is None and word in player.world.base.socials:
            command = social_command(word, table.words[role]["socials"])
        if player.world.catalog.verbs:
            command = with_builder_verb(player, word, command)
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
        is_staff_command = command.role != "player"
        entry = None
        if is_staff_command and command.audited:
            action = f"{command.name} {text}".strip()
            entry = self._staff.record(player, self._redactor.redact(player, [action], action))
        try:
            if player.character.unseen and not command.works_unseen:
                raise Refusal("command-while-unseen")
            slow_work = command.run(player, text, *self._services.get(command.name, ()))
            player.world.publish()
            if is_staff_command:
                self._show_staff_changes(player)
        except Refusal as refusal:
            if entry:
                self._staff.mark_refused(entry)
            if reason := player.message_text(refusal.message):
                player.write(without_ids(reason) if "#" in text else reason)
        except Exception:
            log.exception("command_failed", command=command.name, name=player.name)
            player.tell("server-fault", tone="danger")
        else:
            if slow_work and player.session:
                player.session.start_dialogue(
                    self._await_command(player, command, slow_work, entry)
                )
            elif player.account.preferences.tutorial:
                tutorial.note_command(player, command.name)
            return True
        return False

    def _refuse_unknown(self, player: Player, word: str) -> None:
        base, role = player.world.base, player.account.acts_as
        quote = not self._redactor.is_suspect(player, word)
        reply = self.table.in_world(base).unknown(
            word, role, (*base.maneuvers, *base.socials), quote
        )
        # The reply may quote the word, and text that a player typed must never become a link.
        write = player.write if "`" in word else player.suggest
        write(player.message_text(reply))
        if player.session and self._redactor.resembles_password_command(word):
            player.session.password_may_follow = True

    def _show_staff_changes(self, player: Player) -> None:
        """Refresh the panels of everyone in the room after a staff command.

        Staff can change a room without any event that others read, as by `spawn` while unseen.
        """
        for witness in player.character.room.witnesses:
            self._roster.views[witness].refresh()

    async def _await_command(
        self, player: Player, command: Command, slow_work: Awaitable[None], entry: AuditEntry | None
    ) -> None:
        """Await the rest of an async command, and tell the player if it fails."""
        try:
            if command.role != "player":
                slow_work = self._staff.run_while_role_held(player, command.role, slow_work)
            await slow_work
            player.world.publish()
            if command.role != "player":
                self._show_staff_changes(player)
            tutorial.note_command(player, command.name)
            return
        except Refusal as refusal:
            if entry:
                self._staff.mark_refused(entry)
            player.tell(refusal.message)
        except WentBack:
            player.tell("cancelled")
        except DamagedRecord as damage:
            player.tell("stored-record-damaged", damage=damage)
        except StoreUnavailable:
            player.tell("database-unreadable")
        if command.words_before_password is not None and player.session:
            player.session.password_refused = True
            player.session.drop_typed_ahead()
