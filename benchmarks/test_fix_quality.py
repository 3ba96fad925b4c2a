"""The figures for `fix` in docs/explanation/results.md."""

import bisect
from collections import Counter, defaultdict

import pytest

import factsum
from factsum.checking.changes import apply_edits
from marked_cases import coincidences, rates, read_cases, tally

pytestmark = pytest.mark.filterwarnings("ignore::factsum.FactsumWarning")


def described(counts):
    return ", ".join(f"{name} {rate:.1f}" for name, rate in rates(counts).items())


@pytest.mark.parametrize("unsafe", [False, True])
@pytest.mark.parametrize("reader", ["small", "large", "fast"])
@pytest.mark.parametrize(
    "name",
    [
        *(f"valid/{name}.jsonl" for name in ("documents", "trades", "short", "neighbours")),
        *(f"test/{name}.jsonl" for name in ("trades", "fields", "misleading")),
        "spellings.jsonl",
    ],
)
def test_stale_values(note, name, reader, unsafe):
    def fix(case, text):
        options = {"unsafe": unsafe, "reader": reader, "format": case.format}
        revision = factsum.fix(text, case.facts, **options)
        assert not factsum.fix(revision.text, case.facts, **options).edits
        return revision

    fields = defaultdict(Counter)
    for case in read_cases(name):
        fields[case.field].update(tally(case, fix))
    total = sum(fields.values(), Counter())
    note(f"Fix, {name}, {reader}, {'un' * unsafe}safe: {described(total)}; {total['stale']} stale")
    if name == "test/trades.jsonl":
        for field, counts in sorted(fields.items()):
            note(f"    {field}: {described(counts)}")
    is_hostile = name in ("valid/neighbours.jsonl", "test/misleading.jsonl")
    is_default = reader == "small" and not unsafe
    assert rates(total)["precision"] > (70 if is_default else 35 if is_hostile else 60)


@pytest.mark.parametrize("name", ["valid/documents.jsonl", "test/trades.jsonl"])
def test_with_the_previous_table(note, name):
    def fix(case, text):
        return factsum.fix(text, case.facts, previous=case.previous)

    total = sum((tally(case, fix) for case in read_cases(name)), Counter())
    note(f"Fix, {name}, small, previous: {described(total)}")
    assert rates(total)["precision"] > 90


def test_with_another_number_equal_to_the_old_value(note):
    cases = [*coincidences("test/trades.jsonl"), *coincidences("test/fields.jsonl")]
    fixed = astray = 0
    for case in cases:
        ((start, end, _),) = case.stale
        edits = factsum.fix(
            case.draft, case.facts, previous=case.previous, format=case.format
        ).edits
        own = [edit for edit in edits if edit.start < end and start < edit.end]
        fixed += apply_edits(case.draft, own) == case.right
        astray += len(own) < len(edits)
    note(f"Fix, {len(cases)} coincidences: {fixed} fixed; {astray} with another value changed")
    assert astray < len(cases) / 5


@pytest.mark.parametrize("reader", ["small", "large"])
def test_reliability(note, reader):
    """Each document is checked as it is, and with all its values right."""
    edges, bands = (0.3, 0.5, 0.7, 0.8, 0.9, 0.97), defaultdict(list)
    for case in read_cases("test/trades.jsonl"):
        for text, stale in {case.draft: case.stale, case.right: []}.items():
            result = factsum.check(text, case.facts, reader=reader)
            for found in (own for own in result.stale + result.doubtful if own.confidence):
                right = any(start < found.end and found.start < end for start, end, _ in stale)
                band = edges[bisect.bisect(edges, found.confidence) - 1]
                bands[band].append((found.confidence, right))
    error = 0.0
    for band, own in sorted(bands.items()):
        said, was = (sum(column) / len(own) for column in zip(*own, strict=True))
        note(f"Reliability, {reader}, from {band}: {len(own)}, mean {said:.1%}, right {was:.1%}")
        error += abs(said - was) * len(own) / sum(map(len, bands.values()))
    assert error < 0.1
