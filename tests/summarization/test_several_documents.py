import itertools
import json

import pytest

import factsum
from factsum.errors import ModelError

pytestmark = pytest.mark.usefixtures("sentence_encoder")

REPORTS = [
    "A fire closed Leeds station on Monday. About 60 firefighters tackled the flames. "
    "Trains were diverted through Wakefield.",
    "Leeds railway station was shut on Monday after a blaze. Nobody was injured. "
    "Network Rail expects repairs to cost £2m.",
    "Thousands of commuters in Yorkshire got home late. Police suspect an electrical fault.",
]


@pytest.mark.parametrize(
    "options", [{}, {"sentences": 7}, {"max_words": 200}, {"query": "Why was the station closed?"}]
)
def test_order_does_not_matter_and_nothing_is_said_twice(options):
    found = set()
    for texts in itertools.permutations(REPORTS):
        summary = factsum.summarize_documents(texts, **options)
        found.add(summary.text)
        for own, index in zip(summary.sentences, summary.indices, strict=True):
            assert texts[own.source][own.start : own.end] == own.text
            assert factsum.split_sentences(texts[own.source])[index].text == own.text
    (text,) = found
    assert text.count("Leeds") == 1


def test_the_count_ranks_above_repeats():
    assert len(factsum.summarize_documents(REPORTS, sentences=8).sentences) == 8


def test_like_events_are_no_paraphrases():
    texts = ["A fire closed Leeds station on Monday.", "A fire closed York station on Friday."]
    assert len(factsum.summarize_documents(texts).sentences) == 2


def test_a_sentence_does_not_lean_on_another_document():
    texts = ["The mayor met Ann Roy on Monday.", "He resigned as treasurer after a fraud inquiry."]
    assert factsum.summarize_documents(texts).text == texts[0]


def test_wishes_are_phrases():
    text = factsum.summarize_documents(REPORTS, pin=["a blaze"], exclude=["Wakefield"]).text
    assert "a blaze" in text and "A fire" not in text and "Wakefield" not in text
    with pytest.raises(factsum.FactsumError, match="phrases, not numbers"):
        factsum.summarize_documents(REPORTS, pin=[0])


def test_empty_texts_give_an_empty_summary():
    assert factsum.summarize_documents([]).text == factsum.summarize_documents(["", " "]).text == ""


def test_without_the_encoder_it_warns_and_a_query_fails(monkeypatch):
    def offline(*_):
        raise ModelError("no network")

    monkeypatch.setattr("factsum.summarization.questions.ranker.open_encoder", offline)
    with pytest.warns(factsum.FactsumWarning, match="by their words alone.*no network"):
        assert factsum.summarize_documents(REPORTS * 2).text.count("A fire closed") == 1
    with pytest.raises(ModelError, match="no network"):
        factsum.summarize_documents(REPORTS, query="Why?")


def test_the_command_names_each_source(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.md").write_text("A **fire** closed Leeds station on Monday.")
    (tmp_path / "b.html").write_text("<p>Police suspect an electrical fault.</p>")
    assert sorted(run("summarize", "a.md", "b.html").out.splitlines()) == [
        "A fire closed Leeds station on Monday. [a.md]",
        "Police suspect an electrical fault. [b.html]",
    ]
    found = json.loads(run("summarize", "a.md", "b.html", "--json").out)
    starts = {found["sources"][own["source"]]: own["start"] for own in found["sentences"]}
    assert starts == {"a.md": 0, "b.html": 3}
    assert "is for one input" in run("summarize", "a.md", "b.html", "-o", "x.jsonl").err
    assert "name each of the documents" in run("summarize", "a.md", ".").err
