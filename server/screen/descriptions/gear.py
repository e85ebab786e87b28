"""What an item does for whoever reads of it, alone or beside another."""

from content.catalog.defaults import ItemType
from content.schema.base import Base
from content.schema.values import TICKS_PER_SECOND
from content.schema.zone import Potion
from content.text.phrases import clause, definite
from server.screen.text import spoken_time
from world.model.entities import Character
from world.rules.gear_levels import effective_level, gear_score, scaled_to_user


def format_pounds(weight: object) -> str:
    return f"{weight:.1f}".removesuffix(".0")


def item_figures(base: Base, kind: ItemType, user: Character | None = None) -> str:
    """What an item does, in a few words: for this user, or else at its full strength."""
    used = scaled_to_user(base, kind, user.level) if user and kind.slot else kind
    figures = []
    if weapon := used.armament:
        figures = [f"{weapon.style}, rating {weapon.factor}, {weapon.damage} {weapon.damage_type}"]
        figures += ["two hands"] if kind.two_handed else []
    elif kind.slot:
        figures = [kind.slot]
        figures += (
            [f"armor {used.armor_factor}"] if kind.armor_factor or not kind.statistics else []
        )
    elif potion := kind.definition.potion:
        figures = _potion_figures(base, potion)
    if kind.slot:
        figures += [f"{name} {points:+}" for name, points in used.statistics.items()]
    if container := kind.definition.container:
        figures.append(f"holds {format_pounds(container.holds)} lb")
    if user and used is not kind:
        figures.append(f"as level {effective_level(base, kind, user.level)}")
    return ", ".join(figures)


def _potion_figures(base: Base, potion: Potion) -> list[str]:
    figures = [
        f"{base.effects[effect].name} for {spoken_time(ticks // TICKS_PER_SECOND)}"
        for effect, ticks in potion.effects.items()
    ]
    figures += [f"{potion.heals} health"] if potion.heals else []
    figures += [f"{potion.essence} essence"] if potion.essence else []
    return [*figures, "cures ills"] if potion.cures else figures


def _measures(base: Base, kind: ItemType, user: Character) -> dict[str, object]:
    used, working = scaled_to_user(base, kind, user.level), effective_level(base, kind, user.level)
    level = kind.definition.level
    measures: dict[str, object] = {"Level": level if used is kind else f"{level}, as {working}"}
    if weapon := used.armament:
        measures["Rating"] = weapon.factor
        measures["Damage"] = f"{weapon.damage} {weapon.damage_type}"
        measures["Your skill"] = f"{weapon.style} {user.progress.skills.get(weapon.style or '', 0)}"
        measures["Hands"] = 2 if kind.two_handed else 1
    else:
        measures |= {"Worn as": kind.slot, "Armor": used.armor_factor}
    measures |= {name.capitalize(): f"{points:+}" for name, points in used.statistics.items()}
    return measures | {"Pounds": format_pounds(kind.pounds)}


def comparison_rows(base: Base, one: ItemType, other: ItemType, user: Character) -> list[list[str]]:
    """A row for each measure that either has."""
    sides = _measures(base, one, user), _measures(base, other, user)
    return [[name, *(str(side.get(name, 0)) for side in sides)] for name in sides[0] | sides[1]]


def comparison_verdict(base: Base, one: ItemType, other: ItemType, user: Character) -> str:
    lead = gear_score(base, one, user.level)[0] - gear_score(base, other, user.level)[0]
    if not lead:
        return "Their numbers come out even."
    better = definite((one if lead > 0 else other).definition.name)
    return f"{clause(better, 'have')} the higher numbers."
