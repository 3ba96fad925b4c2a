"""A trained baseline, ready to revise examples."""

from collections.abc import Sequence
from typing import get_args

from factsum.editing.masking import END
from factsum.editing.vocabulary import Vocabulary
from factsum.errors import ModelError
from factsum.models.folder import StoredModel
from factsum.training.editor.baselines.inputs import (
    Baseline,
    Source,
    source_of,
    unmasked_source,
    visible,
)
from factsum.training.editor.baselines.network import EncoderDecoder
from factsum.training.editor.data.examples import Example, hides

_BATCH = 128


class BaselineModel:
    def __init__(self, stored: StoredModel) -> None:
        if stored.config.get("baseline") not in get_args(Baseline):
            raise ModelError(f"unknown baseline {stored.config.get('baseline')!r}")
        self._baseline: Baseline = stored.config["baseline"]
        self._phrased = stored.config.get("phrasings", {})
        self._vocabulary = Vocabulary(stored.vocabulary)
        self._network = EncoderDecoder.from_tensors(stored.tensors).eval()
        self._masked = self._network.copies_draft = not stored.config.get("unmasked")

    def revise(self, examples: Sequence[Example]) -> list[list[str]]:
        writable, words = self._network.word.out_features, self._vocabulary.words
        sources = [self._source(example, writable) for example in examples]
        end = writable if self._masked else words.index(END)
        order = sorted(
            range(len(sources)),
            key=lambda at: len(sources[at].draft_symbols + sources[at].row_symbols),
        )
        outputs: list[list[str]] = [[] for _ in sources]
        for first in range(0, len(order), _BATCH):
            part = order[first : first + _BATCH]
            decoded = self._network.decode([sources[at] for at in part], end)
            for at, symbols in zip(part, decoded, strict=True):
                copies = list(sources[at].copyable)
                outputs[at] = [words[s] if s < writable else copies[s - writable] for s in symbols]
        return outputs

    def _source(self, example: Example, writable: int) -> Source:
        if not self._masked:
            return unmasked_source(example, self._vocabulary, writable)
        seen = visible(example, self._baseline)
        hide = hides(seen, self._phrased)
        return source_of(seen, self._baseline, hide, self._vocabulary, writable)
