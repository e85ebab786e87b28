"""The server's side of plugins: their commands, their output, and the saving of their state."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from server.accounts.login import NAME
from server.accounts.sanctions import ContactRules
from server.commands.social.speech import BYTES_PER_COMMAND, WRAP_INDENT
from server.game.account import Account
from server.game.character_rows import account_from
from server.game.game_time import GameTime
from server.game.player import Player
from server.game.roster import Roster
from server.screen.gmcp.offers import Choice
from server.screen.hyperlinks import with_suggestions
from server.screen.text import styled
from server.store.checkpoint_records import Checkpoint
from world.model.entities import Character
from world.model.facts import Scene
from world.model.plugin_state import PluginHost
from world.model.refusal import Refusal
from world.model.world import World
from world.plugins.handles import GameHandle, PlayerHandle
from world.plugins.output import Button, PluginOffered, PluginSaid, PluginSentGmcp
from world.plugins.transaction import AccountNotLoaded, PluginFault, Transaction

MOST_ACCOUNTS_LOADED = 20
"""The most players who are away that one command may ask about."""
_ROW_PREFIX = "plugin "

LoadedAccounts = dict[str, Account | None]
"""The accounts of players who are away, by name, with None for a name that is free."""


@dataclass
class GamePluginHost(PluginHost):
    """Serves the plugins of a running game."""

    world: World
    roster: Roster
    contact_rules: ContactRules
    time: GameTime
    _loaded: LoadedAccounts = field(default_factory=dict)
    """The accounts that were loaded for the command that is running."""

    def run_command(
        self,
        plugin: str,
        function: Callable[..., None],
        player: Player,
        text: str,
        leaves_drafts: bool,
    ) -> Awaitable[None] | None:
        """Run a plugin's command. If it asks about someone who is away, load them and run it again.

        That is safe because a call that does not return has changed nothing.
        """
        loaded: LoadedAccounts = {}

        def attempt() -> str | None:
            character = player.character
            call = Transaction(self.world, None if leaves_drafts else character.room, character)
            handles = GameHandle(call), PlayerHandle(call, character)
            self._loaded = loaded
            try:
                call.run(plugin, lambda: function(*handles, text))
            except AccountNotLoaded as missing:
                return str(missing.args[1])
            except PluginFault as fault:
                self.world.events.on_fault(fault)
                raise Refusal("server-fault") from None
            finally:
                self._loaded = {}
            return None

        async def load_and_retry(name: str | None) -> None:
            while name:
                record = await self.roster.record(name)
                player.waiting_session()
                loaded[name] = account_from(record.profile) if record else None
                name = attempt()

        name = attempt()
        return load_and_retry(name) if name else None

    def _account(self, name: str) -> Account | None:
        if player := self.roster.online(name):
            return player.account
        if name in self._loaded or not NAME.fullmatch(name):
            return self._loaded.get(name)
        if len(self._loaded) >= MOST_ACCOUNTS_LOADED:
            raise RuntimeError(f"a command can load at most {MOST_ACCOUNTS_LOADED} accounts")
        raise AccountNotLoaded("only a command can ask about a player who is away", name)

    def now(self) -> int:
        return self.time.now()

    def role_of(self, character: Character) -> str:
        return self.roster.by_id[character.id].account.acts_as

    def online(self, name: str) -> Character | None:
        player = self.roster.online(name)
        return player.character if player else None

    def has_account(self, name: str) -> bool:
        return self._account(name) is not None

    def ignores(self, name: str, other: str) -> bool:
        account, online = self._account(name), self.roster.online(other)
        return account is not None and account.ignores(other, online.account if online else None)

    def check_may_speak(self, character: Character) -> None:
        player = self.roster.by_id[character.id]
        self.contact_rules.check_unmuted(player)
        if not player.may_talk:
            raise Refusal("talk-too-fast")

    def charge_for_speech(self, character: Character, text: str) -> None:
        self.roster.by_id[character.id].spend_talk(len(text.encode()) / BYTES_PER_COMMAND)

    OUTPUT = PluginSaid, PluginOffered, PluginSentGmcp

    def show(self, fact: Any, scene: Scene) -> None:
        """Send a player a fact of one of the types in `OUTPUT`."""
        view = self.roster.views.get(fact.actor.id)
        if view is None:
            return
        if isinstance(fact, PluginSentGmcp):
            view.send_gmcp((fact.name, fact.body))
        elif isinstance(fact, PluginOffered):
            view.offer(fact.title, list(map(_choice, fact.buttons)), stays=True)
        elif fact.tone == "speech":
            view.talk.append(fact.text)
            view.send(styled(fact.text.replace("\n", " "), fact.tone, view.display, WRAP_INDENT))
        elif fact.text:  # The text may quote a player, so it never wraps to the margin either.
            rendered = styled(fact.text, fact.tone, view.display, hang=2)
            view.send(with_suggestions(rendered, view.display) if fact.has_links else rendered)

    def forget(self, name: str) -> None:
        """Remove an account's values, so that the name's next holder inherits nothing."""
        state, owner = self.world.plugin_state, f"account {name}"
        for key in list(state.values.get(owner, ())):
            state.put(owner, key, None)

    def add_to(self, checkpoint: Checkpoint) -> None:
        """Put the values that have changed into a checkpoint, each as a row of its own."""
        state = self.world.plugin_state
        for owner, key in state.changed:
            text = state.values.get(owner, {}).get(key)
            checkpoint.world_values[f"{_ROW_PREFIX}{key} {owner}"] = text
        state.changed.clear()

    def resume(self, world_values: Mapping[str, Any]) -> None:
        """Give a newly started world the stored values of all plugins, present or not."""
        for name, text in world_values.items():
            if name.startswith(_ROW_PREFIX):
                key, _, owner = name.removeprefix(_ROW_PREFIX).partition(" ")
                self.world.plugin_state.values.setdefault(owner, {})[key] = str(text)


def _choice(button: Button) -> Choice:
    return Choice(
        str(button.label),
        button.command,
        note=str(button.note),
        to_complete=button.command.endswith(" "),
        more=list(map(_choice, button.more)),
    )
