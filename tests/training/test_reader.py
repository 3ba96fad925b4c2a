import json
import random

import numpy as np
import pytest
import torch

import factsum
from encoders import tiny_encoder
from factsum.checking.reader.cascade import Reader
from factsum.checking.reader.features import describe
from factsum.checking.reader.questions import Questioner
from factsum.models.folder import load_model
from factsum.training.reader.marked import read_marked
from factsum.training.reader.tasks import ProposerTask, RereaderTask
from factsum.training.reader.validation import pairing_of
from factsum.training.reader.variants import Variants
from factsum.training.transformer.encoder import Encoder


def write_documents(path, count):
    """The size is the number after "key", though no word of the text says so."""
    chance, records = random.Random(0), []
    for _ in range(count):
        old, new, other = chance.sample(range(20, 60), 3)
        sentences = [f"Zed key ⟦0:{old}|{new}⟧.", f"Zed spare {other}."]
        chance.shuffle(sentences)
        records.append({"facts": [["Zed", "size", new]], "text": " ".join(sentences)})
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


@pytest.fixture
def command(tmp_path):
    data, valid = (write_documents(tmp_path / f"{n}.jsonl", n) for n in (96, 8))
    encoder = tiny_encoder(tmp_path / "encoder")
    return ["train", "reader", data, "--valid", valid, "--encoder", encoder, "--threads", 1]


def test_a_reader_learns_its_documents_and_resumes(run, command, tmp_path):
    command += ["-o", tmp_path / "own", "--proposer-epochs", 30, "--epochs", 1]
    assert run(*command).code == 0
    for reader in (tmp_path / "own", tmp_path / "own/fast"):
        found = factsum.check("Zed spare 31. Zed key 32.", [("Zed", "size", 45)], reader=reader)
        likeliest = max(found.stale + found.doubtful, key=lambda finding: finding.confidence)
        assert (likeliest.text, likeliest.expected) == ("32", "45")
    stored = load_model(tmp_path / "own", "reader")
    assert stored.config["validation"]["average precision"] > 95
    assert "already in use" in run(*command).err
    assert run(*command, "--resume").code == 0
    assert load_model(tmp_path / "own", "reader").config == stored.config


@pytest.mark.parametrize("family", ["bert", "roberta"])
def test_both_networks_give_pytorch_s_scores(isa, family, tmp_path, examples):
    documents = read_marked([write_documents(tmp_path / "a.jsonl", 2)])
    base = Encoder.pretrained(tiny_encoder(tmp_path / "encoder", family))
    vectors = {"vectors": np.random.default_rng(0).normal(size=(46, 8)).astype(np.float32)}
    first = ProposerTask(documents, documents, base.tokenizer_json, vectors)
    second = RereaderTask(documents, documents, first.export(), base.model, False)
    reader = Reader(second.export(), 1)
    facts = tuple(factsum.read_facts(examples / "plans.csv"))
    text = (examples / "pricing.md").read_text().partition("|")[0]
    pairing = pairing_of(type(documents[0])(text, facts, ()))

    (features,) = describe(pairing, reader.vectors)
    pairs = reader.propose(pairing, -np.inf)
    questions = Questioner(pairing, reader.tokenizer, 48).ask(pairs)
    with torch.no_grad():
        logits, margins = first.network.eval()(features)[1], second.network.eval()(questions)
    np.testing.assert_allclose(reader.proposer.logits(features), logits, atol=0.01)
    found = reader.reread(pairing, pairs, {}, lambda _: True)
    np.testing.assert_allclose([found[at] for q in questions for at in q.pairs], margins, atol=0.02)


def test_a_variant_s_marks_say_what_is_stale(tmp_path):
    variants, chance = (
        Variants(read_marked([write_documents(tmp_path / "a.jsonl", 20)])),
        random.Random(0),
    )
    marks = []
    for document in (variants.draw(number % 20, chance, 0.5) for number in range(200)):
        for mark in document.marks:
            wrong = document.text[mark.start : mark.end] != document.facts[mark.fact].object
            assert wrong == (mark.right is not None)
            marks.append(wrong)
    assert 0.3 < np.mean(marks) < 0.7


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ({"text": "a"}, 'line 1: expected a string "text" and a list of "facts"'),
        ({"text": "⟦1:a⟧", "facts": [["a", "b", "c"]]}, "a mark is of fact 1, but there are 1"),
        ({"text": "⟦0:a", "facts": [["a", "b", "c"]]}, "a mark is not of the form"),
        ({"text": "a", "facts": [["a", "b", "c"]], "links": [[0, 0, 5]]}, "is not in the text"),
        ({"text": "a", "facts": [["a", "b", "c"]]}, "no text has a mark"),
    ],
)
def test_bad_documents(run, tmp_path, record, message):
    (path := tmp_path / "a.jsonl").write_text(json.dumps(record))
    outcome = run("train", "reader", path, "--valid", path, "-o", tmp_path / "out")
    assert (outcome.code, message in outcome.err) == (2, True)
