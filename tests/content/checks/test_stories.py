import pytest

from content.catalog.story_references import story_references
from content.checks import DEFINITION_CHECKS, WORLD_CHECKS, stories
from content.loading.loader import load_texts
from content.schema.triggers import parse_trigger
from content.text.errors import BrokenWorld

ROOMS = "rooms: {hall: {name: Hall, exits: {north: yard}}, yard: {name: Yard}}\n"
FAR = """
rooms: {pit: {name: Pit}}
items: {gem: {name: a gem, value: 50}}
creatures: {elf: {name: an elf, level: 1}}
"""


def load(zone):
    zone = zone if "rooms:" in zone else ROOMS + zone
    world = "name: W\nstart: keep/hall"
    return load_texts({"world.yaml": world, "zones/keep.yaml": zone, "zones/far.yaml": FAR})


def in_hall(reactions, rest=""):
    """Return a zone's text whose hall has these reactions."""
    return f"rooms: {{hall: {{name: Hall, reactions: {reactions}}}, yard: {{name: Yard}}}}\n{rest}"


def imp(fields, rest=""):
    """Return a zone's text with one creature that has these fields."""
    return f"creatures: {{imp: {{name: an imp, level: 1, {fields}}}}}\n{rest}"


def warnings(zone):
    catalog = load(zone)
    checks = [check for check in WORLD_CHECKS if check.__module__ == stories.__name__]
    found = [warning for check in checks for warning in check(catalog)]
    for section, check in DEFINITION_CHECKS:
        if check.__module__ == stories.__name__:
            for full_id, definition in getattr(catalog, section).items():
                found += check(catalog, full_id, definition)
    return [warning.message for warning in found]


@pytest.mark.parametrize(
    ("written", "printed"),
    [
        ("Someone enters", "enter"),
        ("a fight starts", "fight"),
        ("says Open, Sesame!", "say open sesame"),
        ("ask about the king", "ask king"),
        ("hp under 25", "health below 25%"),
        ("every 90", "every 90s"),
        ("knock on the door", "knock door"),
        ("verb pray", "verb pray"),
        ("enter portal", "verb enter portal"),
        ("on death", "death"),
        ("when the player enters the room", "enter"),
        ("fight begins", "fight"),
        ("verb insult player", "verb insult player"),
    ],
)
def test_triggers_as_builders_write_them(written, printed):
    assert str(parse_trigger(written)) == printed
    assert parse_trigger(printed) == parse_trigger(written)


@pytest.mark.parametrize(
    ("zone", "error"),
    [
        (imp("reactions: {when: deth, do: {say: x}}"), "did you mean `death`?"),
        (imp("reactions: {when: helth below 5%, do: {say: x}}"), "did you mean `health`?"),
        (imp("reactions: {when: is killed, do: {say: x}}"), "`is killed` sets nothing off"),
        (imp("reactions: {when: combat starts, do: {say: x}}"), "sets nothing off"),
        (imp("reactions: {when: attacked by player, do: {say: x}}"), "sets nothing off"),
        (imp("reactions: {when: someone pulls lever, do: {say: x}}"), "`pull lever`"),
        (imp("reactions: {when: health drops, do: {say: x}}"), "waits for health to fall"),
        (imp("spells: heal"), "`mend`"),
        ("spawns: [{item: far/gem, room: hall, contains: far/gem}]", "did you mean `contents`?"),
        (in_hall("{when: enter, do: {tell: '{you}'}}"), "{actor}, {target}, and a number"),
        (imp("reactions: {when: pray, do: {say: x}}"), "write `verb pray`"),
        (imp("reactions: {when: every 0.1s, do: {say: x}}"), "at least 1s"),
        (imp("reactions: {when: give gem, do: {say: x}}"), "did you mean `far/gem`?"),
        (imp("reactions: {when: fight, if: flag x, do: {say: x}}"), "unknown flag `x`"),
        (imp("reactions: {when: fight, do: {summon: ipm}}"), "unknown creature `ipm`"),
        (imp("reactions: {when: fight, do: {use: nothing}}"), "unknown move `nothing`"),
        (imp("reactions: {when: fight, do: {phase: mad}}"), "`mad` is not among its `phases`"),
        (imp("reactions: {when: fight, do: {say: x, wait: 1s}}"), "a step does one thing"),
        (imp("reactions: {when: reset, do: {summon: imp}}"), "cannot start one"),
        (imp("reactions: {when: talk, do: [{wait: 1s}, {give: far/gem}]}"), "before any `wait`"),
        (imp("variants: {if: chance 5%, adds: x}"), "cannot depend on `chance`"),
        (in_hall("{when: death, do: {echo: x}}"), "a room cannot react to `death`"),
        (in_hall("{when: enter, do: {echo: '{who}'}}"), "`{who}` is not a field"),
        ("flags: {lit: {shared: yes}}", "needs `lasts`"),
        ("flags: {lit: {lasts: forever, shared: yes}}", "a shared flag lasts a time"),
        ("quests: {q: {name: Q, giver: far/elf}}", "needs `goals`, or a `receiver`"),
        ("quests: {q: {name: Q, goals: {visit: hall, count: 2}}}", "take a count"),
        ("quests: {q: {name: Q, goals: {command: look}}}", "only a lesson"),
        ("quests: {q: {name: Q, goals: {visit: hall}, requires: quest p done}}", "unknown quest"),
    ],
)
def test_a_broken_story_does_not_load_and_is_told_why(zone, error):
    with pytest.raises(BrokenWorld) as broken:
        load(zone)
    assert len(broken.value.errors) == 1 and error in f"{broken.value}\n"


WAITING = "{{name: Q, giver: {{room: hall}}, goals: {{visit: yard}}, requires: {}}}".format
BRING_GEM = "quests: {q: {name: Q, giver: {room: hall}, goals: {bring: far/gem}}}"
IMPS_ERRAND = "quests: {q: {name: Q, giver: imp, goals: {visit: yard}}}\n"
IMP_IN_HALL = "spawns: [{creature: imp, room: hall}]\n"
SAFE_HALL = ROOMS.replace("name: Hall", "name: Hall, safe: yes")


@pytest.mark.parametrize(
    ("zone", "warning"),
    [
        ("flags: {lit: 1m}", "nothing sets the flag `keep/lit`"),
        ("quests: {q: {name: Q, goals: {visit: yard}}}", "nothing begins the quest"),
        (in_hall("{when: enter, do: {take: far/gem}}"), "`far/gem` is never spawned"),
        (in_hall("{when: enter, do: {open: north}}"), "no door to the north of `keep/hall`"),
        (in_hall("{when: enter, do: {send: hall}}"), "`keep/hall` sends players to `keep/hall`"),
        (in_hall("{when: enter, once: no, do: {give: far/gem}}"), "repeat this without end"),
        (imp("reactions: {when: death, do: {summon: imp}}"), "`keep/imp` summons `keep/imp`"),
        (in_hall("{when: enter, do: {give: far/gem}}", BRING_GEM), "`far/gem` is given only once"),
        (
            in_hall(
                "{when: enter, once: yes, do: {give: far/gem}}",
                BRING_GEM.replace("name: Q", "name: Q, repeat: 1h"),
            ),
            "this bounty cannot be done twice",
        ),
        (imp("", IMPS_ERRAND + IMP_IN_HALL), "anyone can kill `keep/imp`"),
        (SAFE_HALL + imp("behavior: wandering", IMPS_ERRAND + IMP_IN_HALL), "anyone can kill"),
        (imp("phases: {mad: {}}"), "no reaction sets the phase `mad`"),
        (
            f"quests: {{p: {WAITING('quest q done')}, q: {WAITING('not quest p new')}}}",
            "`keep/q`, which waits for `keep/p`",
        ),
        (
            imp("trainer: yes", "quests: {q: {name: Q, giver: imp, goals: {kill: imp}}}"),
            "`keep/imp` cannot be attacked",
        ),
        (
            "quests: {q: {name: Q, giver: far/elf, goals: {visit: yard}, repeat: 1m,"
            " reward: {coins: 1}}}",
            "pays again and again for walking",
        ),
    ],
)
def test_a_mistake_in_a_story_is_warned_of(zone, warning):
    (found,) = warnings(zone)
    assert warning in found


@pytest.mark.parametrize(
    "zone",
    [
        f"quests: {{p: {WAITING('quest q new')}, q: {WAITING('not quest p done')}}}",
        in_hall("{when: pull rope, do: {send: hall}}"),
        in_hall("{when: enter, once: yes, do: {give: far/gem}}", BRING_GEM),
        in_hall("{when: enter, cooldown: 5m, do: {give: far/gem}}", BRING_GEM),
        imp("protected: yes", IMPS_ERRAND + IMP_IN_HALL),
        SAFE_HALL + imp("", IMPS_ERRAND + IMP_IN_HALL),
        in_hall("{when: swap gem, once: no, do: [{take: far/gem}, {give: far/gem}]}"),
    ],
)
def test_what_is_sound_is_not_warned_of(zone):
    assert warnings(zone) == []


def test_all_that_a_zone_can_reach_or_pay_is_listed():
    catalog = load(
        in_hall(
            "[{when: enter, if: present far/elf, do: [{give: far/gem}, {send: far/pit}]},"
            " {when: ring bell, cooldown: 5s,"
            " do: [{summon: far/elf}, {open: {exit: up, room: yard}}]}]",
            "quests: {q: {name: Q, giver: far/elf, goals: {visit: yard}, repeat: 1m,"
            " reward: {coins: 7, experience: 9}}}",
        )
    )
    references = list(story_references(catalog, "keep"))
    assert [(one.action, one.target) for one in references if one.target.startswith("far/")] == [
        ("watch", "far/elf"),
        ("give", "far/gem"),
        ("send", "far/pit"),
        ("summon", "far/elf"),
        ("giver", "far/elf"),
    ]
    assert [(one.action, one.amount, one.interval) for one in references if one.pays] == [
        ("give", 1, None),
        ("coins", 7, 600),
        ("experience", 9, 600),
    ]
    assert not list(story_references(catalog, "far"))
