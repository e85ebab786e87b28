import pytest

from combat.dice import Dice
from tests.worlds import small_catalog
from world.model.facts.fighting import Disengaged, Rested
from world.model.world import World


@pytest.fixture
def events():
    """Return an event queue that has no listeners."""
    return World(small_catalog(), Dice(0)).events


def record_types(events):
    delivered = []
    events.listen_to_all(lambda fact, scene: delivered.append(type(fact)))
    return delivered


def test_a_fact_that_no_listener_wants_is_kept_only_while_collecting(events, ann):
    events.emit(Rested(ann))
    assert not events.has_pending()
    with events.collect() as collected:
        events.emit(Rested(ann))
    assert [fact for fact, _ in collected] == [Rested(ann)]
    events.publish()
    events.emit(Rested(ann))
    assert not events.has_pending()


def test_collected_facts_can_be_edited_and_follow_those_already_pending(events, ann):
    delivered = record_types(events)
    events.emit(Disengaged(ann))
    with events.collect() as collected:
        events.emit(Rested(ann))
        events.emit(Rested(ann))
        events.publish()
        assert not delivered and len(collected) == 2
        collected.pop()
    events.publish()
    assert delivered == [Disengaged, Rested]


def test_collected_facts_are_queued_even_if_the_block_raises(events, ann):
    delivered = record_types(events)
    with pytest.raises(KeyError), events.collect():
        events.emit(Rested(ann))
        raise KeyError
    events.publish()
    assert delivered == [Rested]


def test_a_listener_can_collect_facts_of_its_own(events, ann):
    def rest(fact, scene):
        with events.collect():
            events.emit(Rested(ann))

    events.listen([Disengaged], rest)
    delivered = record_types(events)
    events.emit(Disengaged(ann))
    events.publish()
    assert delivered == [Disengaged, Rested]


def test_a_pending_fact_is_found_by_its_type_and_actor(events, ann, bob):
    record_types(events)
    events.emit(Rested(ann))
    assert events.is_pending(Rested, ann)
    assert not events.is_pending(Rested, bob) and not events.is_pending(Disengaged, ann)
