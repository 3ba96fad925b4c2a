"""The CUDA kernels against the CPU's and PyTorch, from Python objects to arrays on the host."""

import functools
import gc
import math
import statistics
import time

import numpy as np
import torch

import factsum
import gpu_inputs
from factsum import _gpu
from factsum._arguments import thread_count
from factsum.editing.decoding import NativeDecoder
from factsum.models.folder import load_model
from factsum.training.editor.greedy import TorchDecoder
from factsum.training.editor.network import Network

THREADS = thread_count(None)


def timed(function):
    """The median of up to nine rounds after a warm-up, and the result."""
    result, times = function(), []
    while len(times) < 3 or (len(times) < 9 and sum(times) < 0.5):
        start = time.perf_counter()
        function()
        times.append(time.perf_counter() - start)
    return statistics.median(times), result


def table(title, unit, sizes, contenders, same):
    """`contenders(size)` gives the units of work, and a function for each; the GPU's is first."""
    print(f"\n{title}")
    overtakes = None
    for size in sizes:
        units, functions = contenders(size)
        seconds, results = zip(*map(timed, functions.values()), strict=True)
        cells = [f"cuda {seconds[0] * 1e3:8.2f} ms {units / seconds[0] / 1e6:9.3f} M {unit}/s"]
        for name, their in zip(list(functions)[1:], seconds[1:], strict=True):
            cells.append(f"{name} {their * 1e3:9.2f} ms {their / seconds[0]:6.2f}x")
        print(f"{size:>8,}", *cells, same(*results), sep=" | ", flush=True)
        overtakes = (overtakes or size) if seconds[0] < seconds[1] else None
    print(
        f"ahead of the CPU from a batch of {overtakes:,}" if overtakes else "never ahead of the CPU"
    )


def decoding():
    tensors = load_model("small", "editor").tensors
    drafts, network = gpu_inputs.drafts(32768), Network.from_tensors(tensors).cuda()
    on_gpu, on_cpu = (NativeDecoder(tensors, THREADS, device) for device in ("cuda", "cpu"))
    gc.freeze()

    def contenders(size):
        batch = drafts[:size]
        decoders = {"cuda": on_gpu, "CPU": on_cpu, "PyTorch": TorchDecoder(network, size)}
        functions = {name: functools.partial(d.arrays, batch) for name, d in decoders.items()}
        return sum(len(item.draft) - 1 for item in batch), functions

    def differing(*results):
        ours, cpu, _ = (np.split(steps[:, :3], offsets[1:-1]) for steps, offsets in results)
        return f"{sum(not np.array_equal(*pair) for pair in zip(ours, cpu, strict=True))} differ"

    words, rows = (statistics.mean(map(len, side)) for side in zip(*drafts, strict=True))
    title = f"Decoding, bundled model, drafts of {words - 1:.1f} words and {rows:.1f} rows"
    table(title, "words", [1, 4, 16, 32, 64, 128, 1024, 8192, 32768], contenders, differing)


def on_both(function, *arguments, **options):
    return {
        name: functools.partial(function, *arguments, device=name.lower(), **options)
        for name in ("cuda", "CPU")
    }


def candidates(sentences, reference, sizes, top, batches):
    texts, references = gpu_inputs.articles(batches[-1], sentences, reference)
    sets = sum(math.comb(sentences, size) for size in sizes)

    def contenders(size):
        arguments = texts[:size], references[:size]
        return size * sets, on_both(factsum.candidates_batch, *arguments, sizes=sizes, top=top)

    def identical(found, expected):
        for ours, theirs in zip(found, expected, strict=True):
            assert np.array_equal(ours.indices.array, theirs.indices.array)
            assert np.array_equal(ours.scores, theirs.scores)
        return "identical"

    title = f"Candidates of {sizes} of {sentences} sentences, {sets:,} a document, top {top}"
    table(f"{title}, references of {20 * reference} words", "sets", batches, contenders, identical)


def alignment(length, batches):
    drafts, revisions = gpu_inputs.token_pairs(batches[-1], length)
    gc.freeze()

    def identical(ours, theirs):
        assert np.array_equal(ours.actions, theirs.actions)
        return "identical"

    def contenders(size):
        return size, on_both(factsum.align_batch, drafts[:size], revisions[:size])

    table(f"Alignment, {length} tokens", "pairs", batches, contenders, identical)


if __name__ == "__main__":
    print(
        *_gpu.describe().values(), f"{THREADS} CPU threads", f"torch {torch.__version__}", sep="; "
    )
    decoding()
    candidates(100, 10, (4,), 20, [1, 4, 32])
    candidates(100, 10, (5,), 20, [1])
    candidates(35, 3, (3, 4, 5), 20, [1, 16, 256])
    candidates(35, 3, (2, 3), 20, [1, 4, 16, 128, 2048])
    candidates(35, 3, (2, 3), None, [1, 16, 256])
    alignment(24, [1, 128, 1024, 8192, 65536])
    alignment(340, [1, 128, 1024, 8192])
