import pytest

from server.simulation.sides import team_name
from tests.helpers import refused
from tests.world.simulation.den import question, results_of, world_of
from world.model.refusal import Refusal
from world.simulation.setup.resolving import points_for


def build_of(party, **options):
    return question(party, "imp", **options).matchup.usual_play()[0].fighter


def test_a_reference_character_is_trained_and_equipped_for_its_level():
    build, base = build_of(" Dwarf-Warrior:12"), world_of().catalog.base
    assert (build.race, build.level, len(build.equipment)) == ("dwarf", 12, 8)
    assert points_for(base, dict(build.skills)) == base.growth.training_points.at(12)
    unspent = base.growth.training_points.at(1) - points_for(
        base, dict(build_of("mage:new").skills)
    )
    assert unspent >= base.growth.unspent_at_start


@pytest.mark.parametrize(
    ("variant", "skill"),
    [("offense", "attack"), ("defense", "parry"), ("targeting", "targeting"), ("axes", "axes")],
)
def test_a_variant_trains_its_skill_first(variant, skill):
    lopsided, usual = (
        dict(build_of(name).skills) for name in (f"warrior:9:{variant}", "warrior:9")
    )
    assert lopsided[skill] > usual.get(skill, 0)


def test_training_a_pack_and_tactics_apply_to_every_member():
    options = {"train": ["Attack=MAX", "dodge=0"], "carry": ["tonic=4"], "stat": ["piety=40"]}
    asked = question("warrior:9+priest:9", "imp", tactic=["quaff tonic below 50%"], **options)
    for play in asked.matchup.usual_play():
        skills = dict(play.fighter.skills)
        assert (skills["attack"], skills["dodge"], play.fighter.pack) == (
            13,
            0,
            (("den/tonic", 4),),
        )
        assert play.tactics[0].action == "quaff" and dict(play.fighter.statistics)["piety"] == 40
    assert len(play.tactics) == 3
    assert question("priest:9", "imp", tactic=["none"]).matchup.usual_play()[0].tactics == ()


def test_a_carried_weapon_is_wielded_and_trained_in_place_of_the_usual_one():
    build = build_of("warrior:9", carry=["ash-cudgel"])
    assert build.equipment[0] == "base/ash-cudgel" and len(build.equipment) == 8 and not build.pack
    assert dict(build.skills)["small-blunt"] == 8


def test_set_changes_the_foe_for_that_run_alone():
    assert (
        results_of("warrior:8", "den/brute", fights=20, set=["health=20", "weapon.damage=1"]).wins
        == 20
    )
    assert results_of("warrior:8", "den/brute", fights=20).wins < 5


def test_a_creature_goes_before_a_room_of_the_same_id():
    assert question("imp", "brute").matchup.foes.room == ""
    assert team_name(question("imp", "room:brute").matchup.foes) == "den/brute"
    assert question("imp", "room:brute").matchup.foes.room


@pytest.mark.parametrize(
    ("party", "foes", "options", "cause"),
    [
        ("impp", "imp", {}, "Did you mean `imp`?"),
        ("imp+", "imp", {}, "no creature"),
        ("maul", "imp", {}, "write `den/maul` or `moor/maul`"),
        ("warrior", "imp", {}, "needs a level, as in `warrior:5`"),
        ("warior:5", "imp", {}, "Did you mean `warrior`?"),
        ("imp:5", "imp", {}, "The callings are warrior, guardian, priest and mage"),
        *((f"mage:{level}", "imp", {}, "1 to 100") for level in ("", "0", "101", "²", "9" * 5000)),
        ("mage:5:clever", "imp", {}, "no leaning or style called 'clever'"),
        ("+".join(["imp"] * 9), "imp", {}, "at most 8"),
        ("imp", "gate", {}, "no one to fight in `den/gate`"),
        ("hall", "imp", {}, "only be the whole of the second side"),
        ("imp", "room:hal", {}, "Did you mean `hall`?"),
        ("imp", "imp", {"aggression": 101}, "runs from 0"),
        ("imp", "imp", {"fights": 0}, "runs from 1"),
        ("imp", "imp", {"fights": 10**9}, "to 10,000,000"),
        ("imp", "imp", {"aim": "haed"}, "Did you mean `head`?"),
        ("imp", "imp", {"aim": "wing"}, "`den/imp` has no `wing` to aim at. Choose from arm"),
        ("imp", "imp", {"play": "well"}, "fixed, tactics, reflex or attentive"),
        ("imp", "imp", {"train": ["attack=1"]}, "Only a character can train"),
        ("mage:5", "imp", {"train": ["attack"]}, "as in `attack=12`"),
        ("mage:5", "imp", {"train": ["atack=1"]}, "Did you mean `attack`?"),
        ("mage:5", "imp", {"train": ["attack=-1"]}, "takes a number from 0"),
        (
            "mage:5",
            "imp",
            {"train": ["attack=10"]},
            "At level 5, attack runs from rank 0 to rank 9",
        ),
        ("mage:5", "imp", {"train": ["divine=max", "ambient=max"]}, "72 points, and a character"),
        ("mage:new", "imp", {"train": ["divine=2"]}, "a character of level 1 has 32"),
        ("mage:5", "imp", {"stat": ["strength=100"]}, "more than you have to spend"),
        ("mage:5", "imp", {"carry": ["tonic=1000000"]}, "from 1 to 100"),
        ("mage:5", "imp", {"carry": ["crown=9"]}, "more than `mage:5` can carry"),
        ("mage:5", "imp", {"carry": ["tonik"]}, "Did you mean `tonic`?"),
        ("mage:5", "imp", {"tactic": ["dance"]}, "`dance` is not a tactic"),
        ("mage:5", "imp", {"tactic": ["aim haed"]}, "Did you mean `head`?"),
        ("mage:5", "imp", {"tactic": ["cast smite"]}, "the training or the weapon for `smite`"),
        ("mage:5", "imp", {"tactic": ["quaff tonic"]}, "no potion called `tonic`"),
        ("mage:5", "imp", {"tactic": ["flee"] * 13}, "only 12 tactics"),
        ("mage:5", "imp", {"cast": ["spark"]}, "cannot be cast before the fight"),
        ("mage:5", "dummy", {"answer": ["maul=guard"]}, "Only reflex and attentive"),
        ("mage:5", "dummy", {"answer": ["mall=guard"], "play": "reflex"}, "Did you mean `maul`?"),
        ("mage:5", "imp", {"set": ["helth=5"]}, "no field `helth`; did you mean `health`?"),
        ("mage:5", "imp", {"set": ["health=0"]}, "must lie between 1"),
        ("mage:5", "imp", {"set": ["moves=[nope"]}, "check the brackets"),
        ("mage:5", "imp", {"set": ["moves=nope"]}, "`nope`"),
        ("mage:5", "mage:5", {"set": ["health=5"]}, "the second side is a character"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_bad_argument_gets_one_line_that_names_the_cause(party, foes, options, cause):
    with pytest.raises(Refusal) as raised:
        question(party, foes, **options)
    text = world_of().catalog.base.message_text(raised.value.message)
    assert cause in text and "\n" not in text and len(text) < 250


def test_an_ability_needs_only_one_member_who_has_it():
    plays = question("warrior:5+priest:5", "imp", tactic=["cast bless"]).matchup.usual_play()
    assert [len(play.tactics) for play in plays] == [0, 3]
    with refused("simulate-cannot-use", ability="bless"):
        question("warrior:5+mage:5", "imp", tactic=["cast bless"])
