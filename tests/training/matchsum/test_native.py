"""BertExt and the matcher, as they predict, against the PyTorch networks that were trained."""

import importlib.util
import json
import random
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import torch

import factsum
from encoders import WORDS, tiny_encoder
from factsum.errors import MissingExtraError, ModelError
from factsum.models.folder import load_model
from factsum.summarization.encoded.bertext import Packed
from factsum.summarization.limits import Limits
from factsum.summarization.loading import build_model
from factsum.summarization.presets import PRESETS
from factsum.summarization.ranking import Ranking
from factsum.summarization.source import Source
from factsum.training.loop import stored_tensors
from factsum.training.summarizer.matchsum import Recipe
from factsum.training.transformer.bertext import BertExt
from factsum.training.transformer.encoder import load_weights
from factsum.training.transformer.siamese import Embedder

FORMAT_1 = Path(__file__).parents[2] / "format-1"
PRESET = PRESETS["cnndm"]


@pytest.fixture(scope="module", params=["bert", "roberta", "distilbert"])
def family(request):
    return request.param


@pytest.fixture(scope="module")
def recipe(family, tmp_path_factory):
    return Recipe([], [], tiny_encoder(tmp_path_factory.mktemp(family), family), PRESET, 32, None)


@pytest.fixture(scope="module")
def sources():
    """Some sentences are longer than a window, and some have no token."""
    chance = random.Random(0)

    def sentence():
        return " ".join(chance.choices([*WORDS, "[PAD]"], k=chance.choice([0, 3, 6, 9, 70])))

    texts = [[sentence() for _ in range(count)] for count in (1, 4, 7, 9, 12, 40)]
    return [Source.of("text", text, "en") for text in texts]


def stored(network, blank):
    """The model, after which the network has the same rounded weights."""
    model = replace(blank, tensors=stored_tensors(network.eval()))
    load_weights(network, model.tensors)
    return model


@pytest.fixture(scope="module")
def bertext(recipe):
    network = BertExt(recipe.open_encoder())
    torch.nn.init.normal_(network.place)
    return network, stored(network, recipe.blank("bertext", network.encoder))


@torch.no_grad()
def test_bertext_gives_pytorchs_scores_and_choices(family, bertext, sources):
    network, model = bertext[0], build_model(bertext[1], "cpu")
    choices = model.choose(sources, Limits(), 2)
    assert model.native == (family != "distilbert")
    for source, choice in zip(sources, choices, strict=True):
        expected = network([source.texts]).sigmoid().tolist()
        assert choice.scores == pytest.approx(expected, abs=1e-5)
        assert choice.indices == sorted(Ranking(source, expected, Limits()).top(PRESET.size))
        assert model.choose([source], Limits(), 1) == [choice]


@pytest.mark.parametrize("pooling", ["first", "mean"])
@torch.no_grad()
def test_the_matcher_gives_pytorchs_vectors_and_choices(family, recipe, sources, pooling):
    network = Embedder(recipe.open_encoder(), pooling)
    blank = recipe.blank("siamese", network.encoder, pooling=pooling)
    blank = replace(blank, extractor=load_model(FORMAT_1 / "overlap", "summarizer"))
    model = build_model(stored(network, blank), "cpu")
    assert model.native == (family != "distilbert")
    for source, choice in zip(sources[2:], model.choose(sources[2:], Limits(), 2), strict=True):
        sets = Ranking(source, choice.scores, Limits()).candidates(PRESET)
        texts = [source.texts, *([source.texts[i] for i in members] for members in sets)]
        expected = network(texts)
        np.testing.assert_allclose(model.vectors(texts, 1), expected, atol=1e-5)
        assert tuple(choice.indices) == sets[(expected[1:] @ expected[0]).argmax()]


def test_places_widen_threefold_to_each_doubling(bertext):
    places = Packed.of([["w1"] * 600], bertext[0].encoder.framer).places
    expected = [n if n < 8 else min(23, int(8 + 3 * np.log2(n / 8))) for n in range(600)]
    assert places == expected


def test_a_lost_head_is_named(bertext):
    tensors = {name: own for name, own in bertext[1].tensors.items() if name != "place"}
    with pytest.raises(ModelError, match=r"'place' is missing, and should be \(24,\)"):
        build_model(replace(bertext[1], tensors=tensors), "cpu")


def test_stored_models_import_neither_torch_nor_transformers():
    program = """if True:
        import json, sys, factsum
        text = json.loads(open("labelled.jsonl").readline())["text"]
        found = {m: factsum.summarize(text, sentences=2, model=m).indices for m in sys.argv[1:]}
        print(json.dumps([found, *sys.modules]))"""
    command = [sys.executable, "-c", program, "bertext", "siamese"]
    found, *modules = json.loads(subprocess.check_output(command, cwd=FORMAT_1))
    expected = json.loads((FORMAT_1 / "summaries.json").read_text())
    assert found == {name: expected[name]["indices"] for name in ("bertext", "siamese")}
    assert not {"torch", "transformers"} & {*modules}


@pytest.mark.parametrize(
    ("change", "device", "cause"),
    [
        ({"model_type": "electra"}, "cpu", "model_type is 'electra'"),
        ({"hidden_act": "relu"}, "cpu", "hidden_act is 'relu'"),
        ({}, "cuda", "device is 'cuda'"),
    ],
)
def test_without_torch_the_reason_for_needing_it_is_named(
    tmp_path, monkeypatch, change, device, cause
):
    model = load_model(FORMAT_1 / "bertext", "summarizer")
    model.config["encoder"] |= change
    model.save(tmp_path)
    find = importlib.util.find_spec
    monkeypatch.setattr(importlib.util, "find_spec", lambda n: None if n == "torch" else find(n))
    with pytest.raises(MissingExtraError, match=f"{cause}.* needs torch, which is not installed"):
        factsum.Summarizer.load(tmp_path, device=device)
