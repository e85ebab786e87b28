"""The odds before a blow, and the reasons after it."""

from content.text.phrases import capitalised, listed
from server.commands.framework.arguments import foe_here
from server.commands.framework.registry import command
from server.game.player import Player
from server.screen.descriptions.score import combat_stat_lines
from server.screen.fights.chances import creature_move_lines, format_odds, maneuver_rows
from server.screen.fights.why import explain_swing
from server.screen.text import styled
from world.fight_state.swing_inputs import aimable_parts
from world.fighting.odds import (
    AGGRESSIONS,
    SwingPair,
    aggression_and_aim,
    odds_of_casting,
    swings_between,
    swings_by_aim,
)
from world.fighting.spells import is_helpful, knows
from world.model.entities import Actor, Creature
from world.model.refusal import Refusal

Row = tuple[object, ...]


@command("Fighting", "consider", "con")
def odds(player: Player, text: str) -> None:
    """See your exact chances against someone, before the first blow or in the thick of it.

        odds rat
        odds        your foe

    Damage is the average for one swing, misses included. It leaves out what stuns, bleeding and
    killing blows may add. Each hostile spell that you know has its chance and its average damage
    at each aggression. So have your maneuvers, and the foe's moves, answered and not.
    """
    character = player.character
    foe = foe_here(player, text) if text else character.target
    if foe is None or foe is character:
        raise Refusal("Odds against what? Try `odds rat`.")
    if isinstance(foe, Creature) and foe.type.protected:
        raise Refusal(f"{capitalised(foe.names.name)} can't be attacked.")
    rules = character.room.rules
    now, aim = aggression_and_aim(player.world, character, foe)
    swings = swings_between(player.world, character, foe)
    aiming = (
        f", aiming at the {aim}" if aim in foe.body.aims and rules.uses_aggression_and_aim else ""
    )
    player.write(f"Against {foe.names.name} (level {foe.level}){aiming}", "title")
    if rules.uses_aggression_and_aim:
        _by_aggression(player, swings, now)
        _by_part(player, swings, foe)
    else:
        (hit, dealt), (hurt, taken) = map(format_odds, swings.odds_at(now))
        player.write(
            f"You hit {hit} of the time, for {dealt} a swing. You are hit {hurt} of the time, for "
            f"{taken} a swing. Aggression and aim have no effect under the {rules.name} rules."
        )
    _by_spell(player, foe, now)
    _by_move(player, foe, now)
    if player.is_staff:
        heading = f"{capitalised(foe.names.possessive)} terms, at aggression {foe.aggression}%:"
        player.write("\n  ".join((heading, *combat_stat_lines(foe))), "quiet")


def _show(player: Player, headings: tuple[str, ...], spoken: str, rows: list[Row]) -> None:
    if player.display.screen_reader:
        player.write("\n".join(spoken.format(*row) for row in rows))
    else:
        player.table(headings, rows)


def _settings(now: int) -> dict[int, str]:
    """The aggressions to show, with their labels."""
    return {at: f"{at} (now)" if at == now else str(at) for at in sorted({*AGGRESSIONS, now})}


def _by_aggression(player: Player, swings: SwingPair, now: int) -> None:
    rows: list[Row] = []
    for setting, label in _settings(now).items():
        hitting, being_hit = swings.odds_at(setting)
        rows.append((label, *format_odds(hitting), *format_odds(being_hit)))
    spoken = "At aggression {}, you hit {} for {} a swing, and are hit {} for {}."
    _show(player, ("Aggression", "You hit", "Dealt", "Get hit", "Taken"), spoken, rows)


def _by_part(player: Player, swings: SwingPair, foe: Actor) -> None:
    rows: list[Row] = []
    aimable = aimable_parts(player.character, foe)
    for aim, swing in swings_by_aim(swings.outgoing, foe.body, aimable).items():
        chances = swing.odds()
        rows.append((aim, chances.figures["to_hit"], *format_odds(chances)))
    spoken = "With aim {0}, you hit {2} for {3}."
    _show(player, ("Aim", "To hit", "You hit", "Dealt"), spoken, rows)


def _by_spell(player: Player, foe: Actor, now: int) -> None:
    """A column for each hostile spell that the player knows, and a row for each aggression."""
    character = player.character
    spells = {
        name: spell
        for name, spell in player.world.base.spells.items()
        if knows(character, name, spell) and not is_helpful(spell)
    }

    def figures(name: str, aggression: int) -> str:
        chance, dealt = format_odds(odds_of_casting(player.world, character, foe, name, aggression))
        return f"{chance} for {dealt}" if spells[name].damage else chance

    def sentence(aggression: int) -> str:
        return listed([f"{name} lands {figures(name, aggression)}" for name in spells]) + "."

    if not spells:
        return
    settings = _settings(now).items()
    if not character.room.rules.uses_aggression_and_aim:
        player.write(capitalised(sentence(now)))
    elif player.display.screen_reader:
        player.write("\n".join(f"At aggression {label}, {sentence(at)}" for at, label in settings))
    else:
        rows = [(label, *(figures(name, at) for name in spells)) for at, label in settings]
        player.table(("Aggression", *map(capitalised, spells)), rows)


def _by_move(player: Player, foe: Actor, aggression: int) -> None:
    world, character = player.world, player.character
    if rows := maneuver_rows(world, character, foe, aggression):
        _show(player, ("Maneuver", "You hit", "Dealt"), "With {}, you hit {} for {}.", rows)
    if lines := creature_move_lines(world, character, foe, aggression):
        player.write(f"{capitalised(foe.names.possessive)} moves", "title")
        player.send(styled("\n".join(lines), "plain", player.display, hang=2))


@command("Fighting")
def why(player: Player, text: str) -> None:
    """Go through your last swing, and the last one at you, step by step.

    You see every term on your own side, and only the total on the other.
    """
    exchanges = [found for found in (player.view.last_swing, player.view.last_swing_at_me) if found]
    if not exchanges:
        raise Refusal("No blow has been struck yet. Ask again after a swing.")
    for exchange in exchanges:
        heading, steps = explain_swing(exchange, player.is_staff)
        player.write(heading, "title")
        player.write(steps)
