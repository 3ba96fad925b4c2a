import itertools

from hypothesis import given
from hypothesis import strategies as st

from factsum.summarization.evaluation import block_repeats
from factsum.summarization.limits import Limits
from factsum.summarization.presets import PRESETS
from factsum.summarization.ranking import Ranking
from factsum.summarization.source import Source


def ranking(texts, scores, **limits):
    return Ranking(Source.of("text", texts, "en"), scores, Limits(**limits))


def test_with_no_limit_the_candidates_are_the_papers():
    texts = [f"Sentence {letter}." for letter in "abcdefg"]
    sets = ranking(texts, [0.9, 0.1, 0.8, 0.7, 0.2, 0.6, 0.5]).candidates(PRESETS["cnndm"])
    pool = [0, 2, 3, 5, 6]
    assert sets == sorted(c for size in (2, 3) for c in itertools.combinations(pool, size))


def test_a_short_document_is_its_own_candidate():
    assert ranking(["One.", "Two."], [0, 1]).candidates(PRESETS["pubmed"]) == [(0, 1)]
    assert ranking([" "], [0]).candidates(PRESETS["cnndm"]) == []


def test_a_long_summary_has_few_candidates():
    texts = [f"Sentence {n}." for n in range(400)]
    sets = ranking(texts, range(400), sentences=30).candidates(PRESETS["cnndm"])
    assert len(sets) == 10
    assert {len(members) for members in sets} == {30}


@given(
    st.lists(st.tuples(st.integers(0, 9), st.integers(0, 20)), max_size=9),
    st.none() | st.integers(1, 10),
    st.none() | st.integers(1, 30),
    st.booleans(),
)
def test_caps_hold_and_the_count_is_met_if_it_can_be(sentences, count, cap, by_words):
    texts = [" ".join("a" * length) for length, _ in sentences]
    limits = {"sentences": count, "max_words" if by_words else "max_chars": cap}
    ranked = ranking(texts, [score for _, score in sentences], **limits)

    def fits(members):
        text = " ".join(texts[index] for index in members)
        return cap is None or len(text.split() if by_words else text) <= cap

    written = [index for index, text in enumerate(texts) if text]
    sizes = range(min(count or 1, len(written)) + 1)
    most = max(size for size in sizes if any(map(fits, itertools.combinations(written, size))))
    sets = ranked.candidates(PRESETS["cnndm"])
    assert bool(sets) == (most > 0)
    for members in [ranked.top(3), *sets]:
        assert fits(members) and len(set(members)) == len(members)
        assert len(members) == most if count else len(members) >= most


def test_blocking_passes_over_a_shared_n_gram():
    texts = ["The red fox ran home.", "A RED fox, ran off.", "Dogs sleep.", "Cats purr."]
    assert block_repeats(texts, [1, 0, 3, 2], 2, 3) == [1, 3]
    assert block_repeats(texts, [1, 0, 3, 2], 2, 4) == [0, 1]
