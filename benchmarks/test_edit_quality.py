"""The editors' figures in docs/explanation/results.md."""

import difflib
import json
import re
from pathlib import Path

import pytest

import factsum
from drafts import encoded_drafts, holds, raw_cases
from factsum import _core
from factsum.editing.decoding import NativeDecoder
from factsum.models.folder import load_model
from factsum.training.editor.greedy import TorchDecoder
from factsum.training.editor.network import Network

LEFT_OUT = ("CelestialBody", "ComicsCharacter", "Monument")  # of the training of `small`
EVERYDAY = Path(__file__).parents[1] / "data/editor/cases/test.jsonl"
FLOORS = {  # on WebNLG, which `open` has never seen
    "small": {"keep": 0.99, "reworded": 0.93, "update": 0.83, "add": 0.98, "remove": 0.66},
    "open": {"keep": 0.99, "reworded": 0.92, "update": 0.83, "add": 0.98, "remove": 0.59},
}


def words(text):
    """Without case, articles, thousands separators or a decimal zero."""
    plain = re.sub(r"(?<=\d),(?=\d{3})|(?<=\d)\.0+(?!\d)", "", text.casefold())
    return [word for word in re.findall(r"\w+", plain) if word not in ("a", "an", "the")]


def passes(kind, case, output):
    if kind in ("keep", "reworded"):
        return output == case.draft
    if kind == "update":
        return words(output) == words(case.wanted)
    if not (
        all(holds(output, f.object) for f in case.facts) and is_small(kind, case.draft, output)
    ):
        return False
    return kind == "add" or not holds(output, case.wanted)


def is_small(kind, draft, output):
    """Whether an addition loses two words at most, or a removal writes two at most."""
    old, new = words(draft), words(output)
    kept = sum(b.size for b in difflib.SequenceMatcher(None, old, new, False).get_matching_blocks())
    return len(old if kind == "add" else new) - kept <= 2


def passes_everyday(case, output):
    if "expect" in case:
        return output == case["expect"]
    text = f" {' '.join(words(output))} "
    must, must_not = (
        [f" {' '.join(words(phrase))} " in text for phrase in case.get(field, ())]
        for field in ("must", "must_not")
    )
    return all(must) and not any(must_not) and is_small(case["kind"], case["draft"], output)


@pytest.mark.filterwarnings("ignore::factsum.FactsumWarning")
@pytest.mark.parametrize("model", FLOORS)
@pytest.mark.parametrize(
    ("kind", "least"), [("keep", 25), ("update", 25), ("add", 25), ("remove", 25)]
)
def test_edits_of_everyday_text(note, model, kind, least):
    cases = [json.loads(line) for line in EVERYDAY.read_text("utf-8").splitlines()]
    cases = [case for case in cases if case["kind"] == kind]
    outputs = (factsum.edit(case["draft"], case["facts"], model=model).text for case in cases)
    passed = sum(map(passes_everyday, cases, outputs))
    note(f"Editing everyday text with {model}, {kind}: {passed} of {len(cases)} cases")
    assert passed >= least


@pytest.mark.filterwarnings("ignore::factsum.FactsumWarning")
@pytest.mark.parametrize("model", FLOORS)
@pytest.mark.parametrize("kind", FLOORS["small"])
def test_edits_of_raw_text(note, model, kind):
    cases, editor = raw_cases()[kind], factsum.Editor.load(model)
    title = f"Editing with {model}, {kind}"
    revisions = editor.edit_batch([c.draft for c in cases], [c.facts for c in cases])
    passed = [passes(kind, case, r.text) for case, r in zip(cases, revisions, strict=True)]
    apart = [ok for ok, case in zip(passed, cases, strict=True) if case.category in LEFT_OUT]
    note(
        f"{title}: {sum(passed) / len(cases):.1%} of {len(cases):,} cases; "
        f"{sum(apart) / len(apart):.1%} of the {len(apart)} in {', '.join(LEFT_OUT)}"
    )
    if kind in ("add", "remove"):
        plain = [any(e.fallback for e in r.edits) for r in revisions if r.edits]
        note(f"{title}: {sum(plain) / len(plain):.1%} by a fallback")
    edited = [(r.text, case.facts) for case, r in zip(cases, revisions, strict=True) if r.edits]
    edited = edited[::4]
    again = sum(bool(r.edits) for r in editor.edit_batch(*zip(*edited, strict=True)))
    note(f"{title}: a second edit changes {again} of {len(edited)} revisions")
    assert sum(passed) / len(cases) >= FLOORS[model][kind]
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
