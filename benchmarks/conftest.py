"""Shared inputs, and the table of ratios that closes a run."""

import json
import os
import time
from collections import defaultdict
from pathlib import Path

import pytest

os.environ["RAYON_NUM_THREADS"] = "1"  # rouge-score-rs reads it once, at its first batch

_RESULTS = defaultdict(dict)  # work -> contender -> (seconds for one unit, unit)
_NOTES = []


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
            _RESULTS[work][name] = min(seconds[name]) / count, unit
        return list(results.values())

    return race


@pytest.fixture
def note():
    return _NOTES.append


def pytest_terminal_summary(terminalreporter, config):
    """Each row's time for one unit, and how many times as long it is as its work's first row."""
    if not (_RESULTS or _NOTES):
        return
    terminalreporter.section("time for one unit, and its ratio to the first row")
    for work, rows in _RESULTS.items():
        terminalreporter.line(work)
        first = next(iter(rows.values()))[0]
        for contender, (seconds, unit) in rows.items():
            each = f"{seconds * 1e6:,.3f} us a {unit}"
            terminalreporter.line(f"    {contender:<34}{each:>34}{seconds / first:>10.2f}x")
    for line in _NOTES:
        terminalreporter.line(line)
    if path := config.getoption("--ratios", None):
        path.write_text(json.dumps(_RESULTS, indent=1))
