"""The reader's two networks in PyTorch. `checking/reader` runs the same weights without it."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from factsum.checking.reader.features import Features
from factsum.checking.reader.proposer import RIVALRIES
from factsum.checking.reader.questions import Question, Role, Verdict
from factsum.models.folder import Tensors
from factsum.training.reader.frozen import LowRank

MEMBERS = 3  # each leaves out a third of the documents, on which it then proposes as on new ones
_TOWER, _HIDDEN, _AGAIN, _HEAD = 40, 64, 24, 128
_PIECES_AT_ONCE = 600
_ANSWERING = 0.25  # the first weight of a question-answering margin, which runs to about 15


class _Linear(nn.Module):
    """One layer of each member."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.randn(MEMBERS, inputs, outputs) * (2 * inputs) ** -0.5)
        self.bias = nn.Parameter(torch.zeros(MEMBERS, 1, outputs))

    def forward(self, inputs: Tensor) -> Tensor:
        return torch.baddbmm(self.bias, inputs.expand(MEMBERS, -1, -1), self.weight)


class ProposerNetwork(nn.Module):
    def __init__(self, like: Features) -> None:
        super().__init__()
        self.mention = _Linear(like.mentions.shape[1], _TOWER)
        self.claim = _Linear(like.claims.shape[1], _TOWER)
        self.pair = _Linear(like.pairs.shape[1], _HIDDEN)
        self.of_mention, self.of_claim, self.product = (_Linear(_TOWER, _HIDDEN) for _ in range(3))
        self.first, self.again = _Linear(_HIDDEN, 1), _Linear(_HIDDEN, _AGAIN)
        self.rivals, self.second = _Linear(RIVALRIES, _AGAIN), _Linear(_AGAIN, 1)
        self.drop = nn.Dropout(0.15)
        nn.init.constant_(self.first.bias, -3)

    def forward(self, features: Features) -> tuple[Tensor, Tensor]:
        """The logits of the first scoring and of the second, by member and pair."""
        mentions, claims, pairs, mention, claim = map(torch.from_numpy, features)
        mentions = self.drop(self.mention(mentions).relu())
        claims = self.drop(self.claim(self.drop(claims)).relu())
        hidden = (
            self.pair(pairs)
            + self.of_mention(mentions).index_select(1, mention)
            + self.of_claim(claims).index_select(1, claim)
            + self.product(mentions.index_select(1, mention) * claims.index_select(1, claim))
        ).relu()
        first = self.first(hidden)[..., 0]
        columns = [likely := first.sigmoid()]
        for owners, count in ((mention, mentions.shape[1]), (claim, claims.shape[1])):
            for own in (likely, likely * pairs[:, 0]):
                totals = own.new_zeros(MEMBERS, count).index_add(1, owners, own)
                columns.append((totals.index_select(1, owners) - own).clamp(max=2))
        second = self.again(hidden) + self.rivals(torch.stack(columns, -1))
        return first, first + self.second(second.relu())[..., 0]


def joined(parts: Sequence[Features]) -> Features:
    """Several passages as one."""
    mentions, claims = (np.cumsum([0, *(len(part[at]) for part in parts)]) for at in (0, 1))
    return Features(
        np.concatenate([part.mentions for part in parts]),
        np.concatenate([part.claims for part in parts]),
        np.concatenate([part.pairs for part in parts]),
        np.concatenate([part.mention + mentions[at] for at, part in enumerate(parts)]),
        np.concatenate([part.claim + claims[at] for at, part in enumerate(parts)]),
    )


class RereaderNetwork(nn.Module):
    def __init__(self, encoder: Any, rank: int = 0, frozen: torch.dtype = torch.float32) -> None:
        """`encoder` is a model of the transformers library. It gets a token type for each role.

        With a `rank`, its own weights are `frozen` in that type, and changes to them are learned.
        """
        super().__init__()
        embeddings, width = encoder.embeddings, encoder.config.hidden_size
        if rank:
            encoder.requires_grad_(False)
            for name, module in list(encoder.encoder.named_modules()):
                if isinstance(module, nn.Linear):
                    encoder.encoder.set_submodule(name, LowRank(module, rank, frozen))
                elif isinstance(module, nn.LayerNorm):
                    module.requires_grad_(True)
                elif isinstance(module, nn.Dropout):
                    module.p = 0.0
        types = embeddings.token_type_embeddings.weight.detach()
        rows = [min(role, 1, len(types) - 1) for role in Role]
        embeddings.token_type_embeddings = nn.Embedding.from_pretrained(types[rows], freeze=False)
        embeddings.word_embeddings.requires_grad_(False)
        encoder.config.type_vocab_size, encoder.pooler = len(Role), None
        # On a processor, the fused attention and its dropout take longer than all the rest.
        encoder.set_attn_implementation("eager")
        for layer in encoder.encoder.layer:
            layer.attention.self.dropout.p = 0.0
        self.encoder = encoder
        self.head = nn.Sequential(
            nn.Linear(3 * width, _HEAD), nn.ReLU(), nn.Linear(_HEAD, len(Verdict))
        )

    def start_from_answers(self, answering: Tensor) -> None:
        """Begin as the margin of a question-answering head, whose rows score starts and ends.

        Two hidden units carry it, one for each sign.
        """
        start, end = answering
        margin = torch.cat([-start - end, start, end])
        hidden, output = (layer for layer in self.head if isinstance(layer, nn.Linear))
        with torch.no_grad():
            hidden.weight[:2], hidden.bias[:2] = torch.stack([margin, -margin]), 0
            output.weight[:] *= 0.1
            output.weight[:, :2] = 0
            output.weight[Verdict.STATES, :2] = torch.tensor([_ANSWERING, -_ANSWERING])

    def learned(self) -> Tensors:
        """The weights that training changes, by the names that a stored reader has for them."""
        return {
            name.removeprefix("encoder."): weight.detach().cpu().half().float().numpy()
            for name, weight in self.named_parameters()
            if weight.requires_grad
        }

    def forward(self, questions: Sequence[Question]) -> Tensor:
        """The margin of every answer, in order. Questions of like length are read together."""
        order = sorted(range(len(questions)), key=lambda at: -len(questions[at].ids))
        states: dict[int, Tensor] = {}
        while order:
            count = max(1, _PIECES_AT_ONCE // len(questions[order[0]].ids))
            group, order = order[:count], order[count:]
            states |= zip(group, self._answers([questions[at] for at in group]), strict=True)
        margins: Tensor = self.head(torch.cat([states[at] for at in range(len(questions))]))
        verdicts = [verdict for question in questions for verdict in question.verdicts]
        return margins[range(len(verdicts)), verdicts].float()

    def _answers(self, questions: list[Question]) -> Sequence[Tensor]:
        device, longest = next(self.parameters()).device, len(questions[0].ids)

        def padded(rows: list[tuple[int, ...]], fill: int = 0) -> Tensor:
            return torch.tensor(
                [(*row, *[fill] * (longest - len(row))) for row in rows], device=device
            )

        places = [
            [row * longest + at for at in (0, *answer)]
            for row, question in enumerate(questions)
            for answer in question.answers
        ]

        def keep_places(module: Any, inputs: Any, outputs: Any) -> Any:
            """After the last attention, no other piece has a say."""
            chosen = torch.tensor(places, device=device)
            return functional.embedding(chosen, outputs[0].flatten(0, 1)), *outputs[1:]

        with self.encoder.encoder.layer[-1].attention.register_forward_hook(keep_places):
            states = self.encoder(
                input_ids=padded([q.ids for q in questions], self.encoder.config.pad_token_id or 0),
                token_type_ids=padded([q.roles for q in questions]),
                attention_mask=padded([(1,) * len(q.ids) for q in questions]),
            ).last_hidden_state
        return torch.split(states.flatten(1), [len(question.answers) for question in questions])
