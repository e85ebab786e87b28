from types import SimpleNamespace

from server.screen.rounds import Rounds
from world.model.facts.fighting import Countered, Disengaged

FIRST, SECOND, END = Countered(1, 2), Countered(2, 1), Disengaged(1)


def test_a_round_waits_for_the_pause_and_any_other_fact_does_not_overtake_it():
    heard = []
    rounds = Rounds(None, lambda fact, scene: heard.append(fact))
    with rounds.gathering():
        rounds.hear(FIRST, None)
        assert heard == []
        rounds.hear(END, None)
        rounds.hear(SECOND, None)
        assert heard == [FIRST, END]
    rounds.hear(FIRST, None)
    assert heard == [FIRST, END, SECOND, FIRST]


def test_a_fault_in_telling_one_fact_loses_no_other():
    heard, faults = [], []
    world = SimpleNamespace(on_fault=faults.append)
    rounds = Rounds(world, lambda fact, scene: heard.append(2 // (fact.actor - 1)))
    with rounds.gathering():
        rounds.hear(FIRST, None)
        rounds.hear(SECOND, None)
    assert heard == [2] and [type(fault) for fault in faults] == [ZeroDivisionError]
