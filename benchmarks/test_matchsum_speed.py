"""BertExt and the Siamese matcher on all-MiniLM-L6-v2: the native encoder against PyTorch's.

Both are at their untrained start. That costs the same as a trained model, and its scores lie
closer together, so that rounding changes a choice more easily.
"""

from dataclasses import replace

import numpy as np
import pytest
import torch

from corpora import summarization
from factsum.models.encoder import quantised
from factsum.models.folder import load_model
from factsum.models.hub import fetch
from factsum.summarization.encoded.backend import NativeBackend
from factsum.summarization.encoded.bertext import BertExt
from factsum.summarization.encoded.siamese import Siamese
from factsum.summarization.limits import Limits
from factsum.summarization.meanings import ENCODER, REVISION
from factsum.summarization.overlap import OverlapModel
from factsum.summarization.presets import PRESETS
from factsum.summarization.source import Source
from factsum.training.loop import stored_tensors
from factsum.training.summarizer.matchsum import Recipe
from factsum.training.transformer import bertext
from factsum.training.transformer.encoder import Encoder


@pytest.fixture(scope="module")
def stored():
    torch.set_num_threads(1)
    torch.manual_seed(0)
    recipe = Recipe([], [], str(fetch(ENCODER, REVISION)), PRESETS["cnndm"], 256, None)
    network = bertext.BertExt(recipe.open_encoder())
    return replace(recipe.blank("bertext", network.encoder), tensors=stored_tensors(network))


@pytest.fixture
def compare(stored, race, note):
    def compare(work, build, count):
        records = summarization("cnndm.valid")[:count]
        sources = [Source.of("text", record["text"], "en") for record in records]
        rounded = replace(stored, tensors=quantised(stored.tensors))
        models = {
            "factsum": build(NativeBackend.from_stored(stored)),
            "PyTorch": build(Encoder.from_stored(stored, "cpu")),
        }
        for model in models.values():
            model.choose(sources[:2], Limits(), 1)
        contenders = {n: lambda m=m: m.choose(sources, Limits(), 1) for n, m in models.items()}
        ours, theirs = race(work, contenders, count, "article", 1)
        int8 = build(NativeBackend.from_stored(rounded)).choose(sources, Limits(), 1)
        same = [
            sum(a.indices == b.indices for a, b in zip(own, theirs, strict=True))
            for own in (ours, int8)
        ]
        note(f"{work}: PyTorch's choice for {same[0]} of {count} articles; in int8, {same[1]}")
        for own, expected in zip(ours, theirs, strict=True):
            np.testing.assert_allclose(own.scores, expected.scores, atol=1e-5)
        assert same[0] >= count - 1

    return compare


def test_bertext(stored, compare):
    compare("BertExt", lambda backend: BertExt(stored, backend), 100)


def test_matcher(compare):
    small = OverlapModel(load_model("small", "summarizer"))
    compare("Siamese matcher", lambda own: Siamese(own, "first", small, PRESETS["cnndm"]), 50)
