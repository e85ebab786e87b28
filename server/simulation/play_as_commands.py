"""A play as the lines that a player would type."""

from collections.abc import Iterator
from dataclasses import dataclass

from content.catalog.catalog import zone_of
from content.schema.base import Base
from content.schema.moves import move_name
from content.schema.tactics import NO_AIM
from content.text.phrases import listed, without_article
from server.screen.descriptions.perks import as_choice_word
from server.simulation.report_blocks import LabelledLines
from server.simulation.sides import member_name
from world.simulation.setup.arena import USUAL_GEAR, Arena
from world.simulation.setup.plays import (
    NO_REPLY,
    OPENING_CUE,
    SPELL_CUE,
    CharacterBuild,
    CreatureSpec,
    CueResponse,
    PartyPlay,
    Play,
)
from world.simulation.setup.teams import CharacterSpec, ExistingCharacter, Member, Team

_CUES = {
    SPELL_CUE: "a spell",
    OPENING_CUE: "an opening",
    "pressing": "a foe that presses",
    "giving-ground": "a foe that gives ground",
}


@dataclass(frozen=True)
class PlayLines:
    """The commands of one member, by when they are typed."""

    name: str
    """Who fought, as `simulate` takes it."""
    statistics: list[str]
    """At creation, those that are not the calling's."""
    training: list[str]
    """From no ranks but the free ones. It is empty for a character that exists already."""
    shopping: list[str]
    orders: list[str]
    answers: dict[str, list[str]]
    """By the cue on which they are typed."""
    habits: list[str]
    """What else a player who reads the screen does, in words."""

    @property
    def before_the_fight(self) -> list[str]:
        return [*self.training, *self.shopping, *self.orders]

    @property
    def build(self) -> list[str]:
        return [*self.statistics, *self.training, *self.shopping]

    def in_brief(self) -> list[str]:
        answers = [f"on {cue}: {', '.join(lines)}" for cue, lines in self.answers.items()]
        return [*self.orders, *answers, *self.habits]

    def block(self, title: str) -> LabelledLines:
        parts = {"Create": self.statistics, "Train": self.training}
        parts |= {"Buy": self.shopping, "Set": self.orders}
        parts |= {f"On {cue}": lines for cue, lines in self.answers.items()}
        parts["Then it"] = self.habits
        rows = [(label, "; ".join(lines)) for label, lines in parts.items() if lines]
        return LabelledLines(rows, title)


def party_lines(arena: Arena, party: Team, play: PartyPlay) -> list[PlayLines]:
    return [play_lines(arena, *pair) for pair in zip(party.members, play, strict=True)]


def play_lines(arena: Arena, member: Member, play: Play) -> PlayLines:
    build, name = play.fighter, member_name(member)
    statistics, training, shopping = [], [], []
    if isinstance(build, CharacterBuild) and isinstance(member, CharacterSpec):
        name = member_name(member._replace(calling=build.calling, race=build.race))
        statistics = _statistics(arena.base, build)
        training, shopping = list(_training(arena.base, build)), list(_shopping(arena, build))
    answers = {
        _CUES.get(response.cue) or move_name(response.cue): lines
        for response in play.responses
        if (lines := list(_response_lines(response, play)))
    }
    orders = list(_orders(arena, member, play))
    return PlayLines(name, statistics, training, shopping, orders, answers, list(_habits(play)))


def _statistics(base: Base, build: CharacterBuild) -> list[str]:
    """List the lowered ones first, since they pay for the rest."""
    usual = {str(name): value for name, value in base.callings[build.calling].statistics.items()}
    changes = sorted((value - usual[name], name, value) for name, value in build.statistics)
    return [f"{name} {value}" for change, name, value in changes if change]


def _training(base: Base, build: CharacterBuild) -> Iterator[str]:
    for name, rank in build.skills:
        if ranks := rank - base.skills[name].free_ranks:
            yield f"train {name} {ranks}"
    yield from (f"choose {as_choice_word(base.perks[talent].name)}" for talent in build.talents)


def _shopping(arena: Arena, build: CharacterBuild) -> Iterator[str]:
    for item_id in build.equipment:
        if zone_of(item_id) != USUAL_GEAR:
            kind = arena.item_types[item_id]
            name = without_article(kind.name).lower()
            verb = "choose" if item_id in arena.contents.rewards else "buy"
            yield from (f"{verb} {name}", f"{'wield' if kind.armament else 'wear'} {name}")
    for item_id, count in build.pack:
        yield f"buy {count} {without_article(arena.item_types[item_id].name).lower()}"


def _orders(arena: Arena, member: Member, play: Play) -> Iterator[str]:
    if arena.uses_aggression_and_aim:
        if play.aggression is not None:
            yield f"aggression {play.aggression}"
        if play.aim is not None:
            yield f"aim {play.aim or NO_AIM}"
    if isinstance(member, ExistingCharacter):
        own = member.play.tactics
    elif isinstance(play.fighter, CreatureSpec):
        own = arena.creature_types[play.fighter.id].tactics
    else:
        own = arena.base.callings[play.fighter.calling].tactics
    if play.tactics != own:
        if own:
            yield "tactic clear"
        yield from (f"tactic {tactic}" for tactic in play.tactics)
    yield from (f"cast {spell}" for spell in play.prepared)


def _response_lines(response: CueResponse, play: Play) -> Iterator[str]:
    if response.aggression is not None:
        yield f"aggression {response.aggression}"
    if response.aim is not None:
        yield f"aim {response.aim or NO_AIM}"
    if response.reply and response.reply != NO_REPLY:
        yield str(response.reply)


def _habits(play: Play) -> Iterator[str]:
    if play.kind == "attentive":
        settings = {"aggression": play.aggression, "aim": play.aim}
        weighed = listed(["answers", *(name for name, value in settings.items() if value is None)])
        yield f"chooses its {weighed} by the odds, with caution {play.caution}"
        if CueResponse(SPELL_CUE, NO_REPLY) in play.responses:
            yield "lets spells pass"
    elif any(each.aggression is not None or each.aim is not None for each in play.responses):
        yield "goes back to its settings after each"
    habits = {
        "taunts foes off its friends": play.protects,
        "kills helpers first": play.helpers_first,
        "puts other foes to sleep": play.casts_sleep,
    }
    yield from (habit for habit, has_it in habits.items() if has_it)


def lines_json(lines: PlayLines) -> dict[str, object]:
    return {
        "who": lines.name,
        "statistics": lines.statistics,
        "lines": lines.before_the_fight,
        "answers": lines.answers,
        "habits": lines.habits,
    }
