"""Sharing one interpreter among many visitors' tasks, so that a short one waits for no long one.

Python runs one thread at a time, and knows no priorities. So each task has a thread, but only one
has the turn, and the others wait inside their `Budget.check`. The turn goes to the task that has
worked least so far, which favours short tasks without knowing beforehand which they are. A timer
moves the turn, so a task that fails to check for a while holds up no other.

A waiting task holds on to its memory. So, as in a multilevel feedback queue, tasks are sorted into
tiers by the time that they have worked, and a tier has only so many slots. A task that comes to a
full tier evicts the one that has worked longest, except in the last tier, where too much work would
be lost. An evicted task is stopped, and starts again when a slot is free.
"""

import threading
import time
from bisect import bisect_right
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from ariel_core.coding.interrupts import interrupted_by
from ariel_core.engine.budget import Abandoned, Budget

T = TypeVar("T")
TICK = 0.01  # seconds between two choices of whose turn it is
_STARVED = 0.1  # seconds without the turn, after which a tier gets one tick
_POLL = 0.25  # seconds between a waiting task's checks of whether it is still wanted


class Tier(NamedTuple):
    after: float  # seconds of work
    slots: int


class Limits(NamedTuple):
    """Tasks with equal limits share the slots. Before its first tier a task needs none."""

    seconds: float
    tiers: tuple[Tier, ...]


DEFAULT = Limits(20, (Tier(0.02, 16), Tier(0.25, 8), Tier(2, 4)))
SLOW = Limits(120, (Tier(0.1, 4), Tier(5, 2)))  # for work that takes more memory too


@dataclass(eq=False)
class Task:
    limits: Limits
    ran_at: float  # when it last worked, or arrived
    worked: float = 0.0  # seconds
    slot_tier: int = 0  # the number of the tier in which it has a slot, or 0
    is_running: bool = False  # and not waiting in a check
    turn: threading.Event = field(default_factory=threading.Event)

    @property
    def tier(self) -> int:
        return bisect_right(self.limits.tiers, self.worked, key=lambda tier: tier.after)

    @property
    def is_admitted(self) -> bool:
        return self.slot_tier == self.tier


class Policy:
    """Decides whose turn it is. It has no thread and no clock of its own."""

    def __init__(self) -> None:
        self.tasks: list[Task] = []  # the oldest first
        self._favoured: tuple[Task | None, float] = None, 0.0  # and until when

    def choose(self, now: float) -> Task | None:
        """Count the time up to now, give out the slots, and return the task whose turn it is."""
        for task in self.tasks:
            if task.is_running:
                task.worked, task.ran_at = task.worked + now - task.ran_at, now
        for task in self.tasks:
            self._admit(task)
        admitted = [task for task in self.tasks if task.is_admitted]
        favoured, until = self._favoured
        if now < until and favoured in admitted:
            return favoured
        for tier in {task.slot_tier for task in admitted}:
            own = [task for task in admitted if task.slot_tier == tier]
            if all(now - task.ran_at > _STARVED for task in own):
                self._favoured = min(own, key=_priority), now + TICK
                return self._favoured[0]
        return min(admitted, key=_priority, default=None)

    def _admit(self, task: Task) -> None:
        """Give a task a slot in its tier if it can have one."""
        if task.slot_tier == (tier := task.tier):
            return
        others = [
            each for each in self.tasks if each.slot_tier == tier and each.limits == task.limits
        ]
        if len(others) >= task.limits.tiers[tier - 1].slots:
            longest = max([task, *others], key=lambda each: each.worked)
            if longest is task or not task.is_running or tier == len(task.limits.tiers):
                return
            longest.slot_tier = 0
        task.slot_tier = tier


def _priority(task: Task) -> float:
    """Return the time worked, halved for the running task, since a switch has a cost."""
    return task.worked / 2 if task.is_running else task.worked


class _Evicted(BaseException):
    """Stops a task that has lost its slot. The work's own `except Exception` must not catch it."""


class Scheduler:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock, self._policy = clock, Policy()
        self._lock = threading.Lock()
        self._is_ticking = False

    def run(self, work: Callable[[Budget], T], limits: Limits, is_wanted: Callable[[], bool]) -> T:
        """Do some work on this thread, in turns. It may be stopped and called again."""
        task, asked_at = Task(limits, self._clock()), -1.0

        def may_go_on() -> bool:
            nonlocal asked_at
            if not task.turn.is_set():
                return self._wait(task, is_wanted, has_begun=True)
            if asked_at == task.worked:  # it was wanted earlier in this tick
                return True
            asked_at = task.worked
            return is_wanted()

        with self._lock:
            self._policy.tasks.append(task)
            if not self._is_ticking:
                self._is_ticking = True
                threading.Thread(target=self._tick, daemon=True).start()
        try:
            budget = Budget(limits.seconds, may_go_on, lambda: task.worked)
            while self._wait(task, is_wanted, has_begun=False):
                with suppress(_Evicted), interrupted_by(budget.check):
                    budget.check()
                    return work(budget)
                task.slot_tier = 0
            raise Abandoned
        finally:
            with self._lock:
                self._policy.tasks.remove(task)
                self._give_turn()

    def _wait(self, task: Task, is_wanted: Callable[[], bool], *, has_begun: bool) -> bool:
        """Wait for the task's turn. Return False if it is no longer wanted."""
        with self._lock:
            self._give_turn()
            if has_begun and not task.is_admitted:
                raise _Evicted
            task.is_running = False
        while not task.turn.wait(_POLL):
            if not is_wanted():
                return False
            if has_begun and not task.is_admitted:
                raise _Evicted
        with self._lock:
            task.is_running, task.ran_at = True, self._clock()
        return True

    def _give_turn(self) -> None:
        chosen = self._policy.choose(self._clock())
        for task in self._policy.tasks:
            if task is chosen:
                task.turn.set()
            elif task.turn.is_set():
                task.turn.clear()

    def _tick(self) -> None:
        while True:
            time.sleep(TICK)
            with self._lock:
                self._give_turn()
                if not self._policy.tasks:
                    self._is_ticking = False
                    return


run = Scheduler().run  # one for the process, like the interpreter that it shares out
