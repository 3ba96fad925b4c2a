"""The likelihood of oracle actions."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from factsum.editing.vocabulary import Encoded
from factsum.text.alignment import Action
from factsum.training.editor.network import Inputs, Network


class Lesson(NamedTuple):
    inputs: Encoded
    actions: NDArray[np.int8]  # they end with the Keep of the end marker
    words: list[int]  # one for each Gen


def negative_log_likelihood(network: Network, lessons: Sequence[Lesson]) -> Tensor:
    """-sum(log P(action) + log P(word)), averaged over the drafts.

    Only Keep and Gen move the stream, so only they are run one after another. The decisions of all
    steps are then worked out at once.
    """
    lessons = sorted(lessons, key=lambda lesson: -np.count_nonzero(lesson.actions != Action.DROP))
    inputs = Inputs.of([lesson.inputs for lesson in lessons])
    encoding = network.encode(inputs)

    def joined(parts: Sequence[Sequence[int] | NDArray[np.integer]]) -> Tensor:
        return torch.from_numpy(np.concatenate(parts).astype(np.int64))

    def count_before(flags: NDArray[np.bool_]) -> NDArray[np.int64]:
        return np.cumsum(flags, dtype=np.int64) - flags.astype(np.int64)

    actions = joined([lesson.actions for lesson in lessons])
    drafts = torch.repeat_interleave(torch.tensor([len(lesson.actions) for lesson in lessons]))
    places = joined([count_before(lesson.actions != Action.GEN) for lesson in lessons])
    times = joined([count_before(lesson.actions != Action.DROP) for lesson in lessons])
    words = joined([lesson.words for lesson in lessons])
    heads = drafts * inputs.words.shape[1] + places
    at_end, writing = places == inputs.lengths[drafts] - 1, actions == Action.GEN

    # The steps that move the stream, by time. The drafts still running at any time are a prefix.
    moving = ((actions != Action.DROP) & (writing | ~at_end)).nonzero()[:, 0]
    moving = moving[times[moving].argsort(stable=True)]
    running = torch.bincount(times[moving]).tolist()
    fed = encoding.buffer.index_select(0, heads)
    fed = fed.index_put((writing,), network.feed(network.embedding(words))).index_select(0, moving)
    queries = encoding.attend_buffer.index_select(0, heads[moving])
    attend_stream = network.split(network.attend)[0].T.contiguous()
    stream, cell, memory = encoding.start, torch.zeros_like(encoding.start), encoding.memory
    streams = [stream]
    for size, query, word in zip(running, queries.split(running), fed.split(running), strict=False):
        if size < len(stream):
            stream, cell, memory = stream[:size], cell[:size], memory.select(slice(size))
        context = network.context(query.addmm(stream, attend_stream), memory)
        stream, cell = network.stream(torch.cat([context, word], 1), (stream, cell))
        streams.append(stream)

    firsts = torch.tensor([0, *(len(stream) for stream in streams)]).cumsum(0)
    stream = network.dropout(torch.cat(streams).index_select(0, firsts[times] + drafts))
    _, z = network.decision(encoding, stream, heads, encoding.memory.select(drafts))
    barred = at_end[:, None] & (torch.arange(3) == Action.DROP)
    logits = network.action(z).masked_fill(barred, -torch.inf)
    loss = torch.nn.functional.cross_entropy(logits, actions, reduction="sum")

    generated, copied = network.word_chances(encoding, z[writing], drafts[writing])
    writable = generated.shape[1]
    chance = generated.gather(1, words.clamp(max=writable - 1)[:, None])[:, 0] * (words < writable)
    chance = chance + (copied * (encoding.objects[drafts[writing]] == words[:, None])).sum(1)
    return (loss - (chance + 1e-12).log().sum()) / len(lessons)
