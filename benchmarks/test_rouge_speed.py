import itertools
import math
import time

import numpy as np
import pytest
import rouge_score.rouge_scorer
import rouge_score_rs

import factsum
from corpora import summarization
from factsum.rouge_score import rouge_scorer

TYPES = ["rouge1", "rouge2", "rougeLsum"]
pytestmark = pytest.mark.filterwarnings("ignore::factsum.FactsumWarning")


@pytest.fixture(scope="module")
def records():
    return summarization("cnndm.valid")


@pytest.fixture(scope="module")
def pairs(records):
    """Lead-3 against the reference."""
    return ["\n".join(r["text"][:3]) for r in records], ["\n".join(r["summary"]) for r in records]


def as_table(scores):
    """By pair, type and measure, from `factsum.rouge` or from a list of rouge-score's results."""
    if isinstance(scores, dict):
        table = [(s.precision, s.recall, s.fmeasure) for s in map(scores.get, TYPES)]
        return np.transpose(table, (2, 0, 1))
    rows = ([pair[name] for name in TYPES] for pair in scores)
    return np.array([[(s.precision, s.recall, s.fmeasure) for s in row] for row in rows])


def assert_agree(ours, theirs):
    np.testing.assert_allclose(as_table(ours)[: len(theirs)], as_table(theirs), atol=1e-12)


@pytest.mark.parametrize(("count", "rounds"), [(2500, 15), (100, 200)])
def test_batch(race, pairs, count, rounds):
    predictions, references = (side[:count] for side in pairs)
    plain, rust = (m.RougeScorer(TYPES, True) for m in (rouge_score.rouge_scorer, rouge_score_rs))
    contenders = {
        "factsum": lambda: factsum.rouge(predictions, references, threads=1),
        "rouge-score-rs": lambda: rust.score_batch(references, predictions),
    }
    if count > 100:
        contenders["rouge-score"] = lambda: list(map(plain.score, references[:50], predictions))
    work = f"ROUGE, {count:,} pairs"
    ours, *peers = race(work, contenders, lambda s: len(as_table(s)), "pair", rounds)
    for theirs in peers:
        assert_agree(ours, theirs)


def test_drop_in(race, pairs):
    predictions, references = (side[:1000] for side in pairs)
    ours, rust = (module.RougeScorer(TYPES, True) for module in (rouge_scorer, rouge_score_rs))
    contenders = {
        "factsum": lambda: list(map(ours.score, references, predictions)),
        "rouge-score-rs": lambda: list(map(rust.score, references, predictions)),
    }
    assert_agree(*race("ROUGE, drop-in score()", contenders, len, "pair"))


def test_threads(scaling, pairs):
    def score(threads):
        return factsum.rouge(*pairs, threads=threads)

    two, one = scaling("Threads, ROUGE", score, len(pairs[0]), "pair", 40)
    assert (as_table(two) == as_table(one)).all()


def peer_candidates(record, among):
    sentences = record["text"]
    sets = [
        c for size in (2, 3) for c in itertools.combinations(among or range(len(sentences)), size)
    ]
    texts = ["\n".join([sentences[index] for index in chosen]) for chosen in sets]
    scorer = rouge_score_rs.RougeScorer(TYPES, True)
    scores = scorer.score_batch(["\n".join(record["summary"])] * len(sets), texts)
    means = [sum(score.fmeasure for score in each.values()) / 3 for each in scores]
    return sorted(zip(means, sets, strict=True), reverse=True)


@pytest.mark.parametrize("work", ["all", "the paper's 20"])
def test_candidates(race, records, work):
    among, count = (None, 12) if work == "all" else ([0, 1, 2, 3, 4], 300)
    chosen = [record for record in records if len(record["text"]) >= 5][:count]
    sides = [record["text"] for record in chosen], [record["summary"] for record in chosen]
    contenders = {
        "factsum": lambda: factsum.candidates_batch(*sides, among=[among] * count, threads=1),
        "factsum, a call an article": lambda: [
            factsum.candidates(*pair, among=among, threads=1) for pair in zip(*sides, strict=True)
        ],
        "rouge-score-rs": lambda: [peer_candidates(record, among) for record in chosen],
    }
    ours, _, theirs = race(
        f"Candidates, {work}",
        contenders,
        lambda lists: sum(map(len, lists)),
        "candidate",
        3 if work == "all" else 12,
    )
    for found, expected in zip(ours, theirs, strict=True):
        scores = dict(zip(found.indices, found.scores, strict=True))
        assert len(found) == len(expected)
        assert all(abs(scores[members] - mean) < 1e-12 for mean, members in expected)


@pytest.fixture(scope="module")
def papers():
    return [record for record in summarization("pubmed.valid") if len(record["text"]) >= 100]


@pytest.mark.parametrize("work", ["all of 300 articles", "the best of one paper"])
def test_candidate_threads(scaling, records, papers, work):
    if work == "all of 300 articles":
        sides, options = [[r[key] for r in records[:300]] for key in ("text", "summary")], {}
    else:
        sides = [papers[0]["text"][:100]], [papers[0]["summary"]]
        options = {"sizes": [4], "top": 100}

    def enumerate_all(threads):
        return factsum.candidates_batch(*sides, threads=threads, **options)

    count = sum(math.comb(len(s), n) for s in sides[0] for n in options.get("sizes", (2, 3)))
    two, one = scaling(f"Threads, candidates, {work}", enumerate_all, count, "candidate", 8)
    for first, second in zip(two, one, strict=True):
        assert (first.indices.array == second.indices.array).all()
        assert (first.scores == second.scores).all()


def test_exact_oracle(race, note, papers):
    seconds = {}

    def solve_all():
        for index, paper in enumerate(papers):
            start = time.perf_counter()
            best = factsum.oracle(paper["text"][:100], paper["summary"], max_sentences=6)
            seconds[index] = time.perf_counter() - start
            assert best.optimal

    race("Exact oracle, 6 of 100", {"factsum": solve_all}, len(papers), "paper", 2)
    note(
        f"Exact oracle: {len(papers)} papers proved; the slowest took {max(seconds.values()):.3f} s"
    )
