import pytest

from world.fighting import facts
from world.items.facts import Drank
from world.refusal import Refusal
from world.simulation.contenders import team_named
from world.simulation.plans import Plan


def test_a_party_is_a_group_whose_priest_heals_the_others(ring):
    ring = ring("guardian:8+priest:8+mage:8", "den/brute")
    ring.fight(10)
    assert ring.party[0].group == ring.party
    assert any(fact.healer is not fact.actor for fact in ring.all(facts.Healed))
    assert ring.attacked[0] >= 5 and ring.attacked[2] > ring.attacked[1]


def test_a_room_is_won_only_when_all_who_can_be_fought_there_have_fallen(ring):
    ring = ring("warrior:20", "hall")
    assert ring.fight(4).wins == 4
    assert [fact.actor.name for fact in ring.all(facts.Fell)] == ["a sot", "an imp", "an imp"] * 4


def test_a_creature_has_the_gear_of_its_spawn_afresh_in_each_fight(ring):
    for foes in ("hall", "sot"):
        fought = ring("warrior:3", foes)
        fought.fight(6)
        assert len({fact.actor for fact in fought.all(Drank)}) == len(fought.all(Drank)) >= 5


def test_a_creature_plays_its_reactions_anew_in_each_fight_and_its_gifts_are_not_kept(ring):
    ring = ring("warrior:12", "king")
    ring.take_places()
    kit = len(ring.party[0].items)
    assert ring.fight(4, [Plan(25)]).wins == 4
    assert [fact.actor.name for fact in ring.all(facts.Fell)].count("an imp") == 8
    assert [fact.effect_id for fact in ring.all(facts.EffectLaid)].count("in-a-frenzy") == 4
    assert len(ring.party[0].items) == kit + 1


def test_a_room_plays_its_own_reactions(ring):
    ring = ring("warrior:5", "trap")
    ring.fight(3)
    assert [fact.effect_id for fact in ring.all(facts.EffectLaid)].count("cursed") == 3


def test_parties_of_characters_fight_each_other_to_the_last(ring):
    results = ring("warrior:5+warrior:5", "warrior:5+warrior:5").fight(40)
    assert results.wins + results.losses == 40 and 10 < results.wins < 30


def test_a_creature_goes_before_a_room_of_the_same_id(den):
    assert not team_named(den, "brute", True).room
    assert team_named(den, "room:brute", True).room == "den/brute"


@pytest.mark.parametrize(
    ("text", "may_be_room", "message"),
    [
        ("gate", True, "no one to fight in `den/gate`"),
        ("hall", False, "only be the whole of the second side"),
        ("hall+imp", True, "only be the whole of the second side"),
        ("room:hal", True, "no room `hal`; did you mean `hall`"),
        ("imp+", False, "no creature"),
        ("+".join(["imp"] * 9), False, "at most 8"),
        ("mage:5:clever", False, "offense, defense, targeting"),
    ],
)
def test_a_bad_side_is_explained(den, text, may_be_room, message):
    with pytest.raises(Refusal, match=message):
        team_named(den, text, may_be_room)


@pytest.mark.parametrize("variant", ["offense", "defense", "targeting", "axes"])
def test_lopsided_training_is_legal(ring, variant):
    ring = ring(f"warrior:9:{variant}+warrior:9", "imp")
    ring.take_places()
    (lopsided, usual), base = ring.party, ring.world.base
    ranks = lopsided.skills.items()
    spent = sum((n - base.skills[one].free_ranks) * base.skills[one].cost for one, n in ranks)
    assert spent <= base.growth.training_points.at(9)
    assert all(n <= base.skills[one].cap.at(9) for one, n in ranks)
    favored = {"offense": "attack", "defense": "parry"}.get(variant, variant)
    assert lopsided.skills[favored] > usual.skills.get(favored, 0)
