"""The limits that hold on a run of an expedition: on healing, on potions and on moving on."""

from dataclasses import replace

from content.catalog.defaults import CreatureType, creature_type
from content.catalog.expeditions import dealt_creature
from world.model.entities import Actor, Creature, Item, Room
from world.model.expeditions import ExpeditionRun, RunMember
from world.model.refusal import Refusal
from world.model.world import World


def run_in(room: Room) -> ExpeditionRun | None:
    return room.instance.run if room.instance else None


def run_member(actor: Actor) -> RunMember | None:
    """Return the actor's part in the run that it is on, or None if it is on none."""
    run = run_in(actor.room)
    return run.members.get(actor.name) if run and not isinstance(actor, Creature) else None


def mendable_health(actor: Actor) -> int:
    """Return the most health that a spell, an effect or a perk could give the actor now.

    On a run, each point that they give lowers `mendable_to` by one. So they heal half of any wound,
    and waiting for more essence gains nothing.
    """
    missing = actor.stats.max_health - actor.health
    if member := run_member(actor):
        return max(0, min(missing, (member.mendable_to - actor.health) // 2))
    return missing


def may_drink(actor: Actor, potion: Item) -> bool:
    """Return False for any potion but a run's own doses, if the actor is on a run."""
    return potion.stays_inside or not run_member(actor)


def foes_left(room: Room) -> list[Creature]:
    occupants = room.occupants.values()
    return [one for one in occupants if isinstance(one, Creature) and not one.type.protected]


def check_may_go_on(actor: Actor) -> None:
    """Refuse to let a member of a run leave its room before the whole party is ready."""
    run, member = run_in(actor.room), run_member(actor)
    if not (run and member):
        return
    if member.has_fallen or run.is_over:
        raise Refusal("expedition-over" if run.is_over else "expedition-you-fell")
    if foes := foes_left(actor.room):
        raise Refusal("expedition-way-barred", name=foes[0].names.name)
    for character in actor.room.characters.values():
        if character.boons_offered:
            waiting = "expedition-choose-first" if character is actor else "expedition-wait-for"
            raise Refusal(waiting, name=character.name)


def creature_type_in(world: World, room: Room, creature_id: str) -> CreatureType:
    """Return a creature's type, which is stronger or weaker if a run has dealt it in this room."""
    run, catalog = run_in(room), world.catalog
    for stage in run.stages if run else ():
        if run and (fight := stage.fights.get(room.id)) and creature_id in fight.creatures:
            players = len(run.party)
            dealt = dealt_creature(catalog, creature_id, run.expedition, fight, run.tier, players)
            kind = creature_type(creature_id, dealt, world.base, catalog.moves)
            return replace(kind, leaves_corpse=False, wanders=False)
    return world.creature_type(creature_id)
