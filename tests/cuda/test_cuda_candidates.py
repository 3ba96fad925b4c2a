import random

import pytest

import factsum

pytestmark = pytest.mark.usefixtures("gpu")


def document(chance, sentences, alphabet, reference_words):
    """Few distinct words make ties, repeats and bigrams across borders common."""
    words = [f"w{n}" for n in range(alphabet)]

    def line(length):
        return " ".join(chance.choices(words, k=length))

    text = [line(chance.choice([0, 1, 1, 2, 3, 8, 20])) for _ in range(sentences)]
    return text, [line(reference_words // 3), line(reference_words - reference_words // 3)]


def documents(count, most=11):
    chance = random.Random(0)
    return [
        document(
            chance,
            chance.randint(0, most),
            chance.choice([2, 4, 12, 150]),
            chance.choice([0, 1, 5, 30, 63, 64, 65, 130]),
        )
        for _ in range(count)
    ]


def assert_same(articles, **options):
    texts, references = [text for text, _ in articles], [reference for _, reference in articles]
    found = factsum.candidates_batch(texts, references, device="cuda", threads=2, **options)
    expected = factsum.candidates_batch(texts, references, threads=2, **options)
    assert len(found) == len(articles)
    for ours, theirs in zip(found, expected, strict=True):
        assert ours.scores.tobytes() == theirs.scores.tobytes()
        assert ours.indices.array.tolist() == theirs.indices.array.tolist()


@pytest.mark.parametrize("top", [None, 1, 7])
@pytest.mark.parametrize("sizes", [(1,), (2, 3), (1, 4, 5), (6, 8), (2, 9, 11), ()])
def test_many_documents_equal_the_cpus(scale, sizes, top):
    assert_same(documents(14 * scale), sizes=sizes, top=top)


@pytest.mark.parametrize("top", [None, 1, 31, 32, 33, 1023, 1024, 1025])
def test_a_document_of_many_slices(scale, top):
    chance = random.Random(top)
    sentences = 22 if scale == 1 else 120
    assert_same([document(chance, sentences, 3, 12), document(chance, 9, 60, 70)], top=top)


def test_equal_scores_keep_their_order():
    assert_same([(["same words"] * 16, "same words same words"), (["x"] * 16, "y")], top=100)


def test_sets_that_leave_few_sentences_out():
    assert_same([document(random.Random(2), 70, 40, 100)], sizes=(69, 70))


@pytest.mark.parametrize("top", [None, 5, 100])
def test_work_is_split_to_fit_the_memory(cramped, scale, top):
    cramped(12_000 if "emulated" in factsum._gpu.kernels("cuda").name else 80_000)
    large = document(random.Random(3), 24 if scale == 1 else 60, 5, 20)
    assert_same([*documents(6, 8), large, *documents(3, 8)], top=top)


def test_a_document_of_many_launches(scale):
    if scale == 1:
        pytest.skip("1.2 billion sets need a real GPU")
    text, reference = document(random.Random(4), 100, 150, 130)
    text = [sentence or "filler" for sentence in text]
    best = factsum.candidates(text, reference, sizes=range(1, 7), top=3, device="cuda")
    proved = factsum.oracle(text, reference, max_sentences=6)
    assert proved.optimal
    assert (best.indices[0], best.scores[0]) == (proved.indices, proved.score)


def test_among_and_no_documents():
    text, reference = document(random.Random(5), 12, 9, 30)
    ours, theirs = (
        factsum.candidates(text, reference, among=[9, 2, 4, 11], device=d) for d in ("cuda", "cpu")
    )
    assert list(ours.indices) == list(theirs.indices)
    assert factsum.candidates_batch([], [], device="cuda") == []
