"""The drop-in, against the package that it replaces."""

import pickle
import sys

import numpy as np
import pytest
import rouge_score.rouge_scorer
import rouge_score.scoring
import rouge_score.tokenizers
from hypothesis import given
from hypothesis import strategies as st

import factsum
from factsum.rouge_score import rouge_scorer, scoring, tokenizers
from strategies import sentence_lists

TYPES = [*(f"rouge{n}" for n in range(1, 10)), "rougeLsum", "rougeL"]
TEXTS = sentence_lists(3, st.integers(0, 12)).map("\n".join)
pytestmark = pytest.mark.filterwarnings("ignore::factsum.FactsumWarning")


class BySpace:
    """It keeps case, line ends and empty tokens."""

    def tokenize(self, text):
        return text.split(" ")


def both(*arguments, **options):
    modules = rouge_scorer, rouge_score.rouge_scorer
    return [module.RougeScorer(*arguments, **options) for module in modules]


@given(TEXTS, TEXTS, st.booleans(), st.sampled_from([None, BySpace()]))
def test_score(target, prediction, stem, tokenizer):
    ours, theirs = both(TYPES, stem, tokenizer=tokenizer)
    assert list(ours.score(target, prediction).items()) == list(
        theirs.score(target, prediction).items()
    )


@given(st.lists(TEXTS, min_size=1, max_size=3), TEXTS)
def test_score_multi(targets, prediction):
    ours, theirs = both(TYPES, use_stemmer=True)
    assert ours.score_multi(targets, prediction) == theirs.score_multi(targets, prediction)


@given(st.one_of(TEXTS, st.text()), st.booleans())
def test_default_tokenizer(text, stem):
    expected = rouge_score.tokenizers.DefaultTokenizer(stem).tokenize(text)
    assert tokenizers.DefaultTokenizer(stem).tokenize(text) == expected


@given(st.text(), st.text())
def test_unicode_tokenizer_equals_the_native_one(left, right):
    scorer = rouge_scorer.RougeScorer(["rouge2"], tokenizer=tokenizers.UnicodeTokenizer(True))
    native = factsum.rouge([left + right], [left], types=["rouge2"], tokenizer="unicode")
    assert scorer.score(left, left + right)["rouge2"].fmeasure == native["rouge2"].fmeasure[0]


def test_split_summaries_uses_nltk(monkeypatch):
    monkeypatch.setattr("nltk.sent_tokenize", lambda text: text.split("|"))
    ours, theirs = both(TYPES, split_summaries=True)
    pair = "a b|c\nd", "c d|a b"
    assert ours.score(*pair) == theirs.score(*pair)
    assert ours.score(*pair)["rougeLsum"].fmeasure == 1


def test_split_summaries_without_nltk_says_so(monkeypatch):
    monkeypatch.setitem(sys.modules, "nltk", None)
    scorer = rouge_scorer.RougeScorer(["rougeLsum"], split_summaries=True)
    with pytest.warns(factsum.FactsumWarning, match="NLTK"):
        assert scorer.score("It rained. We left.", "We left. It rained.")["rougeLsum"].fmeasure == 1


def test_pickling_and_bytes():
    scorer = pickle.loads(pickle.dumps(rouge_scorer.RougeScorer(["rouge1"], use_stemmer=True)))
    scores = pickle.loads(pickle.dumps(scorer.score(b"running", "runs")))
    assert scores == {"rouge1": scoring.Score(precision=1, recall=1, fmeasure=1)}
    assert isinstance(scorer, scoring.BaseScorer)


@pytest.mark.parametrize("name", ["rouge0", "rouge10", "rougeW"])
def test_unknown_types_raise_value_error(name):
    for scorer in both([name]):
        with pytest.raises(ValueError, match=r"(?i)rouge"):
            scorer.score("a", "a")


def test_the_aggregator_gives_the_same_figures_under_one_seed():
    rows, results = np.random.default_rng(0).random((40, 3)), []
    for module in (scoring, rouge_score.scoring):
        aggregator = module.BootstrapAggregator(confidence_interval=0.9, n_samples=200)
        for row in rows:
            aggregator.add_scores({"a": module.Score(*row), "b": module.Score(*row[::-1])})
        np.random.seed(7)
        results.append(aggregator.aggregate())
    for name in "ab":
        np.testing.assert_allclose(results[0][name], results[1][name], atol=1e-12)
    assert results[0]["a"].low.recall < results[0]["a"].mid.recall < results[0]["a"].high.recall
    assert scoring.fmeasure(1, 0.5) == 2 / 3
    with pytest.raises(ValueError, match="n_samples"):
        scoring.BootstrapAggregator(n_samples=0)
