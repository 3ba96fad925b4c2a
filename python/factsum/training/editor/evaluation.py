"""Run models on editing examples, with no linking or verifying, and score them."""

import itertools
import time
from collections.abc import Sequence
from typing import Any, Protocol

from factsum.editing.decoding import apply_steps
from factsum.editing.loading import open_decoder
from factsum.editing.units import ROOT, flatten
from factsum.errors import require_torch
from factsum.metrics import edits
from factsum.models.folder import StoredModel
from factsum.training.editor.data.examples import Example, mask_example
from factsum.training.editor.data.stories import parts


class ExampleModel(Protocol):
    def revise(self, examples: Sequence[Example]) -> list[list[str]]: ...


class _FactEditor:
    def __init__(self, stored: StoredModel, threads: int, backend: str, device: str) -> None:
        self._phrasebook, self._decode = open_decoder(stored, backend, threads, device)

    def revise(self, examples: Sequence[Example]) -> list[list[str]]:
        vocabulary = self._phrasebook.vocabulary
        phrased = {" ".join(predicate) for predicate in self._phrasebook.phrasings}
        masks = [mask_example(example, phrased) for example in examples]
        decoded = self._decode([vocabulary.encode(masked) for masked in masks])
        return [
            apply_steps(flatten(example.draft), steps, masked, vocabulary)
            for example, steps, masked in zip(examples, decoded, masks, strict=True)
        ]


def open_model(
    stored: StoredModel, threads: int, backend: str = "native", device: str = "cpu"
) -> ExampleModel:
    """`backend` and `device` are for FactEditor; a baseline runs on PyTorch's CPU kernels."""
    if stored.config.get("architecture") != "encdec":
        return _FactEditor(stored, threads, backend, device)
    require_torch("a baseline")
    from factsum.training.editor.baselines.model import BaselineModel

    return BaselineModel(stored)


def revise(model: ExampleModel, examples: Sequence[Example]) -> list[list[str]]:
    """Each example's output. A story's is joined from its sentences'."""
    pieces = [parts(example, teaching=False) for example in examples]
    outputs = iter(model.revise(flatten(pieces)))
    return [flatten(itertools.islice(outputs, len(own))) for own in pieces]


def score_rows(
    examples: Sequence[Example], name: str, model: ExampleModel | None
) -> list[dict[str, Any]]:
    """A row for each group of examples. Without a model, the drafts are scored: No-Editing."""
    entities = {end for e in examples for triple in e.triples for end in triple[::2]} - {ROOT}
    entities.update(token for example in examples for token in example.unsupported)
    rows = []
    for group in sorted({example.group for example in examples}):
        own = [example for example in examples if example.group == group]
        drafts, references = [flatten(e.draft) for e in own], [flatten(e.revised) for e in own]
        start = time.perf_counter()
        outputs = revise(model, own) if model else drafts
        speed = sum(map(len, outputs)) / (time.perf_counter() - start) if model else None
        scores = {
            "bleu": edits.bleu(outputs, references),
            "sari": edits.sari(drafts, outputs, references),
            "exact": edits.exact_match(outputs, references),
            "fidelity": edits.fidelity(outputs, references, entities),
        }
        rows.append(
            {"system": name, "group": group, "count": len(own), "words_per_second": speed}
            | {metric: vars(score) for metric, score in scores.items()}
        )
    return rows
