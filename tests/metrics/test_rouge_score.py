"""The drop-in, against the package that it replaces."""

import pickle
import subprocess
import sys

import numpy as np
import pytest
import rouge_score.io
import rouge_score.rouge_scorer
import rouge_score.scoring
import rouge_score.tokenize
import rouge_score.tokenizers
from hypothesis import given
from hypothesis import strategies as st

import factsum
from factsum.rouge_score import io, rouge, rouge_scorer, scoring, tokenize, tokenizers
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


@given(st.text("abc", max_size=80), st.text("abcd", max_size=80))
def test_lcs_ind(ref, can):
    assert rouge_scorer.lcs_ind([*ref], [*can]) == rouge_score.rouge_scorer.lcs_ind(ref, can)


def test_the_tokenisers_constants():
    theirs = {name: value for name, value in vars(rouge_score.tokenize).items() if name.isupper()}
    assert len(theirs) == 6
    assert {name: getattr(tokenize, name) for name in theirs} == theirs


class AsGiven:
    def tokenize(self, tokens):
        return tokens


@given(*[st.lists(st.sampled_from(["a", "A", "b c", "", 7]), max_size=12)] * 2)
def test_a_custom_tokenizer_takes_token_lists(target, prediction):
    ours, theirs = both(["rouge1", "rouge2", "rougeL"], tokenizer=AsGiven())
    assert ours.score(target, prediction) == theirs.score(target, prediction)


def test_token_lists_are_refused_where_text_is_needed():
    with pytest.raises(ValueError, match="rougeLsum needs strings"):
        rouge_scorer.RougeScorer(["rougeLsum"], tokenizer=AsGiven()).score(["a"], ["a"])
    with pytest.raises(ValueError, match="must be strings"):
        rouge_scorer.RougeScorer(["rouge1"]).score(["a"], ["a"])


@pytest.fixture
def files(tmp_path, monkeypatch):
    """The command's flags for two pairs of files, with a blank record and mixed line ends."""
    monkeypatch.chdir(tmp_path)
    texts = {
        "b.targets": "the cats sat|down\r\n\r\nit rained all day\r\n",
        "b.decodes": "the cat|sat\nnothing\nall day it rains",
        "a.targets": "one two three\n",
        "a.decodes": "three two\n",
    }
    for name, text in texts.items():
        (tmp_path / name).write_bytes(text.encode())
    return ["--target_filepattern=*.targets", "--prediction_filepattern", "*.decodes"]


def their_csv(path, types, stem, aggregate, delimiter="\n"):
    scorer = rouge_score.rouge_scorer.RougeScorer(types, stem)
    aggregator = rouge_score.scoring.BootstrapAggregator() if aggregate else None
    np.random.seed(3)
    rouge_score.io.compute_scores_and_write_to_csv(
        "*.targets", "*.decodes", path, scorer, aggregator, delimiter
    )
    return path.read_text()


@pytest.mark.parametrize(
    ("flags", "settings"),
    [
        ("", (["rouge1", "rouge2", "rougeL"], False, True)),
        (
            "--use_stemmer --noaggregate --rouge_types=rougeL,rouge1",
            (["rougeL", "rouge1"], True, False),
        ),
        (
            "--use_stemmer=false --aggregate=0 --rouge_types rougeLsum --delimiter=|",
            (["rougeLsum"], False, False, "|"),
        ),
    ],
)
def test_the_command_writes_the_same_csv(files, tmp_path, flags, settings):
    np.random.seed(3)
    rouge.main([*files, "--output_filename=ours.csv", *flags.split()])
    assert (tmp_path / "ours.csv").read_text() == their_csv(tmp_path / "theirs.csv", *settings)


def test_the_command_runs_as_a_module_and_names_a_fault(files, tmp_path):
    (tmp_path / "a.decodes").write_text("one\ntwo\n")
    command = [sys.executable, "-m", "factsum.rouge_score.rouge", *files, "--output_filename=o.csv"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.stderr == "factsum: error: a.targets has 1 records, but a.decodes has 2\n"
    assert done.returncode == 2 and not (tmp_path / "o.csv").exists()


@pytest.mark.parametrize(
    ("predictions", "output", "delimiter", "message"),
    [
        ("*.none", "o.csv", "\n", "no file matches"),
        ("a.decodes", "o.csv", "\n", "2 files match"),
        ("*.decodes", "a.targets", "\n", "is also an input"),
        ("*.decodes", "o.csv", "", "delimiter is empty"),
    ],
)
def test_bad_files_are_named(files, predictions, output, delimiter, message):
    scorer = rouge_scorer.RougeScorer(["rouge1"])
    with pytest.raises(ValueError, match=message):
        io.compute_scores_and_write_to_csv(
            "*.targets", predictions, output, scorer, None, delimiter
        )
