import itertools
import json
import os
import random
import re
import socket
import subprocess
import sys
import time

import pytest
import safetensors.torch
import torch

import factsum
from factsum.training import checkpoint
from webnlg_sample import write_corpus

TINY_EDITOR = ["--embedding", 24, "--buffer", 24, "--stream", 32, "--batch-size", 16]
FILLER = ["rain", "wind", "road", "town", "boat", "field", "night", "stone"]


@pytest.fixture
def editor_command(run, tmp_path):
    run("make-edits", write_corpus(tmp_path / "corpus"), "-o", tmp_path / "edits")
    train, valid = tmp_path / "edits/train.jsonl", tmp_path / "edits/valid.jsonl"
    return ["train", "editor", train, "--valid", valid, "--threads", 1, *TINY_EDITOR]


def keyed_document(chance):
    """The summary is the two sentences that start with "key"."""
    text = [" ".join(chance.choices(FILLER, k=4)) + " ." for _ in range(8)]
    keys = sorted(chance.sample(range(8), 2))
    for index, words in zip(keys, ("alpha beta gamma", "delta sigma omega"), strict=True):
        text[index] = f"key {words} ."
    return {"text": text, "summary": [text[index] for index in keys]}, keys


@pytest.fixture
def summarizer_command(tmp_path):
    chance, encoder = random.Random(0), tmp_path / "encoder"
    (tmp_path / "pairs.jsonl").write_text(
        "\n".join(json.dumps(keyed_document(chance)[0]) for _ in range(96))
    )
    pieces = [
        "[PAD]",
        "[UNK]",
        ".",
        "key",
        "alpha",
        "beta",
        "gamma",
        "delta",
        "sigma",
        "omega",
        *FILLER,
    ]
    encoder.mkdir()
    (encoder / "vocab.txt").write_text("\n".join(pieces) + "\n")
    table = torch.randn(len(pieces), 8, generator=torch.Generator().manual_seed(0))
    safetensors.torch.save_file(
        {"embeddings.word_embeddings.weight": table}, encoder / "model.safetensors"
    )
    pairs = tmp_path / "pairs.jsonl"
    return ["train", "summarizer", pairs, "--valid", pairs, "--vectors", encoder, "--threads", 1]


def test_the_editor_learns_its_corpus(run, editor_command, tmp_path):
    outcome = run(
        *editor_command, "-o", tmp_path / "model", "--epochs", 25, "--learning-rate", 0.02
    )
    assert (outcome.code, outcome.out) == (0, "")
    assert "BLEU" in outcome.err
    born, works = ("Eva Fox", "birthPlace", "Ulm"), ("Eva Fox", "employer", "Dyno")
    short, long = "Eva Fox was born in Ulm.", "Eva Fox was born in Ulm and works for Dyno."
    revisions = factsum.Editor.load(tmp_path / "model").edit_batch(
        [short, long], [[born, works], [born]]
    )
    assert [revision.text for revision in revisions] == [long, short]


def test_the_baselines_learn_and_are_scored_beside_no_editing(run, tmp_path):
    edits, models = tmp_path / "edits", []
    run("make-edits", write_corpus(tmp_path / "corpus", True), "-o", edits, "--recipe", "paper")
    command = [
        "train",
        "editor",
        edits / "train.jsonl",
        "--valid",
        edits / "valid.jsonl",
        *TINY_EDITOR,
    ]
    for name in ("table-to-text", "text-to-text", "encdec-editor"):
        options = ["--baseline", name, "--steps", 120, "--learning-rate", 0.02, "--threads", 1]
        assert run(*command, *options, "-o", tmp_path / name).code == 0
        models += ["--model", tmp_path / name]
    rows = json.loads(run("evaluate", edits / "valid.jsonl", *models, "--json").out)["rows"]
    untouched, table, text, both = (row["fidelity"]["score"] for row in rows)
    assert min(table, both) > 97 > max(untouched, text)  # without the table, the facts are unknown
    assert "sari|" in run("evaluate", edits / "valid.jsonl").out
    with pytest.raises(factsum.FactsumError, match="is a baseline"):
        factsum.Editor.load(tmp_path / "text-to-text")


def test_unmasked_models_learn_and_are_compared_in_pairs(run, tmp_path):
    edits, ours, theirs = (tmp_path / name for name in ("edits", "actions", "encdec"))
    run("make-edits", write_corpus(tmp_path / "corpus", True), "-o", edits, "--recipe", "paper")
    train = edits / "train.jsonl"
    command = ["train", "editor", train, "--valid", edits / "valid.jsonl", *TINY_EDITOR]
    command += ["--unmasked", "--steps", 120, "--learning-rate", 0.02, "--threads", 1]
    assert run(*command, "-o", ours).code == 0
    assert run(*command, "-o", theirs, "--baseline", "encdec-editor").code == 0
    scoring = ["evaluate", train, "--model", ours, "--model", theirs, "--against", theirs]
    untouched, actions, encdec = json.loads(run(*scoring, "--json").out)["rows"]
    assert min(actions["sari"]["score"], encdec["sari"]["score"]) > untouched["sari"]["score"] + 15
    assert "gain" not in encdec
    for metric, gain in untouched["gain"].items():
        assert gain["mean"] == pytest.approx(untouched[metric]["score"] - encdec[metric]["score"])
        assert gain["low"] < gain["mean"] < gain["high"]
    assert "with paired 95% intervals" in run(*scoring).out
    with pytest.raises(factsum.FactsumError, match="trained with --unmasked"):
        factsum.Editor.load(ours)
    refused = run(*command, "-o", tmp_path / "other", "--baseline", "text-to-text")
    assert (refused.code, "not for text-to-text" in refused.err) == (2, True)


def test_a_time_budget_is_spent_once_across_a_stop(run, editor_command, monkeypatch, tmp_path):
    """On a clock by which each update takes a second."""
    monkeypatch.setattr(time, "process_time", itertools.count().__next__)
    command, save = [*editor_command, "--minutes", 0.4, "-o"], checkpoint.save
    whole = run(*command, tmp_path / "whole")
    assert re.findall(r"step (\d+)", whole.err) == [str(step) for step in range(2, 25, 2)]

    def save_and_stop(*arguments):
        save(*arguments)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(checkpoint, "save", save_and_stop)
        assert run(*command, tmp_path / "broken").code == 130
    resumed = run(*command, tmp_path / "broken", "--resume")
    assert resumed.err.splitlines()[-11:] == whole.err.splitlines()[-11:]
    assert "cannot go with --steps" in run(*command, tmp_path / "both", "--steps", 5).err
    assert "above 0" in run(*editor_command, "--minutes", 0, "-o", tmp_path / "none").err


def test_two_processes_under_torchrun(editor_command, tmp_path):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    launch = ["--nproc-per-node", 2, "--master-addr", "127.0.0.1", "--master-port", port]
    options = ["-o", tmp_path / "model", "--epochs", 25, "--learning-rate", 0.02]
    command = [
        sys.executable,
        "-m",
        "torch.distributed.run",
        *launch,
        "-m",
        "factsum",
        *editor_command,
        *options,
    ]
    loopback = {"GLOO_SOCKET_IFNAME": "lo0" if sys.platform == "darwin" else "lo"}
    done = subprocess.run(
        [*map(str, command)], env=os.environ | loopback, capture_output=True, text=True
    )
    assert (done.returncode, done.stderr.count("checkpoints go to")) == (0, 1), done.stderr
    facts = [("Eva Fox", "birthPlace", "Ulm"), ("Eva Fox", "employer", "Dyno")]
    revision = factsum.edit("Eva Fox was born in Ulm.", facts, model=tmp_path / "model")
    assert revision.text == "Eva Fox was born in Ulm and works for Dyno."


def test_the_summarizer_learns_its_corpus(run, summarizer_command, tmp_path):
    outcome = run(*summarizer_command, "-o", tmp_path / "model", "--epochs", 8)
    assert (outcome.code, outcome.out) == (0, "")
    assert "rouge1" in outcome.err
    record, keys = keyed_document(random.Random(99))
    assert factsum.summarize(record["text"], sentences=2, model=tmp_path / "model").indices == keys


def test_adapting_the_bundled_summarizer(run, summarizer_command, tmp_path):
    assert run(*summarizer_command, "-o", tmp_path / "model", "--init", "small").code == 0
    record, keys = keyed_document(random.Random(99))
    assert factsum.summarize(record["text"], sentences=2, model=tmp_path / "model").indices == keys


@pytest.mark.parametrize("kind", ["editor", "summarizer"])
def test_a_resumed_run_ends_as_an_unbroken_one(run, request, monkeypatch, tmp_path, kind):
    command = [*request.getfixturevalue(f"{kind}_command"), "--epochs", 2, "-o"]
    whole, broken = tmp_path / "whole", tmp_path / "broken"
    assert run(*command, whole).code == 0
    save = checkpoint.save

    def save_and_stop(*arguments):
        save(*arguments)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(checkpoint, "save", save_and_stop)
        assert run(*command, broken).code == 130
    assert "pass --resume" in run(*command, broken).err
    assert "seed was 0 and is now 1" in run(*command, broken, "--resume", "--seed", 1).err
    assert run(*command, broken, "--resume").code == 0
    assert (broken / "weights.safetensors").read_bytes() == (
        whole / "weights.safetensors"
    ).read_bytes()
    last = [
        safetensors.torch.load_file(folder / checkpoint.FILE_NAME) for folder in (whole, broken)
    ]
    assert all(torch.equal(last[0][name], last[1][name]) for name in last[0])


def test_nothing_to_resume(run, editor_command, tmp_path):
    outcome = run(*editor_command, "-o", tmp_path / "model", "--resume")
    assert (outcome.code, "no checkpoint" in outcome.err) == (2, True)
