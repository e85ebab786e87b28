import pytest

from tests.helpers import refused
from tests.world.helpers import notice_ids
from tests.worlds import small_catalog
from world.fight_state.effects import apply_effects
from world.fighting.actions import attack, cast
from world.fighting.health import hurt
from world.fighting.odds import odds_of_hitting
from world.rules.unit_messages import ranks_amount

SPELLS = small_catalog().base.spells


@pytest.fixture
def mage(stage):
    return stage.player("Meg", skills={"divine": 1, "ambient": 1})


def spells_by(stage, caster):
    return [swung.spell for swung in stage.swings_by(caster)]


@pytest.mark.parametrize("room", ["hall", "moor/heath"])
@pytest.mark.parametrize("name", SPELLS)
def test_every_spell_does_what_it_says_under_both_systems(stage, world, room, name):
    spell = SPELLS[name]
    caster = stage.player(room=room, skills={spell.school: 50})
    caster.meters = dict(spell.cost)
    target = stage.creature(room, health=10**6) if spell.difficulty is None else caster
    target.health -= 15
    before = target.health
    cast(world, caster, name, target)
    assert caster.meters["essence"] == 0 and set(spell.effects) <= set(target.effects)
    assert (target.health < before, target.health > before) == (
        bool(spell.damage),
        bool(spell.heals),
    )


def test_a_spell_starts_a_fight_and_takes_the_place_of_a_swing(stage, world, mage, rat):
    cast(world, mage, "bolt", rat)
    assert (mage.combat.target, rat.health, mage.meters["essence"]) == (rat, 990, 45)
    cast(world, mage, "bolt", rat)
    cast(world, mage, "wrath", rat)
    stage.wait(4)
    assert stage.swing_times(mage) == [0, 2, 4]
    assert spells_by(stage, mage) == ["bolt", "wrath", None]


@pytest.mark.parametrize(("roll", "essence"), [(2, 45), (1, 40)])
def test_a_miss_is_paid_for_and_a_fumble_twice(stage, world, mage, rat, roll, essence):
    stage.script(roll)
    cast(world, mage, "bolt", rat)
    assert (mage.meters["essence"], rat.health) == (essence, 1000)


def test_a_stun_interrupts_a_spell_and_stops_the_next(stage, world, mage, rat):
    attack(world, mage, rat)
    cast(world, mage, "bolt", rat)
    apply_effects(world, mage, {"stunned": 30})
    with refused("blocked-by-effect", effect="stunned"):
        cast(world, mage, "bolt", rat)
    stage.wait(2)
    assert "lost-spell" in notice_ids(stage, mage)
    assert (spells_by(stage, mage), mage.meters["essence"]) == ([None, None], 50)


def test_a_spell_whose_target_has_gone_costs_nothing(stage, world, mage, rat):
    attack(world, mage, rat)
    cast(world, mage, "bolt", rat)
    hurt(world, rat, 1000, mage)
    stage.wait(2)
    assert "Your bolt fades, for the rat is gone." in stage.seen_by(mage)
    assert mage.meters["essence"] == 50


def test_healing_closes_wounds_and_a_blessing_raises_offense(stage, world, mage, ann, rat):
    hurt(world, ann, 50, None)
    apply_effects(world, ann, {"bleeding": 99})
    cast(world, mage, "salve", ann)
    assert (ann.health, ann.effects) == (70, {})
    cast(world, mage, "favor", ann)
    stage.wait(2)
    assert odds_of_hitting(ann, rat, 50).figures["tpo"] == stage.base.effects["blessed"].offense


def test_piety_lengthens_a_divine_effect(stage, world):
    priest = stage.player(piety=100, skills={"divine": 1})
    cast(world, priest, "favor", priest)
    assert priest.effects["blessed"].ends_at == 140


def test_what_cannot_be_cast(stage, world, mage, ann, rat):
    spent = stage.player(skills={"ambient": 1})
    spent.meters = {"essence": 4}
    for caster, spell, target, message_id, words in [
        (mage, "fizz", rat, "cast-unknown-spell", {"spell": "fizz"}),
        (ann, "bolt", rat, "cast-needs-ranks", {"ranks": ranks_amount(1), "school": "ambient"}),
        (spent, "bolt", rat, "cast-cannot-pay", {"cost": 5, "meter": "essence", "left": 4}),
        (mage, "bolt", ann, "attack-needs-consent", {}),
        (mage, "bolt", mage, "attack-self", {}),
        (mage, "salve", rat, "cast-players-only", {}),
    ]:
        with refused(message_id, **words):
            cast(world, caster, spell, target)


@pytest.mark.parametrize(("effects", "second_turn"), [({}, "bolt"), ({"stunned": 5}, None)])
def test_a_creatures_spell_is_heard_in_time_to_stun_it(stage, world, ann, effects, second_turn):
    witch = stage.creature(name="a witch", spells="bolt")
    attack(world, witch, ann)
    assert "The witch begins to cast bolt." in stage.seen_by(ann)
    apply_effects(world, witch, effects)
    stage.wait(2.9)
    assert spells_by(stage, witch) == [None]
    stage.wait(0.1)
    assert spells_by(stage, witch) == [None, second_turn]
