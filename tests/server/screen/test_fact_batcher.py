import pytest

from server.screen.fact_batcher import FactBatcher
from server.screen.outbox import Outbox
from server.screen.screen import Screen
from server.wire import Client
from world.model.facts.fighting import Countered, Disengaged, WoundUp

FIRST, SECOND, END = Countered(1, 2), Countered(2, 1), Disengaged(1)
MESSAGE = ("Test", b"{}")


def test_routine_facts_wait_and_no_other_fact_overtakes_them():
    reported = []
    batcher = FactBatcher(Outbox(), [lambda fact, scene: reported.append(fact)], pytest.fail)
    with batcher.batching():
        batcher.add(FIRST, None)
        assert reported == []
        batcher.add(END, None)
        batcher.add(SECOND, None)
        assert reported == [FIRST, END]
    batcher.add(FIRST, None)
    assert reported == [FIRST, END, SECOND, FIRST]


def test_a_warning_is_worded_at_once_since_its_advice_depends_on_the_fighters_state():
    reported, warning = [], WoundUp(1, 2, None, None, 30)
    batcher = FactBatcher(Outbox(), [lambda fact, scene: reported.append(fact)], pytest.fail)
    with batcher.batching():
        batcher.add(warning, None)
        assert reported == [warning]


@pytest.mark.parametrize(
    "write",
    [
        lambda screen: screen.send("later"),
        lambda screen: screen.send_watched("later"),
        lambda screen: screen.send_talk("later", MESSAGE),
        lambda screen: screen.send_gmcp(MESSAGE),
    ],
)
async def test_no_output_overtakes_a_batched_fact(write):
    outbox = Outbox()
    outbox.connect(lambda batch: None)
    screen = Screen(outbox, 1)
    screen.set_client(Client(gmcp=True))
    batcher = FactBatcher(outbox, [lambda fact, scene: screen.send("fact")], pytest.fail)
    with batcher.batching():
        batcher.add(FIRST, None)
        write(screen)
        assert screen.text[0] == "fact"


def test_a_fault_in_reporting_one_fact_loses_no_other():
    reported, faults = [], []
    reporters = [lambda fact, scene: reported.append(2 // (fact.actor - 1))]
    batcher = FactBatcher(Outbox(), reporters, faults.append)
    with batcher.batching():
        batcher.add(FIRST, None)
        batcher.add(SECOND, None)
    assert reported == [2] and [type(fault) for fault in faults] == [ZeroDivisionError]
