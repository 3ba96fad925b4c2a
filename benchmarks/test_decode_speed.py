import functools
import os
import subprocess
import sys
import time

import numpy as np
import pytest
import torch

import factsum
from drafts import encoded_drafts
from factsum.editing.decoding import NativeDecoder
from factsum.editing.vocabulary import Encoded
from factsum.models.folder import load_model
from factsum.training.editor.greedy import TorchDecoder
from factsum.training.editor.network import Network, Sizes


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


def in_batches(decoder, drafts, size):
    firsts = range(0, len(drafts), size)
    return lambda: np.concatenate([decoder.arrays(drafts[at : at + size])[0] for at in firsts])


def same_actions(ours, theirs):
    """The share of drafts whose steps have the same actions, words and rows."""
    drafts = (np.split(steps[:, :3], offsets[1:-1]) for steps, offsets in (ours, theirs))
    return np.mean([np.array_equal(a, b) for a, b in zip(*drafts, strict=True)])


@pytest.mark.parametrize("size", ["bundled size", "300/300/600"])
def test_batch_128(race, models, size):
    """Each decoder is given the whole list. PyTorch's sorts it by length, into batches of 128."""
    torch.set_num_threads(1)
    tensors, drafts = models[size], encoded_drafts()[: 2560 if size == "bundled size" else 640]
    decoders = {
        "factsum": NativeDecoder(tensors, 1),
        "factsum, int8": NativeDecoder(tensors, 1, int8=True),
        "PyTorch": TorchDecoder(Network.from_tensors(tensors), 128),
    }
    contenders = {name: functools.partial(own.arrays, drafts) for name, own in decoders.items()}
    work = f"Decoding, {size}, batch 128"
    ours, rounded, theirs = race(work, contenders, lambda result: len(result[0]), "step", 3)
    assert same_actions(ours, theirs) >= 0.999
    assert same_actions(rounded, theirs) >= 0.99  # a small sample; the next test has the bar


def test_int8_chooses_the_same_actions(ratios, models):
    tensors, drafts = models["bundled size"], encoded_drafts()
    share = same_actions(
        *(NativeDecoder(tensors, 2, int8=on).arrays(drafts) for on in (True, False))
    )
    ratios.figures["Decoding, int8"] = f"float32's steps on {share:.2%} of {len(drafts):,} drafts"
    assert share >= 0.995


def test_one_draft(race, models):
    torch.set_num_threads(1)
    tensors, drafts = models["bundled size"], encoded_drafts()[:100]
    contenders = {
        "factsum": in_batches(NativeDecoder(tensors, 1), drafts, 1),
        "PyTorch": in_batches(TorchDecoder(Network.from_tensors(tensors)), drafts, 1),
    }
    ours, theirs = race("Decoding, one draft", contenders, len, "step", 3)
    assert np.array_equal(ours[:, :3], theirs[:, :3])


def test_threads(scaling, models):
    decoders = {threads: NativeDecoder(models["bundled size"], threads) for threads in (1, 2)}
    drafts = encoded_drafts()[:640]
    two, one = scaling(
        "Threads, decoding", lambda n: decoders[n].arrays(drafts)[0], len(drafts), "draft", 6
    )
    assert np.array_equal(two, one)


@pytest.mark.parametrize("grown", ["N", "M"])
def test_growth(race, ratios, models, grown):
    """Time for one step: flat in N, and linear in M."""
    decoder, contenders = NativeDecoder(models["bundled size"], 1), {}
    for times in (1, 10, 100):
        n, m = (times, 1) if grown == "N" else (1, times)
        drafts = [
            Encoded(d.draft[:-1] * n + d.draft[-1:], d.rows[:1] + d.rows[1:] * m)
            for d in encoded_drafts()[:64]
        ]
        contenders[f"{times}x"] = in_batches(decoder, drafts, 128)
    work = f"Decoding, growth in {grown}"
    short, _, long = race(work, contenders, len, "step", 2)
    assert len(long) > 50 * len(short) if grown == "N" else len(long) > len(short) / 2
    each = (f"{ratios.seconds(work, name) * 1e6:.0f} us a step at {name}" for name in contenders)
    ratios.figures[work] = ", ".join(each)


def best_seconds(function, rounds=7):
    times = []
    for _ in range(rounds):
        start = time.perf_counter()
        function()
        times.append(time.perf_counter() - start)
    return min(times)


def multiply_adds(tensors, item, decoded):
    """Of the matrix products that a draft needs, each done once. Drafts share a few of them."""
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


NUMPY_RATE = """
import timeit, numpy
square = numpy.ones((512, 512), numpy.float32)
print(512**3 / min(timeit.repeat(lambda: square @ square, number=1, repeat=200)))
"""


@pytest.fixture(scope="module")
def peak():
    """The better of PyTorch's and NumPy's rates, as PyTorch's library is slow on some CPUs."""
    torch.set_num_threads(1)
    square = torch.rand(1536, 1536)
    alone = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    return max(
        len(square) ** 3 / best_seconds(lambda: square @ square),
        float(subprocess.check_output([sys.executable, "-c", NUMPY_RATE], env=alone)),
    )


@pytest.mark.parametrize("size", ["bundled size", "300/300/600"])
def test_share_of_the_matrix_product_rate(ratios, models, peak, size):
    drafts = encoded_drafts()[:640]
    decoder = NativeDecoder(models[size], 1)
    pairs = zip(drafts, decoder(drafts), strict=True)
    work = sum(multiply_adds(models[size], *pair) for pair in pairs)
    rate = work / best_seconds(in_batches(decoder, drafts, 128), 4)
    ratios.figures[f"Decoding, {size}, share of a large product's rate"] = (
        f"{rate / peak:.0%}: {2e-9 * rate:.1f} of {2e-9 * peak:.1f} GFLOPS"
    )
    assert rate < 1.5 * peak, "the work is miscounted"
