from world.model.timers import Timers

STOCKED = "spawns: [{creature: mouse, room: yard, count: 2}, {creature: mouse, room: shrine}]"


def test_a_timer_can_be_moved_and_cancelled():
    timers = Timers()
    for subject in (1, 2, 3):
        timers.set(10, "turn", subject)
    timers.set(5, "turn", 3)
    timers.start(1, "turn", 1)
    timers.cancel("turn", 2)
    assert list(timers) == [(5, "turn", 3), (10, "turn", 1)]
    assert timers.take_next(4) is None
    assert [*timers, None] == [timers.take_next(10) for _ in range(3)]


def test_a_timer_that_is_set_again_for_the_same_tick_runs_last_and_once():
    timers = Timers()
    for subject in (1, 2, 1):
        timers.set(10, "turn", subject)
    taken = [timers.take_next(10) for _ in range(3)]
    assert taken == [(10, "turn", 2), (10, "turn", 1), None]


def test_a_timer_that_is_moved_for_ever_takes_bounded_room():
    timers = Timers()
    for tick in range(100_000):
        timers.set(tick, "decay", 1)
    assert len(timers._queues) < 2000 and timers.take_next(100_000) == (99_999, "decay", 1)


def test_a_sweep_in_the_middle_of_a_tick_keeps_the_rest_of_it_in_order():
    timers = Timers()
    for subject in (1, 2, 3):
        timers.set(10, "turn", subject)
    assert timers.take_next(10) == (10, "turn", 1)
    timers.set(10, "effect", (1, "stunned"))
    for tick in range(11, 3000):
        timers.set(tick, "decay", 1)
    taken = [timers.take_next(10) for _ in range(4)]
    assert taken == [(10, "turn", 2), (10, "turn", 3), (10, "effect", (1, "stunned")), None]
