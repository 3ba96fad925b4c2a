"""Run models on editing examples, with no linking or verifying, and score them."""

import itertools
import time
from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from factsum.editing.decoding import apply_steps
from factsum.editing.loading import decoder_of, open_decoder
from factsum.editing.masking import Masked, unmasked
from factsum.editing.units import ROOT, flatten
from factsum.editing.vocabulary import Vocabulary
from factsum.errors import require_torch
from factsum.metrics import edits
from factsum.metrics.statistics import Resampling
from factsum.models.folder import StoredModel
from factsum.training.editor.data.examples import Example, mask_example
from factsum.training.editor.data.stories import parts
from factsum.training.editor.gains import gains, tallies

NO_EDITING = "No-Editing"


class ExampleModel(Protocol):
    def revise(self, examples: Sequence[Example]) -> list[list[str]]: ...


class _FactEditor:
    def __init__(self, stored: StoredModel, threads: int, backend: str, device: str) -> None:
        self._vocabulary = Vocabulary(stored.vocabulary)
        self._phrased: set[str] | None = None  # an unmasked model has no phrasings
        if stored.config.get("unmasked"):
            self._decode = decoder_of(stored, backend, threads, device)
        else:
            phrasebook, self._decode = open_decoder(stored, backend, threads, device)
            self._phrased = {" ".join(predicate) for predicate in phrasebook.phrasings}

    def _input(self, example: Example) -> Masked:
        if self._phrased is None:
            return unmasked(flatten(example.draft), example.triples)
        return mask_example(example, self._phrased)

    def revise(self, examples: Sequence[Example]) -> list[list[str]]:
        vocabulary, masks = self._vocabulary, [*map(self._input, examples)]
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
    examples: Sequence[Example],
    models: Mapping[str, ExampleModel],
    against: str | None,
    resampling: Resampling,
) -> list[dict[str, Any]]:
    """For each group of examples, a row for the drafts as they are, and one for each model.

    With `against`, which names one of those, the other rows also have their gains over it.
    """
    entities = {end for e in examples for triple in e.triples for end in triple[::2]} - {ROOT}
    entities.update(token for example in examples for token in example.unsupported)
    rows: list[dict[str, Any]] = []
    for group in sorted({example.group for example in examples}):
        own = [example for example in examples if example.group == group]
        drafts, references = [flatten(e.draft) for e in own], [flatten(e.revised) for e in own]
        scored: dict[str, dict[str, Any]] = {}
        counts = {}
        for name, model in {NO_EDITING: None, **models}.items():
            start = time.perf_counter()
            outputs = revise(model, own) if model else drafts
            speed = sum(map(len, outputs)) / (time.perf_counter() - start) if model else None
            scores = {
                "bleu": edits.bleu(outputs, references),
                "sari": edits.sari(drafts, outputs, references),
                "exact": edits.exact_match(outputs, references),
                "fidelity": edits.fidelity(outputs, references, entities),
            }
            row = {"system": name, "group": group, "count": len(own), "words_per_second": speed}
            scored[name] = row | {metric: vars(score) for metric, score in scores.items()}
            if against:
                counts[name] = tallies(own, outputs)
        for name in counts:
            if against and name != against:
                found = gains(counts[name], counts[against], resampling)
                scored[name]["gain"] = {metric: vars(gain) for metric, gain in found.items()}
        rows += scored.values()
    return rows
