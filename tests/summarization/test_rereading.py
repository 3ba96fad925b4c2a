import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import factsum
from factsum.errors import ModelError
from factsum.models.folder import load_model
from factsum.models.hub import fetch
from factsum.summarization.questions.passages import Passages
from factsum.summarization.questions.rereading import best_span, excerpts, open_rereader

SONG = [
    '"Harbour Lights" is a ballad performed by the Scottish singer Ann Roy.',
    "The song appears on the 1989 record Northern Water.",
    "Critics were divided.",
]
ALBUM = "what album is harbour lights by ann roy on"


@pytest.fixture(scope="module")
def rereader(sentence_encoder):
    name, revision = load_model("large", "ranker").config["second_reading"].values()
    try:
        fetch(name, revision)
    except ModelError as error:
        pytest.skip(str(error))
    return open_rereader(name, revision, 1)


@given(st.lists(st.tuples(st.integers(-9, 9), st.integers(-9, 9)), min_size=1, max_size=8))
def test_the_best_span_is_that_of_a_full_search(logits):
    sums = (start + end for at, (start, _) in enumerate(logits) for _, end in logits[at:])
    assert best_span(np.array(logits, np.float32)) == max(sums)


def test_excerpts_surround_the_best_sentences_within_their_passages():
    passages = Passages(["x" * 400] * 12, [0, 2, 10], ["A", "B", "C"])
    chances = np.zeros(12, np.float32)
    chances[[6, 1, 11]] = 0.7, 0.29, 0.01
    assert [*excerpts(passages, chances)] == [("B", range(5, 8)), ("A", range(2))]


@pytest.mark.parametrize("before", [[], ["Hi \ud800."], ["1 2 3 4 5 6 7 8 9 0 " * 45]])
def test_the_evidence_is_for_the_answer_even_beyond_the_first_window(rereader, before):
    texts = [*before, *SONG]
    evidence = rereader.evidence(ALBUM, Passages(texts, [0], [""]), np.ones(len(texts), np.float32))
    assert texts[evidence.argmax()] == SONG[1]


@pytest.mark.usefixtures("rereader")
def test_large_is_surer_of_the_answer_than_small():
    small, large = (
        factsum.summarize(SONG, query=ALBUM, sentences=1, ranker=name)
        for name in ("small", "large")
    )
    assert large.indices == [1] and large.scores[1] > small.scores[1]
    assert sum(large.scores) == pytest.approx(1)
    assert factsum.summarize_documents(["", " "], query=ALBUM, ranker="large").text == ""
    with pytest.raises(factsum.FactsumError, match="word pieces, and this ranker reads at most"):
        factsum.summarize(SONG, query="why " * 300, ranker="large")


def test_large_has_the_mix_of_small():
    small, large = (load_model(name, "ranker").tensors for name in ("small", "large"))
    np.testing.assert_equal(large, small)


def test_a_bad_second_reading_is_named(sentence_encoder, tmp_path):
    own = shutil.copytree(Path(factsum.__file__).parent / "models/ranker-large", tmp_path / "m")
    config = json.loads((own / "config.json").read_text())
    for second, message in [
        ("x", "its second_reading needs a 'frozen_encoder'"),
        ({"frozen_encoder": str(sentence_encoder)}, "not a question-answering model"),
    ]:
        (own / "config.json").write_text(json.dumps(config | {"second_reading": second}))
        with pytest.raises(ModelError, match=message):
            factsum.summarize(SONG, query=ALBUM, ranker=own)
