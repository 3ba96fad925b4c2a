"""`factsum train editor --baseline`: FactEditor's data, masking, noise and loop."""

import random
from collections.abc import Sequence
from dataclasses import replace

import torch

from factsum.editing.masking import END
from factsum.editing.units import flatten
from factsum.io.progress import track
from factsum.models.folder import StoredModel
from factsum.training.editor.baselines.inputs import (
    Baseline,
    Source,
    source_of,
    target_of,
    unmasked_source,
    visible,
)
from factsum.training.editor.baselines.network import EncoderDecoder
from factsum.training.editor.data.examples import Example, scripts
from factsum.training.editor.lessons import Lexicon, ways_to_hide
from factsum.training.editor.network import Sizes
from factsum.training.editor.task import ExampleTask

Lesson = tuple[Source, list[int]]


class BaselineTask(ExampleTask):
    network: EncoderDecoder

    def __init__(
        self,
        examples: list[Example],
        valid: list[Example],
        sizes: Sizes,
        threads: int,
        baseline: Baseline,
        masked: bool = True,
    ) -> None:
        # A decoder writes every word of a revision, so all of them are in its vocabulary.
        revisions = [flatten(example.revised) for example in examples]
        if masked:
            lexicon = Lexicon.of(examples, revisions)
        else:
            lexicon = Lexicon.with_entities(examples, [[*words, END] for words in revisions])
        vocabulary, writable = lexicon.vocabulary, lexicon.writable
        seen = [visible(example, baseline) for example in examples]
        self._baseline, self._lessons = baseline, list[list[Lesson]]()
        for example, script in track(zip(seen, scripts(seen), strict=True), "Masking", len(seen)):
            if masked:
                ways = ways_to_hide(example, script)
                sources = [source_of(example, baseline, h, vocabulary, writable) for h in ways]
            else:
                sources = [unmasked_source(example, vocabulary, writable)]
            self._lessons.append(
                [(s, target_of(example, s, vocabulary, writable)) for s in sources]
            )
        self.network = EncoderDecoder(len(vocabulary.words), writable, sizes)
        self.network.copies_draft = masked
        lengths = [len(first[1]) for first, *_ in self._lessons]
        contents = (repr((baseline, first)).encode() for first, *_ in self._lessons)
        super().__init__(lexicon, valid, sizes, threads, lengths, contents)

    def loss(self, batch: Sequence[int], chance: random.Random) -> torch.Tensor:
        sources, targets = zip(*(chance.choice(self._lessons[at]) for at in batch), strict=True)
        blurred = [source._replace(inputs=self.blur(source.inputs, chance)) for source in sources]
        return self.network.loss(blurred, targets)

    def export(self) -> StoredModel:
        model = super().export()
        return replace(
            model, config=model.config | {"architecture": "encdec", "baseline": self._baseline}
        )
