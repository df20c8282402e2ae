"""Sharing one interpreter among many visitors' tasks, so that a short one waits for no long one.

Python runs one thread at a time, and knows no priorities. So each task has a thread, but only one
has the *turn*, and the others wait inside their `Budget.check`. The turn goes to the task that has
worked least so far, which favours short tasks without knowing beforehand which they are. It is
given and not handed over: a task that fails to check for a while loses it all the same.

A waiting task holds on to its memory. So tasks are sorted into *stages* by the time that they have
worked, and a stage has only so many seats. A task that comes to a full stage takes the seat of the
one that has worked longest, except in the last stage, where too much would be lost. A task without
a seat is stopped, and starts again when one is free.
"""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from ariel_core.coding.interrupts import interrupted_by
from ariel_core.engine.budget import Abandoned, Budget

T = TypeVar("T")
TICK = 0.01  # seconds between two looks at whose turn it is
PATIENCE = 0.1  # seconds after which a stage that was passed over gets one tick
_LOOK = 0.25  # seconds between two looks of a waiting task at whether it is still wanted


class Stage(NamedTuple):
    after: float  # seconds of work
    seats: int


class Limits(NamedTuple):
    """Tasks with equal limits share the seats. Before its first stage a task needs none."""

    seconds: float
    stages: tuple[Stage, ...]


USUAL = Limits(20, (Stage(0.02, 16), Stage(0.25, 8), Stage(2, 4)))
SLOW = Limits(120, (Stage(0.1, 4), Stage(5, 2)))  # for work that takes more memory too


@dataclass(eq=False)
class Task:
    limits: Limits
    ran_at: float  # when it last worked, or arrived
    worked: float = 0.0  # seconds
    seat: int = 0  # the number of the stage in which it has one
    is_running: bool = False  # and not waiting in a check
    turn: threading.Event = field(default_factory=threading.Event)

    @property
    def stage(self) -> int:
        return sum(self.worked >= stage.after for stage in self.limits.stages)

    @property
    def is_seated(self) -> bool:
        return self.seat == self.stage


class Policy:
    """Whose turn it is. It knows no thread and no clock."""

    def __init__(self) -> None:
        self.tasks: list[Task] = []  # the oldest first
        self._favoured: tuple[Task | None, float] = None, 0.0  # and until when

    def choose(self, now: float) -> Task | None:
        """Count the time up to now, give out the seats, and return the task whose turn it is."""
        for task in self.tasks:
            if task.is_running:
                task.worked, task.ran_at = task.worked + now - task.ran_at, now
        for task in self.tasks:
            self._seat(task)
        seated = [task for task in self.tasks if task.is_seated]
        favoured, until = self._favoured
        if now < until and favoured in seated:
            return favoured
        for stage in {task.seat for task in seated}:
            own = [task for task in seated if task.seat == stage]
            if all(now - task.ran_at > PATIENCE for task in own):
                self._favoured = min(own, key=_rank), now + TICK
                return self._favoured[0]
        return min(seated, key=_rank, default=None)

    def _seat(self, task: Task) -> None:
        """Give a task a seat in its stage if it can have one."""
        if task.seat == (stage := task.stage):
            return
        others = [each for each in self.tasks if each.seat == stage and each.limits == task.limits]
        if len(others) >= task.limits.stages[stage - 1].seats:
            longest = max([task, *others], key=lambda each: each.worked)
            if longest is task or not task.is_running or stage == len(task.limits.stages):
                return
            longest.seat = 0
        task.seat = stage


def _rank(task: Task) -> float:
    """A running task goes on until it has had twice another's time, since a change takes time."""
    return task.worked / 2 if task.is_running else task.worked


class _Unseated(BaseException):
    """The task must let go of its memory. No handler of the work's own errors may catch this."""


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
            is_known, asked_at = asked_at == task.worked, task.worked  # once in a tick will do
            return is_known or is_wanted()

        with self._lock:
            self._policy.tasks.append(task)
            if not self._is_ticking:
                self._is_ticking = True
                threading.Thread(target=self._tick, daemon=True).start()
        try:
            budget = Budget(limits.seconds, may_go_on, lambda: task.worked)
            while self._wait(task, is_wanted, has_begun=False):
                with suppress(_Unseated), interrupted_by(budget.check):
                    budget.check()
                    return work(budget)
                task.seat = 0
            raise Abandoned
        finally:
            with self._lock:
                self._policy.tasks.remove(task)
                self._give_turn()

    def _wait(self, task: Task, is_wanted: Callable[[], bool], *, has_begun: bool) -> bool:
        """Wait for the task's turn. Return False if it is no longer wanted."""
        with self._lock:
            self._give_turn()
            if has_begun and not task.is_seated:
                raise _Unseated
            task.is_running = False
        while not task.turn.wait(_LOOK):
            if not is_wanted():
                return False
            if has_begun and not task.is_seated:
                raise _Unseated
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
