"""Warns of mistakes in moves and in the creatures that make them."""

from collections.abc import Iterator

from content.catalog.catalog import Catalog, zone_of
from content.checks import ContentWarning, check_each, definition_warning
from content.schema.creatures import CreatureDef
from content.schema.moves import Move
from content.schema.values import BASE_ZONE


@check_each("moves")
def moves_without_effect(catalog: Catalog, move_id: str, move: Move) -> Iterator[ContentWarning]:
    """A move that does nothing, a wind-up that is answered by holding back but never counters a
    swing, or a maneuver defined in a zone instead of in world.yaml.
    """
    effects = catalog.base.effects
    if not (move.strikes or move.effects or move.own_effects or move.taunts):
        message = f"the move `{move_id}` does nothing; give it `damage`, `effects` or `own_effects`"
        yield definition_warning("moves that do nothing", message, "moves", move_id)
    elif move.right_answer == "hold" and not any(effects[e].counters for e in move.own_effects):
        message = (
            f"`{move_id}` warns players to hold back, but none of its `own_effects` `counters`; "
            "add `answer: stop` if it is meant to be stopped"
        )
        yield definition_warning("shells that counter nothing", message, "moves", move_id)
    if move.maneuver and zone_of(move_id) != BASE_ZONE:
        message = f"no character can learn `{move_id}`; a maneuver belongs in world.yaml"
        yield definition_warning("maneuvers in zones", message, "moves", move_id, "maneuver")


@check_each("creatures")
def unusable_moves(
    catalog: Catalog, creature_id: str, creature: CreatureDef
) -> Iterator[ContentWarning]:
    """A creature's move that is `stopped_by` a part that it lacks, or that has `aim: chosen`."""
    body = catalog.base.bodies[creature.body]
    for move_id in creature.moves:
        move = catalog.moves[move_id]
        if move.stopped_by and move.stopped_by not in body.aims:
            message = (
                f"`{move_id}` is stopped at the {move.stopped_by}, which the body "
                f"`{creature.body}` lacks, so only a stun can stop it"
            )
            yield definition_warning(
                "moves stopped at a missing part", message, "creatures", creature_id, "moves"
            )
        if move.aim == "chosen":
            message = f"`{move_id}` needs a part; use it in a tactic, as in `strike arm`"
            yield definition_warning(
                "moves that need a part", message, "creatures", creature_id, "moves"
            )


@check_each("creatures")
def missing_breakable_parts(
    catalog: Catalog, creature_id: str, creature: CreatureDef
) -> Iterator[ContentWarning]:
    """A creature whose `encounter` `breaks` a kind of part that its body lacks."""
    for kind in creature.encounter.breaks:
        if kind not in catalog.base.bodies[creature.body].kinds:
            message = f"the body `{creature.body}` has no {kind}, so none can be broken"
            yield definition_warning(
                "missing parts that break", message, "creatures", creature_id, "encounter"
            )


@check_each("creatures")
def missing_potions(
    catalog: Catalog, creature_id: str, creature: CreatureDef
) -> Iterator[ContentWarning]:
    """A tactic that drinks a potion which no spawn of the creature's zone gives it as `gear`."""
    potions = [tactic.argument for tactic in creature.tactics if tactic.action == "quaff"]
    if not potions:
        return
    zone = f"{zone_of(creature_id)}/"
    spawns = (
        each for room, spawns in catalog.spawns.items() if room.startswith(zone) for each in spawns
    )
    gear = (item for spawn in spawns if spawn.creature == creature_id for item in spawn.gear)
    if not any(catalog.items[item].potion for item in gear):
        message = f"a tactic drinks `{potions[0]}`, but no spawn gives it a potion as `gear`"
        yield definition_warning(
            "tactics that drink nothing", message, "creatures", creature_id, "tactics"
        )
