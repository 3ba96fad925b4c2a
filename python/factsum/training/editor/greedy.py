"""Batched greedy decoding in PyTorch: `backend="torch"`, and the reference for the native loop."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from factsum.editing.decoding import MAX_RUN, Decoder
from factsum.editing.vocabulary import Encoded
from factsum.text.alignment import Action
from factsum.training.editor.network import Encoding, Inputs, Network


class TorchDecoder(Decoder):
    def __init__(self, network: Network, batch_size: int = 128) -> None:
        self._network, self._batch_size = network.eval(), batch_size
        self._device = network.embedding.weight.device

    @torch.inference_mode()
    def arrays(
        self, batch: Sequence[Encoded], max_run: int = MAX_RUN
    ) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
        order = sorted(range(len(batch)), key=lambda index: len(batch[index].draft))
        logs = [torch.zeros(0, 5, dtype=torch.int32, device=self._device)]
        for first in range(0, len(batch), self._batch_size):
            part = order[first : first + self._batch_size]
            inputs = Inputs(*(t.to(self._device) for t in Inputs.of([batch[i] for i in part])))
            drafts, *columns, chances = self._decode(inputs, max_run)
            owners = torch.tensor(part, device=self._device)[drafts]
            logs.append(torch.stack([owners, *columns, chances.view(torch.int32)], 1).int())
        log = torch.cat(logs)
        ends = log[:, 0].bincount().cumsum(0).cpu().numpy()
        return log[log[:, 0].argsort(stable=True), 1:].cpu().numpy(), np.append(0, ends)

    def _decode(self, inputs: Inputs, max_run: int) -> list[Tensor]:
        """Every step's draft, then its four fields.

        Ended drafts leave the batch, and words are worked out only for the drafts that Gen.
        """
        network = self._network
        encoding = network.encode(inputs)
        drafts = torch.arange(len(inputs.lengths), device=self._device)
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
            words, rows = torch.full((2, len(drafts)), -1, device=self._device)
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
        return [torch.cat(column) for column in zip(*log, strict=True)]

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
