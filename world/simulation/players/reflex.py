"""The reflex player: one answer to each cue that the foe shows, however the fight stands."""

from combat.dice import Dice
from world.model.entities import Actor
from world.simulation.players.player import Controls, Danger, Decision, SimulatedPlayer
from world.simulation.setup.plays import NO_REPLY, Play


class ReflexPlayer(SimulatedPlayer):
    def __init__(self, controls: Controls, play: Play, dice: Dice) -> None:
        super().__init__(controls, play, dice)
        self._usual = Decision(self.character.aggression, self.character.aim)

    def decide(self, target: Actor, danger: Danger | None) -> Decision:
        usual, response = self._usual, self.response_to(target, danger)
        reply = None if response.reply == NO_REPLY else response.reply
        return Decision(
            usual.aggression if response.aggression is None else response.aggression,
            usual.aim if response.aim is None else response.aim,
            reply if danger else None,
            reply.name if reply and not danger else "",
        )
