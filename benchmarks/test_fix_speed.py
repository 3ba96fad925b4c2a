"""`fix` and `check` on one core: one page, and then longer texts with wider tables."""

import itertools
import re

import pytest

import factsum
from marked_cases import read_cases

pytestmark = pytest.mark.filterwarnings("ignore::factsum.FactsumWarning")


def pages():
    """Validation documents, each run on with the next one's words to 150, with ten facts."""
    cases = read_cases("valid/documents.jsonl")
    for case, other in itertools.pairwise(cases):
        text = re.match(r"(?:\S+\s*){0,150}", f"{case.draft}\n\n{other.draft}")[0]
        if len(text.split()) == 150:
            yield text, factsum.Facts([*case.facts, *other.facts][:10])


@pytest.mark.parametrize("reader", ["small", "large", "fast"])
def test_a_page(race, reader):
    checker = factsum.Checker.load(reader, threads=1)
    texts, tables = zip(*itertools.islice(pages(), 0, None, 2), strict=True)
    contenders = {
        "check": lambda: checker.check_batch(texts, tables),
        "fix": lambda: checker.fix_batch(texts, tables),
    }
    _, fixed = race(f"150 words and 10 facts, {reader}", contenders, len(texts), "page", 3)
    assert any(revision.edits for revision in fixed)


def book(words):
    """Training documents, each under its subject's name, with a fact for every 20 words."""
    text, facts = "", {}
    for case in (*read_cases("texts/public.jsonl"), *read_cases("texts/reference.jsonl")):
        if len(text.split()) < words:
            text += f"# {case.facts[0][0]}\n\n{case.draft}\n\n"
            own = case.facts[: len(text.split()) // 20 - len(facts)]
            facts |= dict.fromkeys(map(tuple, own))
    return text, factsum.Facts(list(facts))


@pytest.mark.parametrize("reader", ["small", "fast"])
def test_growth(race, note, reader):
    checker = factsum.Checker.load(reader, threads=1)
    books = {f"{words:,} words": book(words) for words in (1250, 5000, 20000)}
    contenders = {
        name: lambda text=text, facts=facts: (len(text.split()), checker.fix_batch([text], [facts]))
        for name, (text, facts) in books.items()
    }
    results = race(f"fix with a fact for 20 words, {reader}", contenders, lambda r: r[0], "word", 1)
    note(f"The longest text has {len(books['20,000 words'][1]):,} facts")
    assert all(revisions[0].edits for _, revisions in results)
