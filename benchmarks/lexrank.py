"""sumy's LexRank, the summarizer's peer."""

import re

import sentencex
from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
from sumy.nlp.stemmers import Stemmer
from sumy.parsers.plaintext import PlaintextParser
from sumy.summarizers.lex_rank import LexRankSummarizer
from sumy.utils import get_stop_words

_LEXRANK = LexRankSummarizer(Stemmer("english"))
_LEXRANK.stop_words = get_stop_words("english")


class FastTokenizer:
    """Faster than sumy's own, which needs NLTK's Punkt data."""

    language = "english"

    def to_sentences(self, paragraph):
        return [sentence.strip() for sentence in sentencex.segment("en", paragraph)]

    def to_words(self, sentence):
        return re.findall(r"[^\W\d_][\w'-]*", sentence)


def lexrank(text, count):
    """The summary of a string, or of a list of sentences."""
    if isinstance(text, str):
        document = PlaintextParser(text, FastTokenizer()).document
    else:
        document = ObjectDocumentModel([Paragraph([Sentence(s, FastTokenizer()) for s in text])])
    return [str(sentence) for sentence in _LEXRANK(document, count)]


def lexrank_order(sentences):
    """The sentences' numbers, best first."""
    ranked = []

    def keep(infos):  # sumy hands a callable count every sentence, best first
        ranked.extend(info.order for info in infos)
        return []

    lexrank(sentences, keep)
    return ranked
