import json
import re
from dataclasses import replace

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

import factsum
from encoders import keyed_corpus, tiny_encoder
from factsum.models.folder import load_model
from factsum.summarization.loading import build_model
from factsum.summarization.overlap import OverlapModel
from factsum.summarization.source import Source
from factsum.training.transformer.encoder import Encoder
from factsum.training.transformer.frozen import respell


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    return tiny_encoder(tmp_path_factory.mktemp("encoder"))


def test_raw_and_tokenised_text_are_respelled_alike():
    raw = "“The Café didn’t,” said Ada’s well-known (former) aide on 3 May."
    tokenised = "`` the cafe did n't , '' said ada 's well - known ( former ) aide on 3 may ."
    expected = " \"The cafe didn't,\" said ada's well-known (former) aide on 3 may."
    assert "".join(respell(raw)) == "".join(respell(tokenised)) == expected


@pytest.fixture(scope="module")
def small():
    return OverlapModel(load_model("small", "summarizer"))


@given(
    st.lists(
        st.sampled_from([*"aZ9 .'’\"ßİΣ雨\u0301\ud800_-", " n't", " N'T"]) | st.characters()
    ).map("".join)
)
def test_respelling_finds_the_small_networks_words(small, sentence):
    (forecast,) = small.forecast([Source.of("", [sentence], "en")], 1)
    assert len(respell(sentence)) - 1 == len(forecast.stems)


def test_a_span_gets_its_tokens_mean_in_any_window(encoder):
    reader = Encoder.pretrained(encoder, 8).eval()
    with torch.no_grad():
        found = reader.read_spans("w1 w2 w3 w4 w5 w6 w7 w8", [(0, 5), (21, 23)])
        ((_, states, _),) = reader.read(reader.framer.frame(["w1 w2 w3 w4 w5 w6 w7 w8"])[0])
    assert torch.allclose(found, torch.stack([states[0, 1:3].mean(0), states[1, 4]]))


def test_the_bundled_head_runs_on_its_pinned_encoder(tmp_path, monkeypatch, examples):
    wide, asked = Encoder.pretrained(tiny_encoder(tmp_path, width=1024)), []
    monkeypatch.setattr(
        Encoder,
        "pretrained",
        lambda name, longest, revision: asked.append((name, revision)) or wide,
    )
    text = (examples / "article.txt").read_text("utf-8")
    (summary,) = factsum.Summarizer.load("large").summarize_batch([text], sentences=2)
    assert len(summary.indices) == 2 and summary.scores != factsum.summarize(text).scores

    large = load_model("large", "summarizer")
    name, pin = large.config["frozen_encoder"], large.config.pop("revision")
    for own in ({}, {"revision": "other"}, {"frozen_encoder": "some/model"}):
        build_model(replace(large, config=large.config | own), "cpu")
    assert asked == [(name, pin), (name, pin), (name, "other"), ("some/model", None)]
    assert re.fullmatch("[0-9a-f]{40}", pin)


def test_a_head_learns_and_obeys_the_limits(run, encoder, tmp_path, monkeypatch):
    train, valid = keyed_corpus(tmp_path / "a.jsonl", 60), keyed_corpus(tmp_path / "b.jsonl", 20, 1)
    for path in (train, valid):  # "key" is now the mark of a sentence to leave out
        records = [json.loads(line) for line in path.read_text().splitlines()]
        turned = (r | {"summary": [s for s in r["text"] if "key" not in s]} for r in records)
        path.write_text("\n".join(map(json.dumps, turned)))
    command = ["train", "head", train, "--valid", valid, "--encoder", encoder, "--threads", 1]
    command += ["--cache", tmp_path / "cache", "--learning-rate", 0.01]
    assert run(*command, "-o", tmp_path / "head").code == 0
    table = run(
        "evaluate",
        valid,
        "--model",
        "small",
        "--model",
        tmp_path / "head",
        "--against",
        "small",
        "--json",
    )
    assert json.loads(table.out)["rows"][-1]["gain"]["low"] > 0

    text = [f"w{n % 37} w{n % 11} w{n % 23} w{n % 7} ." for n in range(400)]
    summary = factsum.summarize(text, model=tmp_path / "head", sentences=30, pin=[399], exclude=[0])
    assert (len(summary.indices), summary.indices[-1], len(summary.scores)) == (30, 399, 400)
    assert [factsum.summarize(t, model=tmp_path / "head").text for t in ("", "?!", "é \ud800")] == [
        "",
        "?!",
        "é \ud800",
    ]

    monkeypatch.delattr(Encoder, "pretrained")  # the cache has all that a second run needs
    assert run(*command, "-o", tmp_path / "again").code == 0
    assert (
        len({(tmp_path / name / "weights.safetensors").read_bytes() for name in ("head", "again")})
        == 1
    )
