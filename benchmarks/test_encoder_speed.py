"""The native int8 encoder against other runtimes, on one thread. It downloads three models."""

import copy
import functools
import time
from itertools import islice
from types import SimpleNamespace

import ctranslate2
import numpy as np
import onnxruntime
import pytest
import sentencex
import torch
import transformers
from huggingface_hub import hf_hub_download

import factsum
from corpora import data_path
from factsum import _core
from factsum.io.jsonl import read_records
from factsum.models.encoder import Encoder
from factsum.models.hub import fetch, load_pretrained
from factsum.summarization.meanings import SentenceEncoder
from questions import natural_questions, qed_part

MINILM = "sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
ONNX = "Xenova/all-MiniLM-L6-v2", "751bff37182d3f1213fa05d7196b954e230abad9"
ROBERTA = "deepset/tinyroberta-squad2", "12b287c9df677e28b07f0a023850dba68c997dbf"
ONNX_BATCHES = 1, 2, 4, 8, 16, 32


def records(name, count):
    return [record for _, record in islice(read_records(data_path(name)), count)]


@pytest.fixture(scope="module")
def minilm():
    return load_pretrained(*MINILM)


@pytest.fixture(scope="module")
def sentences(minilm):
    """The ids of 256 sentences of news, in their articles' order."""
    texts = [record["text"] for record in records("summarization/cnndm_cased.test.jsonl.xz", 20)]
    parts = [t if isinstance(t, list) else sentencex.segment("en", t) for t in texts]
    return [minilm.tokenizer.encode(part).ids for own in parts for part in own][:256]


@pytest.fixture(scope="module")
def exact(minilm, sentences):
    return vectors(native(Encoder(minilm.config, minilm.tensors, 2), sentences))


@pytest.fixture(scope="module")
def onnx():
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    path = hf_hub_download(ONNX[0], "onnx/model_quantized.onnx", revision=ONNX[1])
    session = onnxruntime.InferenceSession(path, options)

    def run(ids, mask):
        inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        return session.run(None, inputs)[0]

    return run


def native(encoder, rows):
    return encoder.states(rows, [[0] * len(row) for row in rows])


def padded(run, size, rows):
    """A peer's states. It is given the rows sorted by length, so that it pads little."""
    order, states = sorted(range(len(rows)), key=lambda at: len(rows[at])), [None] * len(rows)
    for first in range(0, len(rows), size):
        batch = order[first : first + size]
        ids, mask = np.zeros((2, len(batch), len(rows[batch[-1]])), np.int64)
        for place, at in enumerate(batch):
            ids[place, : len(rows[at])], mask[place, : len(rows[at])] = rows[at], 1
        for at, own in zip(batch, run(ids, mask), strict=True):
            states[at] = own[: len(rows[at])]
    return states


def vectors(states):
    return np.array([own.mean(axis=0) for own in states])


def cosines(a, b):
    return (a * b).sum(axis=1) / np.linalg.norm(a, axis=1) / np.linalg.norm(b, axis=1)


def contenders(ours, peers, sizes):
    """factsum, and each peer at each batch size."""
    return {"factsum": ours} | {
        f"{name}, batch {size}": functools.partial(peer, size)
        for name, peer in peers.items()
        for size in sizes
    }


def share_of_peak(config, rows, seconds):
    """The peak is the rate of the product's inner step alone, with its operands in registers."""
    if not _core.spin_int8(1):
        return "no int8 products here"
    peak = 0
    for _ in range(30):
        start = time.perf_counter()
        peak = max(peak, _core.spin_int8(1_000_000) / (time.perf_counter() - start))
    width, inner = config["hidden_size"], config["intermediate_size"]
    each = config["num_hidden_layers"] * width * (4 * width + 2 * inner)
    rate = each * sum(map(len, rows)) / seconds
    return (
        f"{rate / peak:.0%}: {rate / 1e9:.0f} of {peak / 1e9:.0f} G multiply-adds a second, "
        f"on {_core.chosen_isa()}"
    )


def test_sentences_against_onnxruntime(race, ratios, minilm, sentences, exact, onnx):
    work = "MiniLM-L6 on sentences"
    ours = functools.partial(native, minilm.encoder(1), sentences)
    peers = {"onnxruntime int8": lambda size: padded(onnx, size, sentences)}
    results = race(work, contenders(ours, peers, ONNX_BATCHES), len(sentences), "sentence", 4)
    ours, *theirs = (cosines(vectors(states), exact) for states in results)
    seconds = ratios.seconds(work, "factsum") * len(sentences)
    ratios.figures["MiniLM-L6, share of the int8 peak"] = share_of_peak(
        minilm.config, sentences, seconds
    )
    ratios.figures["MiniLM-L6, cosine with float32"] = (
        f"{ours.mean():.4f}, least {ours.min():.4f}; "
        f"onnxruntime's {np.mean(theirs):.4f}, least {np.min(theirs):.4f}"
    )
    assert ours.min() > 0.98
    assert np.mean(theirs) > 0.98


@pytest.mark.filterwarnings("ignore:the likeliest answer")
def test_a_summary_for_a_question_against_onnxruntime(race, note, minilm, onnx, monkeypatch):
    """The two sides are the same call, with only the encoder's forward pass exchanged."""
    passages = qed_part(data_path("evidence/qed_nq.dev.jsonl.xz"), "test")
    cases, ours = [*islice(natural_questions(passages), 3)], SentenceEncoder(*MINILM, 1)

    def summaries(encoder):
        monkeypatch.setattr(
            "factsum.summarization.questions.ranker.open_encoder", lambda *_: encoder
        )
        return [factsum.summarize(case.text, query=case.question, max_words=40) for case in cases]

    def exchanged(forward):
        other = copy.copy(ours)
        other._encoder = forward
        return summaries(other)

    def by_onnxruntime(size):
        return exchanged(SimpleNamespace(states=lambda rows, _: padded(onnx, size, rows)))

    work, peers = "summarize(query=) on ten passages", {"onnxruntime int8": by_onnxruntime}
    calls = contenders(lambda: summaries(ours), peers, ONNX_BATCHES)
    results = race(work, calls, len(cases), "call", 3)
    expected = exchanged(Encoder(minilm.config, minilm.tensors, 1))
    pairs = [pair for own in results for pair in zip(expected, own, strict=True)]
    alike = [cosines(np.array([a.scores]), np.array([b.scores]))[0] for a, b in pairs]
    own, theirs = min(alike[: len(cases)]), min(alike[len(cases) :])
    same = [a.text == b.text for a, b in pairs]
    note(
        f"{work}: least cosine of the scores with float32's {own:.4f}, onnxruntime's {theirs:.4f}; "
        f"{sum(same)} of {len(same)} texts are float32's"
    )
    assert own > 0.98
    assert np.mean(same) > 0.5


def test_sentences_against_ctranslate2_and_pytorch(race, minilm, sentences, exact, tmp_path):
    torch.set_num_threads(1)
    model = transformers.AutoModel.from_pretrained(fetch(*MINILM)).eval()
    converter = ctranslate2.converters.TransformersConverter(MINILM[0], revision=MINILM[1])
    folder = converter.convert(str(tmp_path / "converted"), quantization="int8")
    translated = ctranslate2.Encoder(folder, compute_type="int8", intra_threads=1)

    def by_ctranslate2(ids, mask):
        rows = [row[:length].tolist() for row, length in zip(ids, mask.sum(axis=1), strict=True)]
        return np.array(translated.forward_batch(rows).last_hidden_state)

    @torch.inference_mode()
    def by_pytorch(ids, mask):
        return model(torch.from_numpy(ids), torch.from_numpy(mask)).last_hidden_state.numpy()

    peers = {
        "CTranslate2 int8": lambda size: padded(by_ctranslate2, size, sentences),
        "PyTorch float32": lambda size: padded(by_pytorch, size, sentences),
    }
    ours = functools.partial(native, minilm.encoder(1), sentences)
    work = "MiniLM-L6 on sentences, other peers"
    for states in race(work, contenders(ours, peers, (4, 16, 64)), len(sentences), "sentence", 2):
        assert cosines(vectors(states), exact).min() > 0.98


def test_threads(scaling, minilm, sentences):
    encoders, rows = {threads: minilm.encoder(threads) for threads in (1, 2)}, sentences[:64]
    two, one = scaling(
        "Threads, the encoder", lambda n: native(encoders[n], rows), len(rows), "sentence", 6
    )
    assert all(map(np.array_equal, two, one))


def test_question_answering(race, note):
    """RoBERTa's layer norms make outliers, which are hard on int8."""
    model, cases = load_pretrained(*ROBERTA), records("evidence/qed_nq.dev.jsonl.xz", 60)
    rows = [model.tokenizer.encode(case["question"], case["text"]).ids[:384] for case in cases]
    encoders = {"factsum": model.encoder(1), "float32": Encoder(model.config, model.tensors, 1)}
    runs = {name: functools.partial(native, own, rows) for name, own in encoders.items()}
    ours, expected = race("tinyroberta on passages", runs, len(rows), "passage", 1)

    def logits(states):
        return states @ model.tensors["qa_outputs.weight"].T

    gaps = np.concatenate([logits(a) - logits(b) for a, b in zip(ours, expected, strict=True)])
    same = [
        (logits(a).argmax(0) == logits(b).argmax(0)).all()
        for a, b in zip(ours, expected, strict=True)
    ]
    alike = cosines(np.concatenate(ours), np.concatenate(expected))
    note(
        f"tinyroberta: a token's cosine with float32 {alike.mean():.4f}; logits off by "
        f"{gaps.std():.2f}; the same answer to {sum(same)} of {len(same)} questions"
    )
    assert alike.mean() > 0.995
    assert np.mean(same) >= 0.95
