import math

import pytest

import factsum


def test_bleu():
    # 4 of 5 words, 3 of 4 pairs, 2 of 3 triples and 1 of 2 runs of four; 5 words for 6.
    expected = 100 * math.exp(1 - 6 / 5) * (4 / 5 * 3 / 4 * 2 / 3 * 1 / 2) ** 0.25
    assert factsum.bleu(["a b c d x"], [list("abcdef")]).score == pytest.approx(expected)


def test_sari():
    result = factsum.sari(["a b c"], ["a b d"], ["a d"])
    # Kept: {a, b} for {a}; {ab} for none. Added: {d} for {d}; {bd} for {ad}; {abd} for none.
    # Deleted: {c} for {b, c}; {bc} for {ab, bc}; {abc} for {abc}. Two empty sets score 1.
    keep, add, delete = (2 / 3 + 0 + 1 + 1) / 4, (1 + 0 + 0 + 1) / 4, (2 / 3 + 2 / 3 + 1 + 1) / 4
    assert (result.keep, result.add, result.delete, result.score) == pytest.approx(
        [100 * part for part in (keep, add, delete, (keep + add + delete) / 3)]
    )


def test_fidelity_and_exact_match():
    outputs, references = ["A met B and B", "C left"], ["A met D and E", "C left"]
    result = factsum.fidelity(outputs, references, {"A", "B", "C", "D", "E"})
    assert (result.precision, result.recall, result.score) == pytest.approx((200 / 3, 50, 400 / 7))
    assert factsum.exact_match(outputs, references).score == 50


@pytest.mark.parametrize("text", ["", "A", "A b", "A b c d e ."])
def test_an_output_equal_to_its_reference_scores_100(text):
    scores = [
        factsum.bleu([text], [text]),
        factsum.sari(["A x"], [text], [text]),
        factsum.exact_match([text], [text]),
        factsum.fidelity([text], [text], ["A"]),
    ]
    assert [(s.score, s.signature.split("|")[0]) for s in scores] == [
        (100, name) for name in ("bleu", "sari", "exact", "fidelity")
    ]


@pytest.mark.parametrize(
    ("outputs", "message"), [([], "0 outputs but 1 references"), ("a", "must be a list")]
)
def test_bad_input(outputs, message):
    with pytest.raises(factsum.FactsumError, match=message):
        factsum.bleu(outputs, ["a"])
