"""What was stored in format version 1 opens, and gives what it gave then."""

import json
import shutil
from pathlib import Path

import pytest

import factsum

HOME = Path(__file__).parent / "format-1"
SUMMARIES = json.loads((HOME / "summaries.json").read_text())


@pytest.fixture(autouse=True)
def at_home(monkeypatch):
    monkeypatch.chdir(HOME)  # the frozen model names its encoder by a relative path


@pytest.mark.parametrize("name", SUMMARIES)
def test_a_summarizer(name):
    text = json.loads(Path("labelled.jsonl").read_text().splitlines()[0])["text"]
    summary = factsum.summarize(text, sentences=2, model=name)
    assert summary.indices == SUMMARIES[name]["indices"]
    assert summary.scores == pytest.approx(SUMMARIES[name]["scores"], abs=2e-4)


@pytest.mark.parametrize("name", ["facteditor", "encdec"])
def test_an_editor(run, name):
    _, row = json.loads(run("evaluate", "edits.jsonl", "--model", name, "--json").out)["rows"]
    saved = json.loads(Path(name, "config.json").read_text())["validation"]
    assert {"BLEU": row["bleu"]["score"], "exact": row["exact"]["score"]} == pytest.approx(
        saved, abs=0.01
    )


def test_the_checkpoint(run, tmp_path):
    folder = shutil.copytree("stopped", tmp_path / "model")
    sizes = ["--embedding", 12, "--buffer", 12, "--stream", 16, "--batch-size", 16]
    options = [*sizes, "--learning-rate", 0.03, "--epochs", 1, "--threads", 1, "--resume"]
    outcome = run(
        "train", "editor", "edits.jsonl", "--valid", "edits.jsonl", "-o", folder, *options
    )
    assert (outcome.code, "step 3/5" in outcome.err, "step 5/5" in outcome.err) == (0, False, True)


def test_the_labelled_corpus(run, tmp_path):
    options = ["--extractor", "stored", "--sel", 2, "--ext", 4]
    assert run("label", "labelled.jsonl", "-o", tmp_path / "again.jsonl", *options).code == 0
    assert (tmp_path / "again.jsonl").read_bytes() == Path("labelled.jsonl").read_bytes()
