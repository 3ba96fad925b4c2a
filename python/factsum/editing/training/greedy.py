"""Batched greedy decoding in PyTorch: `backend="torch"`, and the reference for the native loop."""

from collections.abc import Sequence

import torch
from torch import Tensor

from factsum.editing.decoding import MAX_RUN, Step
from factsum.editing.training.network import Encoding, Inputs, Network
from factsum.editing.vocabulary import Encoded
from factsum.text.alignment import Action

BATCH_SIZE = 128


class TorchDecoder:
    def __init__(self, network: Network) -> None:
        self._network = network.eval()

    def __call__(self, batch: Sequence[Encoded], max_run: int = MAX_RUN) -> list[list[Step]]:
        order = sorted(range(len(batch)), key=lambda index: len(batch[index].draft))
        steps: list[list[Step]] = [[] for _ in batch]
        for first in range(0, len(batch), BATCH_SIZE):
            part = order[first : first + BATCH_SIZE]
            for draft, step in self._decode(Inputs.of([batch[index] for index in part]), max_run):
                steps[part[draft]].append(step)
        return steps

    @torch.inference_mode()
    def _decode(self, inputs: Inputs, max_run: int) -> list[tuple[int, Step]]:
        """Ended drafts leave the batch, and words are worked out only for the drafts that Gen."""
        network = self._network
        encoding = network.encode(inputs)
        drafts = torch.arange(len(inputs.lengths))
        heads = drafts * inputs.words.shape[1]
        ends, runs = heads + inputs.lengths - 1, torch.zeros_like(drafts)
        stream, cell, memory = encoding.start, torch.zeros_like(encoding.start), encoding.memory
        log = []
        while len(drafts):
            context, z = network.decision(encoding, stream, heads, memory)
            logits = network.action(z)
            logits[:, Action.DROP].masked_fill_(heads == ends, -torch.inf)
            logits[:, Action.GEN].masked_fill_(runs >= max_run, -torch.inf)
            chances, actions = logits.softmax(1).max(1)

            fed = encoding.buffer.index_select(0, heads)
            words, rows = torch.full((2, len(drafts)), -1)
            writing = actions == Action.GEN
            if len(writers := writing.nonzero()[:, 0]):
                word, row, chance = self._choose_words(encoding, z[writers], drafts[writers])
                words[writers], rows[writers] = word, row
                chances[writers] *= chance
                fed[writers] = network.feed(network.embedding(word))
            log.append((drafts, actions, words, rows, chances))

            moving, fed = (actions != Action.DROP).nonzero()[:, 0], torch.cat([context, fed], 1)
            if len(moving) == len(drafts):
                stream, cell = network.stream(fed, (stream, cell))
            elif len(moving):
                stream[moving], cell[moving] = network.stream(
                    fed[moving], (stream[moving], cell[moving])
                )
            heads, runs = heads + ~writing, (runs + 1) * writing
            if len(left := (heads <= ends).nonzero()[:, 0]) < len(drafts):
                drafts, heads, ends, runs = drafts[left], heads[left], ends[left], runs[left]
                stream, cell, memory = stream[left], cell[left], memory.select(left)
        owners, *columns = (torch.cat(column).tolist() for column in zip(*log, strict=True))
        return list(zip(owners, zip(*columns, strict=True), strict=True))

    def _choose_words(
        self, encoding: Encoding, z: Tensor, drafts: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        """The likeliest word, the row that it is copied from or -1, and its probability."""
        generated, copied = self._network.word_chances(encoding, z, drafts)
        objects = encoding.objects[drafts]
        spare = self._network.embedding.num_embeddings - generated.shape[1]
        generated = torch.nn.functional.pad(generated, (0, spare))
        chance, word = generated.scatter_add(1, objects, copied).max(1)
        copied = copied * (objects == word[:, None])
        is_copy = copied.sum(1) > generated.gather(1, word[:, None])[:, 0]
        return word, torch.where(is_copy, copied.argmax(1), -1), chance
