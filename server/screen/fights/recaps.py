"""Builds the record of each fight from its facts, for `recap`. All in one fight share a record.

When a character's fight is over, its own part of the record is put in `Character.last_fight`, which
is stored with the character. So `recap` outlasts a logout, a crash and a stop of the server.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from msgspec import DecodeError, json

from combat.system import Prospect
from content.schema.moves import move_name
from content.schema.values import Answer
from server.screen.fights.missed_chances import MissedChances
from world.model.entities import Actor, Character
from world.model.facts import Fact, Scene
from world.model.facts import fighting as facts
from world.model.facts.items import Drank
from world.model.facts.places import Left
from world.model.world import World

MAX_WINDUPS = 20
MAX_TURNING_POINTS = 20
MAX_ROWS = 12

TurningPointKind = Literal["part", "clock", "party"]


@dataclass(slots=True, eq=False)
class Luck:
    """The total damage rolled in a series of swings, and the total that was expected."""

    rolled: int = 0
    expected: float = 0

    def add(self, prospect: Prospect, damage: int) -> None:
        """Count one swing, given its inputs and the damage that it did."""
        self.rolled += damage
        self.expected += float(prospect.expected_damage())


@dataclass(slots=True, eq=False)
class FighterTotals:
    """One fighter's damage, healing and luck in a fight. Creatures of one name count as one."""

    is_character: bool
    dealt: int = 0
    taken: int = 0
    healed: int = 0
    luck_dealing: Luck = field(default_factory=Luck)
    luck_taking: Luck = field(default_factory=Luck)
    missed: MissedChances = field(default_factory=MissedChances)


@dataclass(slots=True, eq=False)
class WindUpRecord:
    """One wind-up in a fight: who made it, how each fighter answered, and how it ended."""

    maker: str
    move: str
    needed: Answer
    began_at: int
    answers: dict[str, Answer | None] = field(default_factory=dict)
    missed: tuple[str, ...] = ()
    """The names of the fighters who tried to stop the wind-up, and missed."""
    damage: int = 0
    how: str = "coming"
    stance: Answer | None = None
    """The stance that protects from the wind-up, if any does."""
    weak: tuple[str, ...] = ()
    """The names of the fighters whose stance was a weak one."""
    for_ally: bool = False
    """Whether only someone other than its target could guard against it."""
    interrupted: tuple[str, ...] = ()
    """The names of the fighters whose interruptions were not enough to stop it."""


@dataclass(slots=True, eq=False)
class TurningPoint:
    """A lasting change in a fight: a part broken, a stage of a clock, or growth with the party."""

    tick: int
    kind: TurningPointKind
    who: str
    what: str
    """The kind of part, the name of the stage's effect, or the number of players."""
    whose: str = ""
    """The possessive of the creature whose part was broken."""


@dataclass(slots=True, eq=False)
class FightRecord:
    """The totals of each fighter in one fight, by name, and the fight's latest wind-ups."""

    began_at: int
    last_blow_at: int
    shares: dict[str, FighterTotals] = field(default_factory=dict)
    windups: list[WindUpRecord] = field(default_factory=list)
    unlisted: int = 0
    """How many fighters `copy_for` left out."""
    turning_points: list[TurningPoint] = field(default_factory=list)

    def copy_for(self, reader: str) -> "FightRecord":
        """Return a copy with the reader's totals and luck, and the largest totals of the others."""

        def rank(name: str) -> tuple[bool, int]:
            share = self.shares[name]
            return name != reader, -(share.dealt + share.taken + share.healed)

        def copy_for_reader(name: str) -> FighterTotals:
            share = self.shares[name]
            if name == reader:
                return share
            return replace(share, luck_dealing=Luck(), luck_taking=Luck(), missed=MissedChances())

        shares = {name: copy_for_reader(name) for name in sorted(self.shares, key=rank)[:MAX_ROWS]}
        return replace(self, shares=shares, unlisted=self.unlisted + len(self.shares) - len(shares))

    def totals_of(self, actor: Actor) -> FighterTotals:
        share = self.shares.get(actor.names.name)
        if share is None:
            share = self.shares[actor.names.name] = FighterTotals(isinstance(actor, Character))
        return share

    def note_blow(
        self, tick: int, dealer: FighterTotals | None, taker: FighterTotals, damage: int
    ) -> None:
        self.last_blow_at = tick
        taker.taken += damage
        if dealer is not None:
            dealer.dealt += damage


RecapState = tuple[dict[int, FightRecord], dict[int, FightRecord], dict[int, WindUpRecord]]


def _store(character: Character, fight: FightRecord) -> None:
    character.last_fight = json.encode(fight.copy_for(character.name)).decode()


class Recaps:
    """The listener that keeps a record of each fight, and stores it when the fight ends."""

    def __init__(self, world: World) -> None:
        self._world = world
        self.latest: dict[int, FightRecord] = {}
        """The latest fight of each character in the world that has fought or healed a fighter, by
        id.
        """
        self._fights: dict[int, FightRecord] = {}
        """The current fight of each actor that is fighting, by id."""
        self._windups: dict[int, WindUpRecord] = {}
        """The latest wind-up of each actor that is fighting, by id."""
        self._unstored: dict[int, None] = {}
        """The ids of the characters whose latest fight waits to be stored, oldest first."""
        self._handlers: dict[type, Callable[[Any], None]] = {
            facts.Swung: self._swung,
            facts.Engaged: self._engaged,
            facts.Disengaged: self._disengaged,
            facts.KilledOutright: lambda fact: self._hurt(fact.actor, fact.target, fact.damage),
            facts.HitByMistake: lambda fact: self._hurt(fact.actor, fact.target, fact.damage),
            facts.Drained: lambda fact: self._hurt(fact.source, fact.actor, fact.damage),
            facts.Harmed: lambda fact: self._hurt(fact.source, fact.actor, fact.damage),
            facts.Healed: lambda it: self._heal(it.healer or it.actor, it.actor, it.health),
            facts.WoundUp: self._wound_up,
            facts.WindUpEnded: self._wind_up_ended,
            facts.Answered: self._answered,
            facts.FailedToStop: self._failed_to_stop,
            facts.InterruptedPartly: self._interrupted_partly,
            facts.BrokePart: lambda it: self._note(
                it.actor, "part", it.part, it.target.names.possessive
            ),
            facts.ClockAdvanced: lambda it: self._note(it.actor, "clock", it.effect.name),
            facts.GrewWithParty: lambda it: self._note(it.actor, "party", str(it.players)),
            Drank: lambda fact: self._heal(fact.actor, fact.actor, fact.health or 0),
            Left: self._left,
        }

    @property
    def records(self) -> RecapState:
        """All the state that must be carried across a hot restart."""
        return self.latest, self._fights, self._windups

    @records.setter
    def records(self, records: RecapState) -> None:
        self.latest, self._fights, self._windups = records
        self._unstored = dict.fromkeys(self.latest.keys() - self._fights.keys())

    def last_fight_of(self, character: Character) -> FightRecord | None:
        """Return a character's current or latest fight, from memory or as it was stored."""
        if fight := self.latest.get(character.id):
            return fight.copy_for(character.name)
        try:
            return json.decode(character.last_fight, type=FightRecord)
        except DecodeError:  # There is none, or it is in a form that this release does not read.
            return None

    def store_next(self) -> None:
        """Store the finished fight that has waited longest. One a tick spreads the work."""
        character_id = next(iter(self._unstored), None)
        if character_id is None:
            return
        character, fight = self._world.actors.get(character_id), self.latest.get(character_id)
        if fight and isinstance(character, Character):
            _store(character, fight)
        del self._unstored[character_id]

    def record(self, fact: Fact, scene: Scene) -> None:
        """Add a fact to the records of the fights that it concerns."""
        if handler := self._handlers.get(type(fact)):
            handler(fact)

    def _engaged(self, fact: facts.Engaged) -> None:
        self._join(fact.actor, self._join(fact.target, self._fights.get(fact.actor.id)))

    def _disengaged(self, fact: facts.Disengaged) -> None:
        self._fights.pop(fact.actor.id, None)
        if fact.actor.id in self.latest:
            self._unstored[fact.actor.id] = None
        if (record := self._windups.pop(fact.actor.id, None)) and record.how == "coming":
            record.how = "dropped"

    def _left(self, fact: Left) -> None:
        if fact.passage == "login" and isinstance(fact.actor, Character):
            self._unstored.pop(fact.actor.id, None)
            if fight := self.latest.pop(fact.actor.id, None):
                _store(fact.actor, fight)

    def _join(self, actor: Actor, fight: FightRecord | None) -> FightRecord:
        """Return the actor's current fight, first putting it in `fight` or a new one if it has
        none.
        """
        if actor.id not in self._fights:
            self._fights[actor.id] = fight or FightRecord(self._world.tick, self._world.tick)
            self._remember(actor, self._fights[actor.id])
        return self._fights[actor.id]

    def _remember(self, actor: Actor, fight: FightRecord) -> None:
        if isinstance(actor, Character):
            self.latest[actor.id], actor.last_fight = fight, ""
            self._unstored.pop(actor.id, None)

    def _fights_of(self, one: Actor | None, other: Actor) -> tuple[FightRecord, ...]:
        """Return the fights of two actors. Fights that began apart keep separate records."""
        first, second = one and self._fights.get(one.id), self._fights.get(other.id)
        if first is second or not (first and second):
            return (fight,) if (fight := first or second) else ()
        return first, second

    def _swung(self, swung: facts.Swung) -> None:
        attacker, target, outcome = swung.actor, swung.target, swung.outcome
        damage = outcome.amount if outcome.part else 0
        prospect, health = outcome.prospect, swung.target_health
        for fight in self._fights_of(attacker, target):
            dealer, taker = fight.totals_of(attacker), fight.totals_of(target)
            if dealer.is_character and prospect is not None:
                dealer.luck_dealing.add(prospect, damage)
            if taker.is_character and prospect is not None:
                taker.luck_taking.add(prospect, damage)
            if swung.move and damage and taker.is_character:
                taker.missed.note_blow_taken(self._world, swung)
            elif swung.force.taken > 100 and dealer.is_character:
                dealer.missed.note_swing_made(self._world, swung)
            other = None if attacker is target else dealer
            fight.note_blow(self._world.tick, other, taker, damage if damage < health else health)
        if not swung.move and swung.force.made == 100:
            return  # A plain swing is neither a move nor a counter, so no wind-up caused it.
        windup = self._windups.get(attacker.id)
        if windup and windup.how == "landed":
            is_its_own = (
                move_name(swung.move) == windup.move if swung.move else windup.needed == "hold"
            )
            if is_its_own:
                windup.damage += damage

    def _hurt(self, source: Actor | None, victim: Actor, damage: int) -> None:
        for fight in self._fights_of(source, victim):
            dealer = fight.totals_of(source) if source and source is not victim else None
            fight.note_blow(self._world.tick, dealer, fight.totals_of(victim), damage)

    def _heal(self, healer: Actor, patient: Actor, health: int) -> None:
        if fight := self._fights.get(patient.id):
            fight.totals_of(healer).healed += health
            if healer.id not in self._fights:
                self._remember(healer, fight)
                self._unstored[healer.id] = None

    def _wound_up(self, fact: facts.WoundUp) -> None:
        fight, earlier = self._fights.get(fact.actor.id), self._windups.get(fact.actor.id)
        turned_on_another = earlier is not None and earlier.how == "coming"
        if fight and not turned_on_another:
            name, windup = fact.actor.names.name, fact.windup
            record = WindUpRecord(name, move_name(windup.move), windup.answer, self._world.tick)
            record.stance = windup.stance
            record.for_ally = windup.for_ally
            self._windups[fact.actor.id] = record
            fight.windups.append(record)
            del fight.windups[:-MAX_WINDUPS]

    def _wind_up_ended(self, fact: facts.WindUpEnded) -> None:
        if record := self._windups.get(fact.actor.id):
            record.how = fact.how

    def _answered(self, fact: facts.Answered) -> None:
        if record := self._windups.get(fact.target.id):
            record.answers[fact.actor.names.name] = fact.given
            if fact.is_weak:
                record.weak += (fact.actor.names.name,)

    def _failed_to_stop(self, fact: facts.FailedToStop) -> None:
        if record := self._windups.get(fact.target.id):
            record.answers.setdefault(fact.actor.names.name, None)
            record.missed += (fact.actor.names.name,)

    def _interrupted_partly(self, fact: facts.InterruptedPartly) -> None:
        if record := self._windups.get(fact.target.id):
            record.answers.setdefault(fact.actor.names.name, None)
            record.interrupted += (fact.actor.names.name,)

    def _note(self, actor: Actor, kind: TurningPointKind, what: str, whose: str = "") -> None:
        if fight := self._fights.get(actor.id):
            point = TurningPoint(self._world.tick, kind, actor.names.name, what, whose)
            fight.turning_points.append(point)
            del fight.turning_points[:-MAX_TURNING_POINTS]
