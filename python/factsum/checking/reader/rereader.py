"""The encoder of a reader: it gives each likely pair a margin, from the pair's sentence."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from factsum.checking.reader.pairs import Pair, Pairing
from factsum.checking.reader.questions import Question, Questioner
from factsum.checking.reader.vectors import Floats
from factsum.models.encoder import Encoder
from factsum.models.folder import StoredModel, Tensors
from factsum.models.hub import load_pretrained

if TYPE_CHECKING:
    from tokenizers import Tokenizer

DOWN, UP = ".down", ".up"  # end the names of the two factors of a low-rank change
_QUESTIONS_AT_ONCE = 256

Margins = dict[tuple[object, ...], Floats]  # of the questions that a draft's versions have raised


class Rereader:
    def __init__(self, stored: StoredModel, tokenizer: "Tokenizer", threads: int) -> None:
        """The reader holds its whole encoder, or names a `base` and holds its changes to that."""
        config, tensors = stored.config, stored.tensors
        if "base" in config:
            base = load_pretrained(config["base"]["model"], config["base"]["revision"])
            _change(base.tensors, tensors)
            self._encoder, self._tokenizer = base.encoder(threads), base.tokenizer
            self._tokenizer.encode_special_tokens = True  # a text's "</s>" is only text
        else:
            self._encoder, self._tokenizer = Encoder(config["encoder"], tensors, threads), tokenizer
        self._form = config["question"]
        self._head = {name: own for name, own in tensors.items() if name.startswith("head.")}

    def margins(self, pairing: Pairing, pairs: Sequence[Pair], known: Margins) -> list[float]:
        if not pairs:
            return []
        questioner = Questioner(pairing, self._tokenizer, self._encoder.longest, self._form)
        questions = questioner.ask(pairs)
        fresh = list({_key(q): q for q in questions if _key(q) not in known}.values())
        for first in range(0, len(fresh), _QUESTIONS_AT_ONCE):
            batch = fresh[first : first + _QUESTIONS_AT_ONCE]
            states = self._encoder.states([q.ids for q in batch], [q.roles for q in batch])
            known |= {_key(q): self._answer(q, own) for q, own in zip(batch, states, strict=True)}
        found: dict[int, float] = {}
        for question in questions:
            found |= dict(zip(question.pairs, known[_key(question)].tolist(), strict=True))
        return [found[at] for at in range(len(pairs))]

    def _answer(self, question: Question, states: Floats) -> Floats:
        """From the states of the opening piece, and of each mention's first and last."""
        head, places = self._head, [(0, *answer) for answer in question.answers]
        hidden = states[np.array(places)].reshape(len(places), -1) @ head["head.0.weight"].T
        outputs = np.maximum(hidden + head["head.0.bias"], 0) @ head["head.2.weight"].T
        margins: Floats = (outputs + head["head.2.bias"])[range(len(places)), question.verdicts]
        return margins


def _key(question: Question) -> tuple[object, ...]:
    return question.ids, question.roles, *question.answers, *question.verdicts


def _change(base: Tensors, changes: Tensors) -> None:
    """A pair of factors is added to its matrix; any other tensor takes the place of the base's."""
    for name, tensor in changes.items():
        if name.endswith(DOWN):
            layer = name.removesuffix(DOWN)
            base[f"{layer}.weight"] = base[f"{layer}.weight"] + changes[layer + UP] @ tensor
        elif name in base:
            base[name] = tensor
