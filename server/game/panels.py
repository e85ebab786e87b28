"""Keeps a client's panels current, by adding whichever have changed to each write.

Only a client that names the GMCP module `Panel`, or one of its messages, costs anything here.
"""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

import structlog

from combat.record import Record
from server.game import tutorial
from server.game.account import Role
from server.game.player import Player
from server.game.roster import Roster
from server.game.session import Session
from server.screen.descriptions.meters import describe_cost
from server.screen.gmcp.panels import journal, map, odds, room_and_pack
from server.screen.gmcp.standard import GmcpBody, encode_message
from server.screen.screen import Screen, SentPanel
from server.wire import Client
from world.fighting.spells import is_helpful, knows_spell
from world.model.entities import Character
from world.model.world import World
from world.rules.sight import actors_seen_by, can_see

log = structlog.get_logger()


class Panel(Record, frozen=True):
    """One of the page's panels: its GMCP message's name, and how to make its body."""

    name: str
    key: Callable[[Player], object]
    """Returns a value that is cheap to work out, and changes whenever the body would."""
    body: Callable[[Player], GmcpBody]
    changes_in_fights: bool = False
    """Whether the key can change during a fight, while `_surroundings` stays the same."""


def _surroundings(player: Player, client: Client) -> object:
    """Return the state that most panels are made from.

    A fight seldom changes it, and while it is unchanged those panels' keys need not be worked out.
    """
    character = player.character
    room, party = character.room, character.party
    return (
        (id(player.world.catalog), client, player.account),
        (character.stats.before_effects, character.progress.quests, player.view.room_info),
        None if can_see(character) else actors_seen_by(character),
        (room, [*room.occupants], [*room.items]),
        (party.leader, len(party.followers), party.group and len(party.group)),
    )


def _of_character(make: Callable[[World, Character], Any]) -> Callable[[Player], Any]:
    """Turn a function of a world and a character into a function of a player."""
    return lambda player: make(player.world, player.character)


def _journal_key(player: Player) -> object:
    character = player.character
    return player.account, character.progress.quests, character.room, character.stats.before_effects


def _journal(player: Player) -> GmcpBody:
    world, character = player.world, player.character
    entries = journal.quest_entries(world, character)
    if found := tutorial.current_lesson(player):
        rooms = tutorial.rooms_of(world.catalog, found[1])
        entries.insert(0, journal.lesson_entry(world, character, found[1].says, rooms))
    return {"entries": entries}


class Panels:
    """Adds the GMCP messages of changed panels to a client's output."""

    def __init__(
        self,
        roster: Roster,
        commands_for: Callable[[Role], list[str]],
        password_commands: Mapping[str, int],
    ) -> None:
        self._roster = roster
        self._commands_for = commands_for
        self._password_commands = password_commands
        self._panels = (
            Panel(
                "Panel.Here",
                _of_character(room_and_pack.here_key),
                _of_character(room_and_pack.here),
            ),
            Panel(
                "Panel.Pack",
                _of_character(room_and_pack.pack_key),
                _of_character(room_and_pack.pack),
            ),
            Panel(
                "Panel.Odds",
                _of_character(odds.odds_key),
                _of_character(odds.odds_table),
                changes_in_fights=True,
            ),
            Panel("Panel.Map", lambda player: player.view.room_info, _of_character(map.nearby_map)),
            Panel("Panel.Journal", _journal_key, _journal),
            Panel(
                "Panel.Words",
                lambda player: (player.account.acts_as, player.character.progress.skills),
                self._client_vocabulary,
            ),
        )
        self._wanted = lru_cache(maxsize=64)(self._named_among)

    def report(self, screen: Screen) -> None:
        """Queue a message for each panel that the client wants and that has changed."""
        panels = self._wanted(screen.client.modules)
        player = self._roster.playing(screen) if panels and isinstance(screen, Session) else None
        if player is None:
            return
        surroundings = _surroundings(player, screen.client)
        is_settled = surroundings == screen.surroundings
        if not is_settled:
            screen.surroundings = surroundings
        for panel in panels:
            try:
                if panel.changes_in_fights or not is_settled:
                    self._report(screen, player, panel)
            except Exception:
                log.exception("panel_failed", panel=panel.name)

    def _report(self, screen: Screen, player: Player, panel: Panel) -> None:
        shown, key = screen.panels.get(panel.name), panel.key(player)
        catalog = player.world.catalog
        if shown and shown.key == key and shown.catalog is catalog:
            return
        message = encode_message(panel.name, panel.body(player))
        screen.panels[panel.name] = SentPanel(message, key, catalog)
        if not shown or shown.message != message:
            screen.gmcp.append(message)

    def _named_among(self, modules: tuple[str, ...]) -> list[Panel]:
        return [each for each in self._panels if {"panel", each.name.lower()} & set(modules)]

    def _client_vocabulary(self, player: Player) -> GmcpBody:
        """Return the body of `Panel.Words`: the commands, known spells and the world's terms."""
        spells = [
            {
                "name": name,
                "cost": spell.total_cost,
                "costs": spell.cost,
                "cost_text": describe_cost(player.world.base, spell.cost),
                "helpful": is_helpful(spell),
            }
            for name, spell in player.world.base.player_spells.items()
            if knows_spell(player.character, name, spell)
        ]
        commands = self._commands_for(player.account.acts_as)
        menu = [player.terms.command(name) for name in player.world.catalog.heading.page.menu]
        body: dict[str, object] = {
            "commands": commands,
            "menu": [name for name in menu if name in commands],
            "spells": spells,
            "passwords": self._password_commands,
        }
        if player.terms.words or player.terms.commands:
            body |= {"terms": player.terms.words, "names": player.terms.commands}
        return body
