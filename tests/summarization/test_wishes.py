import warnings

import pytest
from hypothesis import given
from hypothesis import strategies as st

import factsum
from factsum.summarization.limits import Limits
from factsum.summarization.presets import PRESETS
from factsum.summarization.ranking import Ranking
from factsum.summarization.source import Source
from factsum.summarization.wishes import Wishes


@pytest.fixture(scope="module")
def article(examples):
    return (examples / "article.txt").read_text(encoding="utf-8")


def test_pins_and_exclusions_by_number_and_by_phrase(article):
    usual = factsum.summarize(article, sentences=3).indices
    summary = factsum.summarize(article, sentences=3, pin=["FLASKS of\ntea"], exclude=usual)
    assert len(summary.indices) == 3 and not set(summary.indices) & set(usual)
    assert "flasks of tea" in summary.text
    assert "ferry" not in factsum.summarize(article, exclude=["ferry"]).text.lower()


def test_pins_win_over_the_count_and_over_headings(article):
    assert factsum.summarize(article, sentences=1, pin={0, 9, 4}).indices == [0, 4, 9]
    assert len(factsum.summarize(article, ratio=1, exclude=[3]).indices) == 16


def test_caps_win_over_pins():
    text = ["One two three four.", "Five six.", "Seven."]
    with pytest.warns(
        factsum.FactsumWarning, match="pinned sentence 1 of text does not fit in 5 words"
    ):
        assert factsum.summarize(text, pin=[0, 1], max_words=5, sentences=3).indices == [0, 2]


def test_a_pinned_sentence_is_not_repeated(article):
    texts = [sentence.text for sentence in factsum.split_sentences(article)]
    assert 1 not in factsum.summarize([*texts, texts[1]], pin=[17], sentences=5).indices


NUMBERS = st.sets(st.integers(0, 16), max_size=5)


@given(NUMBERS, NUMBERS, st.none() | st.integers(1, 17), st.none() | st.integers(1, 150))
def test_the_rules_hold_in_their_order(article, pin, exclude, count, cap):
    texts = [sentence.text for sentence in factsum.split_sentences(article)]
    pin, exclude = sorted(pin), exclude - pin
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        summary = factsum.summarize(texts, pin=pin, exclude=exclude, sentences=count, max_words=cap)
    limits = Limits(count, cap)
    source, _ = Wishes.of(pin, exclude).apply(Source.of("", texts, "en"), limits, "")
    ranking = Ranking(source, summary.scores, limits)

    lengths, kept, left = [len(text.split()) for text in texts], [], cap or 10**6
    for index in pin:
        if lengths[index] <= left:
            kept.append(index)
            left -= lengths[index]
    size = len(kept)
    for length in sorted(n for i, n in enumerate(lengths) if i not in {*kept, *exclude}):
        left -= length
        size += left >= 0 and size < (count or 0)
    for chosen in (summary.indices, ranking.top(3), *ranking.candidates(PRESETS["cnndm"])):
        assert set(kept) <= set(chosen) and not exclude & set(chosen)
        assert sum(lengths[index] for index in chosen) <= (cap or 10**6)
        assert len(chosen) == len(set(chosen)) == (size if count else len(chosen))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"pin": [2]}, "pin holds 2, but text has 2 sentences"),
        ({"exclude": [-1]}, "exclude holds -1"),
        ({"pin": [0], "exclude": ["rain"]}, "sentence 0 of text is both pinned and excluded"),
        ({"pin": "rain"}, "pin must be a list"),
        ({"pin": [True]}, "sentence numbers and phrases"),
        ({"exclude": [" "]}, "sentence numbers and phrases"),
    ],
)
def test_bad_wishes(options, message):
    with pytest.raises(factsum.FactsumError, match=message):
        factsum.summarize("It rained. We left.", **options)


@pytest.mark.parametrize(
    ("options", "message"),
    [({"pin": ["snow"]}, "nothing in text matches"), ({"exclude": [0, 1]}, "every sentence")],
)
def test_a_wish_that_comes_to_nothing_is_reported(options, message):
    with pytest.warns(factsum.FactsumWarning, match=message):
        factsum.summarize("It rained. We left.", **options)


def test_the_command(run):
    options = ["--sentences", 2, "--pin", 2, "--exclude", "rained"]
    assert (
        run("summarize", "-", *options, stdin=b"It rained. We left. Bye.").out == "We left. Bye.\n"
    )
