"""A good player. It acts only on what it has read, and only by the actions that commands call.

It looks at the fight itself just to see that what it read still holds, as the prompt would show.
"""

from contextlib import suppress

from content.schema.base import Base
from content.schema.fighting import Effect
from content.schema.values import Answer
from world.fight_state.tactics import set_aggression, set_aim
from world.fighting.actions import attack, cast, maneuver
from world.fighting.move_choice import maneuver_id, ticks_until_ready
from world.fighting.windup_responses import (
    WindUpResponse,
    is_ready_for,
    responses_to,
    stunning_spells,
)
from world.model.entities import Actor, Casting, Character, Creature, WindUp
from world.model.facts import Fact
from world.model.facts import fighting as facts
from world.model.refusal import Refusal
from world.model.world import World
from world.rules.sides import allies_of, foes_of, foes_winding_up, most_wounded
from world.simulation.runner.odds_cache import OddsCache
from world.simulation.runner.plans import Plan

PERCENT_MISSED = 10
ALL_OUT = 100
SURE_ENOUGH = 0.75
"""The chance of stopping a wind-up beyond which it does not open up any further."""
WORTH_TRYING = 0.2
WIDE_OPEN = 40
"""The status penalty at which a foe is worth pressing."""


def sleeping_spells(base: Base, character: Character) -> list[str]:
    return [
        name
        for name in stunning_spells(base, character)
        if any(base.effects[effect].sleeps for effect in base.spells[name].effects)
    ]


class PlayerBot:
    def __init__(self, world: World, character: Character, plan: Plan, odds: OddsCache) -> None:
        self.world, self.character, self.plan, self.odds = world, character, plan, odds
        self._usual = character.aggression, character.aim
        self._windups: dict[Actor, WindUp] = {}
        self._chants: dict[Actor, object] = {}
        self._openings: set[tuple[Actor, str]] = set()
        self._deserters: dict[Actor, Actor] = {}
        """The foes that were seen to turn on a friend, with that friend."""

    def read(self, fact: Fact) -> None:
        self._note(fact)
        aggression = self._answer()
        if aggression is None:
            self._protect()
            self._choose_target()
            self._lull()
        self._take_stance(aggression)

    def _note(self, fact: Fact) -> None:
        foe = fact.actor
        match fact:
            case facts.WoundUp() if self._catches_warning():
                self._windups[foe] = fact.windup
            case facts.BeganCasting() if self.plan.stops_spells and self._catches_warning():
                self._chants[foe] = foe.intent
            case facts.WindUpEnded() if self._windups.get(foe) is not foe.combat.windup:
                self._windups.pop(foe, None)
            case facts.EffectApplied() if self._lays_open(fact.effect):
                self._openings.add((foe, fact.effect_id))
            case facts.EffectEnded():
                self._openings.discard((foe, fact.effect_id))
            case facts.Engaged(Creature()):
                self._deserters[foe] = fact.target

    def _catches_warning(self) -> bool:
        return not self.world.dice.chance(PERCENT_MISSED)

    def _lays_open(self, effect: Effect) -> bool:
        return effect.floors or (effect.penalty >= WIDE_OPEN and not effect.sleeps)

    def _answer(self) -> int | None:
        """Meet the soonest danger. Returns the aggression that this calls for, if there is any."""
        for foe in foes_winding_up(self.character) if self._windups else ():
            windup = foe.combat.windup
            if windup and self._windups.get(foe) is windup:
                if windup.answer == "stop":
                    return self._stop(foe, windup.part)
                return self._brace(foe, windup.answer)
        for foe, chant in self._chants.items():
            if isinstance(chant, Casting) and foe.intent is chant and foe.combat.target:
                return self._stop(foe, None)
        return None

    def _replies(self, foe: Actor, needed: Answer, part: str | None) -> list[WindUpResponse]:
        world = self.world
        replies = responses_to(world.base, world.tick, self.character, foe, needed, part)
        return [reply for reply in replies if reply.name not in self.plan.forgoes]

    def _brace(self, foe: Actor, needed: Answer) -> int:
        character = self.character
        is_safe = is_ready_for(self.world.base, character, foe, needed)
        is_safe = is_safe or (needed == "hold" and self._fights_by_spell())
        if not is_safe and (replies := self._replies(foe, needed, None)):
            with suppress(Refusal):
                maneuver(self.world, character, replies[0].name)
                is_safe = True
        return ALL_OUT if is_safe and self.plan.presses == "wind-ups" else self._usual[0]

    def _fights_by_spell(self) -> bool:
        """And has the essence to go on for a few turns."""
        spells, character = self.world.base.spells, self.character
        casts = (spells[one.argument] for one in character.tactics if one.action == "cast")
        return any(spell.damage and 4 * spell.cost <= character.essence for spell in casts)

    def _stop(self, foe: Actor, part: str | None) -> int | None:
        """By the first way that is sure enough, or else by the surest."""
        character, usual = self.character, self._usual[0]
        if is_ready_for(self.world.base, character, foe, "stop"):
            return character.aggression
        replies = self._replies(foe, "stop", part)
        tries = [
            (min(SURE_ENOUGH, self.odds.chance_of(character, foe, reply, at)), reply, at)
            for at in ((ALL_OUT,) if self.plan.presses == "wind-ups" else (usual, ALL_OUT))
            for reply in replies
        ]
        if not tries:
            return None
        chance, reply, aggression = max(tries, key=lambda each: each[0])
        if chance < WORTH_TRYING:
            return None
        self._set(aggression, character.aim)
        with suppress(Refusal):
            if reply.is_spell:
                cast(self.world, character, reply.name, foe)
            else:
                maneuver(self.world, character, reply.name, reply.part, foe)
        return aggression

    def _protect(self) -> None:
        world, character = self.world, self.character
        if not self.plan.protects or character.intent:
            return
        friends = allies_of(character)[1:]
        foes = [
            foe for foe, it in self._deserters.items() if foe.combat.target is it and it in friends
        ]
        for name, move in character.stats.maneuvers.items() if foes else ():
            is_ready = not ticks_until_ready(world, character, maneuver_id(name))
            if move.taunts and is_ready and name not in self.plan.forgoes:
                foe = max(foes, key=lambda foe: foe.level)
                with suppress(Refusal):
                    maneuver(
                        world, character, name, "", foe if move.is_hostile else foe.combat.target
                    )
                    return

    def _choose_target(self) -> None:
        """The strongest foe or, with helpers first, the one that is nearest to falling."""
        character = self.character
        if len(character.room.occupants) == len(character.room.characters) + 1:
            return
        everyone = (foe for friend in allies_of(character) for foe in foes_of(friend))
        foes = [*dict.fromkeys(everyone)]
        foes = [foe for foe in foes if not foe.effect_with("sleeps")] or foes
        strongest = max(
            foes, key=lambda foe: (isinstance(foe, Creature) and foe.type.boss, foe.level)
        )
        helpers = [foe for foe in foes if foe is not strongest]
        wanted = helpers if self.plan.helpers_first and helpers else [strongest]
        if character.combat.target not in wanted:
            with suppress(Refusal):
                attack(self.world, character, most_wounded(wanted))

    def _lull(self) -> None:
        character, base = self.character, self.world.base
        if not self.plan.lulls or character.intent:
            return
        awake = [foe for foe in foes_of(character)[1:] if not foe.effect_with("sleeps")]
        for name in sleeping_spells(base, character) if awake else ():
            if name not in self.plan.forgoes:
                with suppress(Refusal):
                    cast(self.world, character, name, awake[0])

    def _take_stance(self, aggression: int | None) -> None:
        character, (usual, aim) = self.character, self._usual
        foe = character.combat.target
        if foe is None:
            return
        if any(foe is each for each, _ in self._openings):
            aggression = ALL_OUT
        if aggression == ALL_OUT and not self._fights_by_spell():
            aim = self.odds.hardest_aim(character, foe, ALL_OUT)
        self._set(usual if aggression is None else aggression, aim)

    def _set(self, aggression: int, aim: str) -> None:
        character = self.character
        if not character.room.rules.uses_aggression_and_aim:
            return
        if aggression != character.aggression:
            set_aggression(self.world, character, aggression)
        if aim != character.aim and character.stats.sheet.targeting_ranks:
            set_aim(self.world, character, aim or "none")
