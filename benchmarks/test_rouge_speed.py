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


@pytest.mark.parametrize("who", ["factsum", "rouge-score-rs", "rouge-score"])
def test_batch(race, pairs, who):
    predictions, references = (side[: 100 if who == "rouge-score" else None] for side in pairs)
    plain = rouge_score.rouge_scorer.RougeScorer(TYPES, True)
    function = {
        "factsum": lambda: factsum.rouge(predictions, references, threads=1),
        "rouge-score-rs": lambda: rouge_score_rs.RougeScorer(TYPES, True).score_batch(
            references, predictions
        ),
        "rouge-score": lambda: list(map(plain.score, references, predictions)),
    }[who]
    race("ROUGE, batch", who, function, len(predictions), "pair")


@pytest.mark.parametrize("who", ["factsum", "rouge-score-rs"])
def test_drop_in(race, pairs, who):
    scorer = (rouge_scorer if who == "factsum" else rouge_score_rs).RougeScorer(TYPES, True)
    predictions, references = (side[:1000] for side in pairs)
    race(
        "ROUGE, drop-in score()",
        who,
        lambda: list(map(scorer.score, references, predictions)),
        1000,
        "pair",
    )


@pytest.mark.parametrize("threads", [2, 1])
def test_threads(race, pairs, threads):
    race(
        "ROUGE, threads",
        f"{threads}",
        lambda: factsum.rouge(*pairs, threads=threads),
        len(pairs[0]),
        "pair",
        20,
    )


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


def our_candidates(record, among):
    return factsum.candidates(record["text"], record["summary"], among=among, threads=1)


@pytest.mark.parametrize("who", ["factsum", "rouge-score-rs"])
@pytest.mark.parametrize("work", ["all", "the paper's 20"])
def test_candidates(race, records, work, who):
    among, count = (None, 12) if work == "all" else ([0, 1, 2, 3, 4], 300)
    chosen = [record for record in records if len(record["text"]) >= 5][:count]
    score = our_candidates if who == "factsum" else peer_candidates
    found = race(
        f"Candidates, {work}",
        who,
        lambda: [score(record, among) for record in chosen],
        lambda lists: sum(map(len, lists)),
        "candidate",
        3 if who != "factsum" else 20,
    )
    best = found[0].scores[0] if who == "factsum" else found[0][0][0]
    assert best == pytest.approx(our_candidates(chosen[0], among).scores[0])


@pytest.fixture(scope="module")
def papers():
    return [record for record in summarization("pubmed.valid") if len(record["text"]) >= 100]


@pytest.mark.parametrize("threads", [2, 1])
def test_candidate_threads(race, papers, threads):
    sentences, reference = papers[0]["text"][:100], papers[0]["summary"]

    def best_hundred():
        return factsum.candidates(sentences, reference, sizes=[4], top=100, threads=threads)

    race("Candidates, threads", f"{threads}", best_hundred, 3_921_225, "candidate")


def test_exact_oracle(race, note, papers):
    seconds = {}

    def solve_all():
        for index, paper in enumerate(papers):
            start = time.perf_counter()
            best = factsum.oracle(paper["text"][:100], paper["summary"], max_sentences=6)
            seconds[index] = time.perf_counter() - start
            assert best.optimal

    race("Exact oracle, 6 of 100", "factsum", solve_all, len(papers), "paper", 2)
    note(
        f"Exact oracle: {len(papers)} papers proved; the slowest took {max(seconds.values()):.3f} s"
    )
