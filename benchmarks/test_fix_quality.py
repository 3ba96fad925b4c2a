"""The figures for `fix` in docs/results.md."""

from collections import Counter, defaultdict

import pytest

import factsum
from marked_cases import rates, read_cases, tally

pytestmark = pytest.mark.filterwarnings("ignore::factsum.FactsumWarning")


def described(counts):
    return ", ".join(f"{name} {rate:.1f}" for name, rate in rates(counts).items())


@pytest.mark.parametrize("unsafe", [False, True])
@pytest.mark.parametrize("reader", ["small", "fast"])
@pytest.mark.parametrize(
    "name", ["valid/documents.jsonl", "valid/short.jsonl", "test/fields.jsonl", "spellings.jsonl"]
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
    if (name, reader) == ("valid/documents.jsonl", "small"):
        for field, counts in sorted(fields.items()):
            note(f"    {field}: {described(counts)}")
    assert rates(total)["precision"] > 60


@pytest.mark.parametrize("name", ["valid/documents.jsonl", "test/fields.jsonl"])
def test_with_the_previous_table(note, name):
    def fix(case, text):
        return factsum.fix(text, case.facts, previous=case.previous)

    total = sum((tally(case, fix) for case in read_cases(name)), Counter())
    note(f"Fix, {name}, small, previous: {described(total)}")
    assert rates(total)["precision"] > 90
