import itertools
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import factsum
from corpora import summarization
from references import brute_force, mean_rouge
from strategies import sentence_lists

SHORT = st.sampled_from([0, 1, 2, 3, 4, 7, 12])


def document(seed, sentences, vocabulary=40):
    chance, words = random.Random(seed), [f"w{n}" for n in range(vocabulary)]
    text = [" ".join(chance.choices(words, k=chance.randrange(14))) for _ in range(sentences + 4)]
    return text[4:], text[:4]


def assert_equals_brute_force(sentences, reference, sizes, among=None):
    found = factsum.candidates(sentences, reference, sizes=sizes, among=among)
    scores = dict(zip(found.indices, found.scores, strict=True))
    assert len(scores) == len(found)
    assert scores == pytest.approx(brute_force(sentences, reference, sizes, among), abs=1e-12)
    assert list(found.indices) == sorted(scores, key=lambda indices: (-scores[indices], indices))


@given(sentence_lists(6, SHORT), sentence_lists(3, SHORT), st.sets(st.integers(1, 5), max_size=3))
def test_equals_brute_force(sentences, reference, sizes):
    assert_equals_brute_force(sentences, reference, sorted(sizes))


@settings(max_examples=25)
@given(sentence_lists(3), sentence_lists(3))
def test_equals_brute_force_across_word_borders(sentences, reference):
    assert_equals_brute_force(sentences, reference, [1, 2, 3])


def test_equals_brute_force_on_articles():
    for record in summarization("cnndm.valid")[:10]:
        assert_equals_brute_force(record["text"], record["summary"], (2, 3), among=[4, 0, 1, 2, 3])


@pytest.mark.parametrize(
    ("words", "times"), [(1, 8), (1, 9), (15, 8), (16, 2), (17, 2), (18, 2), (127, 1), (128, 1)]
)
def test_equals_brute_force_at_the_limits_of_a_short_reference(words, times):
    chance, reference = random.Random(words), [f"w{n}" for n in range(words)] * times
    cuts = [0, *sorted(chance.choices(range(len(reference)), k=3)), None]
    parts = [" ".join(reference[start:end]) for start, end in itertools.pairwise(cuts)]
    sentences = [*parts, " ".join(chance.choices(reference, k=70)), "x " + parts[0]]
    assert_equals_brute_force(sentences, parts, [1, 2, 4])


def test_a_long_list_is_sorted():
    assert_equals_brute_force(*document(0, 16, vocabulary=8), sizes=(1, 2, 3))


def test_bigrams_span_borders_and_empty_sentences():
    found = factsum.candidates(["a b", "...", "c d"], ["a b c d"], sizes=(2, 3))
    assert found.indices[:2] == [(0, 1, 2), (0, 2)]
    assert found.scores[:2].tolist() == [1, 1]


def test_a_string_has_one_sentence_a_line():
    assert factsum.candidates("a\nb\n", "b", sizes=[1]).indices == [(1,), (0,)]
    assert_equals_brute_force(["b\na", "c"], ["a b c"], [1, 2])


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("top", [1, 7, 3000, 10**9])
def test_top_is_a_prefix_on_any_number_of_threads(top, threads):
    sentences, reference = document(1, 100, vocabulary=12)
    everything = factsum.candidates(sentences, reference, threads=1)
    found = factsum.candidates(sentences, reference, top=top, threads=threads)
    assert (found.indices.array == everything.indices.array[:top]).all()
    assert (found.scores == everything.scores[:top]).all()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"sizes": [6]}, "1,192,052,400 candidates.*top="),
        ({"sizes": [50], "top": 1}, "100,891,344,545,564,193,334,812,497,256 candidates"),
        ({"sizes": [0]}, "at least 1"),
        ({"sizes": 2}, "sizes must be a list"),
        ({"among": [100]}, "among holds 100"),
        ({"among": [-1]}, "among holds -1"),
        ({"top": 0}, "top must be"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(factsum.FactsumError, match=message):
        factsum.candidates(*document(0, 100), **options)


@given(sentence_lists(7, SHORT), sentence_lists(3, SHORT), st.integers(1, 4))
def test_exact_oracle_equals_brute_force(sentences, reference, most):
    best = factsum.oracle(sentences, reference, max_sentences=most)
    scores = brute_force(sentences, reference, range(1, most + 1))
    assert best.optimal
    assert best.score == pytest.approx(max(scores.values(), default=0), abs=1e-12)
    assert best.score == pytest.approx(scores[best.indices] if best.indices else 0, abs=1e-12)


@pytest.mark.parametrize("vocabulary", [4, 15, 60, 300])
@pytest.mark.parametrize("seed", range(8))
def test_branch_and_bound_equals_enumeration(seed, vocabulary):
    sentences, reference = document(seed, 28, vocabulary)
    sentences = [sentence for sentence in sentences if sentence]
    top = factsum.candidates(sentences, reference, sizes=range(1, 6), top=1)
    best = factsum.oracle(sentences, reference, max_sentences=5)
    assert (best.indices, best.score, best.optimal) == (top.indices[0], top.scores[0], True)


def test_branch_and_bound_equals_enumeration_on_papers():
    for record in summarization("pubmed.valid")[:8]:
        sentences = record["text"][:45]
        top = factsum.candidates(sentences, record["summary"], sizes=range(1, 6), top=1)
        assert factsum.oracle(sentences, record["summary"], max_sentences=5).score == top.scores[0]


@pytest.mark.parametrize("seed", range(10))
def test_greedy_oracle_equals_the_plain_rule(seed):
    sentences, reference = document(seed, 9)
    chosen, score = (), 0
    for _ in range(4):
        trials = [tuple(sorted({*chosen, index})) for index in range(9)]
        best = max(trials, key=lambda trial: round(mean_rouge(sentences, trial, reference), 12))
        if mean_rouge(sentences, best, reference) > score + 1e-12:
            chosen, score = best, mean_rouge(sentences, best, reference)
    found = factsum.oracle(sentences, reference, max_sentences=4, method="greedy")
    assert (found.indices, found.score, found.optimal) == (chosen, pytest.approx(score), False)


def test_a_spent_budget_is_reported():
    sentences, reference = document(2, 60)
    hurried = factsum.oracle(sentences, reference, max_sentences=6, budget=10)
    greedy = factsum.oracle(sentences, reference, max_sentences=6, method="greedy")
    assert not hurried.optimal
    assert hurried.score >= greedy.score


def test_no_overlap_gives_the_empty_set():
    assert factsum.oracle(["a b"], "c").indices == factsum.oracle([], "c").indices == ()
    with pytest.raises(factsum.FactsumError, match="method must be"):
        factsum.oracle(["a"], "a", method="beam")


@pytest.mark.parametrize("threads", [1, 3])
def test_a_batch_equals_its_items(threads):
    texts = [[f"w{n % 7} w{n % 5} w{n % 11}" for n in range(count)] for count in (0, 6, 95, 2, 9)]
    references, pools = [f"w1 w{n} w3 w4" for n in range(5)], [None, [5, 0, 2], None, None, ()]
    batch = factsum.candidates_batch(texts, references, among=pools, top=50, threads=threads)
    for found, text, reference, pool in zip(batch, texts, references, pools, strict=True):
        alone = factsum.candidates(text, reference, among=pool, top=50, threads=1)
        assert (found.indices, found.scores.tolist()) == (alone.indices, alone.scores.tolist())


def test_a_batch_names_its_bad_item():
    with pytest.raises(factsum.FactsumError, match=r"documents\[1\]: among holds 3"):
        factsum.candidates_batch([["a"], ["b"]], ["a", "b"], among=[None, [3]])
    with pytest.raises(factsum.FactsumError, match="2 documents but 1 references"):
        factsum.candidates_batch([["a"], ["b"]], ["a"])
    with pytest.raises(factsum.FactsumError, match="GiB, which is too much"):
        factsum.candidates_batch([["a"] * 300] * 200, ["a"] * 200)
