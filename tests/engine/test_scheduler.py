"""The policy is run on a made-up clock, and the threads wait for events."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from ariel_core import ArielError
from ariel_core.coding.interrupts import allow_interrupt
from ariel_core.engine.budget import Abandoned
from ariel_core.engine.scheduler import DEFAULT, SLOW, Limits, Policy, Scheduler, Task, Tier


class Simulation:
    """Tasks that check every millisecond."""

    def __init__(self):
        self.policy, self.now = Policy(), 0.0

    def add(self, worked=0.0, limits=DEFAULT):
        self.policy.tasks.append(Task(limits, self.now, worked))
        return self.policy.tasks[-1]

    def advance(self):
        chosen = self.policy.choose(self.now)
        for task in self.policy.tasks:
            task.is_running = task is chosen
        if chosen:
            chosen.ran_at = self.now
        self.now += 0.001

    def time_for(self, seconds):
        task, began = self.add(), self.now
        while task.worked < seconds:
            self.advance()
        self.policy.tasks.remove(task)
        return self.now - began


@pytest.mark.parametrize("heavy", [2, 8, 50])
@pytest.mark.parametrize(("seconds", "worked"), [(0.005, 0.1), (0.04, 3), (0.4, 1), (1, 3)])
def test_a_small_task_hardly_waits_for_any_number_of_heavy_ones(heavy, seconds, worked):
    simulation = Simulation()
    for _ in range(heavy):
        simulation.add(worked)
    assert simulation.time_for(seconds) < 1.3 * seconds


def test_a_heavy_task_gets_on_among_small_ones_that_never_pause():
    simulation = Simulation()
    heavy = simulation.add(worked=3)
    while simulation.now < 5:
        simulation.time_for(0.005)
    assert 0.3 < heavy.worked - 3 < 1


def test_a_tier_has_only_so_many_slots_and_the_oldest_gets_the_next():
    simulation = Simulation()
    tasks = [simulation.add(worked=3) for _ in range(6)]
    slow = simulation.add(worked=6, limits=SLOW)
    simulation.advance()
    assert [task.slot_tier for task in tasks] == [3, 3, 3, 3, 0, 0]
    assert slow.slot_tier == 2
    simulation.policy.tasks.remove(tasks.pop(0))
    simulation.advance()
    assert [task.slot_tier for task in tasks] == [3, 3, 3, 3, 0]


def wanted():
    return True


def test_a_task_that_never_checks_holds_up_no_other():
    run, has_begun, may_end = Scheduler().run, threading.Event(), threading.Event()

    def stretch(_):
        has_begun.set()
        return may_end.wait(60)

    with ThreadPoolExecutor() as pool:
        long = pool.submit(run, stretch, DEFAULT, wanted)
        has_begun.wait(60)
        run(lambda _: may_end.set(), DEFAULT, wanted)
        assert long.result()


def test_a_task_without_a_slot_lets_go_and_starts_again():
    run, limits, story = Scheduler().run, Limits(60, (Tier(0.001, 1),)), []
    has_a_slot, has_let_go = threading.Event(), threading.Event()

    def first(budget):
        while budget.clock() < 0.001:
            allow_interrupt()
        has_a_slot.set()
        has_let_go.wait(60)
        story.append("first ends")

    def second(_):
        story.append("second begins")
        try:
            while not has_let_go.is_set():
                allow_interrupt()
        finally:
            has_let_go.set()

    with ThreadPoolExecutor() as pool:
        pool.submit(run, first, limits, wanted)
        has_a_slot.wait(60)
        run(second, limits, wanted)
    assert story == ["second begins", "first ends", "second begins"]


def for_ever(_):
    while True:
        allow_interrupt()


def test_a_task_stops_when_its_time_is_over_or_its_visitor_has_left():
    run = Scheduler().run
    with pytest.raises(ArielError, match=r"gave up on this after 0\.02 seconds"):
        run(for_ever, Limits(0.02, ()), wanted)
    with pytest.raises(Abandoned):
        run(for_ever, DEFAULT, iter([True, True, False]).__next__)
    with pytest.raises(Abandoned):  # while it waits for a slot
        run(for_ever, Limits(60, (Tier(0, 0),)), lambda: False)
