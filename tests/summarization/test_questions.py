import json
import runpy
from types import SimpleNamespace

import pytest

import factsum
from factsum.summarization.meanings import ENCODER, REVISION, SentenceEncoder, open_encoder

pytestmark = pytest.mark.usefixtures("sentence_encoder")

PASSAGES = [
    "The Kessock Bridge crosses the Beauly Firth at Inverness. Work on the bridge began in 1976. "
    "The bridge was designed by Hellmut Homberg.",
    "Harbour House is a hotel in Whitby. A double room costs £90 a night. "
    "Dogs are welcome in the bar.",
    "The mayor met Ann Roy on Monday. Nobody expected much. Tom Hale spoke next. "
    "He resigned as treasurer after a fraud inquiry.",
]
TEXT = "\n\n".join(PASSAGES)
PRICE = "How expensive is it to stay overnight?"


@pytest.mark.parametrize("text", [TEXT, " ".join(PASSAGES)])
@pytest.mark.parametrize(
    ("query", "answer"),
    [
        (PRICE, "£90"),
        ("Who designed the Kessock Bridge?", "Homberg"),
        ("Can I bring pets?", "Dogs"),
    ],
)
def test_the_answer_is_chosen(text, query, answer):
    summary = factsum.summarize(text, query=query, sentences=1)
    (sentence,) = summary.sentences
    assert answer in sentence.text == text[sentence.start : sentence.end]
    assert sum(summary.scores) == pytest.approx(1)


def test_an_answer_comes_with_what_it_leans_on():
    text = factsum.summarize(TEXT, query="Who resigned as treasurer?", sentences=2).text
    assert text == "Tom Hale spoke next. He resigned as treasurer after a fraud inquiry."


def test_references_and_headings_do_not_answer():
    text = f"# Room prices\n\n{TEXT}\n\n# References\n\nThe price of an overnight stay is studied."
    summary = factsum.summarize(text, query=PRICE, max_words=200, format="markdown")
    assert "£90" in summary.text and "rice" not in summary.text


@pytest.mark.parametrize("count", [1, 4, 10])
def test_the_count_and_the_wishes_hold(count):
    summary = factsum.summarize(TEXT, query=PRICE, sentences=count, pin=[0], exclude=["Dogs"])
    assert len(summary.indices) == min(count, 9) and 0 in summary.indices
    assert "Dogs" not in summary.text


def test_it_warns_of_an_answer_that_does_not_fit():
    with pytest.warns(factsum.FactsumWarning, match="answer, sentence 4 of text, .* in 6 words$"):
        assert factsum.summarize(TEXT, query=PRICE, max_words=6).text
    with pytest.warns(factsum.FactsumWarning, match=r"3 of texts\[2\], .* what it leans on"):
        factsum.summarize_documents(PASSAGES, query="Who resigned as treasurer?", max_words=9)


@pytest.mark.filterwarnings("ignore:the likeliest answer")
@pytest.mark.parametrize("query", [None, PRICE])
@pytest.mark.parametrize(
    "count",
    [len, lambda t: len(t.split()) + 2, lambda t: len(t) // 4, lambda t: len(t.split()) ** 2],
)
def test_max_tokens_is_a_hard_cap_by_any_count(query, count):
    for size in (50, 90, 200):
        options = {"query": query, "max_tokens": count(TEXT[:size]), "count_tokens": count}
        for summary in (
            factsum.summarize(TEXT, **options),
            factsum.summarize(TEXT, sentences=4, max_chars=120, **options),
            factsum.summarize_documents(PASSAGES, **options),
        ):
            assert summary.text and count(summary.text) <= options["max_tokens"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"query": " ?"}, "has no words"),
        ({"query": ["a"]}, "must be a string"),
        ({"query": "a" * 30_000}, "the limit is"),
        ({"max_tokens": 5}, "needs count_tokens"),
        ({"count_tokens": len}, "needs max_tokens"),
        ({"max_tokens": 5, "count_tokens": str.split}, "must return a whole number"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(factsum.FactsumError, match=message):
        factsum.summarize(TEXT, **options)


def test_a_batch_takes_a_question_for_each_text():
    batch = factsum.Summarizer.load().summarize_batch
    found = batch([TEXT, TEXT, "", "Hi \ud800."], query=[PRICE, "pets", "x", "the"], sentences=1)
    assert [summary.indices for summary in found] == [[4], [5], [], [0]]
    with pytest.raises(factsum.FactsumError, match="2 questions for 1 texts"):
        batch([TEXT], query=["a", "b"])


def test_with_no_network_the_command_says_what_to_do(run, examples, tmp_path, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    monkeypatch.setattr("factsum.summarization.questions.ranker.open_encoder", SentenceEncoder)
    outcome = run("summarize", examples / "article.txt", "--query", "When?")
    assert (outcome.code, outcome.out) == (2, "")
    assert f"{ENCODER} is not on this machine yet" in outcome.err and "a network" in outcome.err


def test_a_long_sentence_is_read_to_its_end():
    (states,) = open_encoder(ENCODER, REVISION, 1).states(["word " * 600])
    assert len(states) == 602


def test_the_command_takes_a_query_and_a_tokenizer(run, tmp_path, sentence_encoder):
    (path := tmp_path / "a.txt").write_text(TEXT, "utf-8")
    options = ("--query", PRICE, "--max-tokens", 10, "--tokenizer", sentence_encoder)
    assert run("summarize", path, *options).out == "A double room costs £90 a night.\n"
    (corpus := tmp_path / "a.jsonl").write_text(json.dumps({"text": TEXT}))
    assert run("summarize", corpus, *options, "-o", tmp_path / "out.jsonl").code == 0
    assert json.loads((tmp_path / "out.jsonl").read_text("utf-8"))["indices"] == [4]
    assert "go together" in run("summarize", path, "--max-tokens", 5).err


def test_the_example_compressor_keeps_the_answer_and_its_metadata(examples):
    compressor = runpy.run_path(str(examples / "compressor.py"))["Compressor"](max_words=8)
    documents = [SimpleNamespace(page_content=t, metadata={"n": n}) for n, t in enumerate(PASSAGES)]
    (kept,) = compressor.compress_documents(documents, PRICE)
    assert (kept.page_content, kept.metadata) == ("A double room costs £90 a night.", {"n": 1})
    assert documents[1].page_content == PASSAGES[1]
    assert compressor.compress_documents([], PRICE) == []
