"""Hands a boss fight to the simulator's attentive player, since no simple script can win one.

That player weighs what the screen and `odds` show, answers late, and types its commands.
"""

from tests.server.simulation.test_against_the_game import TypedControls
from world.simulation.players.perception import ScreenReading
from world.simulation.setup.characters import existing_character
from world.simulation.setup.matchups import MatchupFactory
from world.simulation.setup.plays import CreatureSpec
from world.simulation.setup.teams import team


class AttentiveHands:
    def __init__(self, terminal):
        self._terminal, self._world = terminal, terminal.stage.game.world
        self._factory = MatchupFactory(self._world.catalog)

    def fight(self, wait):
        """Play the fight that has begun to its end. `wait` lets some seconds pass."""
        world, character = self._world, self._terminal.character
        if (boss := character.combat.target) is None:
            return
        player = existing_character(world.catalog, character.name, character)
        matchup = self._factory.matchup(team(player), team(CreatureSpec(boss.type.id)))
        controls = TypedControls(self._terminal)
        reading = ScreenReading(matchup.arena, matchup.foes.members, lambda *_: controls)
        reading.begin(world, [character], [boss], matchup.usual_play("attentive"), world.tick)
        while character.combat.target:
            due = reading.unread[0][0] - world.tick if reading.unread else 10
            wait(max(1, min(due, 10)) / 10)
            while reading.unread and reading.unread[0][0] <= world.tick:
                reading.read_next()
        reading.begin(world, [], [], (), 0)
