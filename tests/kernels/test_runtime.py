"""Every kernel in a forked child, from several threads, and under Ctrl-C."""

import multiprocessing
import os
import random
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import factsum
from factsum.editing.decoding import NativeDecoder
from factsum.editing.vocabulary import Encoded
from factsum.models.encoder import Encoder
from factsum.models.folder import load_model

_CHANCE = random.Random(0)
TOKENS = [_CHANCE.choices([f"w{n}" for n in range(30)], k=40) for _ in range(2000)]
TEXTS = [" ".join(tokens) for tokens in TOKENS]


@pytest.fixture(scope="module")
def work():
    editor, summarizer = factsum.Editor.load(threads=2), factsum.Summarizer.load(threads=2)
    facts = [("Ada Byrne", "birth place", "Cork"), ("Ada Byrne", "spouse", "Tom Hill")]

    def work(_=None):
        return (
            factsum.rouge(TEXTS, TEXTS[::-1], threads=2)["rougeLsum"].fmeasure.tolist(),
            factsum.align_batch(TOKENS, TOKENS[::-1], threads=2).actions.tolist(),
            list(factsum.candidates(TEXTS[:90], TEXTS[-2:], top=5, threads=2).indices),
            [r.text for r in editor.edit_batch(["Ada Byrne was born in Cork."] * 9, [facts] * 9)],
            [summary.indices for summary in summarizer.summarize_batch([TEXTS[:12]] * 9)],
        )

    return work


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_forked_child(work):
    expected, context = work(), multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=lambda: sender.send(work()), daemon=True)
    child.start()
    assert receiver.poll(120), "the child hangs"
    assert receiver.recv() == expected
    child.join()


def test_several_python_threads(work):
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, range(8))) == [work()] * 8


def long_decode(threads):
    item = Encoded([5] * 20_000, [[5, 5, 5]] * 20_000)
    NativeDecoder(load_model("small", "editor").tensors, threads)([item] * 8)


def long_alignment(threads):
    draft, revision = _CHANCE.choices("ab", k=30_000), _CHANCE.choices("ab", k=30_000)
    factsum.align_batch([draft] * 300, [revision] * 300, threads=threads)


def long_encoding(threads):
    """A narrow model, whose time goes on attention within long sequences."""
    sizes = {"hidden_size": 4, "intermediate_size": 4, "num_attention_heads": 4}
    parts = ["attention.self." + name for name in ("query", "key", "value")]
    parts += ["attention.output.dense", "intermediate.dense", "output.dense"]
    layer = "encoder.layer.0."
    shapes = {f"embeddings.{n}_embeddings": (4000, 4) for n in ("word", "position", "token_type")}
    shapes |= {layer + part: (4, 4) for part in parts}
    for part in ("embeddings", layer + "attention.output", layer + "output"):
        shapes[f"{part}.LayerNorm"] = (4,)
    tensors = {f"{name}.weight": np.ones(shape) for name, shape in shapes.items()}
    tensors |= {f"{name}.bias": np.ones(4) for name in shapes}
    encoder = Encoder({"model_type": "bert", "num_hidden_layers": 1, **sizes}, tensors, threads)
    encoder.states([[0] * 4000] * 1000, [[0] * 4000] * 1000)


# Each would run for many seconds, most for minutes.
ENDLESS = {
    "candidates": lambda n: factsum.candidates(
        TEXTS[:150], TEXTS[-9:], sizes=[6], top=1, threads=n
    ),
    "oracle": lambda n: factsum.oracle(TEXTS[:1500], TEXTS[-30:], max_sentences=30, budget=10**15),
    "rouge": lambda n: factsum.rouge(["\n".join(TEXTS)] * 999, ["\n".join(TEXTS)] * 999, threads=n),
    "rougeL": lambda n: factsum.rouge(
        [TEXTS * 20], [TEXTS[::-1] * 20], types=["rougeL"], threads=n
    ),
    "rougeLsum": lambda n: factsum.rouge([TEXTS * 10], [[" ".join(TEXTS)] * 10], threads=n),
    "short alignments": lambda n: factsum.align_batch(
        [TEXTS * 2] * 100_000, [TEXTS[::-1] * 2] * 100_000, threads=n
    ),
    "decode": long_decode,
    "align": long_alignment,
    "encode": long_encoding,
}


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("kernel", ENDLESS)
def test_ctrl_c_stops_a_kernel(kernel, threads):
    """The timer's thread can fire only because the kernel has released the GIL."""
    timer = threading.Timer(0.6, os.kill, (os.getpid(), signal.SIGINT))
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            ENDLESS[kernel](threads)
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, previous)
