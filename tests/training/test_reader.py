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
from factsum.errors import InputError
from factsum.facts.cells import Fact
from factsum.models.folder import load_model
from factsum.training.reader.frozen import Int8Layer
from factsum.training.reader.marked import read_marked
from factsum.training.reader.starts import start_from
from factsum.training.reader.tasks import ProposerTask, RereaderTask
from factsum.training.reader.variants import Variants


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
    command += ["-o", tmp_path / "own", "--proposer-epochs", 20, "--epochs", 1]
    command += ["--steps", 60, "--learning-rate", 0.005]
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


def test_low_rank_changes_are_stored_alone_and_can_teach(run, command, tmp_path):
    fast, large, small = (tmp_path / name for name in ("fast", "large", "small"))
    assert run(*command, "-o", fast, "--proposer-epochs", 10, "--epochs", 0).code == 0
    command += ["--proposer", fast, "--epochs", 1]
    assert run(*command, "-o", large, "--rank", 2).code == 0
    stored = load_model(large, "reader")
    assert stored.tensors["encoder.layer.0.output.dense.up"].any()
    assert not any(name.endswith("dense.weight") for name in stored.tensors)

    assert run(*command, "-o", small, "--teacher", large).code == 0
    assert run(*command, "-o", tmp_path / "alone").code == 0
    taught, alone = (load_model(own, "reader").tensors for own in (small, tmp_path / "alone"))
    assert not np.array_equal(taught["head.2.weight"], alone["head.2.weight"])
    assert "has no encoder" in run(*command, "-o", tmp_path / "x", "--teacher", fast).err

    for folder in (small, large):
        tensors = load_model(folder, "reader").tensors
        for name, again in start_from(str(folder), 0, torch.float32).network.learned().items():
            np.testing.assert_array_equal(again, tensors[name])


def test_a_frozen_layer_gives_pytorch_s_outputs_and_gradients(isa):
    torch.manual_seed(0)
    layer, pull = torch.nn.Linear(100, 70), torch.randn(9, 70) * 1e-4
    pull[3] = 0  # as for a piece that no answer depends on
    rows = torch.randn(9, 100, requires_grad=True)
    outputs = [own(rows) for own in (Int8Layer(layer), layer)]
    gradients = [torch.autograd.grad(own, rows, pull)[0] for own in outputs]
    for found, expected in (outputs, gradients):
        assert (found - expected).norm() < 0.02 * expected.norm()
    assert gradients[0][3].abs().max() < 1e-12
    with pytest.raises(InputError, match="do not fit"):
        Int8Layer(layer)(pull)


def test_a_value_that_occurs_once_links_an_unaligned_text(tmp_path):
    facts = [["Zed", "staff", 340], ["Zed", "rooms", 120], ["Zed", "bars", 2], ["", "sum", 462]]
    record = {"facts": facts, "text": "Zed has 340 staff, 2 bars, 120 rooms and 120 keys."}
    (path := tmp_path / "a.jsonl").write_text(json.dumps(record))
    (document,) = read_marked([], [path])
    assert [(m.fact, document.text[m.start : m.end]) for m in document.marks] == [(0, "340")]
    assert not document.is_complete


@pytest.mark.parametrize(("family", "rank"), [("bert", 0), ("roberta", 0), ("roberta", 2)])
def test_both_networks_give_pytorch_s_scores(isa, family, rank, tmp_path, examples):
    documents = read_marked([write_documents(tmp_path / "a.jsonl", 2)])
    start = start_from(str(tiny_encoder(tmp_path / "encoder", family)), rank, torch.int8)
    for name, weight in start.network.named_parameters():
        if name.endswith(".up"):
            torch.nn.init.normal_(weight, std=0.3)
    vectors = {"vectors": np.random.default_rng(0).normal(size=(46, 8)).astype(np.float32)}
    first = ProposerTask(documents, documents, start.tokenizer, vectors)
    second = RereaderTask(documents, documents, first.export(), start, None, False)
    reader = Reader(second.export(), 1)
    facts = (*factsum.read_facts(examples / "plans.csv"), Fact("Solo", "storage", "no"))
    text = (examples / "pricing.md").read_text().partition("|")[0]
    pairing = type(documents[0])(text, facts, ()).pairing()

    (features,) = describe(pairing, reader.vectors)
    pairs = reader.propose(pairing, -np.inf)
    questions = Questioner(pairing, reader.tokenizer, 48, start.config["question"]).ask(pairs)
    assert len({verdict for question in questions for verdict in question.verdicts}) == 3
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
