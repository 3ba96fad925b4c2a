"""The editor's figures in docs/results.md."""

import difflib
import re

import pytest

import factsum
from drafts import encoded_drafts, holds, raw_cases
from factsum import _core
from factsum.editing.decoding import NativeDecoder
from factsum.editing.training.greedy import TorchDecoder
from factsum.editing.training.network import Network
from factsum.io.model_folder import load_model


def passes(kind, draft, facts, value, output):
    if kind == "keep":
        return output == draft
    old, new = (re.findall(r"\w+", text.casefold()) for text in (draft, output))
    kept = sum(b.size for b in difflib.SequenceMatcher(None, old, new, False).get_matching_blocks())
    if not all(holds(output, fact.object) for fact in facts):
        return False
    return (
        len(old) - kept <= 2 if kind == "add" else len(new) - kept <= 2 and not holds(output, value)
    )


@pytest.mark.filterwarnings("ignore::factsum.FactsumWarning")
@pytest.mark.parametrize(("kind", "least"), [("keep", 0.9), ("add", 0.7), ("remove", 0.6)])
def test_edits_of_raw_text(note, kind, least):
    cases = raw_cases()[kind]
    revisions = factsum.Editor.load().edit_batch([c[0] for c in cases], [c[1] for c in cases])
    passed = sum(passes(kind, *case, r.text) for case, r in zip(cases, revisions, strict=True))
    note(f"Editing, {kind}: {passed / len(cases):.1%} of {len(cases):,} cases")
    assert passed / len(cases) >= least


@pytest.fixture(scope="module")
def reference_steps():
    return TorchDecoder(Network.from_tensors(load_model("small", "editor").tensors))(
        encoded_drafts()
    )


@pytest.mark.parametrize("isa", _core.available_isas())
def test_native_and_pytorch_decoding_agree(note, monkeypatch, reference_steps, isa):
    monkeypatch.setenv("FACTSUM_ISA", isa)
    native = NativeDecoder(load_model("small", "editor").tensors, 2)(encoded_drafts())
    differing, gap = 0, 0.0
    for ours, theirs in zip(native, reference_steps, strict=True):
        for a, b in zip(ours, theirs, strict=False):
            if a[:3] != b[:3]:
                differing += 1
                assert a[0] != b[0] or abs(a[3] - b[3]) < 1e-4, "two words, but no near-tie"
                break
            gap = max(gap, abs(a[3] - b[3]))
    note(
        f"Decoding, {isa}: {differing} of {len(native):,} drafts differ from PyTorch; "
        f"probabilities by {gap:.0e} at most"
    )
    assert differing <= len(native) / 1000
