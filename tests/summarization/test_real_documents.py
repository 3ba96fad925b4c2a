import json
import pickle

import pytest

import factsum
from factsum.documents.opening import as_document
from factsum.summarization.centrality import with_centrality
from factsum.summarization.prose import Prose
from factsum.summarization.source import Source

PAPER = """# Tides and ferry delays

By Ann Roy and Tom Hale

## Contents

- What the tides do to the ferry timetable
- What the council should do about the delays

## Abstract

Background: Ferry delays cost island towns a large share of their summer trade [1].
We studied whether spring tides explain the ferry delays on the Saltmere route.

Methods: The study compared 4,000 crossings with the tide tables of nine years.

Conclusions: Spring tides explain most ferry delays, and a later timetable would prevent them.

## Method

Crossings were timed from the harbour log, which the pilots fill in by hand.

Figure 1: Ferry delays and spring tides on the Saltmere route.

```
delays = tides.join(ferry)
```

**Tide Tables.** The tables came from the harbour office in the town.

## References

Roy, A. (2011). Spring tides and ferry delays. Journal of Tides, 4, 1–9.

Spring tides explain ferry delays on the Saltmere route in summer.
"""
MANUAL = """# Tidewatch

Permission is granted to copy and distribute this manual under the terms of the same licence.

This manual is not complete, and your comments on it are very welcome.

## What is Tidewatch?

Tidewatch is a tide predictor. It works out the height of the tide at any harbour from old records.

This manual describes how to install Tidewatch and how to predict the tide for a harbour.

Tidewatch can warn of three things:

- Spring tides that flood the harbour and the quay.
- Low tides that strand boats in the harbour.

## Records

The tide records of a harbour are kept in a folder that Tidewatch reads when it starts.

## License

Tidewatch predicts the tide for any harbour only for those who accept the conditions in full.
"""
TALK = (
    "Ann: Good morning.\nTom: Morning. The ferry budget for next year is two million pounds.\n"
    "Ann: That is a lot\nTom: Yes.\nAnn: Fine. We decided to buy a second ferry in May.\n"
)


@pytest.mark.parametrize("format", [None, "markdown"])
def test_only_the_main_text_is_chosen(format):
    summary = factsum.summarize(PAPER, sentences=6, format=format)
    starts = ["Ferry delays cost", "We studied", "The study", "Spring tides explain most"]
    starts += ["Crossings were", "The tables came"]
    assert all(start in s.text for start, s in zip(starts, summary.sentences, strict=True))


def test_the_abstract_and_its_conclusion_come_first():
    summary = factsum.summarize(PAPER, format="markdown", sentences=3)
    assert summary.text.startswith("Ferry delays cost island towns")
    assert summary.text.endswith("a later timetable would prevent them.")


def test_a_manual_is_summarized_by_what_it_is_and_not_by_its_notices_or_details():
    assert factsum.summarize(MANUAL, format="markdown").text == (
        "Tidewatch is a tide predictor. It works out the height of the tide at any harbour from "
        "old records. This manual describes how to install Tidewatch and how to predict the tide "
        "for a harbour."
    )


@pytest.mark.parametrize(
    "heading", ["Typographic conventions", "Revision history", "Installation", "Options"]
)
def test_front_matter_is_no_lead(heading):
    text = (
        f"# Tides\n\n## {heading}\n\nThe names of the harbours whose tides are known are printed "
        "in bold type, and the heights of the tides that were measured there are in italics."
        "\n\n## Introduction\n\nOld records tell the height of the tide at any harbour."
    )
    assert factsum.summarize(text, format="markdown", sentences=1).text.startswith("Old records")


def test_a_page_that_is_all_preformatted_is_read_as_plain_text():
    page = (
        "<h1>Tidewatch</h1><pre>Tidewatch is a tide predictor\nfor ports &amp; harbours.\n\n"
        "    $ tidewatch --port hull\n\nIt needs a year of records.</pre>"
    )
    summary = factsum.summarize(page, format="html", sentences=1)
    assert summary.text == "Tidewatch is a tide predictor for ports & harbours."
    assert page[: summary.sentences[0].end].endswith("&amp; harbours.")
    page += "<p>The records are kept in a folder."
    assert factsum.summarize(page, format="html").text == "The records are kept in a folder."


def test_a_sentence_that_starts_with_a_link_is_not_placed_in_its_address():
    page = '<p><a href="/ferries">The ferry</a> runs twice a day.'
    (sentence,) = factsum.summarize(page, format="html").sentences
    assert page[sentence.start : sentence.end] == "The ferry</a> runs twice a day."


def test_an_appended_document_does_not_speak_for_the_whole():
    chapter = (
        "## Part {0}\n\nThe records of harbour {0} are kept in a folder of their own, which is "
        "read when the program starts and written again whenever a new height has been measured."
    )
    annex = (
        "## Abstract\n\nThis document describes a packet format for sending the heights of tides "
        "over a network. It gives the order of the fields in each packet and the width of each "
        "field, and it says how a receiver should deal with a packet that was lost."
    )
    chapters = "\n\n".join(map(chapter.format, range(5)))
    text = (
        "# Tidewatch\n\n## Introduction\n\nTidewatch works out the height of the tide at any "
        "harbour from old records, and warns the harbour master of a flood some days before it "
        f"comes.\n\n{chapters}\n\n{annex}"
    )
    summary = factsum.summarize(text, format="markdown", sentences=1)
    assert summary.text.startswith("Tidewatch works out")


def test_a_summary_names_the_title_s_subject():
    text = (
        "# Dredging the harbour\n\nThe harbour was built for the coal trade in the last century. "
        "The river brings tons of silt into the harbour every winter. Large ships can no longer "
        "enter the harbour at low tide. Trade in the harbour has halved in ten years of delays. "
        "The town has lost hundreds of jobs in the harbour.\n\n## Cost\n\nMoney is short. "
        "Dredging would open the channel to ships for twenty years.\n\n## Time\n\nWork is slow. "
        "Dredging takes a year. Dredging stops in winter."
    )
    assert "Dredging would open" in factsum.summarize(text, format="markdown", sentences=2).text


def test_a_list_of_contents_does_not_use_up_the_lead():
    contents = "".join(f"{n} Tides and harbours of the coast, part {n}\n" for n in range(1, 40))
    text = (
        f"{contents}\nWhat is Tidewatch?\n==================\n\n"
        "Tidewatch works out the height of the tide at any harbour from old records.\n\n"
        "Options\n=======\n\nThe tide of a harbour is printed in feet unless metres are asked for."
    )
    assert factsum.summarize(text, format="text", sentences=1).text.startswith("Tidewatch works")


@pytest.mark.parametrize(
    ("format", "source", "clean"),
    [
        ("text", "  1. The **old** mill\n  [shut](a.b) `now`.", "The old mill shut now."),
        ("text", "Trade grew.[1] It fell [2, 3] later.", "Trade grew. It fell later."),
        ("text", "Use argv[1] in the range [1, 5].", "Use argv[1] in the range [1, 5]."),
        ("markdown", "Read `a [1]` as 3 m² (see Table 2).", "Read a [1] as 3 m²."),
        ("markdown", "Results: Trade grew.", "Trade grew."),
        ("html", "<p>It grew.<sup>12</sup> We left.", "It grew. We left."),
        ("html", '<p>See <a class="reference internal">loops</a> now.', "See loops now."),
        ("text", "Use :mod:`os` or `the shell <a.b>`_ [1]_.", "Use os or the shell."),
        ("text", "Tides_ use PY_.\n\n.. _Tides: a.b", "Tides use PY_.\n\n.. _Tides: a.b"),
        (
            "text",
            "It grew [Roy11]. Run ls [FILE] now.\n\n[Roy11] A. Roy, Tides.",
            "It grew. Run ls [FILE] now.\n\n[Roy11] A. Roy, Tides.",
        ),
        ("text", "The ferry (https://example.org/) runs.", "The ferry runs."),
        ("text", "The map is at (https://example.org/).", "The map is at (https://example.org/)."),
        (
            "text",
            "It grew (Roy 2011) and fell (Li 2012). The rest is in (Wu 1999).",
            "It grew and fell. The rest is in (Wu 1999).",
        ),
        ("text", "We met (Paris, 2024) once.", "We met (Paris, 2024) once."),
        (
            "text",
            "It grew (Roy, 2011; Li et al., 2012). So (Ho and Ng 2003) it (Wu 1999) (May 2020).",
            "It grew. So it (May 2020).",
        ),
    ],
)  # fmt: skip
def test_clean_prose(format, source, clean):
    assert Prose.of(as_document(source, format)) == clean


@pytest.mark.parametrize("format", ["text", "markdown"])
def test_offsets_point_into_the_source(format):
    source = "- Trade **grew** [1]\n  in May.[2] The mill\n  shut in June.\n"
    first, second = factsum.summarize(source, format=format, ratio=1).sentences
    assert (first.text, second.text) == ("Trade grew in May.", "The mill shut in June.")
    assert source[first.start : first.end] == "Trade **grew** [1]\n  in May."
    assert source[second.start : second.end] == "The mill\n  shut in June."


def test_prose_reaches_a_worker_with_its_blocks():
    prose = Prose.of(as_document(PAPER, "markdown"))
    assert pickle.loads(pickle.dumps(prose)).parts == prose.parts


def test_quoted_mail_and_others_claims_are_passed_over():
    text = (
        "> The ferry plan has failed and the ferry must close.\n\nThe ferry stays.\n\n"
        "Critics say:\n\n- The ferry plan is a waste of ferry money.\n\nTickets cost less."
    )
    assert factsum.summarize(text, sentences=2).text == "The ferry stays. Tickets cost less."


def test_tildes_under_a_heading_open_no_code():
    text = "Timetable\n~~~~~~~~~\n\nThe ferry leaves at nine. The bus leaves at ten."
    assert factsum.summarize(text, sentences=2).text == text.split("\n\n")[1]


@pytest.mark.parametrize("format", [None, "text"])
def test_a_transcript_keeps_its_speakers(format):
    summary = factsum.summarize(TALK, sentences=2, format=format)
    assert summary.text == (
        "Tom: The ferry budget for next year is two million pounds. "
        "Ann: We decided to buy a second ferry in May."
    )
    assert factsum.summarize(TALK, ratio=1, format=format).text == " ".join(TALK.split())
    for cap in range(50, 110, 3):
        assert len(factsum.summarize(TALK, max_chars=cap, format=format).text) <= cap


def test_subtitles_keep_their_voices():
    cues = "WEBVTT\n\n00:01.000 --> 00:02.000\n<v Ann>We won.\n\n00:02.000 --> 00:03.000\n<v Tom>I lost.\n"  # noqa: E501
    assert factsum.summarize(cues, format="vtt", ratio=1).text == "Ann: We won. Tom: I lost."


def test_labels_are_no_speakers():
    text = "Note: Be early.\nWarning: It is wet. Bring boots.\nNote: It is cold. Bring a coat.\n"
    assert Source.of("text", text, "en").voices is None


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("paper.pdf", r"a file's name.*Path\('paper.pdf'\)"),
        ("https://example.com/story", "an address"),
        (["a.txt", "b.txt"], "files' names"),
        (["It rained. We left. The match was off."] * 2, "look like whole texts"),
    ],
)
def test_slips_get_a_warning(text, message):
    with pytest.warns(factsum.FactsumWarning, match=message):
        factsum.summarize(text)


def test_rouge_keeps_the_borders_that_summarize_wrote(run, tmp_path):
    sentences = ["The ferry left at nine.", "A bus came at ten."]
    record = {"text": " ".join(sentences), "summary": [" ".join(sentences[::-1])]}
    (corpus := tmp_path / "a.jsonl").write_text(json.dumps(record))
    run("summarize", corpus, "--ratio", 1, "-o", tmp_path / "b.jsonl")
    scores = json.loads(run("rouge", tmp_path / "b.jsonl", corpus, "--json").out)["scores"]
    assert scores["rougeLsum"]["fmeasure"]["mean"] == pytest.approx(100)


def test_a_long_text_is_scored_like_a_shorter_one():
    """Beyond 50,000 words, the network keeps its rows in 8 bits."""
    texts = [f"Boat {n % 50} carried people to the pier at dawn today." for n in range(5001)]
    model = factsum.Summarizer.load()._model
    short, long = model.forecast([Source.of("", own, "en") for own in (texts[:-1], texts)], 1)
    assert abs(short.chances[:40_000] - long.chances[:40_000]).max() < 0.02


def test_centrality_favours_what_the_rest_has_in_common():
    texts = ["Otters sleep afloat.", "Ferry fares rose.", "Ferry fares and crews.", "Crews left."]
    (forecast,) = factsum.Summarizer.load()._model.forecast([Source.of("", texts, "en")], 1)
    scores = with_centrality(forecast, 1).sentences
    assert scores[0] == 0 and max(scores) == scores[2]
