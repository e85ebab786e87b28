"""From what a builder typed, on the command line or in the game, to a question for the simulator.

Whatever no player could do in the game is refused, in one line that names the cause.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import cast

from combat.fighter import STATISTICS, Statistic
from content.catalog.catalog import Catalog
from content.editing.edit_session import EditSession
from content.editing.operations import Set, Value
from content.loading.loader import WorldFiles
from content.loading.yaml_reader import read_tree
from content.schema.base import Base
from content.schema.tactics import NO_AIM, Tactic, aim_from_word, parse_tactic
from content.schema.values import fold, fold_words
from content.text.errors import BrokenWorld, EditRefused, quoted
from content.text.phrases import listed
from server.game.word_matching import choose, correct_typo, unknown_choice, whole_number
from server.simulation.sides import full_id, member_name, team_named
from world.fight_state.tactics import MOST_TACTICS, check_aggression
from world.fighting.spells import is_helpful
from world.fighting.windup_responses import WindUpResponse
from world.items.inventory import MOST_CARRIED
from world.model.refusal import Refusal
from world.rules.noun_phrases import find
from world.runtime.character_creation import check_statistics
from world.simulation.runner.sampling import SampleSize
from world.simulation.search.best_play import SearchSettings
from world.simulation.search.fight_choices import foe_types, leaders_body, windups_of
from world.simulation.search.questions import Question
from world.simulation.search.search_space import SCOPES, parties_of
from world.simulation.setup.characters import sample_character
from world.simulation.setup.matchups import Matchup, MatchupFactory
from world.simulation.setup.options import HIGHEST_RANK, PlayOptions
from world.simulation.setup.plays import (
    NO_REPLY,
    PLAY_KINDS,
    SPELL_CUE,
    CharacterBuild,
    Counts,
    CreatureSpec,
    CueResponse,
)
from world.simulation.setup.resolving import (
    can_cast,
    can_obey,
    points_for,
    resolve_build,
    what_can_be_carried,
)
from world.simulation.setup.teams import CharacterSpec, ExistingCharacter, team
from world.simulation.simulator import USUAL_FIGHTS

MOST_FIGHTS = 10_000_000
NONE = "none"
"""As a tactic it drops the character's own, and as a thing to carry it empties the pack."""


@dataclass(frozen=True, kw_only=True)
class SimulationArguments:
    """Each field is the option of the same name, as it was typed."""

    party: str | ExistingCharacter
    """With no name, the reference character of the foe's level."""
    foes: str
    play: str = "fixed"
    search: str | None = None
    aggression: int | None = None
    aim: str | None = None
    train: Sequence[str] = ()
    stat: Sequence[str] = ()
    talent: Sequence[str] = ()
    carry: Sequence[str] = ()
    tactic: Sequence[str] = ()
    cast: Sequence[str] = ()
    answer: Sequence[str] = ()
    set: Sequence[str] = ()
    fights: int | None = None
    seed: int = 1


def factory_for(files: WorldFiles, arguments: SimulationArguments) -> MatchupFactory:
    """Return a factory for the world as `--set` leaves it. No file is changed."""
    factory = MatchupFactory(files.catalog)
    if not arguments.set:
        return factory
    leader = team_named(factory, arguments.foes, may_be_room=True).members[0]
    if not isinstance(leader, CreatureSpec):
        raise Refusal("simulate-set-needs-creature")
    session = EditSession(files)
    try:
        for path, text in _pairs("set", arguments.set, "health=480"):
            session.perform(Set("creature", leader.id, path, _field_value(text)))
        return MatchupFactory(WorldFiles(files.sources | session.edited(), [files]).catalog)
    except EditRefused as refusal:
        raise Refusal("verbatim", text=str(refusal).partition("\n")[0]) from None
    except BrokenWorld as broken:
        raise Refusal("verbatim", text=broken.errors[0].message) from None


def _field_value(text: str) -> Value:
    if not text.startswith(("{", "[")):
        return text
    return cast(Value, read_tree("", f"value: {text}".encode())["value"])


def question_from(factory: MatchupFactory, arguments: SimulationArguments) -> Question:
    kind = choose(arguments.play, PLAY_KINDS, "play")
    scope = choose(arguments.search or ("nothing" if kind == "fixed" else "all"), SCOPES, "search")
    fights = USUAL_FIGHTS if arguments.fights is None else arguments.fights
    if not 1 <= fights <= MOST_FIGHTS:
        raise Refusal("simulate-bad-fights", most=f"{MOST_FIGHTS:,}")
    named = arguments.party
    party = team(named) if isinstance(named, ExistingCharacter) else team_named(factory, named)
    foes = team_named(factory, arguments.foes, may_be_room=True)

    pinned = _pinned_options(factory.catalog, arguments)
    matchup = factory.matchup(party, foes, pinned, with_shops=scope == "all")
    if arguments.answer:
        if kind not in ("reflex", "attentive"):
            raise Refusal("simulate-answer-needs-player")
        pinned = pinned._replace(responses=tuple(_responses(matchup, arguments.answer)))
        matchup = Matchup(matchup.arena, party, foes, pinned)
    _check_aim(matchup)
    _check_party(matchup)
    return Question(
        matchup, SearchSettings(kind, scope), SampleSize.exactly(fights), seed=arguments.seed
    )


def _pairs(option: str, texts: Iterable[str], example: str) -> Iterator[tuple[str, str]]:
    for text in texts:
        name, _, value = (part.strip() for part in text.partition("="))
        if not (name and value):
            raise Refusal("simulate-needs-pair", option=option, example=example, text=quoted(text))
        yield fold(name), value


def _number(name: str, text: str, least: int, most: int) -> int:
    number = whole_number(text)
    if number is None or not least <= number <= most:
        raise Refusal("simulate-bad-number", name=name, least=least, most=most, text=quoted(text))
    return number


def _pinned_options(catalog: Catalog, arguments: SimulationArguments) -> PlayOptions:
    base = catalog.base
    if arguments.aggression is not None:
        check_aggression(arguments.aggression)
    ranks = {
        choose(name, base.skills, "skill"): HIGHEST_RANK
        if fold(rank) == "max"
        else _number(name, rank, 0, 1000)
        for name, rank in _pairs("train", arguments.train, "attack=12")
    }
    statistics = {
        choose(name, STATISTICS, "statistic"): _number(name, value, 0, 1000)
        for name, value in _pairs("stat", arguments.stat, "strength=80")
    }
    carried = [text for text in arguments.carry if fold_words(text) != NONE]
    tactics = [text for text in arguments.tactic if fold_words(text) != NONE]
    if len(tactics) > MOST_TACTICS:
        raise Refusal("simulate-too-many-tactics", most=MOST_TACTICS)
    return PlayOptions(
        statistics=tuple(statistics.items()),
        ranks=tuple(ranks.items()),
        talents=tuple(_talent(base, name) for name in arguments.talent),
        carried=_carried(catalog, carried),
        keeps_pack=False if len(carried) < len(arguments.carry) else None,
        keeps_tactics=False if len(tactics) < len(arguments.tactic) else None,
        aggression=arguments.aggression,
        aim=None if arguments.aim is None else aim_from_word(fold_words(arguments.aim)),
        tactics=tuple(_tactic(catalog, text) for text in tactics),
        prepared=tuple(choose(name, base.player_spells, "spell") for name in arguments.cast),
    )


def _talent(base: Base, name: str) -> str:
    if not base.talents:
        raise Refusal("simulate-no-talents")
    return choose(name, [key for key, perk in base.perks.items() if perk.talent], "talent")


def _carried(catalog: Catalog, texts: list[str]) -> Counts:
    with_counts = [text if "=" in text else f"{text}=1" for text in texts]
    return tuple(
        (full_id(catalog, "item", name), _number(name, count, 1, MOST_CARRIED))
        for name, count in _pairs("carry", with_counts, "red-tonic=5")
    )


def _tactic(catalog: Catalog, text: str) -> Tactic:
    try:
        tactic = parse_tactic(text)
    except ValueError as error:
        raise Refusal("simulate-bad-tactic", text=quoted(text), cause=str(error)) from None
    part = (
        tactic.argument if tactic.action == "aim" else tactic.part if tactic.action == "use" else ""
    )
    if part not in ("", NO_AIM, *catalog.base.aims):
        raise unknown_choice(part, (), "part", correct_typo(part, sorted(catalog.base.aims)))
    return tactic


def _responses(matchup: Matchup, texts: Iterable[str]) -> Iterator[CueResponse]:
    """Read answers such as `drowning=evade`, `gulp=strike torso` or `spell=none`."""
    base = matchup.arena.base
    cues = {key.partition("/")[2]: key for key in windups_of(matchup.arena, foe_types(matchup))}
    cues[SPELL_CUE] = SPELL_CUE
    for name, command in _pairs("answer", texts, "heavy-blow=guard"):
        cue = cues[choose(name, cues, "wind-up")]
        verb, _, rest = fold_words(command).partition(" ")
        if verb == NONE:
            yield CueResponse(cue, NO_REPLY)
        elif verb == "cast":
            yield CueResponse(
                cue, WindUpResponse(choose(rest, base.player_spells, "spell"), is_spell=True)
            )
        else:
            yield CueResponse(cue, WindUpResponse(choose(verb, base.maneuvers, "maneuver"), rest))


def _check_aim(matchup: Matchup) -> None:
    aim, body = matchup.pinned.aim, leaders_body(matchup)
    if not aim or aim in body.aims:
        return
    if aim not in matchup.arena.base.aims and (guess := correct_typo(aim, body.aims)):
        raise unknown_choice(aim, (), "part", guess)
    name, choices = member_name(matchup.foes.members[0]), listed([*body.kinds, NO_AIM], "or")
    raise Refusal("simulate-no-such-part", foe=name, part=quoted(aim), choices=choices)


def _check_party(matchup: Matchup) -> None:
    """Refuse a build that no character could have, and an order that no member could obey."""
    arena, pinned = matchup.arena, matchup.pinned
    members = dict.fromkeys(member for party in parties_of(matchup) for member in party.members)
    characters = [member for member in members if not isinstance(member, CreatureSpec)]
    if not characters:
        if pinned.ranks or pinned.statistics or pinned.talents or pinned.carried or pinned.prepared:
            raise Refusal("simulate-build-needs-character")
        return
    builds = [_legal_build(matchup, member) for member in characters]
    samples = [sample_character(arena, build) for build in builds]
    for name in pinned.talents:
        talent = arena.base.perks[name].talent
        if talent and not any(name in build.talents for build in builds):
            raise Refusal(
                "simulate-cannot-have-talent",
                talent=name,
                calling=talent.calling,
                level=talent.level,
            )
    for name in pinned.prepared:
        if not is_helpful(arena.base.spells[name]):
            raise Refusal("simulate-cast-not-helpful", spell=name)
        if not any(can_cast(arena.base, sample, name) for sample in samples):
            raise Refusal("simulate-cannot-use", ability=name)
    orders = [*pinned.tactics]
    for response in pinned.responses:
        if response.reply and response.reply != NO_REPLY:
            orders.append(Tactic("cast" if response.reply.is_spell else "use", response.reply.name))
    potions = [arena.item_types[item_id] for build in builds for item_id, _ in build.pack]
    potions += [arena.item_types[item_id] for item_id in arena.contents.wares]
    potions = [kind for kind in potions if kind.definition.potion]
    for order in orders:
        if not any(can_obey(arena.base, sample, order) for sample in samples):
            raise Refusal("simulate-cannot-use", ability=order.move)
        if order.action == "quaff" and find(order.argument, potions) is None:
            raise Refusal("simulate-no-such-potion", name=quoted(order.argument))


def _legal_build(matchup: Matchup, member: CharacterSpec | ExistingCharacter) -> CharacterBuild:
    arena, pinned, base = matchup.arena, matchup.pinned, matchup.arena.base
    build = resolve_build(arena, member, pinned)
    skills, level = dict(build.skills), build.level
    for name, _ in pinned.ranks:
        least, most = base.skills[name].free_ranks, base.skills[name].cap.at(level)
        if not least <= skills[name] <= max(least, most):
            raise Refusal(
                "simulate-rank-out-of-range", skill=name, level=level, least=least, most=most
            )
    cost, points = points_for(base, skills), base.growth.training_points.at(level)
    if pinned.ranks and cost > points:
        raise Refusal("simulate-training-too-dear", cost=cost, level=level, points=points)
    if pinned.statistics:
        check_statistics(base, cast(dict[Statistic, int], dict(build.statistics)))
    if pinned.carried and what_can_be_carried(arena, build) != build.pack:
        raise Refusal("simulate-load-too-great", name=member_name(member), most=MOST_CARRIED)
    return build
