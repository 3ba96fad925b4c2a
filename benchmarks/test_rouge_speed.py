import functools
import itertools
import time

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


def test_batch(race, pairs):
    predictions, references = pairs
    plain, rust = (m.RougeScorer(TYPES, True) for m in (rouge_score.rouge_scorer, rouge_score_rs))
    contenders = {
        "factsum": lambda: factsum.rouge(predictions, references, threads=1)["rouge1"].fmeasure,
        "rouge-score-rs": lambda: rust.score_batch(references, predictions),
        "rouge-score": lambda: list(map(plain.score, references[:50], predictions)),
    }
    race("ROUGE, batch", contenders, len, "pair")


def test_drop_in(race, pairs):
    predictions, references = (side[:1000] for side in pairs)
    ours, rust = (module.RougeScorer(TYPES, True) for module in (rouge_scorer, rouge_score_rs))
    contenders = {
        "factsum": lambda: list(map(ours.score, references, predictions)),
        "rouge-score-rs": lambda: list(map(rust.score, references, predictions)),
    }
    race("ROUGE, drop-in score()", contenders, len, "pair")


def on_threads(function, *arguments, **options):
    return {f"{n}": functools.partial(function, *arguments, threads=n, **options) for n in (2, 1)}


def test_threads(race, pairs):
    race("ROUGE, threads", on_threads(factsum.rouge, *pairs), len(pairs[0]), "pair", 60)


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
        4 if work == "all" else 12,
    )
    assert ours[0].scores[0] == pytest.approx(theirs[0][0][0])


@pytest.fixture(scope="module")
def papers():
    return [record for record in summarization("pubmed.valid") if len(record["text"]) >= 100]


def test_candidate_threads(race, papers):
    sentences, reference = papers[0]["text"][:100], papers[0]["summary"]
    contenders = on_threads(factsum.candidates, sentences, reference, sizes=[4], top=100)
    race("Candidates, threads", contenders, 3_921_225, "candidate")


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
