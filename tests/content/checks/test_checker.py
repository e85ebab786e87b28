"""The mistakes that `losttrail check` warns of, and the caching of its warnings."""

import pytest

from content.checks.checker import check_files, check_world
from content.loading.loader import WorldFiles
from server.commands.building.command_checks import SERVER_CHECKS
from tests.content.cellar import CELLAR, WORLD, changed, write

SPELL = "spells:\n  zap: {description: Zap., school: ambient, cost: 1, says: Zap., %s}"
KEY = "name: a brass key"


def warnings(folder, cellar=CELLAR, world=""):
    """Write a world to the folder, check it, and return its warnings."""
    write(folder, {"world.yaml": WORLD + world, "zones/cellar.yaml": cellar})
    report = check_world(folder, SERVER_CHECKS)
    assert report.errors == []
    return report.warnings


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("Damp steps end", "Bay #9 ends", "`#9 ends on"),
        ("Damp steps end", "Bay # 9 ends", "as a comment"),
        ("Damp steps end", "#9 ends", "as a comment"),
        ("Damp steps end", "A sign says #help", "as a comment"),
        ("Damp steps end", "&Co steps end", "`&Co` as an anchor"),
        ("behavior: passive", "behavior: passive, aggressive", "`passive` clashes"),
        ("behavior: passive", "behavior: wary, berserk", "clash"),
        ("behavior: passive", "behavior: loyal, loyal", "more than once"),
        ("pbn: 5", "build: weak, boss", "`weak` clashes with `boss`"),
        ("pbn: 5", "build: caster, caster", "counts each time"),
        ("pbn: 5", "tactics: [aim head, aim eye]", "`aim head` and `aim eye` clash"),
        ("pbn: 5", "tactics: quaff healing below 50%", "no spawn gives it a potion"),
        ("pbn: 5", "moves: overhead-swing", "which the body `quadruped` lacks"),
        ("pbn: 5", "moves: strike", "needs a part"),
        ("pbn: 5", "encounter: {breaks: {arm: 20%}}", "has no arm"),
        ("pbn: 5", "resistances: {slash: 500}", "only 90%"),
        ("behavior: passive", "behavior: aggressive\n    trainer: yes", "never fights"),
        ("pbn: 5", "loot: {item: apron}\n    shop:", "never drops"),
        ("damage: 1-6", "damage: 500-900", "far from"),
        ("rating: 10,", "rating: 10, bonus: 200,", "`weapon.rating` is 210"),
        ("rating: 12", "rating: 900", "`armor.rating` is 900"),
        (KEY, f"potion: {{}}\n    {KEY}", "does nothing"),
        (KEY, f"enchantment: 3\n    {KEY}", "no effect"),
        ("name: Foot", "arena: yes\n    safe: yes\n    name: Foot", "arena that is `safe`"),
    ],
)
def test_a_mistake_in_a_zone_is_told_on_its_line(tmp_path, old, new, words):
    [warning] = warnings(tmp_path, changed((old, new)))
    assert words in warning.message
    assert warning.line == CELLAR[: CELLAR.index(old)].count("\n") + 1


@pytest.mark.parametrize(
    ("world", "words"),
    [
        (SPELL % "rank: 1", "`zap` does nothing"),
        (SPELL % "rank: 1, difficulty: 5, effects: {cursed: 5s}", "harms its caster"),
        (SPELL % "rank: 1, growth: 5%, effects: {cursed: 5s}", "`growth`"),
        (SPELL % "rank: 1, type: fire, effects: {cursed: 5s}", "no `damage`"),
        (SPELL % "rank: 100, effects: {cursed: 5s}", "creatures_only"),
        ("effects:\n  sad: {name: sad}", "changes nothing"),
        ("lessons:\n  a: {says: A, until: victroy}", "did you mean `victory`?"),
        ("lessons:\n  a: {says: A, until: l}", "did you mean `look`?"),
        ("lessons:\n  a: {says: A, until: reload}", "never ends"),
        ("socials:\n  sco: {alone: Hm.}", "the command `score`"),
        ("moves:\n  rec: {maneuver: {}, damage: 50%}", "takes `maneuver rec`"),
        ("moves:\n  kick: {maneuver: {}, damage: 50%}", "the command `kick` for staff"),
        ("lessons:\n  a: {says: A, goal: {command: scor}}", "did you mean `score`?"),
        ("lessons:\n  a: {says: A, goal: {command: victory}}", "never ends"),
        ("\ngreeting: |\n  +-----+\n  | HI  |\n  +-----+", "`banner`"),
        ("\ngreeting: Dock #9 is open.", "as a comment"),
    ],
)
def test_a_mistake_in_the_world_file(tmp_path, world, words):
    [warning] = warnings(tmp_path, world=world)
    assert (warning.file, warning.line) == ("world.yaml", 6) and words in warning.message


@pytest.mark.parametrize(
    "pair",
    [
        ("Damp steps end on a floor of packed earth.", '"Bay #9" # 9 is a guess'),
        ("Damp steps end", "|\n      Bay #9 ends"),
        ("pbn: 5", "pbn: 5 #6 before"),
        ("pbn: 5", "build: brute #for now"),
        ("pbn: 5", "build: caster, brute # a comment"),
        ("pbn: 5", "pbn: &five 5\n    magic_resistance: 56\n    experience: 30\n    coins: *five"),
    ],
)
def test_what_is_meant_draws_no_warning(tmp_path, pair):
    assert warnings(tmp_path, changed(pair)) == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-be"])
def test_a_cut_is_found_in_a_file_from_windows(tmp_path, encoding):
    cellar = "\ufeff" + changed(("Damp steps end", "🐀 Bay #9 ends")).replace("\n", "\r\n")
    [warning] = warnings(tmp_path, cellar.encode(encoding))
    assert warning.line == 6 and "`#9 ends on a floor of packed earth.`" in warning.message


def test_a_kept_finding_gives_way_when_a_neighbor_or_the_base_changes():
    cellar = changed(("{north: store}", "{north: store, up: attic/loft}"), ("pbn: 5", "pbn: 9"))
    attic = "rooms: {loft: {name: Loft, exits: {down: cellar/stairs}}}"
    sources = {"world.yaml": WORLD, "zones/cellar.yaml": cellar, "zones/attic.yaml": attic}
    first = WorldFiles({file: text.encode() for file, text in sources.items()})
    assert check_files(first).warnings == []

    def after(file, text):
        later = WorldFiles(first.sources | {file: text.encode()}, [first])
        assert later.zones["cellar"] is first.zones["cellar"]
        report = check_files(later)
        return " ".join(map(str, (*report.errors, *report.warnings)))

    assert "cellar.yaml:7: one-way" in after("zones/attic.yaml", "rooms: {loft: {name: Loft}}")
    assert "cellar.yaml:7: unknown room" in after("zones/attic.yaml", "rooms: {top: {name: Top}}")
    assert "`pbn` is 9" in after("world.yaml", WORLD + "defaults: {creature: {pbn: {first: 99}}}")


def test_a_boss_with_moves_is_compared_with_its_like(tmp_path):
    ogre = "{name: an ogre, level: 20, build: boss, moves: sweep, weapon: {damage: 4-8}}"
    cellar = changed(("creatures:\n", f"creatures:\n  ogre: {ogre}\n"))
    assert ["never spawns" in each.message for each in warnings(tmp_path, cellar)] == [True]
