"""What a player learns by typing `odds`. Like a player, this asks once and then remembers."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from content.schema.tactics import aim_from_word
from world.fighting.odds import aims_at, chance_of_response, odds_of_hitting
from world.fighting.windup_responses import WindUpResponse
from world.model.entities import Actor, Character
from world.model.world import World

Answer = TypeVar("Answer")


class OddsCache:
    def __init__(self, world: World) -> None:
        self._world = world
        self._known: dict[Hashable, Any] = {}

    def _recall(
        self, character: Character, foe: Actor, question: Hashable, ask: Callable[[], Answer]
    ) -> Answer:
        """It asks again once either side is hurt enough to fight much worse."""
        are_hurt = [5 * one.health < 3 * one.stats.max_health for one in (character, foe)]
        key = character.id, *are_hurt, foe.name, foe.level, foe.stats.status_penalty, question
        if key not in self._known:
            self._known[key] = ask()
        answer: Answer = self._known[key]
        return answer

    def hardest_aim(self, character: Character, foe: Actor, aggression: int) -> str:
        def damage(aim: str) -> float:
            return float(odds_of_hitting(character, foe, aggression, aim).expected_damage)

        aims = map(aim_from_word, aims_at(foe.stats.body))
        return self._recall(character, foe, aggression, lambda: max(aims, key=damage))

    def chance_of(
        self, character: Character, foe: Actor, reply: WindUpResponse, aggression: int
    ) -> float:
        def ask() -> float:
            return float(chance_of_response(self._world, character, foe, reply, aggression))

        return self._recall(character, foe, (reply, aggression), ask)
