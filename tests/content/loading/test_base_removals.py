"""`~` takes anything out of a base, with whatever in the base depended on it."""

import pytest

from content.loading.base_files import load_base, shipped_base
from content.loading.base_removals import INDISPENSABLE
from content.loading.loader import BrokenWorld, load_texts
from content.schema.sections import BASE_SECTIONS
from tests.content.cellar import WORLD, changed, error_lines, load


def base_without(removals):
    return load(world=WORLD + removals).base


def lost(removals):
    """Return the definitions, as `section/id`, that the fantasy base loses by these removals."""
    before, after = load_base(), base_without(removals)
    return {
        f"{section}/{own}"
        for section in BASE_SECTIONS
        for own in getattr(before, section).keys() - getattr(after, section).keys()
    }


@pytest.mark.parametrize(
    ("removal", "expected"),
    [
        ("items: {worn-sword: ~}", "items/worn-sword"),
        ("moves: {Flurry: null}", "moves/flurry"),
        ("bodies: {dragon: ~}", "bodies/dragon"),
        ("slots: {head: ~}", "slots/head items/felt-cap"),
        ("effects: {blessed: ~}", "effects/blessed spells/bless"),
        ("effects: {on-guard: ~}", "effects/on-guard moves/guard"),
        ("damage_types: {poison: ~}", "damage_types/poison moves/hex"),
        ("skills: {feint: ~}", "skills/feint moves/lure"),
        (
            "skills: {long-blades: ~}",
            "skills/long-blades styles/long-blades moves/cleave items/worn-sword callings/warrior",
        ),
        ("help: {duels: ~}", "help_pages/duels help_synonyms/pvp help_synonyms/arena"),
        ("help_pages: {duels: ~}", "help_pages/duels help_synonyms/pvp help_synonyms/arena"),
        ("help: {pvp: ~}", "help_synonyms/pvp"),
    ],
)
def test_what_depended_on_a_removed_thing_goes_with_it(removal, expected):
    assert lost(removal) == set(expected.split())


def test_what_only_lists_a_removed_thing_loses_that_entry():
    base = base_without(
        "skills: {ambient: ~}\nslots: {head: ~}\neffects: {numb: ~}\ndamage_types: {poison: ~}"
    )
    mage = base.callings["mage"]
    assert {spell.school for spell in base.spells.values()} == {"divine"}
    assert "ambient" not in mage.training and mage.tactics == ()
    assert "base/felt-cap" not in base.kit and "base/padded-coat" in base.kit
    assert [*base.criticals["arm"][1].effects] == ["disarmed"]
    assert base.races["dwarf"].resistances == {}


def test_spells_go_with_the_meter_that_pays_for_them():
    assert base_without("meters: {essence: ~}").spells == {}


def test_an_entry_within_a_definition_can_be_removed():
    base = base_without("spells: {frost: {effects: {chilled: ~}}}\neffects: {chilled: ~}")
    assert base.spells["frost"].effects == {} and base.spells["frost"].damage


def test_a_field_set_to_a_tilde_is_left_as_it_was():
    assert base_without("moves: {bash: {cooldown: ~}}\nspells: ~") == load_base()


def test_a_definition_that_the_world_overrides_stays():
    base = base_without("skills: {divine: ~}\nspells: {mend: {school: ambient}}")
    assert "mend" in base.spells and "smite" not in base.spells
    base = base_without("effects: {stunned: ~}\nmoves: {bash: {damage: 60%}}")
    assert base.moves["bash"].effects == {} and "quell" not in base.spells


@pytest.mark.parametrize(
    ("removal", "words"),
    [
        ("races: {elff: ~}", "the base has no race `elff` to remove; did you mean `elf`?"),
        ("help: {magik: ~}", "the base has no help page `magik` to remove; did you mean `magic`?"),
        ("moves: {bash: {effects: {stuned: ~}}}", "no `moves.bash.effects.stuned` to remove"),
        ("races: {elf: ~, Elf: {body: bird}}", "duplicate key"),
        ("callings: {warrior: ~, guardian: ~, priest: ~, mage: ~}", "this leaves no calling"),
        ("skills: {long-blades: ~, small-blunt: ~, short-blades: ~}", "this leaves no calling"),
        ("skills: {targeting: ~}", "cannot do without the skill `targeting`"),
        ("damage_types: {crush: ~}", "the body `humanoid`, which needs the damage type `crush`"),
        ("skills: {brawling: ~}", "`growth.unarmed_style` names `brawling`; change or remove"),
        ("skills: {divine: ~}\nspells: {mend: {cost: 1}}", "`spells.mend.school` names `divine`"),
        ("tables: {postures: {lying: ~}}", "`postures` needs at least 4"),
    ],
)
def test_a_removal_that_cannot_be_made_is_refused_at_its_line(removal, words):
    [error] = error_lines("rooms: {stairs: {name: Stairs}}", WORLD + removal)
    assert error.startswith("world.yaml:5: ") and words in error


@pytest.mark.parametrize(
    ("removal", "field", "error"),
    [
        ("spells: {smite: ~}", "spells: smite", "unknown spell `smite`; world.yaml removes it"),
        ("skills: {divine: ~}", "spells: smite", "it went with the base's skill `divine`"),
        ("moves: {hex: ~}", "moves: hex", "unknown move `hex`; world.yaml removes it"),
        ("slots: {head: ~}", "loot: base/felt-cap", "it went with the base's slot `head`"),
    ],
)
def test_a_zone_that_names_a_removed_thing_is_told_where_it_went(removal, field, error):
    [line] = error_lines(changed(("pbn: 5", field)), WORLD + removal)
    assert line.startswith("zones/cellar.yaml:19: ") and line.endswith(error)


def test_the_world_file_cannot_name_what_it_removes():
    errors = error_lines(
        world=WORLD + "items: {felt-cap: ~}\nkit: felt-cap\nhelp: {duels: ~}\n"
        "help_synonyms: {spar: duels}"
    )
    assert errors == [
        "world.yaml:6: unknown item `felt-cap`; world.yaml removes it",
        "world.yaml:8: unknown help page `duels`; world.yaml removes it",
    ]


@pytest.mark.parametrize("name", ["core", "fantasy"])
def test_any_section_can_lose_all_that_the_engine_does_not_need(name):
    needed = {*INDISPENSABLE, ("damage_types", "crush"), ("races", "human")}
    needed |= {(section, "brawling") for section in ("skills", "styles")}
    needed |= {("skills", "small-blunt"), ("styles", "small-blunt")}
    needed |= {("callings", "fighter"), ("callings", "guardian")}
    for section in (*BASE_SECTIONS, "criticals"):
        ids = [own for own in shipped_base(name).tree[section] if (section, own) not in needed]
        removals = ", ".join(f'"{own}": ~' for own in ids)
        world = f"name: A\nstart: a/a\nbase: {name}\n{section}: {{{removals}}}"
        base = load_texts({"world.yaml": world, "zones/a.yaml": "rooms: {a: {name: A}}"}).base
        assert getattr(base, section).keys().isdisjoint(ids)


def test_an_unknown_base_is_refused():
    with pytest.raises(BrokenWorld, match=r"world\.yaml:5: `base` cannot be `cor`.*`core`"):
        load(world=WORLD + "base: cor")
