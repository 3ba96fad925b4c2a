import subprocess
import sys

import pytest

import factsum
from corpora import summarization
from factsum import _core
from factsum.models.folder import load_model
from factsum.text.sentences import split_sentences
from factsum.text.words import fold
from lexrank import lexrank


@pytest.fixture(scope="module")
def articles():
    return [record["text"] for record in summarization("cnndm_cased.train")[:200]]


def test_raw_articles(race, articles):
    summarizer = factsum.Summarizer.load(threads=1)
    contenders = {
        "factsum": lambda: summarizer.summarize_batch(articles[:100], sentences=3),
        "sumy LexRank": lambda: [lexrank(text, 3) for text in articles[:100]],
    }
    ours, theirs = race("Summaries of raw articles", contenders, len, "article", 5)
    assert {len(summary.indices) for summary in ours} == {*map(len, theirs)} == {3}


def test_threads(scaling, articles):
    summarizers = {threads: factsum.Summarizer.load(threads=threads) for threads in (1, 2)}

    def summarize(threads):
        return summarizers[threads].summarize_batch(articles)

    two, one = scaling("Threads, summarize_batch", summarize, len(articles), "article", 5)
    assert two == one


def test_network_threads(scaling, articles):
    """The native part of `summarize_batch`."""
    stored = load_model("small", "summarizer")
    network = _core.ScorerModel(stored.tensors, stored.vocabulary)
    documents = [[fold(own.text) for own in split_sentences(text)] for text in articles]

    def forecast(threads):
        return network.forecast(documents, threads)

    two, one = scaling("Threads, the summarizer's network", forecast, len(articles), "article", 8)
    assert [own.sentences for own in two] == [own.sentences for own in one]


PEAK = """
import re, sys, time, factsum
def peak(): return int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
text = sys.stdin.read()
factsum.summarize("Load. The model.")
with open("/proc/self/clear_refs", "w") as file: file.write("5")
before, start = peak(), time.process_time()
summary = factsum.summarize(text, ratio=0.2)
print(time.process_time() - start, before / 1024, peak() / 1024)
assert abs(len(summary.indices) / len(summary.scores) - 0.2) < 0.01
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it reads the peak memory from /proc")
@pytest.mark.parametrize("count", [10_000, 100_000, 500_000])
def test_long_documents(ratios, count):
    """A fifth of the sentences of many articles joined into one text, in a process of its own."""
    words = "\n\n".join(record["text"] for record in summarization("cnndm_cased.train")).split(" ")
    text = " ".join(words[:count])
    assert len(words) >= count
    printed = subprocess.check_output([sys.executable, "-c", PEAK], input=text.encode())
    seconds, before, peak = map(float, printed.split())
    ratios.figures[f"A fifth of {count:,} words"] = (
        f"{seconds / count * 1e6:.1f} us a word; {peak:.0f} MB at the peak, {before:.0f} before"
    )
