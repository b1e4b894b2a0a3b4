import itertools
import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

from verispmd.run.pool import WorkerFailure, map_ordered, progress


def spin(seconds):
    end = time.process_time() + seconds
    while time.process_time() < end:
        pass


def is_gone(pid):
    deadline = time.monotonic() + 30
    while time.monotonic() < deadline:
        try:
            if psutil.Process(pid).status() == psutil.STATUS_ZOMBIE:
                return True
        except psutil.NoSuchProcess:
            return True
        time.sleep(0.05)
    return False


@pytest.mark.parametrize("jobs", [1, 3])
def test_results_keep_the_order_of_the_items(jobs):
    def square(number):
        time.sleep(0.05 * (number % 400 == 0))
        return number * number

    assert list(map_ordered(square, range(1000), jobs=jobs)) == [number**2 for number in range(1000)]


FAULTS = {
    "raises": (lambda: 1 / 0, "raised", "ZeroDivisionError"),
    "exits": (lambda: sys.exit(3), "crashed", "exit(3)"),
    "exits at once": (lambda: os._exit(0), "crashed", "status 0"),
    "is killed": (lambda: os.kill(os.getpid(), signal.SIGKILL), "crashed", "SIGKILL"),
    "loops": (lambda: spin(1e9), "timeout", "0.3 s"),
    "sleeps": (lambda: time.sleep(1e6), "timeout", "0.3 s"),
    "gives what cannot be sent": (lambda: lambda: 0, "raised", "local object"),
}


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_costs_only_its_own_item_even_inside_a_batch(name):
    fault, kind, words = FAULTS[name]

    def work(number):
        progress(f"at {number}", 0.3 if number == 150 else None)
        return fault() if number == 150 else number

    outcomes = list(map_ordered(work, range(300), jobs=2))
    failure = outcomes.pop(150)
    assert outcomes == [number for number in range(300) if number != 150]
    assert failure.kind == kind
    assert words in failure.message
    assert failure.note == "at 150"


def test_a_child_that_eats_memory_is_stopped():
    def work(size):
        hoard = b"x" * size
        time.sleep(600 * bool(hoard))
        return size

    hungry, modest = map_ordered(
        work, [psutil.Process().memory_info().rss + (50 << 20), 0], jobs=1, memory=20 << 20
    )
    assert (hungry.kind, modest) == ("memory", 0)


def test_progress_tells_long_work_from_a_loop():
    def work(reports):
        for _ in range(100):
            spin(0.01)
            if reports:
                progress()
        return "done"

    honest, silent = map_ordered(work, [True, False], jobs=2, timeout=0.4)
    assert (honest, silent.kind) == ("done", "timeout")


def test_children_do_not_print_to_stdout(capfd):
    list(map_ordered(lambda _: (print("python"), os.write(1, b"native")), [0], jobs=1))
    out, err = capfd.readouterr()
    assert (out, err) == ("", "python\nnative")


def test_trusted_work_stays_in_this_process_unless_it_can_be_shared():
    def pids(count, **options):
        return set(map_ordered(lambda _: os.getpid(), range(count), **options))

    assert pids(3, jobs=1, trusted=True) == pids(1, jobs=2, trusted=True) == {os.getpid()}
    assert os.getpid() not in pids(3, jobs=2, trusted=True) | pids(1, jobs=1)
    (failure,) = map_ordered(int, ["x"], jobs=1, trusted=True)
    assert isinstance(failure, WorkerFailure)


def test_an_endless_stream_is_not_read_far_ahead_of_a_slow_item():
    items = itertools.count()
    outcomes = map_ordered(lambda number: time.sleep(number == 0), items, jobs=2)
    next(outcomes)
    outcomes.close()
    assert next(items) < 2000


def test_closing_ends_the_children_and_what_they_started():
    def work(_):
        return os.getpid(), subprocess.Popen(["sleep", "600"]).pid

    outcomes = map_ordered(work, range(2), jobs=1)
    pids = next(outcomes)
    outcomes.close()
    assert all(map(is_gone, pids))


def test_children_end_when_their_parent_is_killed():
    script = (
        "import os, time; from verispmd.run.pool import map_ordered\n"
        "list(map_ordered(lambda _: (print(os.getpid()), time.sleep(600)), [0], jobs=1))"
    )
    with subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.PIPE) as parent:
        child = int(parent.stderr.readline())
        parent.kill()
    assert is_gone(child)
