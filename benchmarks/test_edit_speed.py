"""`edit_batch` from raw text to raw text, with the native decoder and with PyTorch's."""

import time

import pytest
import torch

import factsum
from drafts import raw_cases

pytestmark = pytest.mark.filterwarnings("ignore::factsum.FactsumWarning")


def clocked(function, seconds):
    def call(*arguments, **options):
        start = time.perf_counter()
        result = function(*arguments, **options)
        seconds.append(time.perf_counter() - start)
        return result

    return call


@pytest.mark.parametrize(("reader", "every"), [("fast", 12), ("small", 24)])
def test_edit_batch_against_the_torch_back_end(race, note, monkeypatch, reader, every):
    """Drafts that each lack a fact or have one too many."""
    torch.set_num_threads(1)
    cases = raw_cases()
    drafts, tables, *_ = zip(*cases["add"][::every], *cases["remove"][::every], strict=True)
    native, reference = (
        factsum.Editor.load(backend=backend, threads=1, reader=reader)
        for backend in ("native", "torch")
    )
    contenders = {
        "factsum": lambda: native.edit_batch(drafts, tables),
        "the torch back end": lambda: reference.edit_batch(drafts, tables),
    }
    ours, theirs = race(f"edit_batch, {reader}", contenders, len(drafts), "draft", 3)
    assert [revision.text for revision in ours] == [revision.text for revision in theirs]
    assert sum(bool(revision.edits) for revision in ours) > 0.8 * len(drafts)

    whole, reading, decoding = [], [], []
    monkeypatch.setattr(native._reader, "read", clocked(native._reader.read, reading))
    monkeypatch.setattr(native, "_decode", clocked(native._decode, decoding))
    clocked(contenders["factsum"], whole)()
    read, decoded = sum(reading) / whole[0], sum(decoding) / whole[0]
    note(
        f"edit_batch, {reader}: {read:.0%} in {len(reading) / len(drafts):.2f} readings a draft, "
        f"{decoded:.0%} in the decoder, {1 - read - decoded:.0%} in linking and the other rules"
    )
