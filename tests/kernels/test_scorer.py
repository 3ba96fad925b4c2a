import itertools
import random

import numpy as np
import pytest
import torch

import factsum
from factsum import _core
from factsum.summarization.corpus import Article
from factsum.text.words import fold
from factsum.training.loop import stored_tensors
from factsum.training.summarizer.data import collate, make_examples
from factsum.training.summarizer.network import Network

PIECES = [
    "[UNK]",
    "the",
    "cat",
    "sat",
    "w",
    "did",
    "##n",
    "t",
    "##s",
    *(f"##{n}" for n in range(10)),
]
NO_CAP = 10**9


@pytest.fixture(scope="module")
def tensors():
    torch.manual_seed(0)
    return stored_tensors(Network(len(PIECES), 11, hidden=21, state=9, head=13))


def document(seed, sentences):
    chance, words = random.Random(seed), ["the", "cats", "?", '"', *(f"w{n}" for n in range(60))]
    return [" ".join(chance.choices(words, k=chance.randrange(25))) for _ in range(sentences)]


def example(sentences, summary=("x",)):
    return make_examples(
        [Article.of("", {"text": sentences, "summary": list(summary)})], _core.Pieces(PIECES)
    )[0]


def test_native_equals_torch(isa, tensors):
    documents = [["cat"], ["", "the cat", "..."], ["w1 " * 192], ["w1 " * 193], document(0, 70)]
    with torch.no_grad():
        reference = Network.from_tensors(tensors).eval()(collate([*map(example, documents)])[0])
    native = _core.ScorerModel(tensors, PIECES).forecast(documents, 2)
    for ours, theirs in (
        (
            np.concatenate([forecast.sentences for forecast in native]),
            reference.sentences.sigmoid(),
        ),
        (np.concatenate([forecast.chances for forecast in native]), reference.words.sigmoid()),
        ([forecast.length for forecast in native], reference.log_lengths.exp()),
    ):
        np.testing.assert_allclose(ours, theirs, rtol=1e-4, atol=1e-6)


def test_pieces_stems_and_labels():
    made = example(["The cats sat.", "The cat? Zzz w12"], ["a cat sat", "w12"])
    pieces = ["the", "cat", "##s", "sat", "the", "cat", "[UNK]", "w", "##1", "##2"]
    assert [PIECES[index] for index in made.pieces] == pieces
    assert made.stems.tolist() == [0, 1, 2, 0, 1, 3, 4]
    assert made.found.tolist() == [[0, 0], [1, 1], [1, 0], [0, 0], [1, 0], [0, 0], [1, 0]]
    assert made.reference_length == 4
    assert made.features[:, 5].tolist() == [0, 0, 0, 1, 1, 0, 0]  # seen before


def test_raw_and_tokenised_text_look_the_same():
    raw = example(["“The Cat didn’t,” (W1’s) café-cat sat."])
    tokenised = example(["`` the cat did n't , '' ( w1 's ) cafe - cat sat ."])
    assert raw.pieces.tolist() == tokenised.pieces.tolist()
    assert raw.features.tolist() == tokenised.features.tolist()
    assert fold("今天, é").split() == ["今", "天", ",", "e"]


def expected_score(forecast, stems, members, length, weight):
    best, offsets = {}, forecast.word_offsets
    for sentence in members:
        for i in range(offsets[sentence], offsets[sentence + 1]):
            grams = [tuple(stems[i : i + n]) for n in (1, 2) if i + n <= offsets[sentence + 1]]
            for gram, chance in zip(grams, forecast.chances[i].tolist(), strict=False):
                best[gram] = max(best.get(gram, 0), chance)
    words = sum(offsets[s + 1] - offsets[s] for s in members)
    salience = np.mean([forecast.sentences[s] for s in members])
    return 2 * sum(best.values()) / (words + length) + weight * salience


@pytest.mark.parametrize("cap", [NO_CAP, 30])
@pytest.mark.parametrize("seed", range(5))
def test_the_matcher_equals_brute_force(tensors, seed, cap):
    sentences, pool = document(seed, 12), [0, 2, 3, 5, 6, 7, 10, 11]
    (forecast,) = _core.ScorerModel(tensors, PIECES).forecast([sentences], 1)
    words, stems = [len(sentence.split()) for sentence in sentences], example(sentences).stems
    request = _core.Request(pool, [words[s] for s in pool], [1] * 8, cap, NO_CAP, 2, 4, 40, 0.1)
    sets = [c for size in (2, 3, 4) for c in itertools.combinations(pool, size)]
    scores = {
        c: expected_score(forecast, stems, c, 40, 0.1)
        for c in sets
        if sum(words[s] for s in c) <= cap
    }
    (chosen,) = _core.match((forecast,), [request], 1)
    assert scores[tuple(chosen)] == pytest.approx(max(scores.values()))


@pytest.mark.parametrize("seed", range(5))
def test_pinned_sentences_count_towards_every_set(tensors, seed):
    sentences, pool, pinned = document(seed, 9), [0, 2, 3, 5, 6], [8, 1]
    (forecast,) = _core.ScorerModel(tensors, PIECES).forecast([sentences], 1)
    request = _core.Request(pool, [1] * 5, [1] * 5, NO_CAP, NO_CAP, 0, 2, 40, 0.1, pinned)
    scores = {
        c: expected_score(forecast, forecast.stems, [*c, *pinned], 40, 0.1)
        for size in (0, 1, 2)
        for c in itertools.combinations(pool, size)
    }
    (chosen,) = _core.match((forecast,), [request], 1)
    assert scores[tuple(chosen)] == pytest.approx(max(scores.values()))


@pytest.mark.parametrize("seed", range(3))
def test_a_search_too_large_to_enumerate_ends_where_no_swap_helps(tensors, seed):
    sentences, pool = document(seed, 24), list(range(24))
    (forecast,) = _core.ScorerModel(tensors, PIECES).forecast([sentences], 1)
    request = _core.Request(pool, [1] * 24, [1] * 24, NO_CAP, NO_CAP, 6, 6, 80, 0.1)
    (chosen,), stems = _core.match((forecast,), [request], 1), example(sentences).stems
    swaps = [{*chosen} - {old} | {new} for old in chosen for new in pool if new not in chosen]
    assert len(chosen) == 6
    best_swap = max(expected_score(forecast, stems, swap, 80, 0.1) for swap in swaps)
    assert expected_score(forecast, stems, chosen, 80, 0.1) >= best_swap - 1e-9


def test_shapes_and_indices_are_checked(tensors):
    for name, tensor in tensors.items():
        with pytest.raises(factsum.FactsumError, match="tensor"):
            _core.ScorerModel(tensors | {name: tensor[..., 1:]}, PIECES)
    with pytest.raises(factsum.FactsumError, match="vocabulary has 18"):
        _core.ScorerModel(tensors, PIECES[1:])
    (forecast,) = _core.ScorerModel(tensors, PIECES).forecast([["cat"]], 1)
    with pytest.raises(factsum.FactsumError, match="does not fit"):
        _core.match((forecast,), [_core.Request([1], [1], [1], 9, 9, 1, 1, 9, 0)], 1)
