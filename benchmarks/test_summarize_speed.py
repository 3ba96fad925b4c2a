import re

import pytest
import sentencex
from sumy.nlp.stemmers import Stemmer
from sumy.parsers.plaintext import PlaintextParser
from sumy.summarizers.lex_rank import LexRankSummarizer
from sumy.utils import get_stop_words

import factsum
from corpora import summarization


class FastTokenizer:
    """Faster than sumy's own, which needs NLTK's Punkt data."""

    language = "english"

    def to_sentences(self, paragraph):
        return [sentence.strip() for sentence in sentencex.segment("en", paragraph)]

    def to_words(self, sentence):
        return re.findall(r"[^\W\d_][\w'-]*", sentence)


@pytest.fixture(scope="module")
def articles():
    return [record["text"] for record in summarization("cnndm_cased.train")[:200]]


@pytest.mark.parametrize("who", ["factsum", "sumy LexRank"])
def test_raw_articles(race, articles, who):
    summarizer, lexrank = factsum.Summarizer.load(threads=1), LexRankSummarizer(Stemmer("english"))
    lexrank.stop_words = get_stop_words("english")
    function = {
        "factsum": lambda: summarizer.summarize_batch(articles, sentences=3),
        "sumy LexRank": lambda: [
            lexrank(PlaintextParser(text, FastTokenizer()).document, 3) for text in articles
        ],
    }[who]
    race(
        "Summaries of raw articles",
        who,
        function,
        len(articles),
        "article",
        10 if who == "factsum" else 2,
    )


@pytest.mark.parametrize("threads", [2, 1])
def test_threads(race, articles, threads):
    summarizer = factsum.Summarizer.load(threads=threads)
    race(
        "Summaries, threads",
        f"{threads}",
        lambda: summarizer.summarize_batch(articles),
        len(articles),
        "article",
        10,
    )
