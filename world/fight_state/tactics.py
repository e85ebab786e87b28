"""Aggression, aim, and the tactics that override them while their conditions hold.

An actor's "orders" are those of its tactics whose conditions held at its last turn.
"""

from collections.abc import Collection
from functools import lru_cache

from content.schema.tactics import NO_AIM, Action, Tactic, aim_from_word
from content.text.messages import Message
from world.fight_state.creature_aggression import show_bearing
from world.fight_state.engagement import warn_if_part_missing
from world.model.entities import Actor, Character, Creature
from world.model.facts import Notice
from world.model.facts.fighting import ChangedAggression
from world.model.refusal import Refusal
from world.model.world import World
from world.rules.fight_conditions import condition_holds

MOST_TACTICS = 12


def active_tactics(
    world: World, actor: Actor, foe: Actor | None = None, actions: Collection[Action] = ()
) -> tuple[Tactic, ...]:
    """Return the actor's tactics whose conditions hold now, the narrowest condition first.

    They are judged against `foe` or, if none is given, against the actor's target. If `actions` are
    given, only the tactics that have one of them are judged.
    """
    target = foe or actor.combat.target
    found: tuple[Tactic, ...] = ()
    for tactic in actor.tactics:
        if actions and tactic.action not in actions:
            continue
        if condition_holds(world, actor, target, tactic.condition):
            found += (tactic,)
    return _narrowest_first(found) if len(found) > 1 else found


@lru_cache(maxsize=1024)  # A caster sorts the same few on every turn.
def _narrowest_first(tactics: tuple[Tactic, ...]) -> tuple[Tactic, ...]:
    return tuple(sorted(tactics, key=lambda tactic: tactic.condition.coverage))


def first_tactic_for(orders: tuple[Tactic, ...], action: str) -> Tactic | None:
    """Return the first of the tactics that has this action, such as `flee`, or None."""
    for tactic in orders:
        if tactic.action == action:
            return tactic
    return None


def aggression_under(actor: Actor, orders: tuple[Tactic, ...]) -> int:
    """Return the aggression that these active tactics set, or else the actor's own."""
    order = first_tactic_for(orders, "aggression")
    return int(order.argument) if order else actor.aggression


def aim_under(actor: Actor, orders: tuple[Tactic, ...]) -> str:
    """Return the aim that these active tactics set, or else the actor's own."""
    order = first_tactic_for(orders, "aim")
    return aim_from_word(order.argument) if order else actor.aim


def update_active_tactics(world: World, actor: Actor) -> None:
    """Work out which tactics hold this turn, and report any change of aggression or aim."""
    combat = actor.combat
    earlier, combat.orders = combat.orders, active_tactics(world, actor, combat.target)
    if earlier != combat.orders and actor.room.rules.uses_aggression_and_aim:
        _report_new_settings(world, actor, earlier)


def _report_new_settings(world: World, actor: Actor, earlier: tuple[Tactic, ...]) -> None:
    """Report how the actor's orders differ in aggression and aim from its earlier ones."""
    for action, own in (("aggression", actor.aggression), ("aim", actor.aim or NO_AIM)):
        order = first_tactic_for(actor.combat.orders, action)
        if order == first_tactic_for(earlier, action):
            continue
        terms = world.base.own_words
        if order:
            message = Message("tactic-began", tactic=order.worded(terms))
        else:
            message = Message("tactic-ended", action=terms.command(action), setting=own)
        world.emit(Notice(actor, message, "notice"))
    if isinstance(actor, Creature) and actor.type.encounter.rhythm:
        show_bearing(world, actor, aggression_under(actor, actor.combat.orders))
    elif isinstance(actor, Creature):
        change = aggression_under(actor, actor.combat.orders) - aggression_under(actor, earlier)
        if change:
            world.emit(ChangedAggression(actor, change > 0))


def _warn_if_overridden(world: World, character: Character, action: str) -> None:
    """Tell a character if the room's rules or a tactic override the setting that it just made."""
    if not character.room.rules.uses_aggression_and_aim:
        world.emit(
            Notice(character, Message("setting-idle", rules=character.room.rules.name), "notice")
        )
    elif order := first_tactic_for(character.combat.orders, action):
        world.emit(
            Notice(
                character,
                Message("setting-overridden", tactic=order.worded(world.base.own_words)),
                "notice",
            )
        )


def check_aggression(aggression: int) -> None:
    if not 0 <= aggression <= 100:
        raise Refusal("aggression-out-of-range")


def set_aggression(world: World, character: Character, aggression: int) -> None:
    check_aggression(aggression)
    character.aggression = aggression
    message_id = "set-aggression-fighting" if character.combat.target else "set-aggression"
    world.emit(Notice(character, Message(message_id, aggression=aggression)))
    _warn_if_overridden(world, character, "aggression")


def check_aim(world: World, character: Character, aim: str) -> None:
    """Refuse an aim at a part that no body has, or by a character with no rank in targeting."""
    if aim != NO_AIM and aim not in world.base.aims:
        raise Refusal("aim-unknown-part", part=aim)
    if aim != NO_AIM and not character.stats.sheet.targeting_ranks:
        raise Refusal("aim-needs-rank")


def set_aim(world: World, character: Character, aim: str) -> None:
    check_aim(world, character, aim)
    character.aim = aim_from_word(aim)
    world.emit(
        Notice(
            character, Message("set-aim" if character.aim else "stopped-aiming", aim=character.aim)
        )
    )
    _warn_if_overridden(world, character, "aim")
    warn_if_part_missing(world, character)


def add_tactic(world: World, character: Character, tactic: Tactic) -> None:
    """Add a tactic to a character, or refuse one that it could not use.

    It replaces a tactic with the same action and condition. A tactic to flee also replaces any
    other whose condition has the same subject.
    """
    if tactic.action == "aim":
        check_aim(world, character, tactic.argument)
    if tactic.action == "cast" and tactic.argument not in world.base.player_spells:
        raise Refusal("tactic-unknown-spell", spell=tactic.argument)
    if tactic.action == "use":
        _check_maneuver(world, character, tactic)
    if (meter := tactic.condition.meter) and meter not in world.base.meters:
        raise Refusal("tactic-unknown-meter", meter=meter)
    kept = [other for other in character.tactics if not _replaces(tactic, other)]
    if len(kept) >= MOST_TACTICS:
        raise Refusal("tactic-too-many", most=MOST_TACTICS)
    set_tactics(character, (*kept, tactic))


def _check_maneuver(world: World, character: Character, tactic: Tactic) -> None:
    move = world.base.maneuvers.get(tactic.move)
    if move is None:
        raise Refusal("tactic-unknown-maneuver", move=tactic.move)
    if move.aim == "chosen" and not tactic.part:
        raise Refusal("tactic-needs-part", move=tactic.move)
    if move.aim == "chosen":
        check_aim(world, character, tactic.part)
    elif tactic.part:
        raise Refusal("tactic-takes-no-part", move=tactic.move, part=tactic.part)


def _replaces(new: Tactic, old: Tactic) -> bool:
    """Return whether adding the new tactic removes the old one."""
    if new.action != old.action or (new.action in ("cast", "quaff", "use") and new != old):
        return False
    same_subject = (new.condition.subject, new.condition.name) == (
        old.condition.subject,
        old.condition.name,
    )
    return new.condition == old.condition or (new.action == "flee" and same_subject)


def set_tactics(character: Character, tactics: tuple[Tactic, ...]) -> None:
    """Replace the character's tactics, and stop obeying any that were removed."""
    character.tactics = tactics
    character.combat.orders = tuple(order for order in character.combat.orders if order in tactics)
