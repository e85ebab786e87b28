"""What the reflex and the attentive player have in common.

A player acts only on what it has read, and only through the actions that commands call. It looks
at the fight itself just to see that what it read still holds, as its prompt would show.
"""

from abc import ABC, abstractmethod
from contextlib import suppress

from combat.dice import Dice
from combat.record import Record
from content.schema.base import Base
from content.schema.fighting import Effect
from content.schema.tactics import NO_AIM
from content.schema.values import TICKS_PER_SECOND, Answer
from world.fight_state.tactics import set_aggression, set_aim
from world.fighting.actions import attack, cast, maneuver
from world.fighting.move_choice import maneuver_id, ticks_until_ready
from world.fighting.move_execution import stance_among
from world.fighting.windup_responses import (
    WindUpResponse,
    is_ready_for,
    responses_to,
    responses_to_move,
    stunning_spells,
)
from world.model.entities import Actor, Casting, Character, Creature, PlannedMove, WindUp
from world.model.facts import Fact, Notice
from world.model.facts import fighting as facts
from world.model.refusal import Refusal
from world.model.world import World
from world.rules.sides import allies_of, foes_of, foes_winding_up, most_wounded
from world.simulation.setup.plays import BEARING_CUES, OPENING_CUE, SPELL_CUE, CueResponse, Play

REACTION_TICKS = 15 * TICKS_PER_SECOND // 10
"""How long after a line is shown the player's answer to it arrives."""
PERCENT_MISSED = 10
"""Of the warnings, which it then never answers."""
WIDE_OPEN_PENALTY = 40


class Controls:
    """The commands that a player gives. One that is refused does nothing, as in the game."""

    def __init__(self, world: World, character: Character) -> None:
        self.world, self.character = world, character

    def set_aggression(self, aggression: int) -> None:
        set_aggression(self.world, self.character, aggression)

    def set_aim(self, aim: str) -> None:
        with suppress(Refusal):
            set_aim(self.world, self.character, aim or NO_AIM)

    def attack(self, foe: Actor) -> None:
        with suppress(Refusal):
            attack(self.world, self.character, foe)

    def use(self, reply: WindUpResponse, target: Actor) -> None:
        with suppress(Refusal):
            if reply.is_spell:
                cast(self.world, self.character, reply.name, target)
            else:
                maneuver(self.world, self.character, reply.name, reply.part, target)


class Danger(Record, frozen=True):
    """A wind-up or a spell that the player has been warned of, and that has not yet landed."""

    foe: Actor
    coming: WindUp | Casting

    @property
    def answer(self) -> Answer:
        return self.coming.answer if isinstance(self.coming, WindUp) else "stop"


class Decision(Record, frozen=True):
    """The settings to fight with from now on and, if not a plain swing, the next turn."""

    aggression: int
    aim: str
    reply: WindUpResponse | None = None
    """The answer to a danger."""
    attack: str = ""
    """A maneuver to make at the target."""


def lays_open(effect: Effect) -> bool:
    """True for an effect such as a stun, under which a foe is worth pressing."""
    is_exposed = effect.severe and effect.damage_taken > 0
    return (
        effect.floors or is_exposed or (effect.penalty >= WIDE_OPEN_PENALTY and not effect.sleeps)
    )


def is_paid_attack(base: Base, name: str) -> bool:
    """True for a maneuver that spends a meter, such as poise, and is not an answer."""
    move = base.moves[name]
    is_answer = move.taunts or move.interrupts or stance_among(base, move.own_effects)
    return bool(move.cost) and not is_answer


def sleep_spells(base: Base, character: Character) -> list[str]:
    return [
        name
        for name in stunning_spells(base, character)
        if any(base.effects[effect].sleeps for effect in base.spells[name].effects)
    ]


class SimulatedPlayer(ABC):
    def __init__(self, controls: Controls, play: Play, dice: Dice) -> None:
        self.world, self.character = controls.world, controls.character
        self.play, self._controls, self._dice = play, controls, dice
        self._responses = {response.cue: response for response in play.responses}
        self._warnings: dict[Actor, WindUp | Casting | PlannedMove | None] = {}
        self._effects_read: dict[Actor, set[str]] = {}
        self._targets_read: dict[Actor, Actor] = {}
        self._turn_read_at: int | None = None
        self._bearings_read: dict[Actor, str] = {}

    @abstractmethod
    def decide(self, target: Actor, danger: Danger | None) -> Decision:
        """Choose how to fight the target now, and how to meet the soonest danger, if any."""

    @property
    def reads_own_turns(self) -> bool:
        """Whether it looks at its prompt again after each of its own turns."""
        return False

    def get_ready(self, target: Actor) -> None:
        """Choose the settings to start the fight with."""
        self._take_settings(self.decide(target, None))

    def read(self, fact: Fact) -> None:
        """Take in one fact, and answer all that is known by now."""
        self._remember(fact)
        danger = self._soonest_danger()
        if danger is None:
            self._protect_friends()
            self._choose_target()
            self._cast_sleep()
        if (target := self.character.combat.target) and (danger or not self._will_read_again()):
            decision = self.decide(target, danger)
            self._take_settings(decision)
            if danger and decision.reply and not self.has_answered(danger):
                self._controls.use(decision.reply, danger.foe)
            elif decision.attack and not (danger and self._has_ordered_answer(danger)):
                self._controls.use(WindUpResponse(decision.attack), target)

    def _will_read_again(self) -> bool:
        """Return whether it has yet to read of its last turn, and will do so before its next."""
        return self._turn_read_at is not None and self.world.tick < self._turn_read_at

    def note_own_turn(self) -> None:
        """Note that the player has just taken a turn, which it will read of in time."""
        read_at = self.world.tick + REACTION_TICKS
        self._turn_read_at = read_at if read_at < self.character.readiness.ready_at else None

    def _has_ordered_answer(self, danger: Danger) -> bool:
        return self.character.intent is not None and self.has_answered(danger)

    def effects_seen_on(self, foe: Actor) -> list[str]:
        """List the foe's effects that the player has read of, and that have not ended since."""
        return [name for name in self._effects_read.get(foe, ()) if name in foe.effects]

    def sees_opening(self, foe: Actor) -> bool:
        return any(lays_open(foe.effects[name].definition) for name in self.effects_seen_on(foe))

    def response_to(self, target: Actor, danger: Danger | None) -> CueResponse:
        """Return what its play says to do about the cue in view. It may say nothing."""
        if danger:
            cue = danger.coming.move if isinstance(danger.coming, WindUp) else SPELL_CUE
        else:
            cue = OPENING_CUE if self.sees_opening(target) else self._bearings_read.get(target, "")
        return self._responses.get(cue) or CueResponse(cue)

    def has_answered(self, danger: Danger) -> bool:
        return is_ready_for(self.world.base, self.character, danger.foe, danger.answer)

    def ready_replies(self, danger: Danger) -> list[WindUpResponse]:
        world, character = self.world, self.character
        if isinstance(danger.coming, WindUp):
            move = world.catalog.moves[danger.coming.move]
            found = responses_to_move(world.base, world.tick, character, danger.foe, move)
        else:
            found = responses_to(world.base, world.tick, character, danger.foe, "stop", None)
        return [reply for reply in found if reply.name not in self.play.never_uses]

    def _remember(self, fact: Fact) -> None:
        foe = fact.actor
        if isinstance(fact, facts.WoundUp | facts.BeganCasting):
            if not self._dice.chance(PERCENT_MISSED):
                self._warnings[foe] = fact.windup if isinstance(fact, facts.WoundUp) else foe.intent
        elif isinstance(fact, facts.EffectApplied):
            self._effects_read.setdefault(foe, set()).add(fact.effect_id)
        elif isinstance(fact, facts.EffectEnded):
            self._effects_read.get(foe, set()).discard(fact.effect_id)
        elif isinstance(fact, facts.Engaged) and isinstance(foe, Creature):
            self._targets_read[foe] = fact.target
        elif isinstance(fact, Notice):
            self._bearings_read[foe] = BEARING_CUES.get(fact.message.id, "")

    def _soonest_danger(self) -> Danger | None:
        for foe in foes_winding_up(self.character):
            windup, read = foe.combat.windup, self._warnings.get(foe)
            if windup and isinstance(read, WindUp) and read.lands_at == windup.lands_at:
                return Danger(foe, windup)
        for foe, coming in self._warnings.items():
            if isinstance(coming, Casting) and foe.intent is coming and foe.combat.target:
                return Danger(foe, coming)
        return None

    def _take_settings(self, decision: Decision) -> None:
        character = self.character
        if not character.room.rules.uses_aggression_and_aim:
            return
        if decision.aggression != character.aggression:
            self._controls.set_aggression(decision.aggression)
        if decision.aim != character.aim:
            self._controls.set_aim(decision.aim)

    def _protect_friends(self) -> None:
        """Taunt the strongest foe that was seen to turn on a friend."""
        world, character = self.world, self.character
        if not self.play.protects or character.intent:
            return
        friends = allies_of(character)[1:]
        seen = self._targets_read.items()
        foes = [foe for foe, victim in seen if foe.combat.target is victim and victim in friends]
        if not foes:
            return
        foe = max(foes, key=lambda foe: foe.level)
        for name, move in character.stats.maneuvers.items():
            is_ready = not ticks_until_ready(world, character, maneuver_id(name))
            if move.taunts and is_ready and name not in self.play.never_uses:
                self._controls.use(
                    WindUpResponse(name), foe if move.is_hostile else self._targets_read[foe]
                )
                return

    def _choose_target(self) -> None:
        """Attack the strongest foe or, with helpers first, the one that is nearest to falling."""
        character = self.character
        if len(character.room.occupants) == len(character.room.characters) + 1:
            return
        foes = list(dict.fromkeys(foe for ally in allies_of(character) for foe in foes_of(ally)))
        foes = [foe for foe in foes if not foe.effect_with("sleeps")] or foes
        strongest = max(foes, key=_strength)
        helpers = [foe for foe in foes if foe is not strongest]
        wanted = helpers if self.play.helpers_first and helpers else [strongest]
        if character.combat.target not in wanted:
            self._controls.attack(most_wounded(wanted))

    def _cast_sleep(self) -> None:
        character = self.character
        if not self.play.casts_sleep or character.intent:
            return
        awake = [foe for foe in foes_of(character)[1:] if not foe.effect_with("sleeps")]
        spells = sleep_spells(self.world.base, character) if awake else []
        if name := next((name for name in spells if name not in self.play.never_uses), None):
            self._controls.use(WindUpResponse(name, is_spell=True), awake[0])


def _strength(foe: Actor) -> tuple[bool, int]:
    return isinstance(foe, Creature) and foe.type.boss, foe.level
