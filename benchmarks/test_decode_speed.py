import time

import numpy as np
import pytest
import torch

import factsum
from drafts import encoded_drafts, raw_cases
from factsum.editing.decoding import NativeDecoder
from factsum.editing.training.greedy import TorchDecoder
from factsum.editing.training.network import Network, Sizes
from factsum.editing.vocabulary import Encoded
from factsum.io.model_folder import load_model


def widened(tensors, sizes):
    """The same function at larger sizes: every part of every tensor is padded with zeros.

    Both decoders then do the full arithmetic of that size, on the actions of a trained model.
    """
    e, b, s = sizes.embedding, sizes.buffer, sizes.stream
    old = Network.from_tensors(tensors).sizes
    parts = {
        "e": (old.embedding, e),
        "h": (old.buffer // 2, b // 2),
        "t": (old.buffer, b),
        "s": (old.stream, s),
    }
    axes = {  # a letter for each part of each axis; "." leaves an axis as it is
        "embedding.weight": ". e", "memory": "t eee", "start": "s hht", "attend": "t shht",
        "attention_vector": ". t", "decide": "s shht", "action": ". s", "feed": "hh e",
        "word": ". s", "copy": "t st", "copy_vector": ". t", "gate": ". s",
        "stream.weight_ih": "ssss thh", "stream": "ssss s",
        "buffer.weight_ih_l0": "hhhh e", "buffer.weight_ih_l1": "hhhh hh", "buffer": "hhhh h",
    }  # fmt: skip
    wide = {}
    for name, tensor in tensors.items():
        layout = axes.get(name.removesuffix("_reverse")) or axes[name.partition(".")[0]]
        for axis, letters in enumerate(layout.split()[: tensor.ndim]):
            ends = np.cumsum([parts[letter][0] for letter in letters.strip(".")], dtype=int)
            gaps = [parts[letter][1] - parts[letter][0] for letter in letters.strip(".")]
            tensor = np.insert(tensor, np.repeat(ends, gaps), 0, axis) if gaps else tensor
        wide[name] = tensor
    return wide


@pytest.fixture(scope="module")
def models():
    bundled = load_model("small", "editor").tensors
    return {"bundled size": bundled, "300/300/600": widened(bundled, Sizes(300, 300, 600))}


def decoder(who, tensors, threads):
    torch.set_num_threads(threads)
    if who == "factsum":
        return NativeDecoder(tensors, threads)
    return TorchDecoder(Network.from_tensors(tensors))


def in_batches(decode, drafts, size):
    return lambda: [s for at in range(0, len(drafts), size) for s in decode(drafts[at : at + size])]


def steps(decoded):
    return sum(map(len, decoded))


@pytest.mark.parametrize("who", ["factsum", "PyTorch"])
@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("size", ["bundled size", "300/300/600"])
def test_batch_128(race, models, size, threads, who):
    drafts = encoded_drafts()[:640]
    function = in_batches(decoder(who, models[size], threads), drafts, 128)
    decoded = race(
        f"Decoding, {size}, batch 128, {threads} thread(s)", who, function, steps, "step", 5
    )
    expected = NativeDecoder(models["bundled size"], 1)(drafts[:20])
    assert [[s[:3] for s in d] for d in decoded[:20]] == [[s[:3] for s in d] for d in expected]


@pytest.mark.parametrize("who", ["factsum", "PyTorch"])
def test_one_draft(race, models, who):
    function = in_batches(decoder(who, models["bundled size"], 1), encoded_drafts()[:100], 1)
    race("Decoding, one draft", who, function, steps, "step", 5)


@pytest.mark.parametrize("threads", [2, 1])
def test_threads(race, models, threads):
    function = in_batches(
        NativeDecoder(models["bundled size"], threads), encoded_drafts()[:1280], 128
    )
    race("Decoding, threads", f"{threads}", function, steps, "step")


@pytest.mark.parametrize("times", [1, 10, 100])
@pytest.mark.parametrize("grown", ["N", "M"])
def test_growth(race, models, grown, times):
    """Time for one step: flat in N, and linear in M."""
    n, m = (times, 1) if grown == "N" else (1, times)
    drafts = [
        Encoded(d.draft[:-1] * n + d.draft[-1:], d.rows[:1] + d.rows[1:] * m)
        for d in encoded_drafts()[:128]
    ]
    function = in_batches(NativeDecoder(models["bundled size"], 1), drafts, 128)
    race(f"Decoding, growth in {grown}", f"{times}x", function, steps, "step", 3)


def best_seconds(function, rounds=7):
    times = []
    for _ in range(rounds):
        start = time.perf_counter()
        function()
        times.append(time.perf_counter() - start)
    return min(times)


def multiply_adds(tensors, item, decoded):
    """Of the matrix products that a draft needs, each done once."""
    size = {name.removesuffix(".weight"): tensor.size for name, tensor in tensors.items()}
    t, s = len(tensors["memory.weight"]), len(tensors["start.weight"])
    buffer = sum(count for name, count in size.items() if name.startswith("buffer.weight"))
    actions = [step[0] for step in decoded]
    moves, writes = (
        len(actions) - actions.count(factsum.Action.DROP),
        actions.count(factsum.Action.GEN),
    )
    return (
        len(item.draft) * (buffer + t * t + t * s)
        + len(item.rows) * (size["memory"] + 2 * t * t)
        + size["start"]
        + len(actions) * t * s
        + moves * (s * t + s * s)
        + (moves - 1) * (size["stream.weight_ih"] + size["stream.weight_hh"])
        + writes * (size["word"] + size["feed"] + s * t)
    )


@pytest.mark.parametrize("size", ["bundled size", "300/300/600"])
def test_share_of_the_matrix_product_rate(note, models, size):
    torch.set_num_threads(1)
    square = torch.rand(1536, 1536)
    peak = len(square) ** 3 / best_seconds(lambda: square @ square)
    drafts = encoded_drafts()[:640]
    function = in_batches(NativeDecoder(models[size], 1), drafts, 128)
    work = sum(multiply_adds(models[size], *pair) for pair in zip(drafts, function(), strict=True))
    rate = work / best_seconds(function)
    note(
        f"Decoding, {size}: {2e-9 * rate:.1f} GFLOPS a core, {rate / peak:.0%} of {2e-9 * peak:.1f}"
    )
    assert work > 0


def test_edit_batch(race, note):
    """Raw drafts that each lack a fact or have one too many."""
    editor, cases = factsum.Editor.load(threads=1), raw_cases()
    drafts, tables, _ = zip(*cases["add"][::4], *cases["remove"][::4], strict=True)
    model, inside = editor._decode._model, []

    class Timed:
        def decode(self, *arguments):
            start = time.perf_counter()
            result = model.decode(*arguments)
            inside[-1] += time.perf_counter() - start
            return result

    def edit_all():
        inside.append(0.0)
        start = time.perf_counter()
        editor.edit_batch(drafts, tables)
        return time.perf_counter() - start - inside[-1], inside[-1]

    editor._decode._model = Timed()
    python, native = race("edit_batch on raw text", "factsum", edit_all, len(drafts), "draft", 5)
    note(
        f"edit_batch: {python / len(drafts) * 1e6:.0f} us a draft in Python, "
        f"{native / len(drafts) * 1e6:.0f} in the decoder"
    )
