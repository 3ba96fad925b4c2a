import random

import pytest

import factsum
from factsum.summarization.leaning import leans_on
from factsum.summarization.limits import Limits
from factsum.summarization.presets import PRESETS
from factsum.summarization.ranking import Ranking
from factsum.summarization.source import Source

MAYOR = (
    "The mayor met Ann Roy on Monday. Nobody expected much. Tom Hale spoke next. "
    "He resigned as treasurer after a fraud inquiry."
)


def test_a_pronoun_is_not_given_to_the_wrong_person():
    assert factsum.summarize(MAYOR, sentences=2, standalone=False).indices == [0, 3]
    for limits in ({}, {"sentences": 1}, {"sentences": 2}, {"sentences": 3}, {"max_words": 16}):
        indices = factsum.summarize(MAYOR, **limits).indices
        assert indices and (3 not in indices or 2 in indices)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Tom Hale spoke.|The hall in Leeds was full.|He resigned.", {0, 1}),
        ("Ann Roy spoke.|Talks went on.|On Monday she left.", {0, 1}),
        ('Ann Roy spoke.|"We won," she said.', {0}),
        ("Ann Roy spoke.|Tom Hale said that he would stay.", set()),
        ("Ann Roy spoke.|After he left, Tom Hale wrote a book.", set()),
        ("Sales rose.|However, costs rose faster.", {0}),
        ("Sales rose.|Costs, however, rose faster.", {0}),
        ("Sales rose.|This pleased the board.", {0}),
        ("Sales rose.|The board welcomed these figures.", {0}),
        ("Sales rose.|This report explains why.", set()),
        ("The mill shut.|In 1990, it was sold.", {0}),
        ("The mill shut.|It is important to keep records.", set()),
        ("The mill shut.|Since its founding, Acme has grown.", set()),
        ('Roy said: "The plan failed.|Nobody is to blame."', {0}),
        ("Roy said: “The plan failed.|Nobody is to blame.|We go on.”", {1}),
        ('Roy spoke.|"The plan failed."', {0}),
        ('Roy said: "The plan failed."|The council meets in May.', set()),
        ("Call `Open` or ``close`` on the 'Ferry' page.|The council meets in May.", set()),
        ("Sales rose.|The shop in Leeds, for example, grew.", {0}),
        ("Sales rose.|Costs are hard to cut, though.", {0}),
        ("There are three reasons.|The most important one is cost.", {0}),
        ("Sales rose by a tenth.|Pay depends on that figure.", {0}),
        ("Sales rose.|The board said that costs fell.", set()),
        ("The kit is free.|Included are maps and tables.", {0}),
        ("The kit is free.|This is a short guide to tide tables.", set()),
        ("tom hale spoke .|he resigned .", {0}),
    ],
)
def test_what_the_last_sentence_leans_on(text, expected):
    texts = text.split("|")
    assert set(leans_on(texts, len(texts) - 1)) == expected


def test_caps_pins_and_the_count_rank_higher():
    assert factsum.summarize(MAYOR, pin=[3], sentences=2).indices == [2, 3]
    assert factsum.summarize(MAYOR, pin=[3], sentences=1).indices == [3]
    assert factsum.summarize(MAYOR, pin=[3], max_words=8).indices == [3]
    assert factsum.summarize(MAYOR, exclude=[2], sentences=2).indices == [0, 1]
    assert factsum.summarize(MAYOR, exclude=[2], sentences=3).indices == [0, 1, 3]


@pytest.mark.parametrize(
    ("limits", "sizes"),
    [({"sentences": 31}, [31]), ({"ratio": 0.5}, [60]), ({"max_words": 150}, range(8, 16))],
)
def test_sets_too_many_to_try_stand_alone_too(limits, sizes):
    chance, words = random.Random(0), [f"word{n}" for n in range(300)]
    starts = ["Boats", "However,", "Piers"] * 40
    texts = [f"{start} {' '.join(chance.sample(words, 9))}." for start in starts]
    chosen = set(factsum.summarize(texts, **limits).indices)
    leaning = {index for index in chosen if index % 3 == 1}
    assert len(chosen) in sizes
    assert leaning and all(index - 1 in chosen for index in leaning)


def test_the_other_models_candidates_stand_alone():
    source = Source.of("text", MAYOR, "en", standalone=True)
    ranking = Ranking(source, [0.8, 0.1, 0.2, 0.9], Limits(sentences=2))
    assert sorted(ranking.top(3)) == [2, 3]
    assert all(2 in own for own in ranking.candidates(PRESETS["cnndm"]) if 3 in own)
