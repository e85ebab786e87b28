"""The help pages that are generated from the data of races, skills, spells and the like."""

from content.schema.base import Base
from content.schema.values import TICKS_PER_SECOND
from content.text.phrases import listed
from server.screen.descriptions.meters import describe_cost
from server.screen.descriptions.moves import describe_maneuver
from world.rules.unit_messages import time_amount, training_points_amount


def _describe_meter(base: Base, meter_id: str) -> str:
    """Return the page of a meter whose builder gave it no description."""
    meter, pulse = base.meters[meter_id], time_amount(base.tables.timing.pulse // TICKS_PER_SECOND)
    sentences = [base.message_text("help-meter", name=base.meter_name(meter_id))]
    if meter.regain and meter.regain != "rest":
        sentences.append(base.message_text("help-meter-regains", amount=meter.regain, time=pulse))
    if meter.empty and (damage := meter.empty.damage):
        sentences.append(base.message_text("help-meter-empty", amount=damage, time=pulse))
    return " ".join(sentences)


def generated_pages(base: Base) -> dict[str, str]:
    """Return a page for each calling, race, maneuver, meter, social, skill and spell."""
    pages = {name: calling.description for name, calling in base.callings.items()}
    for name, race in base.races.items():
        changes = [
            f"{base.own_words.word(statistic)} {change:+}"
            for statistic, change in race.statistics.items()
        ]
        if changes:
            pages[name] = base.message_text(
                "help-race", description=race.description, changes=listed(changes)
            )
        else:
            pages[name] = base.message_text("help-race-unchanged", description=race.description)
        if resisted := [f"{kind} {-percent:+}%" for kind, percent in race.resistances.items()]:
            resistances = base.message_text("help-race-resistances", changes=listed(resisted))
            pages[name] += f" {resistances}"
    if len(base.races) > 1:
        pages["races"] = base.message_text("help-races", names=listed(list(base.races)))
    if len(base.callings) > 1:
        pages["callings"] = base.message_text("help-callings", names=listed(list(base.callings)))
    pages |= {name: describe_maneuver(base, move) for name, move in base.maneuvers.items()}
    for name, meter in base.meters.items():
        if meter.description or (meter.shown != "never" and name not in base.help_synonyms):
            pages[name] = meter.description or _describe_meter(base, name)
    for name, social in base.socials.items():
        pages[name] = base.message_text(
            "help-social" if social.at else "help-social-alone", name=name
        )
    for name, skill in base.skills.items():
        cost = training_points_amount(skill.cost)
        pages[name] = base.message_text("help-skill", description=skill.description, cost=cost)
    for name, spell in base.player_spells.items():
        page = base.message_text(
            "help-spell",
            description=spell.description,
            rank=spell.rank,
            school=spell.school,
            cost=describe_cost(base, spell.cost),
        )
        if spell.effects:
            seconds = next(iter(spell.effects.values())) // TICKS_PER_SECOND
            page = base.message_text("help-spell-lasting", page=page, time=time_amount(seconds))
        pages[name] = page
    return pages
