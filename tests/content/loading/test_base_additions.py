"""Nothing that is later added to a base breaks a world, or changes what the world defined."""

from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import pytest
import yaml
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from content.checks.checker import REPLACED_ADDITIONS, check_files
from content.loading import world_file
from content.loading.base_files import base_document, shipped_base
from content.loading.loader import WorldFiles, load_world
from content.loading.overlay import merge_overrides
from content.schema.sections import BASE_SECTIONS
from tests.content.cellar import CELLAR, WORLD, load

FANTASY = shipped_base("fantasy")
NEW_IDS = ("zap", "brass-key")
"""The ids that worlds and additions both draw on, so that they often collide."""
STATISTICS = FANTASY.tree["callings"]["warrior"]["statistics"]


@contextmanager
def added(definitions):
    """Load worlds on a later fantasy base, which has these definitions too."""
    text = definitions if isinstance(definitions, str) else yaml.safe_dump(definitions)
    later = replace(FANTASY, documents=[base_document("later.yaml", text.encode())], under=FANTASY)
    with patch.object(world_file, "shipped_base", lambda name: later):
        yield later


def definition(draw, section, defined):
    """Draw a whole definition, which may name the base's ids and those `defined` so far."""

    def pick(section, originals):
        return draw(st.sampled_from([*defined.get(section, ()), *originals.split()]))

    def skill(kind, originals):
        own = [key for key, one in defined.get("skills", {}).items() if one["kind"] == kind]
        return draw(st.sampled_from([*own, *originals.split()]))

    def either(*choices):
        return draw(st.sampled_from(choices))

    effects = {pick("effects", "stunned chilled"): "3s"}
    damage_type, style = pick("damage_types", "fire poison"), pick("styles", "bows axes")
    words = either("One.", "Another.")
    match section:
        case "effects":
            return {"name": "odd"} | either({"penalty": 5}, {"offense": 5, "harmful": "no"})
        case "damage_types":
            critical = {"from_rank": 1, "effects": effects}
            return {"verbs": ["hit"], "wording": [words], "criticals": [critical]}
        case "skills":
            rest = {"statistic": "piety", "cost": 1, "cap": {"first": either(1, 50)}}
            return {"kind": either("school", "style", "offense"), "description": words} | rest
        case "bodies":
            parts = {either("fin", "lump"): {"kind": "torso", "size": 1}}
            return {"weapon": "fins", "type": damage_type, "parts": parts}
        case "spells":
            does = either({"heals": 5, "difficulty": 1}, {"damage": 5, "type": damage_type})
            needs = {"school": skill("school", "divine ambient"), "rank": either(1, 20)}
            needs["cost"] = {pick("meters", "essence"): 1}
            return {"description": words, "says": words, "effects": effects} | does | needs
        case "moves":
            maneuver = {"maneuver": {"skill": pick("skills", "feint"), "style": style}}
            windup = {"windup": "4s", "warning": words, "stopped_by": "arm"}
            return {"effects": effects} | either(maneuver, windup, {"reach": "self"})
        case "items":
            armor = {"armor": {"slot": pick("slots", "head ring")}}
            use = either(armor, {"weapon": {"style": style}}, {"potion": {"effects": effects}})
            return {"name": "a thing", "material": pick("materials", "cloth iron")} | use
        case "races":
            body = pick("bodies", "humanoid dragon")
            return {"description": words, "body": body, "resistances": {damage_type: 5}}
        case "callings":
            tactics = [f"cast {pick('spells', 'spark')}", f"use {pick('moves', 'flurry')}"]
            return {
                "description": words,
                "statistics": either(STATISTICS, dict.fromkeys(STATISTICS, 40)),
                "training": {pick("skills", "divine feint"): 1},
                "style": style,
                "kit": [f"base/{pick('items', 'felt-cap')}"],
                "tactics": tactics,
            }
        case "behaviors":
            return either({"attacks": "yes"}, {"tactics": ["aim foreclaw"]})
    return {
        "meters": {"max": either(5, 9)} | either({}, {"shown": "never"}),
        "slots": {"share": 0, "weight": either(1, 2)},
        "materials": either({"bonus": 1}, {"weight": 50}),
        "styles": {"type": damage_type, "weight": 1},
        "builds": {"description": words} | either({"health": 50}, {"boss": "yes"}),
        "socials": {"alone": words} | either({}, {"at": words}),
        "help_pages": words,
        "help_synonyms": pick("help_pages", "magic duels"),
    }[section]


DEPENDENCY_ORDER = (
    *(
        "meters",
        "effects",
        "damage_types",
        "slots",
        "materials",
        "skills",
        "styles",
        "bodies",
        "spells",
    ),
    *("moves", "items", "races", "callings", "behaviors", "builds", "socials", "help_pages"),
    "help_synonyms",
)


@st.composite
def new_definitions(draw):
    """Draw definitions under new ids, which are valid on the whole fantasy base."""
    defined = {}
    for section in DEPENDENCY_ORDER:
        for own in draw(st.lists(st.sampled_from(NEW_IDS), unique=True)):
            if section != "styles" or defined.get("skills", {}).get(own, {}).get("kind") == "style":
                new = definition(draw, section, defined)
                defined.setdefault(section, {})[own] = new
    return defined


def all_removed(section):
    return {section: dict.fromkeys(FANTASY.original_ids[section])}


CHANGES = (
    {"skills": {"divine": None}},
    {"skills": {"ambient": None, "feint": None}},
    {"skills": {"bows": None}},
    {"styles": {"axes": None}},
    {"effects": {"stunned": None}},
    {"damage_types": {"fire": None}},
    {"bodies": {"dragon": None}},
    {"slots": {"head": None}},
    {"materials": {"cloth": None}},
    {"moves": {"flurry": None}},
    {"meters": {"essence": None}},
    {"help": {"magic": None}},
    {"kit": ["brass-key"]},
    {"growth": {"experience": [100]}},
    {"growth": {"statistic_points": 0}} | all_removed("callings"),
    {"skills": {"divine": {"kind": "offense"}}} | all_removed("spells"),
    *map(all_removed, ("callings", "races", "spells", "socials", "items", "moves")),
)
OWN_PEOPLE = {
    "races": {"android": {"description": "Built."}},
    "callings": {
        "pilot": {
            "description": "Flies.",
            "statistics": dict.fromkeys(STATISTICS, 40),
            "training": {"attack": 1},
            "style": "brawling",
        }
    },
}
ZONE = CELLAR.replace("pbn: 5", "moves: zap\n    tactics: use zap") + "moves: {zap: {damage: 5}}"


def checked(world):
    return check_files(
        WorldFiles({"world.yaml": world.encode(), "zones/cellar.yaml": ZONE.encode()})
    )


def names_a_removed_id(own, changes):
    text = yaml.safe_dump(own)
    sections = [section for change in changes for section in change.values()]
    return any(key in text for section in sections for key in section if key not in NEW_IDS)


@st.composite
def worlds(draw):
    """Draw the text of a world.yaml that removes, overrides and defines things."""
    changes = draw(st.lists(st.sampled_from(CHANGES), max_size=4))
    own = draw(new_definitions())
    if names_a_removed_id(own, changes):
        independent = ("effects", "slots", "materials", "skills", "builds", "socials", "help_pages")
        own = {section: own[section] for section in independent if section in own}
    tree = {}
    for part in (OWN_PEOPLE, *changes, own):
        tree = merge_overrides(tree, part)
    return WORLD + yaml.safe_dump(tree)


@settings(max_examples=25, deadline=None)
@given(worlds(), new_definitions())
def test_a_world_keeps_all_that_it_had_whatever_is_added(world, additions):
    before = checked(world)
    assume(not before.errors)
    with added(additions):
        after = checked(world)
    assert after.errors == []
    warnings = [one for one in after.raw_warnings if one.category != REPLACED_ADDITIONS]
    assert warnings == before.raw_warnings
    old, new = before.files.catalog, after.files.catalog
    assert (new.creatures, new.base.kit) == (old.creatures, old.base.kit)
    for section in BASE_SECTIONS:
        had, has = getattr(old.base, section), getattr(new.base, section)
        assert {own: has.get(own) for own in had} == had
    assert old.base.socials.keys().isdisjoint(new.base.maneuvers.keys() - old.base.maneuvers.keys())


RELEASED = Path(__file__).parents[1] / "released"
"""Worlds put together from each released commit's manual. They must never be edited."""


@pytest.mark.parametrize("commit", ["960e936", "788aff6"])
def test_a_released_world_loads_even_if_the_base_takes_up_its_ids(commit):
    before = load_world(RELEASED / commit)
    assert before.base.kit == ("base/padded-coat", "cellar/cleaver")
    assert before.base.styles["whips"].damage == 80 and before.base.tables.timing.swing == 20
    with added(
        """
        materials: {glass: {value: 900%}}
        skills: {whips: {kind: school, description: A., statistic: piety, cost: 1, cap: {first: 1}}}
        spells: {lash: {description: A., school: whips, rank: 1, cost: 1, says: A.}}
        """
    ):
        assert load_world(RELEASED / commit) == before


SPELL = "{description: A., school: divine, rank: 1, cost: 1, says: A., damage: 5, type: holy}"
RANGER = {"callings": {"ranger": FANTASY.tree["callings"]["warrior"]}}


def test_a_world_gets_an_addition_that_fits_and_can_change_or_remove_it():
    with added(f"spells: {{zap: {SPELL}}}"):
        assert load().base.spells["zap"].rank == 1
        assert load(world=WORLD + "spells: {zap: {rank: 4}}").base.spells["zap"].rank == 4
        assert "zap" not in load(world=WORLD + "spells: {zap: ~}").base.spells
        assert "zap" not in load(world=WORLD + "skills: {divine: ~}").base.spells


def test_a_replacement_that_looks_like_an_override_is_warned_of():
    def warnings(move):
        found = checked(f"{WORLD}moves:\n  swat: {move}").warnings
        return [str(one) for one in found if "replaces" in one.message]

    with added("moves: {swat: {damage: 50%, cooldown: 9s}}"):
        [warning] = warnings("{cooldown: 5s}")
        assert warning.startswith("world.yaml:6: `swat` replaces") and "no `damage`" in warning
        assert warnings("{damage: 50%, cooldown: 5s}") == warnings("{swings: 2}") == []


def test_a_world_that_removed_every_calling_gets_no_new_one():
    own = yaml.safe_dump(merge_overrides(OWN_PEOPLE, all_removed("callings")))
    with added(RANGER):
        assert [*load(world=WORLD + own).base.callings] == ["pilot"]
        assert "ranger" in load(world=WORLD + "callings: {mage: ~}").base.callings


def test_a_new_calling_that_the_world_cannot_afford_is_left_out():
    dear = FANTASY.tree["callings"]["warrior"] | {"statistics": dict.fromkeys(STATISTICS, 60)}
    cheap = {"statistics": dict.fromkeys(STATISTICS, 40)}
    callings = all_removed("callings")["callings"] | {"warrior": cheap}
    world = yaml.safe_dump({"growth": {"statistic_points": 100}, "callings": callings})
    with added({"callings": {"ranger": dear}}):
        assert [*load(world=WORLD + world).base.callings] == ["warrior"]


def test_a_word_that_players_type_keeps_the_worlds_meaning():
    with added("moves: {kick: {maneuver: {}}}\nhelp_synonyms: {android: magic}"):
        own = "socials: {kick: {alone: A.}}\nraces: {android: {description: Built.}}"
        base = load(world=WORLD + own).base
    assert "kick" in base.moves and "kick" not in base.maneuvers
    assert "android" not in base.help_synonyms


def test_an_old_move_stays_when_it_gains_an_effect_whose_id_the_world_owns():
    with added("effects: {zap: {name: A, penalty: 5}}\nmoves: {bash: {effects: {zap: 1s}}}"):
        base = load(world=WORLD + "effects: {zap: {name: B, offense: 5}}").base
    assert [*base.moves["bash"].effects] == ["stunned"]


def test_a_new_item_of_the_kit_is_the_bases_own():
    with added("items: {brass-key: {name: a key}}\nkit: [brass-key]"):
        assert load(world=WORLD + "growth: {coins: 1}").base.kit == ("base/brass-key",)
        assert load(world=WORLD + "kit: brass-key").base.kit == ("cellar/brass-key",)


@pytest.mark.parametrize("name", ["core", "fantasy"])
def test_no_original_id_has_left_its_base_and_no_section_is_unlisted(name):
    base = shipped_base(name)
    assert base.original_ids.keys() == set(BASE_SECTIONS)
    for section, ids in base.original_ids.items():
        assert set(ids) <= base.tree.get(section, {}).keys()


def test_the_house_rules_are_on_unless_a_world_lists_its_own():
    assert {*load().base.fight_meters} == {"poise", "doses"}
    assert {*load(world=f"{WORLD}house_rules: doses").base.fight_meters} == {"doses"}
    assert load(world=f"{WORLD}house_rules: []").base is FANTASY.model


def test_a_world_older_than_the_house_rules_keeps_its_own_ids():
    own = """
moves: {interrupt: {says: Ahem., damage: 0%}, guard: {time: 80%}}
effects: {empowered: {name: mighty, offense: 5, harmful: no}}
meters: {poise: {max: 8}}
"""
    base = load(world=WORLD + own).base
    assert not base.moves["interrupt"].maneuver and not base.effects["empowered"].empowers
    assert base.moves["guard"].cost and base.moves["guard"].time == 80
    assert base.meters["poise"].max == 8 and base.meters["poise"].earned


@pytest.mark.parametrize(
    "lines",
    [
        "house_rules: [aggression]\nmoves: {counterstroke: {damage: 250%}}",
        "moves: {counterstroke: {damage: 250%, when: target aggression above 70 for 4s}}",
    ],
)
def test_a_changed_counterstroke_stays_with_clever_creatures(lines):
    base = load(world=WORLD + lines).base
    assert base.moves["counterstroke"].damage == 250 and base.moves["counterstroke"].cooldown
    assert "counterstroke" in [tactic.move for tactic in base.behaviors["clever"].tactics]
