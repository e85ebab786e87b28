"""Any reactions that a builder writes are either refused with a reason, or run without error."""

import yaml
from hypothesis import given, settings
from hypothesis import strategies as some
from pydantic import TypeAdapter, ValidationError

from content.loading.overlay import merge_overrides
from content.schema import reactions
from content.schema.triggers import parse_trigger
from tests.helpers import examples
from tests.world.random_play import BUSY_KEEP
from tests.world.stories.test_random_stories import RandomStories

TRIGGERS = "enter, leave, say, say boon, talk, ask ogre, give knife, get, pull lever, rub potion, "
TRIGGERS += "every 1s, fight, health below 99%, victory, death, reset"
CONDITIONS = "flag a, not flag b, chance 50%, fighting, not carrying knife, level below 3, "
CONDITIONS += "quest q active, not quest q ready, present mouse, ally below 90%, "
CONDITIONS += "wearing sword, not wielding bow, race plain, not calling warrior, "
CONDITIONS += "target winding up, flag a above 1, flag b is 2, not flag b below 3"
STEPS = """[
  {say: "Hi {target}"}, {echo: "{actor} [eye] {target}."}, {tell: "{target's} turn."}, {wait: 0.3s},
  {use: heavy-blow}, {use: sweep}, {cast: mend}, {cast: slumber}, {attack: yes}, {heal: 5%},
  {summon: mouse}, {summon: pedlar}, {summon: {creature: stray, count: 8}}, {give: knife},
  {take: knife}, {take: bow}, {effects: {asleep: 1s, disarmed: 1s, bleeding: 3s}}, {send: ring},
  {send: shrine}, {send: moor/tor}, {open: north}, {lock: west}, {lock: north}, {set: a}, {set: b},
  {clear: a}, {begin: q}, {damage: 1-9}, {damage: 100%}, {damage: {amount: 60%, type: fire}},
  {add: a}, {add: {flag: b, count: 2}}, {add: {flag: a, count: -2}}, {set: {flag: a, count: 9}},
  {echo: "{flag a} and {flag b}."}, {say: "{flag a}, {meter essence}, {target}"}]"""
AROUND = """
flags: {a: 2s, b: {lasts: 3s, shared: yes, max: 3}}
quests: {q: {name: Q, goals: {flag: a, count: 2, says: A}, repeat: 1s, reward: {coins: 1}, next: q}}
"""
OWNERS = {
    "rooms": (("hall", "yard", "ring", "shrine"), reactions.RoomReactions),
    "creatures": (("mouse", "stray", "ogre", "pedlar"), reactions.CreatureReactions),
    "items": (("potion", "statue"), reactions.ItemReactions),
}


def parsed(text):
    return yaml.load(text, yaml.CBaseLoader)


def several(choices, least, most):
    return some.lists(some.sampled_from(choices), min_size=least, max_size=most)


REACTIONS = some.fixed_dictionaries(
    {"when": several(TRIGGERS.split(", "), 1, 2), "do": several(parsed(STEPS), 1, 3)},
    optional={"if": several(CONDITIONS.split(", "), 0, 2), "once": some.just("no")},
)


def accepted(written, adapter):
    for reaction in written:
        try:
            adapter.validate_python([reaction], context={"zone": "keep"})
        except ValidationError as refusal:
            assert {error["type"] for error in refusal.errors()} == {"value_error"}
        else:
            yield reaction


def zone_with(written):
    """Build a zone in which each owner, the zone included, has all the reactions it accepts."""
    zone = merge_overrides(parsed(BUSY_KEEP), parsed(AROUND))
    for section, (names, kind) in OWNERS.items():
        fitting = {"reactions": list(accepted(written, TypeAdapter(kind)))}
        zone = merge_overrides(zone, {section: dict.fromkeys(names, fitting)})
    zone["reactions"] = list(accepted(written, TypeAdapter(reactions.ZoneReactions)))
    return yaml.dump(zone, Dumper=yaml.CDumper)


@settings(max_examples=examples(3))
@given(some.lists(REACTIONS, min_size=12, max_size=12), some.integers(0, 99))
def test_any_reactions_keep_the_laws(written, seed):
    RandomStories(seed, zone_with(written)).play(80)


@settings(max_examples=examples(50))
@given(some.lists(some.sampled_from([*TRIGGERS.split(), "the", "verb", "é", "{"]) | some.text()))
def test_any_trigger_is_refused_or_read_back_the_same(words):
    try:
        trigger = parse_trigger(" ".join(words))
    except ValueError:
        return
    assert parse_trigger(str(trigger)) == trigger
