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


def test_raw_articles(race, articles):
    summarizer, lexrank = factsum.Summarizer.load(threads=1), LexRankSummarizer(Stemmer("english"))
    lexrank.stop_words = get_stop_words("english")
    contenders = {
        "factsum": lambda: summarizer.summarize_batch(articles, sentences=3),
        "sumy LexRank": lambda: [
            lexrank(PlaintextParser(text, FastTokenizer()).document, 3) for text in articles
        ],
    }
    race("Summaries of raw articles", contenders, len, "article", 4)


def test_threads(race, articles):
    contenders = {f"{n}": factsum.Summarizer.load(threads=n).summarize_batch for n in (2, 1)}
    race("Summaries, threads", contenders, len, "article", 10, lambda: [articles])
