import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import factsum
from corpora import summarization


@pytest.fixture(scope="module")
def article(examples):
    return (examples / "article.txt").read_text(encoding="utf-8")


def test_a_summary_is_the_source_s_own_sentences(article):
    summary, source = factsum.summarize(article), factsum.split_sentences(article)
    assert 2 <= len(summary.indices) <= 4
    assert summary.indices == sorted(summary.indices)
    assert summary.sentences == [source[index] for index in summary.indices]
    assert summary.text == " ".join(article[s.start : s.end] for s in summary.sentences)
    assert len(summary.scores) == len(source)
    assert "reopen its tidal ferry in May" in summary.text
    assert "flasks of tea" not in summary.text


def test_a_list_is_not_split_again():
    parts = ["It rained. We left.", "", "The match was called off."]
    summary = factsum.summarize(parts, ratio=1)
    assert summary.indices == [0, 2]
    assert ["\n".join(parts)[s.start : s.end] for s in summary.sentences] == parts[::2]


@pytest.mark.parametrize(
    ("limits", "count"),
    [
        ({"sentences": 1}, 1),
        ({"sentences": 7}, 7),
        ({"sentences": 10**30}, 17),
        ({"ratio": 1}, 17),
        ({"ratio": 0.25}, 4),
        ({"ratio": 0.001}, 1),
        ({"sentences": 3, "max_words": 20}, 3),
    ],
)
def test_counts(article, limits, count):
    assert len(factsum.summarize(article, **limits).indices) == count


@given(st.integers(6, 300), st.integers(30, 1500), st.sampled_from([None, 1, 2, 5, 16]))
def test_caps_hold_and_the_count_is_met_if_it_can_be(article, words, chars, count):
    texts = [sentence.text for sentence in factsum.split_sentences(article)]
    by_words = factsum.summarize(article, max_words=words, sentences=count)
    assert 0 < len(by_words.text.split()) <= words
    assert 0 < len(factsum.summarize(article, max_chars=chars, sentences=count).text) <= chars
    both = factsum.summarize(article, max_words=words, max_chars=chars, sentences=count).text
    assert len(both) <= chars and len(both.split()) <= words
    if count:
        fitting = np.cumsum(sorted(len(text.split()) for text in texts)) <= words
        assert len(by_words.indices) == min(count, fitting.sum())


def test_a_cap_is_met_to_the_character():
    assert factsum.summarize("It rained. We left.", sentences=2, max_chars=19).indices == [0, 1]
    assert len(factsum.summarize("It rained. We left.", sentences=2, max_chars=18).indices) == 1


def test_a_generous_cap_gives_a_longer_summary(article):
    assert len(factsum.summarize(article, max_words=120).text) > len(
        factsum.summarize(article).text
    )


def test_the_expected_length_follows_the_request(monkeypatch):
    chance, words = random.Random(0), [f"word{n}" for n in range(300)]
    text = [" ".join(chance.sample(words, 20 if n % 2 else 2)) + "." for n in range(200)]
    monkeypatch.setattr("factsum.summarization.overlap.with_centrality", lambda own, _: own)
    following = factsum.summarize(text, sentences=30).text
    monkeypatch.setattr("factsum.summarization.pruning.WORDS_A_SENTENCE", 0)
    assert len(following) > len(factsum.summarize(text, sentences=30).text)


def test_no_sentence_fits(article):
    with pytest.warns(factsum.FactsumWarning, match="no sentence fits in 2 words"):
        assert factsum.summarize(article, max_words=2).text == ""


def test_headings_code_and_repeats_are_passed_over(article):
    lead = factsum.split_sentences(article)[1].text
    text = f"# {lead}\n\n```\n{lead}\n```\n\n{lead} {article}"
    summary = factsum.summarize(text, sentences=6)
    assert summary.text.count(lead) == 1
    assert "Saltmere to reopen" not in summary.text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", ""),
        (" \n", ""),
        ([], ""),
        ("Only one.", "Only one."),
        ("no stop", "no stop"),
        ("?!", "?!"),
    ],
)
def test_next_to_nothing(text, expected):
    assert factsum.summarize(text).text == factsum.summarize(text, sentences=3).text == expected


def test_other_scripts_count_characters_as_words():
    text = "今天下雨。比赛取消了！你明天来吗？我们下周再比赛。"
    assert len(factsum.summarize(text, sentences=2, language="zh").indices) == 2
    assert len(factsum.summarize(text, max_words=6, language="zh").indices) == 1


def test_a_long_document(article):
    text = " ".join(f"Boat {n} carried {n * 7} people to pier {n % 13}." for n in range(3000))
    summary = factsum.summarize(text, ratio=0.2)
    assert (len(summary.scores), len(summary.indices)) == (3000, 600)


def test_a_batch_equals_single_texts(article):
    texts = [article, "", article[:400], ["One.", "Two."]] * 130
    for threads in (1, 3):
        batch = factsum.Summarizer.load(threads=threads).summarize_batch(texts, sentences=2)
        assert batch == [factsum.summarize(text, sentences=2) for text in texts[:4]] * 130


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (None, {}, "text must be a string or a list of sentences, not NoneType"),
        (b"x", {}, "not bytes"),
        (["a", 1], {}, r"text\[1\] must be a string"),
        ("a", {"sentences": 0}, "sentences must be a whole number"),
        ("a", {"max_words": 2.5}, "max_words must be a whole number"),
        ("a", {"ratio": 1.5}, "ratio must be above 0"),
        ("a", {"ratio": float("nan")}, "ratio must be above 0"),
        ("a", {"ratio": 0.5, "sentences": 1}, "only one"),
        ("a", {"model": "tiny"}, r"no summarizer model 'tiny'.*\(large, small\)"),
    ],
)
def test_bad_input(text, options, message):
    with pytest.raises(factsum.FactsumError, match=message):
        factsum.summarize(text, **options)


def test_it_is_well_ahead_of_lead_3():
    records = summarization("cnndm.valid")
    summaries = factsum.Summarizer.load().summarize_batch([record["text"] for record in records])
    ours, lead = (
        factsum.rouge(texts, [r["summary"] for r in records], types=["rouge1"])["rouge1"].fmeasure
        for texts in ([s.text for s in summaries], [record["text"][:3] for record in records])
    )
    assert 100 * (ours.mean() - lead.mean()) > 3


def test_a_near_repeat_is_picked_once(article):
    lead = factsum.split_sentences(article)[1].text
    variants = [
        lead.upper(),
        lead.replace(" ", ", ", 1),
        f"Update: {lead}",
        lead.replace("May", "June"),
    ]
    summary = factsum.summarize(f"{article}\n\n{' '.join(variants)}", sentences=8)
    assert summary.text.casefold().count(lead[20:45].casefold()) == 1
    assert len(factsum.summarize([lead, *variants], sentences=3).indices) == 3


def test_repeats_are_found_far_apart_in_a_long_text():
    chance = random.Random(0)
    words = [f"word{n}" for n in range(3000)]
    originals = [chance.sample(words, 14) for _ in range(400)]
    copies = [[*own[:5], "another", *own[6:]] for own in originals[:100]]
    summary = factsum.summarize([" ".join(own) + "." for own in originals + copies], sentences=400)
    assert sorted(index % 400 for index in summary.indices) == list(range(400))


@pytest.mark.parametrize(
    "line",
    [
        "By Ines Harrow.",
        "By Ines Harrow and Tom de Wit, Saltmere correspondent.",
        "(Reporting by Ines Harrow; editing by Tom de Wit.)",
        "Updated 3 May 2024 at 10:15 a.m.",
        "Photo: Saltmere Council.",
        "© 2024 Saltmere Gazette, all rights reserved.",
    ],
)
def test_a_byline_is_no_sentence(line):
    body = ["By 2030, the ferry will run daily.", "Published figures show a loss."]
    assert factsum.summarize("\n\n".join([line, *body]), sentences=2).text == " ".join(body)


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("de", "Die Fähre fährt ab dem 3. Mai wieder. "
               "Sie bietet z. B. Platz für Räder. Der Rat zahlt. Alle freuen sich."),
        ("hi", "नाव मई में फिर चलेगी। इसमें साठ लोग बैठ सकते हैं। परिषद खर्च उठाएगी। लोग खुश हैं।"),
        ("zh", "渡轮五月恢复运营。它可载六十人。议会承担费用。居民很高兴。"),
    ],
)  # fmt: skip
def test_other_languages_get_the_right_length(language, text):
    for options in ({"language": language}, {}):
        summary = factsum.summarize(text, sentences=2, **options)
        assert len(summary.indices) == 2 and all(s.text in text for s in summary.sentences)
    assert len(factsum.summarize(text, ratio=1, language=language).indices) == 4
