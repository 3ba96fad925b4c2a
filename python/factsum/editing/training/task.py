"""`factsum train editor`: the batches, their noise and the validation scores."""

import hashlib
import random
from collections.abc import Sequence
from pathlib import Path

import sacrebleu
import torch

from factsum.editing.data.examples import read_examples, scripts
from factsum.editing.data.usage import is_content
from factsum.editing.decoding import NativeDecoder, apply_steps
from factsum.editing.training.lessons import Lexicon
from factsum.editing.training.loss import Lesson, negative_log_likelihood
from factsum.editing.training.network import Network, Sizes
from factsum.editing.units import flatten
from factsum.editing.vocabulary import Encoded
from factsum.errors import InputError
from factsum.io.model_folder import StoredModel
from factsum.io.progress import report, track
from factsum.training.loop import Run, fit, stored_tensors

# Each draft has one of these shares of its content words made unknown, as another field's would be.
WORD_DROPOUT = (0.0, 0.0, 0.1, 0.3, 0.6)
_SORTED_BATCHES = 40  # are cut from one sorted run, so that their drafts are of similar lengths


class EditorTask:
    def __init__(self, train: list[Path], valid: list[Path], sizes: Sizes, threads: int) -> None:
        self._valid = [example for path in valid for example in read_examples(path)]
        examples = [example for path in train for example in read_examples(path)]
        actions = scripts(examples)
        self._lexicon = lexicon = Lexicon.of(examples, actions)
        pairs = track(zip(examples, actions, strict=True), "Masking", len(examples))
        self._lessons = [lexicon.lessons(example, script) for example, script in pairs]
        self._threads = threads
        self.paces: dict[str, float] = {}

        words = lexicon.vocabulary.words
        self._blurred = [
            lexicon.vocabulary.unknown_id(word)
            if is_content(word) and word not in ("ROOT", "IsOf")
            else index
            for index, word in enumerate(words)
        ]
        self.network = Network(len(words), lexicon.writable, sizes)
        digest = hashlib.sha256(repr((sizes, words)).encode())
        for first, *_ in self._lessons:
            digest.update(repr((first.inputs, first.words)).encode() + first.actions.tobytes())
        self.fingerprint = digest.hexdigest()[:16]
        report(f"{len(examples):,} training and {len(self._valid):,} validation examples")

    def batches(self, size: int, chance: random.Random) -> list[list[int]]:
        order = chance.sample(range(len(self._lessons)), len(self._lessons))
        batches = []
        for start in range(0, len(order), size * _SORTED_BATCHES):
            run = order[start : start + size * _SORTED_BATCHES]
            run.sort(key=lambda index: len(self._lessons[index][0].actions))
            batches += [run[first : first + size] for first in range(0, len(run), size)]
        chance.shuffle(batches)
        return batches

    def loss(self, batch: Sequence[int], chance: random.Random) -> torch.Tensor:
        lessons = [self._blur(chance.choice(self._lessons[index]), chance) for index in batch]
        return negative_log_likelihood(self.network, lessons)

    def _blur(self, lesson: Lesson, chance: random.Random) -> Lesson:
        """Blur the draft, and the predicates that need no phrasing."""
        share = chance.choice(WORD_DROPOUT)
        if not share:
            return lesson

        def blurred(ids: list[int]) -> list[int]:
            return [self._blurred[i] if chance.random() < share else i for i in ids]

        draft, rows = lesson.inputs
        phrased = [row[1:-1] for row in rows if row[-1] in row[1:-1]]  # they have rows of words
        rows = [r if r[1:-1] in phrased else [r[0], *blurred(r[1:-1]), r[-1]] for r in rows]
        return lesson._replace(inputs=Encoded(blurred(draft), rows))

    def export(self) -> StoredModel:
        config = {"architecture": "facteditor", "phrasings": self._lexicon.phrasings}
        return StoredModel(
            "editor", config, self._lexicon.vocabulary.words, stored_tensors(self.network)
        )

    def validate(self, model: StoredModel) -> dict[str, float]:
        vocabulary = self._lexicon.vocabulary
        masks = [self._lexicon.mask(example) for example in self._valid]
        decoded = NativeDecoder(model.tensors, self._threads)([vocabulary.encode(m) for m in masks])
        outputs = [
            " ".join(apply_steps(flatten(example.draft), steps, masked, vocabulary))
            for example, steps, masked in zip(self._valid, decoded, masks, strict=True)
        ]
        references = [" ".join(flatten(example.revised)) for example in self._valid]
        bleu = sacrebleu.BLEU(tokenize="none", force=True).corpus_score(outputs, [references])
        exact = sum(
            output == reference for output, reference in zip(outputs, references, strict=True)
        )
        return {"BLEU": bleu.score, "exact": 100 * exact / len(outputs)}


def train_editor(train: list[Path], valid: list[Path], run: Run, sizes: Sizes) -> None:
    if sizes.buffer % 2:
        raise InputError(f"the buffer has two directions, so its size must be even: {sizes.buffer}")
    run.prepare()
    fit(EditorTask(train, valid, sizes, run.threads), run)
