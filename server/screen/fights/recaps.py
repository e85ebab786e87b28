"""The record of a fight, kept from its facts for `recap`. Those in one fight share one record."""

from collections import deque
from dataclasses import dataclass, field
from fractions import Fraction

from combat.system import Prospect
from content.schema.moves import move_name
from content.schema.values import Answer
from world.entities import Actor, Character
from world.facts import Fact, Scene
from world.fighting import facts
from world.items.facts import Drank
from world.places.facts import Left
from world.state import World

MOST_WINDUPS = 20
MOST_PROSPECTS = 40
"""Past so many different swings, the oldest is worked out and added up, to bound the memory."""


@dataclass(slots=True, eq=False)
class Luck:
    """The damage that the dice gave, beside what was to be expected of the same swings."""

    rolled: int = 0
    settled: Fraction = Fraction(0)
    prospects: dict[Prospect, int] = field(default_factory=dict)
    """Working out an expectation takes far longer than a swing, so it waits to be asked for."""

    def add(self, prospect: Prospect, damage: int) -> None:
        self.rolled += damage
        self.prospects[prospect] = self.prospects.get(prospect, 0) + 1
        if len(self.prospects) > MOST_PROSPECTS:
            oldest = next(iter(self.prospects))
            self.settled += self.prospects.pop(oldest) * oldest.expected_damage()

    @property
    def expected(self) -> Fraction:
        return sum((each.expected_damage() * n for each, n in self.prospects.items()), self.settled)


@dataclass(slots=True, eq=False)
class Share:
    """One fighter's part. Creatures of one name are counted together."""

    is_character: bool
    dealt: int = 0
    taken: int = 0
    healed: int = 0
    luck_dealing: Luck = field(default_factory=Luck)
    luck_taking: Luck = field(default_factory=Luck)


@dataclass(slots=True, eq=False)
class WindUpRecord:
    maker: str
    move: str
    needed: Answer
    began_at: int
    answers: dict[str, Answer | None] = field(default_factory=dict)
    missed: set[str] = field(default_factory=set)
    """Those who tried to stop it, and missed."""
    damage: int = 0
    how: str = "coming"


@dataclass(slots=True, eq=False)
class FightRecord:
    began_at: int
    last_blow_at: int
    shares: dict[str, Share] = field(default_factory=dict)
    windups: deque[WindUpRecord] = field(default_factory=lambda: deque(maxlen=MOST_WINDUPS))

    def share_of(self, actor: Actor) -> Share:
        share = self.shares.get(actor.names.name)
        if share is None:
            share = self.shares[actor.names.name] = Share(isinstance(actor, Character))
        return share

    def note_blow(self, tick: int, dealer: Share | None, taker: Share, damage: int) -> None:
        self.last_blow_at = tick
        taker.taken += damage
        if dealer is not None:
            dealer.dealt += damage


class Recaps:
    HEARD = (
        *(facts.Swung, facts.KilledOutright, facts.HitByMistake, facts.Drained),
        *(facts.Engaged, facts.Disengaged, Left, facts.Healed, Drank),
        *(facts.WoundUp, facts.WindUpEnded, facts.Answered, facts.FailedToStop),
    )

    def __init__(self, world: World) -> None:
        self._world = world
        self.latest: dict[int, FightRecord] = {}
        """By the id of each character in the world that has fought, or healed a fighter."""
        self._fights: dict[int, FightRecord] = {}
        """By the id of each who is fighting now."""
        self._windups: dict[int, WindUpRecord] = {}
        """The latest of each who is fighting now."""

    def __call__(self, fact: Fact, scene: Scene) -> None:
        if type(fact) is facts.Swung:
            self._swung(fact)
        elif type(fact) is facts.WoundUp:
            self._wound_up(fact)
        elif type(fact) is facts.WindUpEnded:
            if record := self._windups.get(fact.actor.id):
                record.how = fact.how
        elif type(fact) is facts.Answered:
            if record := self._windups.get(fact.target.id):
                record.answers[fact.actor.names.name] = fact.given
        else:
            self._note(fact)

    def _note(self, fact: Fact) -> None:
        """The rarer facts, for which the cost of `match` is of no account."""
        match fact:
            case facts.Drained():
                self._hurt(fact.source, fact.actor, fact.damage)
            case facts.Engaged():
                self._join(fact.actor, self._join(fact.target, self._fights.get(fact.actor.id)))
            case facts.Disengaged():
                self._fights.pop(fact.actor.id, None)
                if (record := self._windups.pop(fact.actor.id, None)) and record.how == "coming":
                    record.how = "dropped"
            case Left(passage="login"):
                self.latest.pop(fact.actor.id, None)
            case facts.KilledOutright() | facts.HitByMistake():
                self._hurt(fact.actor, fact.target, fact.damage)
            case facts.Healed():
                self._heal(fact.healer or fact.actor, fact.actor, fact.health)
            case Drank():
                self._heal(fact.actor, fact.actor, fact.health or 0)
            case facts.FailedToStop() if record := self._windups.get(fact.target.id):
                record.answers.setdefault(fact.actor.names.name, None)
                record.missed.add(fact.actor.names.name)

    def _join(self, actor: Actor, fight: FightRecord | None) -> FightRecord:
        if actor.id not in self._fights:
            self._fights[actor.id] = fight or FightRecord(self._world.tick, self._world.tick)
            self._remember(actor, self._fights[actor.id])
        return self._fights[actor.id]

    def _remember(self, actor: Actor, fight: FightRecord) -> None:
        if isinstance(actor, Character):
            self.latest[actor.id] = fight

    def _records(self, one: Actor | None, other: Actor) -> tuple[FightRecord, ...]:
        """Two fights that began apart keep their own records, and both hear of what they share."""
        first, second = one and self._fights.get(one.id), self._fights.get(other.id)
        if first is second or not (first and second):
            return (fight,) if (fight := first or second) else ()
        return first, second

    def _swung(self, swung: facts.Swung) -> None:
        attacker, target, outcome = swung.actor, swung.target, swung.outcome
        damage = outcome.amount if outcome.part else 0
        # A fight that began before a restart has no record yet.
        if attacker.id not in self._fights and attacker.target is target:
            self._join(attacker, self._join(target, None))
        prospect, health = outcome.prospect, swung.target_health
        for fight in self._records(attacker, target):
            dealer, taker = fight.share_of(attacker), fight.share_of(target)
            if prospect is not None and dealer.is_character:
                dealer.luck_dealing.add(prospect, damage)
            if prospect is not None and taker.is_character:
                taker.luck_taking.add(prospect, damage)
            other = None if attacker is target else dealer
            fight.note_blow(self._world.tick, other, taker, damage if damage < health else health)
        windup = self._windups.get(attacker.id)
        if windup and (swung.move or swung.force.made != 100) and windup.how == "landed":
            is_its_own = (
                move_name(swung.move) == windup.move if swung.move else windup.needed == "hold"
            )
            windup.damage += damage * is_its_own

    def _hurt(self, source: Actor | None, victim: Actor, damage: int) -> None:
        for fight in self._records(source, victim):
            dealer = fight.share_of(source) if source and source is not victim else None
            fight.note_blow(self._world.tick, dealer, fight.share_of(victim), damage)

    def _heal(self, healer: Actor, patient: Actor, health: int) -> None:
        if fight := self._fights.get(patient.id):
            fight.share_of(healer).healed += health
            if healer.id not in self._fights:
                self._remember(healer, fight)

    def _wound_up(self, fact: facts.WoundUp) -> None:
        fight, earlier = self._fights.get(fact.actor.id), self._windups.get(fact.actor.id)
        turned_on_another = earlier is not None and earlier.how == "coming"
        if fight and not turned_on_another:
            name, windup = fact.actor.names.name, fact.windup
            record = WindUpRecord(name, move_name(windup.move), windup.answer, self._world.tick)
            self._windups[fact.actor.id] = record
            fight.windups.append(record)
