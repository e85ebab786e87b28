"""The record of a fight, kept from its facts for `recap`. Those in one fight share one record."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from content.schema.moves import move_name
from content.schema.values import Answer
from server.screen.fights.luck import Luck
from world.entities import Actor, Character
from world.facts import Fact, Scene
from world.fighting import facts
from world.items.facts import Drank
from world.places.facts import Left
from world.state import World

MOST_WINDUPS = 20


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
    missed: tuple[str, ...] = ()
    """Those who tried to stop it, and missed."""
    damage: int = 0
    how: str = "coming"


@dataclass(slots=True, eq=False)
class FightRecord:
    began_at: int
    last_blow_at: int
    shares: dict[str, Share] = field(default_factory=dict)
    windups: list[WindUpRecord] = field(default_factory=list)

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


Records = tuple[dict[int, FightRecord], dict[int, FightRecord], dict[int, WindUpRecord]]


class Recaps:
    def __init__(self, world: World) -> None:
        self._world = world
        self.latest: dict[int, FightRecord] = {}
        """By the id of each character in the world that has fought, or healed a fighter."""
        self._fights: dict[int, FightRecord] = {}
        """By the id of each who is fighting now."""
        self._windups: dict[int, WindUpRecord] = {}
        """The latest of each who is fighting now."""
        self._hearers: dict[type, Callable[[Any], None]] = {
            facts.Swung: self._swung,
            facts.Engaged: self._engaged,
            facts.Disengaged: self._disengaged,
            facts.KilledOutright: lambda fact: self._hurt(fact.actor, fact.target, fact.damage),
            facts.HitByMistake: lambda fact: self._hurt(fact.actor, fact.target, fact.damage),
            facts.Drained: lambda fact: self._hurt(fact.source, fact.actor, fact.damage),
            facts.Healed: lambda it: self._heal(it.healer or it.actor, it.actor, it.health),
            facts.WoundUp: self._wound_up,
            facts.WindUpEnded: self._wind_up_ended,
            facts.Answered: self._answered,
            facts.FailedToStop: self._failed_to_stop,
            Drank: lambda fact: self._heal(fact.actor, fact.actor, fact.health or 0),
            Left: self._left,
        }

    @property
    def records(self) -> Records:
        """All that a restart carries."""
        return self.latest, self._fights, self._windups

    @records.setter
    def records(self, records: Records) -> None:
        self.latest, self._fights, self._windups = records

    def hear(self, fact: Fact, scene: Scene) -> None:
        if hearer := self._hearers.get(type(fact)):
            hearer(fact)

    def _engaged(self, fact: facts.Engaged) -> None:
        self._join(fact.actor, self._join(fact.target, self._fights.get(fact.actor.id)))

    def _disengaged(self, fact: facts.Disengaged) -> None:
        self._fights.pop(fact.actor.id, None)
        if (record := self._windups.pop(fact.actor.id, None)) and record.how == "coming":
            record.how = "dropped"

    def _left(self, fact: Left) -> None:
        if fact.passage == "login":
            self.latest.pop(fact.actor.id, None)

    def _join(self, actor: Actor, fight: FightRecord | None) -> FightRecord:
        if actor.id not in self._fights:
            self._fights[actor.id] = fight or FightRecord(self._world.tick, self._world.tick)
            self._remember(actor, self._fights[actor.id])
        return self._fights[actor.id]

    def _remember(self, actor: Actor, fight: FightRecord) -> None:
        if isinstance(actor, Character):
            self.latest[actor.id] = fight

    def _fights_of(self, one: Actor | None, other: Actor) -> tuple[FightRecord, ...]:
        """Two fights that began apart keep their own records, and both hear of what they share."""
        first, second = one and self._fights.get(one.id), self._fights.get(other.id)
        if first is second or not (first and second):
            return (fight,) if (fight := first or second) else ()
        return first, second

    def _swung(self, swung: facts.Swung) -> None:
        attacker, target, outcome = swung.actor, swung.target, swung.outcome
        damage = outcome.amount if outcome.part else 0
        prospect, health = outcome.prospect, swung.target_health
        for fight in self._fights_of(attacker, target):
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
        for fight in self._fights_of(source, victim):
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
            del fight.windups[:-MOST_WINDUPS]

    def _wind_up_ended(self, fact: facts.WindUpEnded) -> None:
        if record := self._windups.get(fact.actor.id):
            record.how = fact.how

    def _answered(self, fact: facts.Answered) -> None:
        if record := self._windups.get(fact.target.id):
            record.answers[fact.actor.names.name] = fact.given

    def _failed_to_stop(self, fact: facts.FailedToStop) -> None:
        if record := self._windups.get(fact.target.id):
            record.answers.setdefault(fact.actor.names.name, None)
            record.missed += (fact.actor.names.name,)
