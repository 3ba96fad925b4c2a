"""An LSTM encoder-decoder with attention and copying, over FactEditor's buffer and memory.

attend    a_i ~ exp(b_i . W_x s),  c_x = sum_i a_i b_i;  likewise a_j and c_t over the memory
decide    z = tanh(W_z [s; c_x; c_t] + b_z),  g = softmax(W_g z + b_g)
word      P(y) = g_1 softmax(W_y z)[y] + g_2 sum of a_i where x_i = y + g_3 sum of a_j where o_j = y
advance   s = LSTM([e(y); c_x; c_t], s)

An unmasked model copies from the memory alone: g_2 is 0.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from factsum.training.editor.baselines.inputs import Source
from factsum.training.editor.network import Inputs, Reader, Sizes

_SPARE_WORDS = 30  # an output may be this much longer than twice its source


class Encoding(NamedTuple):
    """Each is (example, place, ...). The places are the draft's, then the memory's."""

    buffer: Tensor
    rows: Tensor
    absent: Tensor
    symbols: Tensor

    def select(self, examples: Tensor | slice) -> "Encoding":
        return Encoding(*(part[examples] for part in self))


def _padded(rows: Sequence[Sequence[int]], fill: int = 0) -> Tensor:
    table = np.full((len(rows), max(map(len, rows))), fill, np.int64)
    for at, row in enumerate(rows):
        table[at, : len(row)] = row
    return torch.from_numpy(table)


class EncoderDecoder(Reader):
    def __init__(self, words: int, writable: int, sizes: Sizes) -> None:
        super().__init__(words, sizes)
        e, b, s = sizes.embedding, sizes.buffer, sizes.stream
        self.stream = nn.LSTMCell(e + 2 * b, s)
        self.attend = nn.Linear(s, 2 * b, bias=False)
        self.decide = nn.Linear(s + 2 * b, s)
        self.word = nn.Linear(s, writable, bias=False)
        self.gate = nn.Linear(s, 3)
        self.copies_draft = True
        nn.init.normal_(self.embedding.weight, std=0.5)

    def loss(self, sources: Sequence[Source], targets: Sequence[list[int]]) -> Tensor:
        """-sum(log P(y)), averaged over the examples."""
        order = sorted(range(len(sources)), key=lambda at: -len(targets[at]))
        encoding, stream, feeds = self._encode([sources[at] for at in order])
        wanted = _padded([targets[at] for at in order], -1)
        real = (wanted >= 0).T
        owners = real.nonzero()[:, 1]  # by time, so the examples still running are a prefix
        symbols, running = wanted.T[real], real.sum(1).tolist()
        words = self.dropout(self._embed(symbols, feeds, owners)).split(running)
        cell, live, states, weights = torch.zeros_like(stream), encoding, [], []
        for size, word, going_on in zip(running, words, [*running[1:], 0], strict=True):
            if size < len(live.buffer):
                live = live.select(slice(size))
            context, attention = self._attend(stream, live)
            states.append(torch.cat([stream, context], 1))
            weights.append(attention)
            if going_on:
                fed = torch.cat([word, context], 1)[:going_on]
                stream, cell = self.stream(fed, (stream[:going_on], cell[:going_on]))
        generated, copied = self._chances(torch.cat(states), torch.cat(weights), encoding)
        writable = self.word.out_features
        chance = generated.gather(1, symbols.clamp(max=writable - 1)[:, None])[:, 0]
        matching = encoding.symbols[owners] == symbols[:, None]
        chance = chance * (symbols < writable) + (copied * matching).sum(1)
        return -(chance + 1e-12).log().sum() / len(sources)

    @torch.inference_mode()
    def decode(self, sources: Sequence[Source], end: int) -> list[list[int]]:
        """Each example's likeliest symbol at every step, up to the symbol `end`."""
        encoding, stream, feeds = self._encode(sources)
        cell = torch.zeros_like(stream)
        owners, outputs = torch.arange(len(sources)), [list[int]() for _ in sources]
        limits = 2 * (encoding.absent == 0).sum(1) + _SPARE_WORDS
        for step in range(int(limits.max()) + 1):
            context, attention = self._attend(stream, encoding)
            generated, copied = self._chances(torch.cat([stream, context], 1), attention, encoding)
            chances = nn.functional.pad(generated, (0, feeds.shape[1]))
            symbols = chances.scatter_add_(1, encoding.symbols, copied).argmax(1)
            left = ((symbols != end) & (limits[owners] > step)).nonzero()[:, 0]
            if not len(left):
                break
            if len(left) < len(owners):
                owners, symbols, encoding = owners[left], symbols[left], encoding.select(left)
                stream, cell, context = stream[left], cell[left], context[left]
            for owner, symbol in zip(owners.tolist(), symbols.tolist(), strict=True):
                outputs[owner].append(symbol)
            fed = torch.cat([self._embed(symbols, feeds, owners), context], 1)
            stream, cell = self.stream(fed, (stream, cell))
        return outputs

    def _encode(self, sources: Sequence[Source]) -> tuple[Encoding, Tensor, Tensor]:
        """The encoding, the decoder's first state, and the ids of the symbols that are copied."""
        reading = self.read(Inputs.of([source.inputs for source in sources]))
        sides = ([s.draft_symbols for s in sources], [s.row_symbols for s in sources])
        encoding = Encoding(
            reading.buffer,
            reading.padded(reading.rows),
            torch.cat([reading.in_draft, reading.in_memory], 1).float().log(),
            torch.cat([_padded(side) for side in sides], 1),
        )
        return encoding, reading.start, _padded([[*s.copyable.values()] for s in sources])

    def _embed(self, symbols: Tensor, feeds: Tensor, owners: Tensor) -> Tensor:
        local = symbols - self.word.out_features
        words = torch.where(local < 0, symbols, feeds[owners, local.clamp(min=0)])
        return self.embedding(words)  # type: ignore[no-any-return]

    def _attend(self, stream: Tensor, encoding: Encoding) -> tuple[Tensor, Tensor]:
        """[c_x; c_t], and the weights on the draft's places and then on the memory's."""
        sides = encoding.buffer, encoding.rows
        absent = encoding.absent.split([side.shape[1] for side in sides], 1)
        queries = self.attend(stream)[:, None].chunk(2, 2)
        weights = [
            ((query * side).sum(2) + lacking).softmax(1)
            for query, side, lacking in zip(queries, sides, absent, strict=True)
        ]
        contexts = [(w[..., None] * side).sum(1) for w, side in zip(weights, sides, strict=True)]
        return torch.cat(contexts, 1), torch.cat(weights, 1)

    def _chances(self, state: Tensor, weights: Tensor, encoding: Encoding) -> tuple[Tensor, Tensor]:
        """The terms of P(y): by writable word, and by place. The null row gets none."""
        z = self.decide(self.dropout(state)).tanh()
        barred = z.new_tensor([0, 0 if self.copies_draft else -torch.inf, 0])
        gate, length = (self.gate(z) + barred).softmax(1), encoding.buffer.shape[1]
        from_draft, from_rows = weights[:, :length], weights[:, length + 1 :]
        copied = [gate[:, 1:2] * from_draft, nn.functional.pad(gate[:, 2:] * from_rows, (1, 0))]
        return gate[:, :1] * self.word(z).softmax(1), torch.cat(copied, 1)
