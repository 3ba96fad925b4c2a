"""The summarizers' figures in docs/explanation/results.md.

`-k "not large"` leaves out half an hour of BART.
"""

import re
import time

import pytest

import factsum
from corpora import summarization
from factsum.metrics.statistics import Resampling
from factsum.summarization.presets import PRESETS
from lexrank import lexrank

pytestmark = pytest.mark.filterwarnings("ignore::factsum.FactsumWarning")


def sentences_of(text):
    parts = [s.text for s in factsum.split_sentences(text)] if isinstance(text, str) else text
    return [" ".join(part.split()) for part in parts]


def summaries(model, texts, **limits):
    found = factsum.Summarizer.load(model).summarize_batch(texts, **limits)
    return [sentences_of([s.text for s in summary.sentences]) for summary in found]


@pytest.fixture
def compare(note):
    """Note each system's scores, and the first one's paired gains. Returns those in ROUGE-1."""

    def compare(title, records, systems):
        references, gains = [record["summary"] for record in records], []
        scores = {name: factsum.rouge(texts, references) for name, texts in systems.items()}
        note(f"{title} ({len(records):,})")
        first = next(iter(scores.values()))
        for name, own in scores.items():
            line = " / ".join(f"{100 * score.fmeasure.mean():.2f}" for score in own.values())
            if own is not first:
                ahead = [
                    Resampling().estimate(100 * (first[k].fmeasure - own[k].fmeasure)) for k in own
                ]
                line += "  behind by " + ", ".join(
                    f"{g.mean:+.2f} [{g.low:.2f}, {g.high:.2f}]" for g in ahead
                )
                gains.append(ahead[0].mean)
            note(f"    {name:<12}{line}")
        return gains

    return compare


@pytest.mark.parametrize(("corpus", "least"), [("cnndm.test", 3.5), ("cnndm_cased.test", 0)])
def test_small_against_lead_3(compare, corpus, least):
    records = summarization(corpus)
    texts = [record["text"] for record in records]
    systems = {"small": summaries("small", texts), "Lead-3": [sentences_of(t)[:3] for t in texts]}
    assert compare(corpus, records, systems)[0] > least


def test_standing_alone_costs_little(compare):
    records = summarization("cnndm.test")
    texts = [record["text"] for record in records]
    free = summaries("small", texts, standalone=False)
    systems = {"free": free, "standalone": summaries("small", texts)}
    assert compare("cnndm.test", records, systems)[0] < 0.3


def test_raw_against_tokenised_text(compare):
    records = summarization("cnndm_cased.test")
    raw = [record["text"] for record in records]
    tokenised = [
        [
            " ".join(re.findall(r"n't|'s\b|\w+?(?=n't)|\w+|\S", s.lower()))
            for s in sentences_of(text)
        ]
        for text in raw
    ]
    chosen = factsum.Summarizer.load().summarize_batch(tokenised)
    same_words = [
        [sentences_of(text)[i] for i in s.indices] for text, s in zip(raw, chosen, strict=True)
    ]
    systems = {"raw": summaries("small", raw), "tokenised": same_words}
    assert compare("cnndm_cased.test", records, systems)[0] > -0.3  # raw text does as well


@pytest.mark.parametrize("name", ["xsum", "reddit_tifu", "pubmed", "multinews", "wikihow_scraped"])
def test_small_in_other_fields(compare, name):
    records, count = summarization(f"{name}.test"), PRESETS[name.partition("_")[0]].size
    texts = [record["text"] for record in records]
    systems = {
        "small": summaries("small", texts, sentences=count),
        "Lead": [sentences_of(text)[:count] for text in texts],
        "LexRank": [lexrank(sentences_of(text), count) for text in texts],
    }
    over_lead, over_lexrank = compare(f"{name}.test, {count} sentences", records, systems)
    assert over_lead > 0
    assert over_lexrank > 0


def test_large_against_small(compare, note):
    records = summarization("cnndm.test")[::5]
    texts, start = [record["text"] for record in records], time.perf_counter()
    systems = {"large": summaries("large", texts, standalone=False)}
    note(f"large: {len(texts) / (time.perf_counter() - start):.2f} articles a second")
    systems["small"] = summaries("small", texts, standalone=False)
    systems["Lead-3"] = [text[:3] for text in texts]
    assert compare("every fifth of cnndm.test", records, systems)[0] >= 0.7


def test_large_against_matchsum(compare):
    records = summarization("cnndm_realsumm.test")
    texts = [record["text"] for record in records]
    (published,) = (name for name in records[0]["systems"] if "matchsum" in name.lower())
    systems = {
        "large": summaries("large", texts, standalone=False),
        "MatchSum": [record["systems"][published] for record in records],
        "small": summaries("small", texts, standalone=False),
        "Lead-3": [text[:3] for text in texts],
    }
    assert compare("cnndm_realsumm.test", records, systems)[2] > 0
