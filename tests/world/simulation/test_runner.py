import pytest

from world.model.facts import fighting as facts
from world.model.facts.items import Drank
from world.model.refusal import Refusal
from world.simulation.runner.plans import Plan
from world.simulation.runner.teams import team_named


def test_a_party_is_a_group_whose_priest_heals_the_others(runner):
    runner = runner("guardian:8+priest:8+mage:8", "den/brute")
    runner.fight(10)
    assert runner.party[0].party.group == runner.party
    assert any(fact.healer is not fact.actor for fact in runner.all(facts.Healed))
    assert runner.attacked[0] >= 5 and runner.attacked[2] > runner.attacked[1]


def test_a_room_is_won_only_when_all_who_can_be_fought_there_have_fallen(runner):
    runner = runner("warrior:20", "hall")
    assert runner.fight(4).wins == 4
    assert [fact.actor.name for fact in runner.all(facts.Fell)] == ["a sot", "an imp", "an imp"] * 4


def test_a_creature_has_the_gear_of_its_spawn_afresh_in_each_fight(runner):
    for foes in ("hall", "sot"):
        fought = runner("warrior:3", foes)
        fought.fight(6)
        assert len({fact.actor for fact in fought.all(Drank)}) == len(fought.all(Drank)) >= 5


def test_a_creature_plays_its_reactions_anew_in_each_fight_and_its_gifts_are_not_kept(runner):
    runner = runner("warrior:12", "king")
    runner.take_places()
    kit = len(runner.party[0].items)
    assert runner.fight(4, [Plan(25)]).wins == 4
    assert [fact.actor.name for fact in runner.all(facts.Fell)].count("an imp") == 8
    assert [fact.effect_id for fact in runner.all(facts.EffectApplied)].count("in-a-frenzy") == 4
    assert len(runner.party[0].items) == kit + 1


def test_a_room_plays_its_own_reactions(runner):
    runner = runner("warrior:5", "trap")
    runner.fight(3)
    assert [fact.effect_id for fact in runner.all(facts.EffectApplied)].count("cursed") == 3


def test_parties_of_characters_fight_each_other_to_the_last(runner):
    results = runner("warrior:5+warrior:5", "warrior:5+warrior:5").fight(40)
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
def test_lopsided_training_is_legal(runner, variant):
    runner = runner(f"warrior:9:{variant}+warrior:9", "imp")
    runner.take_places()
    (lopsided, usual), base = runner.party, runner.world.base
    ranks = lopsided.progress.skills.items()
    spent = sum((n - base.skills[one].free_ranks) * base.skills[one].cost for one, n in ranks)
    assert spent <= base.growth.training_points.at(9)
    assert all(n <= base.skills[one].cap.at(9) for one, n in ranks)
    favored = {"offense": "attack", "defense": "parry"}.get(variant, variant)
    assert lopsided.progress.skills[favored] > usual.progress.skills.get(favored, 0)
