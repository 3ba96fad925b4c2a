"""The PyTorch models on a GPU."""

from dataclasses import replace

import pytest
from test_cuda_decoder import random_batch, random_weights

import factsum
from factsum.editing.decoding import NativeDecoder


@pytest.fixture(autouse=True)
def torch(gpu):
    if "emulated" in gpu.name:
        pytest.skip("PyTorch needs a real GPU")
    torch = pytest.importorskip("torch")
    if not torch.cuda.is_available():
        pytest.skip("this PyTorch finds no GPU")
    return torch


def test_the_kernel_equals_the_torch_decoder(torch):
    from factsum.training.editor.greedy import TorchDecoder
    from factsum.training.editor.network import Network

    tensors, batch = random_weights(19, 34, 21, 2), random_batch(300)
    with torch.backends.cudnn.flags(enabled=True, allow_tf32=False):
        expected = TorchDecoder(Network.from_tensors(tensors).cuda())(batch, 3)
    found = NativeDecoder(tensors, 1, "cuda")(batch, 3)
    assert [[s[:3] for s in d] for d in found] == [[s[:3] for s in d] for d in expected]


def test_matchsum_trains_and_predicts(torch, tmp_path):
    pytest.importorskip("transformers")
    from encoders import keyed_corpus, tiny_encoder
    from factsum.summarization.corpus import read_usable
    from factsum.summarization.presets import Preset
    from factsum.training.loop import Run
    from factsum.training.summarizer import matchsum

    data = [keyed_corpus(tmp_path / "data.jsonl", 64)]
    recipe = matchsum.Recipe(
        data, data, tiny_encoder(tmp_path / "bert"), Preset(4, (2,), 2), None, None
    )

    def run(name, resume=False):
        return Run(tmp_path / name, 6, 0.05, 8, 0, 1, resume, "cuda", 5, 4)

    matchsum.train_extractor(replace(recipe, window=8), run("extractor"))
    matchsum.train_extractor(replace(recipe, window=8), run("extractor", resume=True))
    options = {"extractor": str(tmp_path / "extractor"), "pooling": "first", "candidates": None}
    matchsum.train_matcher(recipe, run("matcher"), **options)
    torch.set_float32_matmul_precision("highest")

    texts = [article.sentences for article in read_usable(data[0])]
    for name in ("extractor", "matcher"):
        ours, theirs = (
            factsum.Summarizer.load(tmp_path / name, device=device).summarize_batch(texts)
            for device in ("cuda", "cpu")
        )
        assert ours[0].scores == pytest.approx(theirs[0].scores, abs=1e-4)
        assert sum(a.indices != b.indices for a, b in zip(ours, theirs, strict=True)) <= 1
        assert sum(summary.text.count("key") == 4 for summary in ours) > 48
