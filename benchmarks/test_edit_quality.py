"""The editor's figures in docs/explanation/results.md."""

import difflib
import re

import pytest

import factsum
from drafts import encoded_drafts, holds, raw_cases
from factsum import _core
from factsum.editing.decoding import NativeDecoder
from factsum.models.folder import load_model
from factsum.training.editor.greedy import TorchDecoder
from factsum.training.editor.network import Network

LEFT_OUT = ("CelestialBody", "ComicsCharacter", "Monument")  # of the bundled model's training


def words(text):
    """Without case, articles, thousands separators or a decimal zero."""
    plain = re.sub(r"(?<=\d),(?=\d{3})|(?<=\d)\.0+(?!\d)", "", text.casefold())
    return [word for word in re.findall(r"\w+", plain) if word not in ("a", "an", "the")]


def passes(kind, case, output):
    if kind in ("keep", "reworded"):
        return output == case.draft
    if kind == "update":
        return words(output) == words(case.wanted)
    old, new = words(case.draft), words(output)
    kept = sum(b.size for b in difflib.SequenceMatcher(None, old, new, False).get_matching_blocks())
    if not all(holds(output, fact.object) for fact in case.facts):
        return False
    if kind == "add":
        return len(old) - kept <= 2
    return len(new) - kept <= 2 and not holds(output, case.wanted)


@pytest.mark.filterwarnings("ignore::factsum.FactsumWarning")
@pytest.mark.parametrize(
    ("kind", "least"),
    [("keep", 0.99), ("reworded", 0.93), ("update", 0.83), ("add", 0.98), ("remove", 0.66)],
)
def test_edits_of_raw_text(note, kind, least):
    cases, editor = raw_cases()[kind], factsum.Editor.load()
    revisions = editor.edit_batch([c.draft for c in cases], [c.facts for c in cases])
    passed = [passes(kind, case, r.text) for case, r in zip(cases, revisions, strict=True)]
    apart = [ok for ok, case in zip(passed, cases, strict=True) if case.category in LEFT_OUT]
    note(
        f"Editing, {kind}: {sum(passed) / len(cases):.1%} of {len(cases):,} cases; "
        f"{sum(apart) / len(apart):.1%} of the {len(apart)} in {', '.join(LEFT_OUT)}"
    )
    if kind in ("add", "remove"):
        plain = [any(e.fallback for e in r.edits) for r in revisions if r.edits]
        note(f"Editing, {kind}: {sum(plain) / len(plain):.1%} by a fallback")
    edited = [(r.text, case.facts) for case, r in zip(cases, revisions, strict=True) if r.edits]
    edited = edited[::4]
    again = sum(bool(r.edits) for r in editor.edit_batch(*zip(*edited, strict=True)))
    note(f"Editing, {kind}: a second edit changes {again} of {len(edited)} revisions")
    assert sum(passed) / len(cases) >= least
    assert not again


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
