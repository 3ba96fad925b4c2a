"""From a question to the set of sentences that is likeliest to answer it."""

import itertools

import numpy as np

from factsum.errors import ModelError
from factsum.io.files import PathLike
from factsum.models.folder import load_model
from factsum.summarization.limits import Limits
from factsum.summarization.meanings import Floats, SentenceEncoder, open_encoder
from factsum.summarization.paraphrases import Paraphrases
from factsum.summarization.picking import Picker
from factsum.summarization.questions.features import read
from factsum.summarization.questions.mix import Mix
from factsum.summarization.questions.passages import Passages
from factsum.summarization.questions.rereading import open_rereader
from factsum.summarization.questions.terms import terms_of
from factsum.summarization.source import Source
from factsum.summarization.stages import Choice

# The least chance that is worth its words, as a share of the best sentence's.
_FLOOR, _FLOOR_UNDER_A_CAP = 0.25, 0.01
_MOST = 3  # sentences that answer, if no limit is given
_TRUST = 0.25  # the weight of a second reading's scores, beside the mix's logits
_PASSED_ON = 0.25  # of a sentence's chance, to the passages about what it names
_NAMERS = 3  # the best sentences, which pass some on


class Ranker:
    def __init__(self, model: PathLike) -> None:
        stored = load_model(model, "ranker")
        second = stored.config.get("second_reading")
        try:
            self._mix, self._encoder = Mix(stored.tensors), _encoder_in(stored.config, "it")
            self._rereader = None if second is None else _encoder_in(second, "its second_reading")
        except ModelError as error:
            raise ModelError(f"cannot load ranker {model}: {error}") from None

    def encoder(self, threads: int) -> SentenceEncoder:
        return open_encoder(*self._encoder, threads)

    def answers(self, question: str, source: Source, threads: int) -> "Answers":
        encoder, (passages, indices) = self.encoder(threads), Passages.of(source)
        rereader = open_rereader(*self._rereader, threads) if self._rereader else None
        scores, vectors = np.zeros(len(source.texts)), {}
        if indices:
            reading = read(question, passages, encoder)
            chances = self._mix.chances(reading.features)
            if rereader:
                chances *= np.exp(_TRUST * rereader.evidence(question, passages, chances))
            scores[indices] = _followed(question, passages, chances)
            vectors = dict(zip(indices, reading.vectors, strict=True))
        return Answers(scores.tolist(), Paraphrases(source.texts, encoder, vectors))


def _encoder_in(config: object, owner: str) -> tuple[str, str | None]:
    own = config if isinstance(config, dict) else {}
    name, revision = own.get("frozen_encoder"), own.get("revision")
    if not isinstance(name, str) or not isinstance(revision, str | None):
        raise ModelError(f"{owner} needs a 'frozen_encoder': a folder, or an id with a 'revision'")
    return name, revision


class Answers:
    def __init__(self, scores: list[float], paraphrases: Paraphrases) -> None:
        self._scores, self._paraphrases = scores, paraphrases

    def choose(self, source: Source, limits: Limits) -> Choice:
        scores = self._scores
        picker = Picker(source, limits, scores, self._paraphrases)
        candidates = iter(picker.candidates())
        if limits.count(len(scores)) is None:
            best = [*itertools.islice(candidates, 1)]
            least = sum(scores[i] for i in best) * (_FLOOR_UNDER_A_CAP if limits.capped else _FLOOR)
            others = itertools.takewhile(lambda index: scores[index] >= least, candidates)
            candidates = itertools.chain(best, others)
            candidates = itertools.islice(candidates, None if limits.capped else _MOST)
        chosen = picker.pick(candidates, lambda own: sum(scores[index] for index in sorted(own)))
        return Choice(chosen, scores)


def _followed(question: str, passages: Passages, chances: Floats) -> Floats:
    """An answer may lie a step further: in the passage about something that a good sentence names.

    "Where was the founder of Acme born?" needs "Ann Roy founded Acme", and then Ann Roy's passage.
    """
    asked, result = set(terms_of(question)), chances.copy()
    spans = [range(at, at + n) for at, n in zip(passages.firsts, passages.sizes, strict=True)]
    for namer in np.argsort(-chances, kind="stable")[:_NAMERS].tolist():
        own = next(s for s, span in zip(passages.subjects, spans, strict=True) if namer in span)
        new = set(passages.terms[namer]) - asked - own
        named = [
            index
            for subject, span in zip(passages.subjects, spans, strict=True)
            if subject & new and 3 * len(subject & set(passages.terms[namer])) >= 2 * len(subject)
            for index in span
        ]
        if named and (total := chances[named].sum()):
            result[named] += _PASSED_ON * chances[namer] * chances[named] / total
    return np.asarray(result / result.sum(), np.float32)
