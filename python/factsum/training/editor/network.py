"""FactEditor (Iso, Qiao and Li, 2020) in PyTorch: the trainable model and the reference.

memory    t_j = tanh(W_t [subject; mean predicate; object] + b_t)
buffer    b_i = BiLSTM(x)
start     s_1 = tanh(W_s [mean b; mean t] + b_s)
attend    a_j ~ exp(v_a . tanh(W_a [s; b; t_j])),  c = sum_j a_j t_j
decide    z = tanh(W_z [s; b; c] + b_z),  action = softmax(W z)
stream    Keep: s = LSTM([c; b], s);  Gen: s = LSTM([c; W_p e(y)], s);  Drop: unchanged
word      P(y) = g softmax(W_y z)[y] + (1 - g) sum of P_copy(j) over rows whose object is y
copy      P_copy(j) ~ exp(v_c . tanh(W_c [z; t_j])),  g = sigmoid(w_g . z + b_g)
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from factsum.editing.vocabulary import Encoded
from factsum.errors import ModelError
from factsum.models.folder import Tensors
from factsum.training.recurrent import read_both_ways


@dataclass(frozen=True)
class Sizes:
    embedding: int = 128
    buffer: int = 128  # both directions together; also the size of memory and attention
    stream: int = 256
    layers: int = 2


class Inputs(NamedTuple):
    words: Tensor  # (draft, position), padded
    lengths: Tensor
    row_counts: Tensor
    subjects: Tensor  # of all drafts' rows, end to end
    predicates: Tensor
    predicate_lengths: Tensor
    objects: Tensor

    @classmethod
    def of(cls, batch: Sequence[Encoded]) -> "Inputs":
        lengths = [len(item.draft) for item in batch]
        words = np.zeros((len(batch), max(lengths)), np.int64)
        for index, item in enumerate(batch):
            words[index, : len(item.draft)] = item.draft
        rows = [row for item in batch for row in item.rows]
        columns = (
            lengths,
            [len(item.rows) for item in batch],
            [row[0] for row in rows],
            [word for row in rows for word in row[1:-1]],
            [len(row) - 2 for row in rows],
            [row[-1] for row in rows],
        )
        return cls(torch.from_numpy(words), *(torch.from_numpy(np.array(c)) for c in columns))


class Memory(NamedTuple):
    """Padded to (draft, row). `absent` is 0 for a real row and minus infinity for padding."""

    rows: Tensor
    attend_keys: Tensor
    absent: Tensor

    def select(self, drafts: Tensor | slice) -> "Memory":
        if isinstance(drafts, slice):
            return Memory(*(part[drafts] for part in self))
        return Memory(*(part.index_select(0, drafts) for part in self))


class Encoding(NamedTuple):
    """Whatever does not change while a batch is decoded. Buffers are (draft * position, width)."""

    buffer: Tensor
    attend_buffer: Tensor
    decide_buffer: Tensor
    memory: Memory
    copy_keys: Tensor
    objects: Tensor
    start: Tensor


class Reading(NamedTuple):
    buffer: Tensor  # (draft, position, width)
    in_draft: Tensor
    rows: Tensor  # of all drafts, end to end
    in_memory: Tensor  # (draft, row)
    start: Tensor

    def padded(self, values: Tensor) -> Tensor:
        """From a value for each of `rows` to (draft, row)."""
        shape = self.in_memory.shape + values.shape[1:]
        return values.new_zeros(shape).index_put((self.in_memory,), values)


Kind = TypeVar("Kind", bound="Reader")


class Reader(nn.Module):
    """The buffer, the memory and the stream's start, which the baselines have too."""

    def __init__(self, words: int, sizes: Sizes) -> None:
        super().__init__()
        e, b, s = sizes.embedding, sizes.buffer, sizes.stream
        self.sizes = sizes
        self.embedding = nn.Embedding(words, e)
        self.memory = nn.Linear(3 * e, b)
        self.buffer = nn.LSTM(e, b // 2, sizes.layers, batch_first=True, bidirectional=True)
        self.start = nn.Linear(2 * b, s)
        self.dropout = nn.Dropout(0.1)

    @classmethod
    def from_tensors(cls: type[Kind], tensors: Tensors) -> Kind:
        layers = sum(name.startswith("buffer.weight_hh") for name in tensors) // 2
        try:
            words, embedding = tensors["embedding.weight"].shape
            sizes = Sizes(
                embedding, len(tensors["memory.weight"]), len(tensors["start.weight"]), layers
            )
            make: Callable[..., Kind] = cls
            network = make(words, len(tensors["word.weight"]), sizes)
            network.load_state_dict({name: torch.tensor(value) for name, value in tensors.items()})
        except (KeyError, ValueError, RuntimeError) as error:
            raise ModelError(f"the weights do not fit the network: {error}") from None
        return network

    def read(self, inputs: Inputs) -> Reading:
        embedded = self.dropout(self.embedding(inputs.words))
        buffer = read_both_ways(self.buffer, embedded, inputs.lengths)
        in_draft = torch.arange(buffer.shape[1], device=buffer.device) < inputs.lengths[:, None]
        buffer_mean = (buffer * in_draft[..., None]).sum(1) / inputs.lengths[:, None]

        offsets = inputs.predicate_lengths.cumsum(0) - inputs.predicate_lengths
        predicates = functional.embedding_bag(inputs.predicates, self.embedding.weight, offsets)
        parts = [self.embedding(inputs.subjects), predicates, self.embedding(inputs.objects)]
        rows = self.memory(torch.cat(parts, 1)).tanh()
        counts = inputs.row_counts[:, None]
        in_memory = torch.arange(int(counts.max()), device=rows.device) < counts
        reading = Reading(buffer, in_draft, rows, in_memory, buffer_mean)
        means = torch.cat([buffer_mean, reading.padded(rows).sum(1) / counts], 1)
        return reading._replace(start=self.start(means).tanh())


class Network(Reader):
    def __init__(self, words: int, writable: int, sizes: Sizes) -> None:
        super().__init__(words, sizes)
        e, b, s = sizes.embedding, sizes.buffer, sizes.stream
        self.attend = nn.Linear(s + 2 * b, b, bias=False)
        self.attention_vector = nn.Linear(b, 1, bias=False)
        self.decide = nn.Linear(s + 2 * b, s)
        self.action = nn.Linear(s, 3, bias=False)
        self.stream = nn.LSTMCell(2 * b, s)
        self.feed = nn.Linear(e, b, bias=False)
        self.word = nn.Linear(s, writable, bias=False)
        self.copy = nn.Linear(s + b, b, bias=False)
        self.copy_vector = nn.Linear(b, 1, bias=False)
        self.gate = nn.Linear(s, 1)
        nn.init.normal_(self.embedding.weight, std=0.5)

    def split(self, layer: nn.Linear) -> tuple[Tensor, ...]:
        """A layer's weight, divided into the columns for each part of its input."""
        parts = (layer.in_features - self.sizes.stream) // self.sizes.buffer
        return layer.weight.split([self.sizes.stream] + [self.sizes.buffer] * parts, 1)  # type: ignore[no-any-return]

    def encode(self, inputs: Inputs) -> Encoding:
        reading = self.read(inputs)
        buffer, rows, padded = reading.buffer.flatten(0, 1), reading.rows, reading.padded
        _, attend_buffer, attend_memory = self.split(self.attend)
        return Encoding(
            buffer,
            buffer @ attend_buffer.T,
            functional.linear(buffer, self.split(self.decide)[1], self.decide.bias),
            Memory(padded(rows), padded(rows @ attend_memory.T), reading.in_memory.float().log()),
            padded(rows @ self.split(self.copy)[1].T),
            padded(inputs.objects),
            reading.start,
        )

    def context(self, query: Tensor, memory: Memory) -> Tensor:
        """c, from the stream's and the buffer's share of the attention's input."""
        scores = (query[:, None] + memory.attend_keys).tanh() @ self.attention_vector.weight[0]
        return ((scores + memory.absent).softmax(1)[..., None] * memory.rows).sum(1)

    def decision(
        self, encoding: Encoding, stream: Tensor, heads: Tensor, memory: Memory
    ) -> tuple[Tensor, Tensor]:
        """c and z, for streams at the buffer positions `heads`."""
        query = encoding.attend_buffer.index_select(0, heads)
        context = self.context(query.addmm(stream, self.split(self.attend)[0].T), memory)
        from_stream, _, from_context = self.split(self.decide)
        z = encoding.decide_buffer.index_select(0, heads).addmm(stream, from_stream.T)
        return context, z.addmm(context, from_context.T).tanh()

    def word_chances(self, encoding: Encoding, z: Tensor, drafts: Tensor) -> tuple[Tensor, Tensor]:
        """The two terms of P(y): by writable word, and by memory row. The null row gets none."""
        query = z @ self.split(self.copy)[0].T
        keys = encoding.copy_keys.index_select(0, drafts)
        scores = (query[:, None] + keys).tanh() @ self.copy_vector.weight[0]
        copied = (scores + encoding.memory.absent[drafts]).softmax(1)
        gate = self.gate(z).sigmoid()
        return gate * self.word(z).softmax(1), (1 - gate) * functional.pad(copied[:, 1:], (1, 0))
