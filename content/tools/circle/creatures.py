"""Converts mobs to creatures, which keep their level and behavior but none of their numbers."""

import re
from collections import Counter

from content.schema.base import Base
from content.tools.circle.common_fields import common_fields, noun_phrase
from content.tools.circle.id_index import IdIndex
from content.tools.circle.report import Guessed, ImportReport, LeftOut
from content.tools.circle.source_records import CircleWorld, Mob, MobFlag, Wear
from content.tools.circle.text_cleanup import words_of
from content.tools.circle.word_hints import ATTACKS, BODIES, BUILDS, CLERGY, suggested
from content.tools.circle.zone_writer import Fields, KeptWhenEmpty

_GUILDMASTER = re.compile(r"guild[ -]?(?:master|mistress)", re.IGNORECASE)
_LIKENESS = re.compile(r"-(?:\w+ed|like)$", re.IGNORECASE)
_SLEEPING, _STANDING = 4, 8
_FEWEST_MOBS_JUDGED = 20
_PRONOUNS = {1: "he", 2: "she"}
_ATTACK_SPELLS = ((16, "lightning"), (8, "frost"), (1, "spark"))
_NATURAL_WEAPONS = {"sting": "sting", "bite": "teeth", "claw": "claws"}
_ACCOUNTED_FOR = sum(MobFlag)


def shop_stock(source: CircleWorld, report: ImportReport) -> dict[int, list[int]]:
    """Return the objects that each shopkeeper sells, across all of its shops."""
    stock: dict[int, dict[int, None]] = {}
    for shop in source.shops:
        subject = f"shop {shop.vnum}"
        if shop.keeper not in source.mobs:
            report.note(LeftOut.MISSING_KEEPER, subject)
            continue
        report.note(LeftOut.SHOP_TERMS, subject)
        products = stock.setdefault(shop.keeper, {})
        for vnum in shop.products:
            if vnum in source.objects and source.objects[vnum].wear & Wear.TAKE:
                products[vnum] = None
            else:
                report.note(LeftOut.MISSING_PRODUCT, f"{subject} (object {vnum})")
    return {keeper: list(products) for keeper, products in stock.items()}


def choose_body(name: str, keywords: str) -> str:
    """Guess a mob's body from its main noun: a guard dog is a dog, a dragon hunter no dragon."""
    phrase = noun_phrase(name)
    if body := suggested(BODIES, phrase[:1]):
        return body
    named = set(words_of(name))
    # In `pig-nosed` the pig is only a likeness.
    plain = " ".join(word for word in keywords.split() if not _LIKENESS.search(word))
    further = [word for word in words_of(plain) if word not in named]
    clues = [body for word in (*further, *phrase) if (body := suggested(BODIES, [word]))]
    is_trade = bool(phrase) and phrase[0].endswith(("man", "keeper", "master", "catcher", "monger"))
    return "humanoid" if is_trade or not clues or "humanoid" in clues else clues[0]


def standing_position(source: CircleWorld) -> int:
    """Return the number of the standing position. In a fork with fewer, it is the commonest."""
    positions = Counter(mob.position for mob in source.mobs.values())
    if positions.total() < _FEWEST_MOBS_JUDGED or max(positions) >= _STANDING:
        return _STANDING
    return positions.most_common(1)[0][0]


def attacks_on_sight(mob: Mob, standing: int) -> bool:
    """Return whether a mob would attack a new character, whose alignment is neutral.

    A wimpy mob attacks only sleepers, and a helper only joins fights.
    """
    is_awake = mob.position > _SLEEPING or standing < _STANDING
    is_hostile = mob.flags & (MobFlag.AGGRESSIVE | MobFlag.ATTACKS_NEUTRAL)
    return bool(is_awake and is_hostile and not mob.flags & (MobFlag.WIMPY | MobFlag.HELPER))


def _is_trainer(mob: Mob, name: str) -> bool:
    """Return whether a mob is a guildmaster by name, or by keyword if it is special or no-kill."""
    if mob.flags & MobFlag.AGGRESSIVE:
        return False
    is_titled = _GUILDMASTER.search(" ".join(noun_phrase(name)[::-1]))
    is_special = mob.flags & (MobFlag.SPECIAL | MobFlag.NO_KILL)
    return bool(is_titled or (is_special and _GUILDMASTER.search(mob.keywords)))


def _behaviors(mob: Mob, standing: int) -> list[str]:
    holds = {
        "aggressive": attacks_on_sight(mob, standing),
        "wandering": mob.position >= standing and not mob.flags & MobFlag.SENTINEL,
        "cowardly": mob.flags & MobFlag.WIMPY,
        "loyal": mob.flags & MobFlag.HELPER,
    }
    return [behavior for behavior, held in holds.items() if held]


def _fighting_fields(mob: Mob, name: str, level: int, standing: int, base: Base) -> Fields:
    phrase = noun_phrase(name)
    build = suggested(BUILDS, phrase[:1])
    if build not in base.builds:
        build = None
    fields: Fields = {"build": build, "behavior": _behaviors(mob, standing)}
    if build == "caster":
        arcane = next(spell for lowest, spell in _ATTACK_SPELLS if level >= lowest)
        fields["spells"] = ["smite" if phrase[0] in CLERGY else arcane]
    if mob.attack in ATTACKS:
        verb, damage_type = ATTACKS[mob.attack]
        fields["weapon"] = {"name": _NATURAL_WEAPONS.get(verb), "type": damage_type, "verb": verb}
    return fields


def convert_mob(
    mob: Mob, id_index: IdIndex, stock: list[int] | None, standing: int, base: Base
) -> Fields:
    entry = id_index.creatures[mob.vnum]
    cleaner = entry.cleaner
    level = cleaner.level(mob.level)
    body = choose_body(entry.name, mob.keywords)
    if body not in base.bodies:
        body = "quadruped"  # The nearest thing to a dragon in a base that has none.
    trainer = _is_trainer(mob, entry.name)
    fields = common_fields(mob, entry, level, [mob.description])
    fields |= {
        "body": None if body == "humanoid" else body,
        "pronoun": _PRONOUNS.get(mob.sex),
        "trainer": trainer,
    }
    if stock is not None:
        fields["shop"] = KeptWhenEmpty(
            sells=[id_index.items[vnum].id_in_zone(entry.zone) for vnum in stock]
        )
    elif not trainer:
        fields |= _fighting_fields(mob, entry.name, level, standing, base)
        cleaner.note(LeftOut.NO_KILL, bool(mob.flags & MobFlag.NO_KILL))
        cleaner.note(LeftOut.SPECIAL, bool(mob.flags & MobFlag.SPECIAL))
    cleaner.note(Guessed.BODY, body != "humanoid")
    cleaner.note(Guessed.BUILD, bool(fields.get("build")))
    cleaner.note(Guessed.TRAINER, trainer)
    cleaner.note(LeftOut.MOB_FLAGS, bool(mob.affects or mob.flags & ~_ACCOUNTED_FOR))
    return fields
