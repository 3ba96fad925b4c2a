import subprocess
import sys

import pytest

import factsum
from corpora import summarization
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
    race("Summaries of raw articles", contenders, len, "article", 10)


def test_threads(race, articles):
    contenders = {f"{n}": factsum.Summarizer.load(threads=n).summarize_batch for n in (2, 1)}
    race("Summaries, threads", contenders, len, "article", 10, lambda: [articles])


PEAK = """
import re, sys, factsum
def peak(): return int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
text = sys.stdin.read()
factsum.summarize("Load. The model.")
with open("/proc/self/clear_refs", "w") as file: file.write("5")
before = peak()
factsum.summarize(text, ratio=0.2)
print(before / 1024, peak() / 1024)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it reads the peak memory from /proc")
def test_long_documents(race, note):
    """A fifth of the sentences of many articles joined into one text."""
    words = "\n\n".join(record["text"] for record in summarization("cnndm_cased.train")).split(" ")
    texts = {count: " ".join(words[:count]) for count in (1000, 10_000, 100_000)}
    contenders = {
        f"{count:,} words": lambda text=text: factsum.summarize(text, ratio=0.2)
        for count, text in texts.items()
    }
    race("Summaries, growth", contenders, 1, "document", 3)
    for count, text in texts.items():
        printed = subprocess.check_output([sys.executable, "-c", PEAK], input=text.encode())
        before, peak = map(float, printed.split())
        note(f"Summaries, {count:,} words: {peak - before:.0f} MB at the peak, above {before:.0f}")
