"""What a search may choose about the fight itself: aim, tactics, answers and a player's habits.

A choice is a list of rival options, with the one that is likeliest to be good first. Where two
tactics clash and neither is narrower, that of the earlier choice is obeyed.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from content.catalog.catalog import zone_of
from content.catalog.defaults import CreatureType
from content.schema.base import Base
from content.schema.fighting import Body, Spell
from content.schema.moves import Move
from content.schema.tactics import Tactic, aim_from_word, parse_tactic
from content.schema.values import TICKS_PER_SECOND, Answer
from world.fight_state.interrupts import stuns
from world.fighting.move_execution import stance_among
from world.fighting.odds import aims_at
from world.fighting.spells import is_helpful
from world.fighting.windup_responses import WindUpResponse, stunning_spells
from world.model.entities import Character
from world.simulation.players.player import is_paid_attack, sleep_spells
from world.simulation.runner.fights import foes_play
from world.simulation.search.build_choices import Choice
from world.simulation.setup.arena import Arena
from world.simulation.setup.characters import sample_character
from world.simulation.setup.matchups import Matchup
from world.simulation.setup.options import NO_OPTIONS, PlayOptions
from world.simulation.setup.plays import (
    BEARING_CUES,
    NO_REPLY,
    OPENING_CUE,
    SPELL_CUE,
    CreatureSpec,
    CueResponse,
    PlayKind,
)
from world.simulation.setup.resolving import can_cast

_WINDING_UP = "target winding up"
CAUTIONS = (50, 25, 100)


def _each_tactic(*texts: str) -> Choice:
    return [PlayOptions(tactics=(parse_tactic(text),)) for text in texts]


def default_spell(base: Base, tactics: tuple[Tactic, ...]) -> Tactic | None:
    """Return the tactic that casts a damaging spell in place of every plain swing."""
    for tactic in tactics:
        spell = base.spells.get(tactic.argument) if tactic.action == "cast" else None
        if spell and spell.damage and tactic.condition.subject == "always":
            return tactic
    return None


def known_spells(base: Base, character: Character) -> dict[str, Spell]:
    """Return a character's spells: those that do no damage first, and then the dearest."""
    known = [entry for entry in base.player_spells.items() if can_cast(base, character, entry[0])]
    return dict(sorted(known, key=lambda entry: (bool(entry[1].damage), -entry[1].total_cost)))


def maneuver_uses(base: Base, name: str, in_party: bool) -> Choice:
    """List the sensible ways to leave a maneuver to a tactic, other than against a wind-up."""
    move = base.moves[name]
    if move.aim == "chosen" or move.interrupts or stance_among(base, move.own_effects):
        return []
    if move.taunts:
        cue = "when ally below 60%" if move.reach == "ally" else ""
        return _each_tactic(f"use {name} {cue}") if in_party else []
    moments = [""]
    if any(base.effects[effect].harmful for effect in move.own_effects):
        moments.append("when target below 50%")
    # Spending only from a full meter keeps enough for an answer.
    moments += [f"above 70% {meter}" for meter in move.cost if meter in base.earned_meters]
    return _each_tactic(*(f"use {name} {moment}" for moment in moments))


def spell_uses(base: Base, name: str, in_party: bool) -> Choice:
    """List the sensible ways to leave a spell to a tactic, other than against a wind-up."""
    spell = base.spells[name]
    if spell.heals:
        return _each_tactic(*(f"cast {name} when ally below {percent}%" for percent in (40, 70)))
    if spell.damage:
        return _each_tactic(
            f"cast {name}", *(f"cast {name} above 50% {meter}" for meter in spell.cost)
        )
    if stuns(base, spell.effects):
        return []
    if any(base.effects[effect].pins for effect in spell.effects):
        return _each_tactic(f"cast {name} when target below 60%")
    # An effect must come early if it is to pay for its turn.
    if not is_helpful(spell):
        return _each_tactic(f"cast {name} when target above 50%")
    uses = _each_tactic(f"cast {name} when target above 75%")
    return uses + _each_tactic(f"cast {name} when ally below 100%") if in_party else uses


def foe_types(matchup: Matchup) -> list[CreatureType]:
    """List the kinds of creature on the other side, and those that they may summon."""
    friends = {member.id for member in matchup.party.members if isinstance(member, CreatureSpec)}
    friends -= {member.id for member in matchup.foes.members if isinstance(member, CreatureSpec)}
    return [kind for key, kind in matchup.arena.creature_types.items() if key not in friends]


def windups_of(arena: Arena, kinds: list[CreatureType]) -> dict[str, Move]:
    """Return the wind-ups that these creatures have, in any phase or by any order, by id."""
    catalog = arena.catalog
    ids = [
        catalog.full_id("moves", written, zone_of(kind.id))
        for kind in kinds
        for written in kind.definition.all_moves
    ]
    return {key: catalog.moves[key] for key in ids if catalog.moves[key].windup}


def leaders_body(matchup: Matchup) -> Body:
    """Return the body of the foes' leader."""
    arena, leader = matchup.arena, foes_play(matchup.arena, matchup.foes)[0].fighter
    if isinstance(leader, CreatureSpec):
        return arena.creature_types[leader.id].body
    return sample_character(arena, leader).stats.body


def aims_against(matchup: Matchup) -> list[str]:
    """List the aims that can be taken at the foes' leader, with not aiming first."""
    return [aim_from_word(aim) for aim in aims_at(leaders_body(matchup))]


@dataclass
class FightChoices:
    """The choices of one member of a party."""

    matchup: Matchup
    kind: PlayKind
    place: int
    character: Character
    """As it usually is."""
    maneuvers: list[str]
    """Those that it has in any build which the search may choose."""
    own_tactics: tuple[Tactic, ...]

    @property
    def _base(self) -> Base:
        return self.matchup.arena.base

    @property
    def _in_party(self) -> bool:
        return len(self.matchup.party.members) > 1

    @cached_property
    def _foes(self) -> list[CreatureType]:
        return foe_types(self.matchup)

    @cached_property
    def _windups(self) -> dict[str, Move]:
        return windups_of(self.matchup.arena, self._foes)

    @property
    def _foe_casts(self) -> bool:
        steps = (
            step
            for kind in self._foes
            for reaction in kind.definition.reactions
            for step in reaction.do
        )
        return any(kind.definition.spells for kind in self._foes) or any(
            step.cast for step in steps
        )

    @property
    def _aims(self) -> list[str]:
        """A caster's spells take no aim."""
        is_caster = default_spell(self._base, self.own_tactics) is not None
        return [""] if is_caster else aims_against(self.matchup)

    def aim(self) -> Iterator[Choice]:
        if self.matchup.pinned.aim is None and self.matchup.arena.uses_aggression_and_aim:
            aims, by_the_odds = self._aims, [NO_OPTIONS] if self.kind == "attentive" else []
            if by_the_odds and (bosses := [kind for kind in self._foes if kind.boss]):
                # It weighs every aim for itself, and can misjudge only what a broken part is worth.
                aims = [aim for aim in aims if aim in bosses[0].encounter.breaks]
            yield by_the_odds + [PlayOptions(aim=aim) for aim in aims]

    def answers(self) -> Iterator[Choice]:
        """Offer the ways to meet what the foe shows, for each kind of play."""
        if self.kind == "tactics":
            yield from self._answers_by_tactics()
        elif self.kind == "reflex":
            yield from self._answers_by_reflex()
        elif self.kind == "attentive":
            yield from self._answers_by_weighing()
        if self.kind in ("tactics", "reflex"):
            yield from self._orders_by_state()

    def _orders_by_state(self) -> Iterator[Choice]:
        """Offer standing orders that watch the earned meters, the foe's parts and its clock."""
        if not self.matchup.arena.uses_aggression_and_aim:
            return
        for meter_id, earnings in self._base.earned_meters.items():
            careful = dict.fromkeys((earnings.careful_up_to, 0))
            earning = (
                f"aggression {n} below {low}% {meter_id}" for n in careful for low in (30, 60)
            )
            yield [*_each_tactic(*earning), NO_OPTIONS]
            yield [*_each_tactic(f"aggression 100 above 70% {meter_id}"), NO_OPTIONS]
        encounters = [kind.encounter for kind in self._foes]
        if self.kind == "tactics" and any(encounter.rhythm for encounter in encounters):
            for side in ("above 60", "below 40"):
                orders = (f"aggression {n} when target aggression {side}" for n in (0, 100))
                yield [NO_OPTIONS, *_each_tactic(*orders)]
        parts = dict.fromkeys(part for encounter in encounters for part in encounter.breaks)
        for part in parts:
            if part in self._aims:
                [order] = _each_tactic(f"aim {part} when not target {part} broken")
                is_needed = any(move.needs == part for move in self._windups.values())
                yield [order, NO_OPTIONS] if is_needed else [NO_OPTIONS, order]
        if clock := next((encounter.clock for encounter in encounters if encounter.clock), None):
            seconds = [stage.at // TICKS_PER_SECOND for stage in clock[:2]]
            endings = [f"aggression 100 when fighting for {each}s" for each in seconds]
            endings += [f"aggression 100 when target below {each}%" for each in (60, 40, 20)]
            yield [NO_OPTIONS, *_each_tactic(*endings)]

    def _answers_by_weighing(self) -> Iterator[Choice]:
        """Offer a caution, and a fixed answer in the two cases where the odds say least."""
        if self._foe_casts:
            yield [NO_OPTIONS, _responding(CueResponse(SPELL_CUE, NO_REPLY))]
        if self.matchup.arena.uses_aggression_and_aim:
            yield [PlayOptions(caution=caution) for caution in CAUTIONS]
            yield [
                NO_OPTIONS,
                *(_responding(CueResponse(OPENING_CUE, aggression=n)) for n in (0, 100)),
            ]

    def _replies(self, needed: Answer, part: str | None) -> list[WindUpResponse]:
        """List the right answers to one kind of wind-up, with those that are always ready first."""
        base, replies = self._base, []
        for name in sorted(self.maneuvers, key=lambda name: base.moves[name].cooldown or 0):
            move = base.moves[name]
            if needed != "stop":
                if stance_among(base, move.own_effects) == needed:
                    replies.append(WindUpResponse(name))
            elif move.aim == "chosen" and part and self.matchup.arena.uses_aggression_and_aim:
                replies.append(WindUpResponse(name, part))
            elif stuns(base, move.effects):
                replies.append(WindUpResponse(name))
        spells = stunning_spells(base, self.character) if needed == "stop" else []
        return [WindUpResponse(name, is_spell=True) for name in spells[:2]] + replies

    def _replies_to(self, move: Move) -> list[WindUpResponse]:
        """List every answer that can foil a wind-up: the right one, and any that compete."""
        base, needed = self._base, move.right_answer
        answers = needed, move.stance_against(base.tables.moves.answers_compete)
        replies = [
            reply
            for answer in dict.fromkeys(answers)
            if answer
            for reply in self._replies(answer, move.stopped_by)
        ]
        return replies + [WindUpResponse(n) for n in self.maneuvers if base.moves[n].interrupts]

    def _answers_by_tactics(self) -> Iterator[Choice]:
        """A tactic cannot tell one wind-up from another, so one answer must do for them all."""
        replies = [reply for move in self._windups.values() for reply in self._replies_to(move)]
        answers = [f"{_as_order(reply)} when {_WINDING_UP}" for reply in dict.fromkeys(replies)]
        yield [NO_OPTIONS, *_each_tactic(*answers)]
        if self._foe_casts:
            stops = [
                f"{_as_order(reply)} when target casting" for reply in self._replies("stop", None)
            ]
            yield [NO_OPTIONS, *_each_tactic(*stops)]
        if not self.matchup.arena.uses_aggression_and_aim:
            return
        if self._windups:
            bold, careful = _each_tactic(*(f"aggression {n} when {_WINDING_UP}" for n in (100, 0)))
            opens = self._base.tables.moves.answers_compete
            yield [bold, NO_OPTIONS, careful] if opens else [NO_OPTIONS, careful, bold]
        yield [NO_OPTIONS, *_each_tactic("aggression 100 when target stunned")]
        yield [NO_OPTIONS, *_each_tactic("aggression 0 below 40% health")]

    def _answers_by_reflex(self) -> Iterator[Choice]:
        cues = {key: self._replies_to(move) for key, move in self._windups.items()}
        if self._foe_casts:
            cues[SPELL_CUE] = self._replies("stop", None)
        answered = {response.cue for response in self.matchup.pinned.responses}
        for cue, replies in cues.items():
            if cue not in answered:
                yield [_responding(CueResponse(cue, reply)) for reply in (*replies, NO_REPLY)]
        if attacks := [name for name in self.maneuvers if is_paid_attack(self._base, name)]:
            attacks.sort(key=lambda name: -self._base.moves[name].damage)
            on_opening = (CueResponse(OPENING_CUE, WindUpResponse(name)) for name in attacks)
            yield [*map(_responding, on_opening), NO_OPTIONS]
        if self.matchup.arena.uses_aggression_and_aim:
            has_rhythm = any(kind.encounter.rhythm for kind in self._foes)
            for cue in (*cues, *(BEARING_CUES.values() if has_rhythm else ())):
                yield [_responding(CueResponse(cue, aggression=each)) for each in (None, 0, 100)]
            yield [_responding(CueResponse(OPENING_CUE, aggression=each)) for each in (100, None)]
            yield [_responding(CueResponse(OPENING_CUE, aim=aim)) for aim in (None, *self._aims)]

    def habits(self) -> Iterator[Choice]:
        """Offer what a player who reads the screen can do for its friends and against a crowd."""
        if self._in_party and self.place == 0:
            yield [PlayOptions(protects=True), NO_OPTIONS]
        if len(self.matchup.foes.members) > 1 or len(self._foes) > 1:
            yield [PlayOptions(helpers_first=True), NO_OPTIONS]
            if sleep_spells(self._base, self.character):
                yield [NO_OPTIONS, PlayOptions(casts_sleep=True)]

    def abilities(self) -> Iterator[Choice]:
        """Offer tactics for each spell and maneuver. These take the place of its own tactics."""
        base, own = self._base, self.own_tactics
        usual_spell = default_spell(base, own)
        spells = known_spells(base, self.character)
        for tactic in own:
            if tactic.action != "cast":
                yield [PlayOptions(tactics=(tactic,)), NO_OPTIONS]
        for name, spell in spells.items():
            casts = tuple(one for one in own if (one.action, one.argument) == ("cast", name))
            if usual_spell in casts:
                continue
            uses = [PlayOptions(tactics=casts), NO_OPTIONS, *spell_uses(base, name, self._in_party)]
            if is_helpful(spell) and spell.effects:
                uses.append(PlayOptions(prepared=(name,)))
            yield list(dict.fromkeys(uses))
        if usual_spell:
            # A caster's weapon is feeble beside its spells, so it keeps its turns for those.
            for name in self.maneuvers:
                empowers = any(base.effects[key].empowers for key in base.moves[name].own_effects)
                if empowers and self.kind != "attentive":
                    yield [NO_OPTIONS, *maneuver_uses(base, name, in_party=False)]
            yield [PlayOptions(tactics=(usual_spell,))]
            return
        paid = [name for name in self.maneuvers if is_paid_attack(base, name)]
        hardest = max(paid, key=lambda name: base.moves[name].damage, default=None)
        for name in self.maneuvers:
            if self.kind == "attentive" and name in paid:
                continue  # It times these for itself.
            uses = maneuver_uses(base, name, self._in_party and self.kind == "tactics")
            is_likely = name == hardest and self.kind == "tactics"
            yield [*uses, NO_OPTIONS] if is_likely else [NO_OPTIONS, *uses]


def _responding(response: CueResponse) -> PlayOptions:
    return PlayOptions(responses=(response,))


def _as_order(reply: WindUpResponse) -> str:
    return str(reply) if reply.is_spell else f"use {reply}"
