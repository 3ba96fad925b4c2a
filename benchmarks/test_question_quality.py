"""Answers kept in a summary for a question, and summaries of several documents."""

import warnings
from pathlib import Path

import numpy as np
import pytest

import factsum
from corpora import data_path, summarization
from factsum.summarization.meanings import ENCODER, REVISION
from factsum.summarization.paraphrases import Paraphrases
from factsum.summarization.questions.terms import bm25, counts_of, terms_of
from factsum.summarization.source import Source
from factsum.training.ranker.data import RememberingEncoder
from questions import hotpot, keeps, natural_questions, qed_part


@pytest.fixture(scope="module", autouse=True)
def encoder():
    """A passage comes up for many questions, and its states do not depend on its batch mates."""
    remembering = RememberingEncoder(ENCODER, REVISION, 1)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("factsum.summarization.questions.ranker.open_encoder", lambda *_: remembering)
        yield remembering


def titled_sentences(text):
    title = ""
    for sentence in factsum.split_sentences(text):
        if sentence.text.startswith("# "):
            title = sentence.text
        else:
            yield title, sentence.text


def by_bm25(question, titled, words):
    """The best sentences that fit, each scored with its title, with no rule on standing alone."""
    terms, chosen = [terms_of(" ".join(pair)) for pair in titled], []
    scores = bm25(counts_of([*dict.fromkeys(terms_of(question))], terms), [*map(len, terms)])
    for _, sentence in (titled[index] for index in np.argsort(-scores, kind="stable")):
        if (size := len(sentence.split())) <= words:
            chosen.append(sentence)
            words -= size
    return " ".join(chosen)


def all_that_could_be_chosen(text, words):
    source = Source.of("text", text, "en", standalone=True)
    needs = ((index, source.needs(index)) for index in source.written())
    sets = (source.joined([*sorted(own), index]) for index, own in needs if own is not None)
    return " ".join(own for own in sets if len(own.split()) <= words)


def qed(**options):
    return natural_questions(qed_part(data_path("evidence/qed_nq.dev.jsonl.xz"), "test"), **options)


# The cases, the words allowed, and the share below which something has broken.
SETS = {
    "qed_nq": (qed, 40, 0.55),
    "qed_nq, tokenised": (lambda: qed(spelling=str), 40, 0.45),
    "HotpotQA": (lambda: hotpot(data_path("evidence/hotpotqa.dev.jsonl.xz")), 100, 0.55),
}


@pytest.mark.filterwarnings("ignore::factsum.FactsumWarning")
@pytest.mark.parametrize("name", SETS)
def test_answers_kept(name, note):
    (cases, words, least), rows = SETS[name], []
    for case in cases():
        options = {"query": case.question, "max_words": words}
        large, titled = options | {"ranker": "large"}, [*titled_sentences(case.text)]
        texts = {
            "factsum": factsum.summarize(case.text, **options).text,
            "standalone=False": factsum.summarize(case.text, standalone=False, **options).text,
            "large": factsum.summarize(case.text, **large).text,
            "large, standalone=False": factsum.summarize(case.text, standalone=False, **large).text,
            "BM25": by_bm25(case.question, titled, words),
            "truncation": " ".join(" ".join(own for _, own in titled).split()[:words]),
            "a perfect ranker": all_that_could_be_chosen(case.text, words),
        }
        assert len(texts["factsum"].split()) <= words
        rows.append([keeps(text, case) for text in texts.values()])
    kept = dict(zip(texts, np.mean(rows, axis=0), strict=True))
    for system, share in kept.items():
        margin = 1.96 * np.sqrt(share * (1 - share) / len(rows))
        note(f"{name}, {len(rows)} questions, {system}: {share:.1%} ± {margin:.1%}")
    assert min(kept["factsum"], kept["large"]) > max(least, kept["BM25"])


def test_paraphrases(encoder, note):
    """Each line holds a sentence, its paraphrase, and another fact. They are model-written."""
    caught, mistaken = [], []
    for line in Path(__file__).with_name("paraphrases.txt").read_text("utf-8").splitlines():
        pairs = Paraphrases(line.split(" | "), encoder, {}).pairs([0, 1], [1, 2])
        caught.append((0, 1) in pairs)
        mistaken += [(0, 2) in pairs, (1, 2) in pairs]
    note(f"paraphrases: {sum(caught)}/{len(caught)}; other facts: {sum(mistaken)}/{len(mistaken)}")
    assert np.mean(caught) > 0.8 and np.mean(mistaken) < 0.15


def test_several_documents(note):
    """On every second story, whose reports are its paragraphs."""
    records = [r for r in summarization("multinews.test")[::2] if "\n\n" in r["text"]]
    systems = {
        "summarize_documents": lambda own: factsum.summarize_documents(own, max_words=100),
        "joined into one text": lambda own: factsum.summarize("\n\n".join(own), max_words=100),
    }
    for name, system in systems.items():
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", factsum.FactsumWarning)
            groups = (record["text"].split("\n\n") for record in records)
            pairs = [(system(own), system(own[::-1])) for own in groups]
        changed = [
            sentence.text not in turned.text for own, turned in pairs for sentence in own.sentences
        ]
        references = [" ".join(record["summary"]) for record in records]
        scores = factsum.rouge(
            [own.text for own, _ in pairs], references, types=["rouge1", "rouge2"]
        )
        note(
            f"{name}, {len(records)} stories: reversing changes {np.mean(changed):.0%}; "
            + ", ".join(f"{k} {100 * v.fmeasure.mean():.1f}" for k, v in scores.items())
        )
        if name == "summarize_documents":
            assert all(own.text == turned.text for own, turned in pairs)
