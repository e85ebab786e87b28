"""Turning a member of a team and some play options into a play. What is left open is as usual."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from functools import lru_cache

from content.catalog.defaults import SHIELD_SLOT, WEAPON_SLOT, ItemType
from content.schema.base import Base
from content.schema.characters import Calling
from content.schema.tactics import Tactic
from world.characters.training import planned_skills
from world.fight_state.tactics import MOST_TACTICS
from world.fighting.spells import knows_spell
from world.items.inventory import MOST_CARRIED
from world.model.entities import Character
from world.rules.item_holders import pounds_in
from world.rules.perks import talents_offered
from world.rules.sheets import weight_allowance
from world.simulation.setup.arena import Arena, usual_gear_id
from world.simulation.setup.characters import sample_character
from world.simulation.setup.options import HIGHEST_RANK, PlayOptions, merged
from world.simulation.setup.plays import (
    USUAL_CAUTION,
    CharacterBuild,
    Counts,
    CreatureSpec,
    CueResponse,
    Play,
    PlayKind,
)
from world.simulation.setup.teams import ANY_CALLING, CharacterSpec, ExistingCharacter, Member

LEANINGS = {
    "offense": ("offense", "school", "style"),
    "defense": ("defense",),
    "targeting": ("targeting", "offense", "school"),
    "mixed": ("defense",),
}
"""Lopsided but legal training: the kinds of skill that are bought to their caps before the rest.

`mixed` puts one skill even before those: the first of the calling's that `offense` favors.
"""
_FAVORED_SHARE = 1000


def resolve_play(arena: Arena, member: Member, kind: PlayKind, options: PlayOptions) -> Play:
    own = _own_play(arena, member, options)
    # A pinned aggression or aim replaces those of the fighter's own tactics that would change it.
    settings = {"aggression": options.aggression, "aim": options.aim}
    kept = [tactic for tactic in own.tactics if settings.get(tactic.action) is None]
    tactics = options.tactics if options.keeps_tactics is False else (*options.tactics, *kept)
    if kind == "attentive" and isinstance(own.fighter, CharacterBuild):
        own = own._replace(aggression=None, aim=None)
    play = own._replace(
        aggression=own.aggression if options.aggression is None else options.aggression,
        aim=own.aim if options.aim is None else options.aim,
        tactics=tactics,
    )
    if isinstance(own.fighter, CreatureSpec):
        return play

    character = sample_character(arena, own.fighter)
    usable = [
        tactic for tactic in dict.fromkeys(tactics) if can_obey(arena.base, character, tactic)
    ]
    prepared = [name for name in options.prepared if can_cast(arena.base, character, name)]
    return play._replace(
        kind=kind,
        tactics=tuple(usable[-MOST_TACTICS:]),
        prepared=tuple(dict.fromkeys(prepared)),
        responses=tuple(_one_for_each_cue(options.responses)),
        caution=options.caution or USUAL_CAUTION,
        protects=bool(options.protects),
        helpers_first=bool(options.helpers_first),
        casts_sleep=bool(options.casts_sleep),
        never_uses=options.never_uses,
    )


def can_cast(base: Base, character: Character, name: str) -> bool:
    return name in base.player_spells and knows_spell(character, name, base.spells[name])


def can_obey(base: Base, character: Character, tactic: Tactic) -> bool:
    """False for a tactic that names a spell or a maneuver which the character does not have."""
    if tactic.action == "cast":
        return can_cast(base, character, tactic.argument)
    return tactic.action != "use" or tactic.move in character.stats.maneuvers


def _one_for_each_cue(responses: tuple[CueResponse, ...]) -> Iterator[CueResponse]:
    for cue in dict.fromkeys(response.cue for response in responses):
        yield merged(CueResponse(cue), (each for each in responses if each.cue == cue))


def _own_play(arena: Arena, member: Member, options: PlayOptions) -> Play:
    """Return how the member fights by itself, in the build that the options give it."""
    if isinstance(member, CreatureSpec):
        return Play(member, tactics=arena.creature_types[member.id].tactics)
    build = resolve_build(arena, member, options)
    build = build._replace(pack=what_can_be_carried(arena, build))
    if isinstance(member, ExistingCharacter):
        return member.play._replace(fighter=build)
    return Play(build, tactics=arena.base.callings[build.calling].tactics)


def resolve_build(
    arena: Arena, member: CharacterSpec | ExistingCharacter, options: PlayOptions
) -> CharacterBuild:
    """Return the character's build. It is illegal if the options ask for too much."""
    base = arena.base
    carried = [(arena.item_types[item_id], count) for item_id, count in options.carried]
    if isinstance(member, CharacterSpec):
        build = _reference_build(arena, member, options, [kind for kind, _ in carried])
    else:
        assert isinstance(member.play.fighter, CharacterBuild)
        build = member.play.fighter
        ranks = _exact_ranks(base, build.level, options.ranks)
        build = build._replace(skills=tuple((dict(build.skills) | ranks).items()))

    owned = [(arena.item_types[item_id], 1) for item_id in build.equipment]
    equipment: dict[str, ItemType] = {}
    pack = {} if options.keeps_pack is False else dict(build.pack)
    for kind, count in carried:
        if left := count - _put_on(base, equipment, kind, count):
            pack[kind.id] = pack.get(kind.id, 0) + left
    for kind, count in owned:
        _put_on(base, equipment, kind, count)
    return build._replace(
        statistics=tuple((dict(build.statistics) | dict(options.statistics)).items()),
        equipment=tuple(kind.id for kind in equipment.values()),
        pack=tuple(pack.items()),
        talents=tuple(_one_talent_of_each_level(base, build, options.talents + build.talents)),
    )


def _one_talent_of_each_level(
    base: Base, build: CharacterBuild, wanted: tuple[str, ...]
) -> Iterator[str]:
    for rivals in talents_offered(base, build.calling, build.level).values():
        if talent := next((one for one in wanted if one in rivals), None):
            yield talent


def _put_on(base: Base, equipment: dict[str, ItemType], kind: ItemType, count: int) -> int:
    """Put items of one type into the places that are still free. Returns how many went on."""
    weapon = equipment.get(WEAPON_SLOT)
    hands_are_full = kind.slot == SHIELD_SLOT and weapon is not None and weapon.two_handed
    if hands_are_full or (kind.two_handed and SHIELD_SLOT in equipment):
        return 0
    if kind.definition.perk:
        special = sum(one.definition.perk is not None for one in equipment.values())
        count = min(count, base.growth.most_special_gear - special)
    places = [place for place in kind.places if place not in equipment][:count]
    equipment.update(dict.fromkeys(places, kind))
    return len(places)


def what_can_be_carried(arena: Arena, build: CharacterBuild) -> Counts:
    """Return the build's pack, less what is too heavy or too many for it."""
    if not build.pack:
        return ()
    unladen = sample_character(arena, build._replace(pack=()))
    pounds = max(Decimal(0), weight_allowance(arena.base, unladen) - pounds_in(unladen))
    places = MOST_CARRIED - len(build.equipment)
    pack = []
    for item_id, wanted in build.pack:
        weight = arena.item_types[item_id].pounds
        if count := min(wanted, places, int(pounds // weight) if weight else wanted):
            pack.append((item_id, count))
            pounds, places = pounds - count * weight, places - count
    return tuple(pack)


def _reference_build(
    arena: Arena, spec: CharacterSpec, options: PlayOptions, carried: list[ItemType]
) -> CharacterBuild:
    """Return a build that is trained as its calling has it, in its level's usual gear."""
    base, level = arena.base, spec.level
    calling_id = next(iter(base.callings)) if spec.calling == ANY_CALLING else spec.calling
    calling = base.callings[calling_id]
    styles = [kind.definition.weapon.style for kind in carried if kind.definition.weapon]
    style = spec.variant if spec.variant in base.styles else next(iter(styles), calling.style)
    leaning = spec.variant if spec.variant in LEANINGS else options.leaning
    slots = [name for name, slot in base.slots.items() if slot.share]
    return CharacterBuild(
        calling=calling_id,
        race=spec.race or options.race or next(iter(base.races)),
        level=level,
        statistics=tuple(calling.statistics.items()),
        skills=_trained_skills(arena, calling_id, level, style, leaning, options.ranks),
        equipment=tuple(usual_gear_id(name, level) for name in (style, *slots)),
    )


def _exact_ranks(base: Base, level: int, ranks: Counts) -> dict[str, int]:
    return {
        name: base.skills[name].cap.at(level) if rank == HIGHEST_RANK else rank
        for name, rank in reversed(ranks)
    }


def points_for(base: Base, ranks: Mapping[str, int]) -> int:
    """Return the training points that these ranks cost."""
    skills = ((base.skills[name], rank) for name, rank in ranks.items() if name in base.skills)
    return sum(max(0, rank - skill.free_ranks) * skill.cost for skill, rank in skills)


@lru_cache(maxsize=256)
def _trained_skills(
    arena: Arena, calling_id: str, level: int, style: str, leaning: str | None, ranks: Counts
) -> Counts:
    base, exact = arena.base, _exact_ranks(arena.base, level, ranks)
    calling = base.callings[calling_id]
    shares = _training_shares(base, calling, style, leaning)
    shares = {name: share for name, share in shares.items() if name not in exact}
    points = base.growth.training_points.at(level) - points_for(base, exact)
    planned = planned_skills(base, calling.model_copy(update={"training": shares}), level, points)
    return tuple((planned | exact).items())


def _training_shares(
    base: Base, calling: Calling, style: str, leaning: str | None
) -> dict[str, int]:
    """Return the calling's shares of training, for another style of weapon and with a leaning."""
    shares = {
        style if name == calling.style else name: share for name, share in calling.training.items()
    }
    is_caster = any(base.skills[name].kind == "school" for name in shares)
    for name, skill in base.skills.items():
        is_unused = skill.kind in ("school", "style") and name not in shares
        is_wasted = is_caster and skill.kind == "offense"
        if leaning and skill.kind in LEANINGS[leaning] and not (is_unused or is_wasted):
            shares[name] = _FAVORED_SHARE
    if leaning == "mixed":
        attacks = [name for name in shares if base.skills[name].kind in LEANINGS["offense"]]
        shares |= dict.fromkeys(attacks[:1], _FAVORED_SHARE**2)
    return shares
