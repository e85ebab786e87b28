"""What reaches an attentive player, and when: the facts that the screen words, a little late."""

from collections import deque
from collections.abc import Sequence

from content.schema.values import TICKS_PER_SECOND
from world.model.entities import Actor, Character
from world.model.facts import Fact, Scene
from world.model.facts import fighting as facts
from world.model.world import World
from world.simulation.runner.bot import PlayerBot
from world.simulation.runner.odds_cache import OddsCache
from world.simulation.runner.plans import Plan

REACTION_TICKS = 15 * TICKS_PER_SECOND // 10

_READ = (
    *(facts.WoundUp, facts.WindUpEnded, facts.Engaged, facts.Swung),
    *(facts.EffectApplied, facts.EffectEnded, facts.MadeMove, facts.BeganCasting),
)


class ReactionDelay:
    def __init__(self, world: World) -> None:
        self._world = world
        self._estimates = OddsCache(world)
        self.players: list[PlayerBot] = []
        self.unread: deque[tuple[int, Fact]] = deque()
        """Each with the tick at which it has been read and an answer typed."""
        self._party: Sequence[Actor] = ()
        self._is_listening = False

    def begin(self, party: Sequence[Actor], plans: Sequence[Plan]) -> None:
        self.unread.clear()
        self._party = party
        self.players = [
            PlayerBot(self._world, member, plan, self._estimates)
            for member, plan in zip(party, plans, strict=False)
            if plan.attentive and isinstance(member, Character)
        ]
        if self.players and not self._is_listening:
            self._world.events.listen(_READ, self._show)
            self._is_listening = True

    def _show(self, fact: Fact, scene: Scene) -> None:
        heeded = self._is_at_friend(fact) if type(fact) is facts.Swung else _calls_for_thought(fact)
        if heeded and self.players:
            self.unread.append((self._world.tick + REACTION_TICKS, fact))

    def _is_at_friend(self, swung: facts.Swung) -> bool:
        """A blow at a friend makes the party's protector look for a taunt that is ready by now."""
        return swung.actor not in self._party and any(
            one.plan.protects and swung.target is not one.character for one in self.players
        )

    def read_next(self) -> None:
        self._world.tick, fact = self.unread.popleft()
        for player in self.players:
            if player.character.combat.target:
                player.read(fact)
                self._world.publish()


def _calls_for_thought(fact: Fact) -> bool:
    if type(fact) is facts.EffectApplied or type(fact) is facts.EffectEnded:
        return fact.effect.severe and not isinstance(fact.actor, Character)
    if type(fact) is facts.MadeMove:
        return isinstance(fact.actor, Character) and fact.move.is_hostile  # It may have missed.
    if type(fact) is facts.BeganCasting:
        return not isinstance(fact.actor, Character)
    return True
