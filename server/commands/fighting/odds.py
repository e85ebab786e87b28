"""The commands `odds`, which predicts a swing, and `why`, which explains the last one."""

import math
from collections.abc import Sequence
from math import ceil

from content.text.messages import Message
from content.text.phrases import capitalised, listed
from server.commands.framework.arguments import foe_here
from server.commands.framework.registry import command
from server.commands.help.help_pages import Manuals
from server.game.player import Player
from server.screen.descriptions.encounters import encounter_lines, part_line
from server.screen.descriptions.score import combat_stat_lines
from server.screen.fights.chances import creature_move_lines, format_odds, maneuver_rows
from server.screen.fights.why import explain_swing
from server.screen.text import styled
from world.fight_state.swing_inputs import aimable_parts
from world.fighting.move_choice import whole_seconds
from world.fighting.odds import (
    AGGRESSIONS,
    SwingPair,
    aggression_and_aim,
    odds_of_casting,
    swings_between,
    swings_by_aim,
)
from world.fighting.spells import is_helpful, knows_spell
from world.model.entities import Actor, Creature
from world.model.refusal import Refusal
from world.rules.encounters import breakable_parts
from world.rules.meters import times_affordable
from world.rules.unit_messages import seconds_amount
from world.stories.meter_drains import points_drained


@command("Fighting", "consider", "con", chainable=True, works_unseen=True)
def odds(player: Player, text: str, manuals: Manuals) -> None:
    """See your exact chances against someone, before the first blow or in the thick of it.

        odds rat
        odds        your foe

    Damage is the average for one swing, misses included. It leaves out what stuns, bleeding and
    killing blows may add. <spells:Each hostile spell that you know has its chance and its average
    damage at each aggression. So have your maneuvers, and|Your maneuvers have their chances and
    their average damage. So have> the foe's moves, answered and not.
    """
    character = player.character
    foe = foe_here(player, text) if text else character.combat.target
    if foe is None or foe is character:
        raise Refusal("odds-against-what", foe=manuals.of(player.world.catalog).example_foe)
    if isinstance(foe, Creature) and foe.type.protected:
        raise Refusal("odds-protected", name=foe.names.name)
    rules = character.room.rules
    now, aim = aggression_and_aim(player.world, character, foe)
    swings = swings_between(player.world, character, foe)
    name, level = foe.names.name, foe.level
    if aim in foe.stats.body.aims and rules.uses_aggression_and_aim:
        player.tell("odds-heading-aimed", name=name, level=level, part=aim, tone="title")
    else:
        player.tell("odds-heading", name=name, level=level, tone="title")
    if rules.uses_aggression_and_aim:
        _show_aggressions(player, swings, now)
        _show_aims(player, swings, foe)
    else:
        outgoing, incoming = swings.odds_at(now)
        hit, dealt = format_odds(player.world.base, outgoing)
        hurt, taken = format_odds(player.world.base, incoming)
        player.tell(
            "odds-without-aggression",
            hit=hit,
            dealt=dealt,
            hurt=hurt,
            taken=taken,
            rules=rules.name,
        )
    _show_spells(player, foe, now)
    _show_moves(player, foe, now)
    if isinstance(foe, Creature):
        _show_encounter(player, swings, foe)
    _show_meters(player)
    if player.is_staff:
        heading = player.message_text(
            "odds-foe-terms", whose=foe.names.possessive, aggression=foe.aggression
        )
        player.write("\n  ".join((heading, *combat_stat_lines(player.world.base, foe))), "quiet")


def _show(
    player: Player,
    headings: Sequence[Message],
    rows: Sequence[Sequence[object]],
    spoken: list[Message],
) -> None:
    """Write the rows as a table or, for a screen reader, the `spoken` sentence of each."""
    if player.display.screen_reader:
        player.write("\n".join(map(player.message_text, spoken)))
    else:
        player.table(headings, rows)


def _aggression_labels(player: Player, now: int) -> dict[int, str]:
    """Return the aggressions to show, each with its label. The current one is marked."""
    labels = {aggression: str(aggression) for aggression in sorted({*AGGRESSIONS, now})}
    labels[now] = player.message_text("odds-current-aggression", aggression=now)
    return labels


def _show_aggressions(player: Player, swings: SwingPair, now: int) -> None:
    rows, spoken = [], []
    for aggression, label in _aggression_labels(player, now).items():
        outgoing, incoming = swings.odds_at(aggression)
        hit, dealt = format_odds(player.world.base, outgoing)
        hurt, taken = format_odds(player.world.base, incoming)
        rows.append((label, hit, dealt, hurt, taken))
        spoken.append(
            Message(
                "odds-at-aggression", aggression=label, hit=hit, dealt=dealt, hurt=hurt, taken=taken
            )
        )
    _show(
        player,
        (
            Message("heading-aggression"),
            Message("heading-you-hit"),
            Message("heading-dealt"),
            Message("heading-get-hit"),
            Message("heading-taken"),
        ),
        rows,
        spoken,
    )


def _show_aims(player: Player, swings: SwingPair, foe: Actor) -> None:
    rows, spoken = [], []
    aimable = aimable_parts(player.character, foe)
    for part, swing in swings_by_aim(swings.outgoing, foe.stats.body, aimable).items():
        chances = swing.odds()
        hit, dealt = format_odds(player.world.base, chances)
        rows.append((part, chances.figures["to_hit"], hit, dealt))
        spoken.append(Message("odds-with-aim", part=part, hit=hit, dealt=dealt))
    _show(
        player,
        (
            Message("heading-aim"),
            Message("heading-to-hit"),
            Message("heading-you-hit"),
            Message("heading-dealt"),
        ),
        rows,
        spoken,
    )


def _show_spells(player: Player, foe: Actor, now: int) -> None:
    """Show the odds of each hostile spell that the player knows, at each aggression."""
    character = player.character
    spells = {
        name: spell
        for name, spell in player.world.base.spells.items()
        if knows_spell(character, name, spell) and not is_helpful(spell)
    }

    def figures(name: str, aggression: int) -> str:
        chances = odds_of_casting(player.world, character, foe, name, aggression)
        chance, dealt = format_odds(player.world.base, chances)
        if spells[name].damage:
            return player.message_text("odds-spell-figures", chance=chance, dealt=dealt)
        return chance

    def clauses(aggression: int) -> str:
        each = [
            Message("odds-spell-lands", spell=name, figures=figures(name, aggression))
            for name in spells
        ]
        return listed([player.message_text(clause) for clause in each])

    if not spells:
        return
    labels = _aggression_labels(player, now).items()
    if not character.room.rules.uses_aggression_and_aim:
        player.tell("odds-spells", spells=clauses(now))
    elif player.display.screen_reader:
        lines = [
            Message("odds-spells-at-aggression", aggression=label, spells=clauses(aggression))
            for aggression, label in labels
        ]
        player.write("\n".join(map(player.message_text, lines)))
    else:
        rows = [
            (label, *(figures(name, aggression) for name in spells)) for aggression, label in labels
        ]
        player.table((Message("heading-aggression"), *map(capitalised, spells)), rows)


def _show_moves(player: Player, foe: Actor, aggression: int) -> None:
    """Show the odds of the player's maneuvers, and what the foe's moves would cost."""
    world, character = player.world, player.character
    if rows := maneuver_rows(world, character, foe, aggression):
        spoken = [
            Message("odds-with-maneuver", maneuver=name, hit=hit, dealt=dealt)
            for name, hit, dealt in rows
        ]
        _show(
            player,
            (Message("heading-maneuver"), Message("heading-you-hit"), Message("heading-dealt")),
            rows,
            spoken,
        )
    if lines := creature_move_lines(world, character, foe, aggression):
        player.tell("odds-foe-moves", whose=capitalised(foe.names.possessive), tone="title")
        player.send(styled("\n".join(lines), "plain", player.display, hang=2))


def _show_meters(player: Player) -> None:
    """Show how often the player can pay for each spell and maneuver, and how long drains allow."""
    world, character = player.world, player.character
    costs = {name: move.cost for name, move in character.stats.maneuvers.items()} | {
        name: spell.cost
        for name, spell in world.base.spells.items()
        if knows_spell(character, name, spell) and not is_helpful(spell)
    }
    uses = [
        player.message_text("odds-uses-left", name=name, count=times_affordable(character, cost))
        for name, cost in costs.items()
        if any(cost.values())
    ]
    if uses:
        player.tell("odds-uses", uses=listed(uses))
    for meter_id in character.stats.max_meters:
        points = character.meters[meter_id]
        if points and (drained := points_drained(world, character, meter_id)):
            ticks = math.ceil(points / drained) * world.tables.timing.pulse
            player.tell(
                "odds-meter-lasts",
                meter=world.base.meter_name(meter_id),
                time=seconds_amount(whole_seconds(ticks)),
                tone="danger",
            )


def _show_encounter(player: Player, swings: SwingPair, foe: Creature) -> None:
    """Show what breaking each of the foe's parts takes and does, then its clock and its party."""
    world, aimable, lines = player.world, aimable_parts(player.character, foe), []
    for part in breakable_parts(world, foe):
        line = part_line(world.base, foe, part)
        if part.kind in aimable and not part.is_broken:
            damage = swings.outgoing._replace(aim=aimable[part.kind]).odds().expected_damage
            count = ceil(part.damage_left / damage)
            estimate = Message(
                "odds-part-swing" if count == 1 else "odds-part-swings", swings=count
            )
            line += f" {player.message_text(estimate)}"
        lines.append(line)
    if lines := lines + encounter_lines(world, foe):
        player.send(styled("\n".join(lines), "plain", player.display, hang=2))


@command("Fighting", chainable=True)
def why(player: Player, text: str) -> None:
    """Go through your last swing, and the last one at you, step by step.

    You see every term on your own side, and only the total on the other.
    """
    exchanges = [found for found in (player.view.last_swing, player.view.last_swing_at_me) if found]
    if not exchanges:
        raise Refusal("why-no-swing")
    for exchange in exchanges:
        heading, steps = explain_swing(player.world.base, exchange, player.is_staff)
        player.write(heading, "title")
        player.write(steps)
