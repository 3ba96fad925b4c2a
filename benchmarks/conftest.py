"""Shared inputs, and the table of ratios that closes a run."""

import json
import os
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
    """Time `function`, which does `units` of `work`, for the table. Its best round counts."""

    def race(work, contender, function, units, unit, rounds=7):
        benchmark.group, benchmark.name = work, contender
        result = benchmark.pedantic(function, rounds=rounds, warmup_rounds=1)
        if benchmark.stats:
            count = units(result) if callable(units) else units
            _RESULTS[work][contender] = benchmark.stats.stats.min / count, unit
        return result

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
            time = f"{seconds * 1e6:,.3f} us a {unit}"
            terminalreporter.line(f"    {contender:<34}{time:>34}{seconds / first:>10.2f}x")
    for line in _NOTES:
        terminalreporter.line(line)
    if path := config.getoption("--ratios", None):
        path.write_text(json.dumps(_RESULTS, indent=1))
