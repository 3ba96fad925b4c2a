"""The fixtures that time contenders, and record what a run's last tables show."""

import json
import multiprocessing
import os
import time
from collections import defaultdict
from pathlib import Path

import pytest

from ratios import Ratios

os.environ["RAYON_NUM_THREADS"] = "1"  # rouge-score-rs reads it once, at its first batch

_RATIOS = Ratios()


def pytest_addoption(parser):
    parser.addoption("--ratios", type=Path, help="also write the table of ratios to this JSON file")


@pytest.fixture
def race(benchmark):
    """Time each contender for the table, and return their results. Each one's best round counts.

    They take turns within a round, so that a machine whose speed drifts treats them alike.
    `units` is how much of `unit` a round does: a number, or a function of the result.
    """

    def race(work, contenders, units, unit, rounds=7, setup=None):
        benchmark.group, benchmark.name = work, " + ".join(contenders)
        results, seconds = {}, defaultdict(list)

        def one_round():
            for name, function in contenders.items():
                results.pop(name, None)
                arguments = setup() if setup else ()
                start = time.perf_counter()
                results[name] = function(*arguments)
                seconds[name].append(time.perf_counter() - start)

        benchmark.pedantic(one_round, rounds=rounds)
        for name, result in results.items():
            count = units(result) if callable(units) else units
            _RATIOS.results[work][name] = min(seconds[name]) / count, unit
        return list(results.values())

    return race


def _serve(pipe, function):
    function(1)
    while pipe.recv():
        function(1)
        pipe.send(None)


@pytest.fixture
def scaling(race):
    """Race `function(threads)` on two threads against two processes that each call it with one.

    Returns its results on two threads and on one.
    """

    def scaling(work, function, units, unit, rounds=15):
        context = multiprocessing.get_context("fork")
        pipes = []
        for _ in range(2):
            pipe, theirs = context.Pipe()
            context.Process(target=_serve, args=(theirs, function), daemon=True).start()
            pipes.append(pipe)

        def both():
            for pipe in pipes:
                pipe.send(True)
            for pipe in pipes:
                pipe.recv()

        def twice(threads):
            function(threads)
            return function(threads)

        contenders = {
            "2 threads": lambda: twice(2),
            "2 processes": both,
            "1 thread": lambda: twice(1),
        }
        try:
            two, _, one = race(work, contenders, 2 * units, unit, rounds)
        finally:
            for pipe in pipes:
                pipe.send(False)
        threads, processes, alone = (_RATIOS.seconds(work, name) for name in contenders)
        _RATIOS.figures[work] = (
            f"two threads have {processes / threads:.0%} of two processes' speed, "
            f"and {alone / threads:.2f}x one thread's"
        )
        return two, one

    return scaling


@pytest.fixture
def ratios():
    return _RATIOS


@pytest.fixture
def note():
    return _RATIOS.notes.append


@pytest.hookimpl(trylast=True)
def pytest_terminal_summary(terminalreporter, config):
    tables = {
        "time for one unit, and its ratio to the first row": _RATIOS.every_time(),
        "factsum's time, a peer's, and their ratio; then the other figures": _RATIOS.summary(),
    }
    for title, lines in tables.items():
        if text := "\n".join(lines):
            terminalreporter.section(title)
            terminalreporter.line(text)
    if path := config.getoption("--ratios", None):
        path.write_text(json.dumps(_RATIOS.results, indent=1))
