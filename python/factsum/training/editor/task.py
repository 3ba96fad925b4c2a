"""The editor's training task: the batches, their noise and the validation scores."""

import hashlib
import random
from collections.abc import Iterable, Sequence

import torch

from factsum.editing.units import flatten
from factsum.editing.vocabulary import Encoded
from factsum.io.progress import track
from factsum.metrics.edits import bleu, exact_match
from factsum.models.folder import StoredModel
from factsum.training.editor import evaluation
from factsum.training.editor.data.examples import Example, scripts
from factsum.training.editor.data.usage import is_content
from factsum.training.editor.lessons import Lexicon
from factsum.training.editor.loss import negative_log_likelihood
from factsum.training.editor.network import Network, Reader, Sizes
from factsum.training.loop import stored_tensors

# Each draft has one of these shares of its content words made unknown, as another field's would be.
WORD_DROPOUT = (0.0, 0.0, 0.1, 0.3, 0.6)
_SORTED_BATCHES = 40  # are cut from one sorted run, so that their drafts are of similar lengths


class ExampleTask:
    """What FactEditor and its baselines share."""

    network: Reader

    def __init__(
        self,
        lexicon: Lexicon,
        valid: list[Example],
        sizes: Sizes,
        threads: int,
        lengths: list[int],
        contents: Iterable[bytes],
    ) -> None:
        """`lengths` and `contents` have an item for each training example."""
        self._lexicon, self._valid, self._threads, self._lengths = lexicon, valid, threads, lengths
        self.paces: dict[str, float] = {}
        words = lexicon.vocabulary.words
        self._blurred = [
            lexicon.vocabulary.unknown_id(word)
            if is_content(word) and word not in ("ROOT", "IsOf")
            else index
            for index, word in enumerate(words)
        ]
        digest = hashlib.sha256(repr((sizes, words)).encode())
        for content in contents:
            digest.update(content)
        self.fingerprint = digest.hexdigest()[:16]

    def batches(self, size: int, chance: random.Random) -> list[list[int]]:
        order = chance.sample(range(len(self._lengths)), len(self._lengths))
        batches = []
        for start in range(0, len(order), size * _SORTED_BATCHES):
            run = sorted(
                order[start : start + size * _SORTED_BATCHES], key=self._lengths.__getitem__
            )
            batches += [run[first : first + size] for first in range(0, len(run), size)]
        chance.shuffle(batches)
        return batches

    def blur(self, inputs: Encoded, chance: random.Random) -> Encoded:
        """Blur the draft, and the predicates that need no phrasing. The paper has no such noise."""
        if not self._lexicon.masked:
            return inputs
        share = chance.choice(WORD_DROPOUT)
        if not share:
            return inputs

        def blurred(ids: list[int]) -> list[int]:
            return [self._blurred[i] if chance.random() < share else i for i in ids]

        draft, rows = inputs
        phrased = [row[1:-1] for row in rows if row[-1] in row[1:-1]]  # they have rows of words
        rows = [r if r[1:-1] in phrased else [r[0], *blurred(r[1:-1]), r[-1]] for r in rows]
        return Encoded(blurred(draft), rows)

    def export(self) -> StoredModel:
        config: dict[str, object]
        config = {"architecture": "facteditor", "phrasings": self._lexicon.phrasings}
        if not self._lexicon.masked:
            config["unmasked"] = True
        return StoredModel(
            "editor", config, self._lexicon.vocabulary.words, stored_tensors(self.network)
        )

    def validate(self, model: StoredModel) -> dict[str, float]:
        with torch.random.fork_rng([]):  # building a network draws random weights
            outputs = evaluation.revise(evaluation.open_model(model, self._threads), self._valid)
        references = [flatten(example.revised) for example in self._valid]
        return {
            "BLEU": bleu(outputs, references).score,
            "exact": exact_match(outputs, references).score,
        }


class EditorTask(ExampleTask):
    network: Network

    def __init__(
        self,
        examples: list[Example],
        valid: list[Example],
        sizes: Sizes,
        threads: int,
        masked: bool = True,
    ) -> None:
        actions = scripts(examples)
        lexicon = (Lexicon.of if masked else Lexicon.with_entities)(examples, actions)
        pairs = track(zip(examples, actions, strict=True), "Masking", len(examples))
        self._lessons = [lexicon.lessons(example, script) for example, script in pairs]
        self.network = Network(len(lexicon.vocabulary.words), lexicon.writable, sizes)
        firsts = [first for first, *_ in self._lessons]
        contents = (repr((f.inputs, f.words)).encode() + f.actions.tobytes() for f in firsts)
        super().__init__(lexicon, valid, sizes, threads, [len(f.actions) for f in firsts], contents)

    def loss(self, batch: Sequence[int], chance: random.Random) -> torch.Tensor:
        drawn = (chance.choice(self._lessons[index]) for index in batch)
        lessons = [lesson._replace(inputs=self.blur(lesson.inputs, chance)) for lesson in drawn]
        return negative_log_likelihood(self.network, lessons)
