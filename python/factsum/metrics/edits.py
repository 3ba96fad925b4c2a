"""The scores of FactEditor's paper. A text is a list of tokens, or a string split at spaces."""

import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from factsum._arguments import as_strings, as_tuple
from factsum.errors import InputError

Texts = Iterable[str | Sequence[str]]
_ORDERS = (1, 2, 3, 4)


@dataclass(frozen=True)
class Score:
    score: float  # from 0 to 100, as are the other figures
    signature: str  # names the variant


@dataclass(frozen=True)
class Sari(Score):
    keep: float
    add: float
    delete: float


@dataclass(frozen=True)
class Fidelity(Score):
    precision: float
    recall: float


def bleu(outputs: Texts, references: Texts) -> Score:
    """Corpus-level BLEU-4 on the tokens as given, by sacrebleu, without smoothing.

    If every output is shorter than four tokens, only the orders that occur count.
    """
    import sacrebleu

    ours, theirs = (
        [" ".join(text) for text in side] for side in _sides(outputs=outputs, references=references)
    )
    metric = sacrebleu.BLEU(tokenize="none", smooth_method="none", force=True, effective_order=True)
    score = metric.corpus_score(ours, [theirs]).score if ours != theirs else 100.0
    return Score(score, f"bleu|level:corpus|tok:none|smooth:none|sacrebleu:{sacrebleu.__version__}")


def exact_match(outputs: Texts, references: Texts) -> Score:
    """The share of outputs that equal their reference, token for token."""
    ours, theirs = _sides(outputs=outputs, references=references)
    same = sum(a == b for a, b in zip(ours, theirs, strict=True))
    return Score(100 * same / len(ours), "exact|unit:tokens|case:kept")


def sari(drafts: Texts, outputs: Texts, references: Texts) -> Sari:
    """SARI on sets of 1- to 4-grams, with F1 for all three parts and 0/0 = 1, by example."""
    parts: tuple[list[float], ...] = ([], [], [])
    for texts in zip(*_sides(drafts=drafts, outputs=outputs, references=references), strict=True):
        for n in _ORDERS:
            draft, ours, theirs = (
                set(zip(*(t[i:] for i in range(n)), strict=False)) for t in texts
            )
            parts[0].append(_overlap(ours & draft, theirs & draft))
            parts[1].append(_overlap(ours - draft, theirs - draft))
            parts[2].append(_overlap(draft - ours, draft - theirs))
    keep, add, delete = (100 * math.fsum(part) / len(part) for part in parts)
    signature = "sari|ngrams:sets,1-4|delete:f1|0/0:1|mean:examples"
    return Sari((keep + add + delete) / 3, signature, keep, add, delete)


def fidelity(outputs: Texts, references: Texts, entities: Collection[str]) -> Fidelity:
    """Precision, recall and F1 (`score`) of an output's entities against its reference's.

    `entities` are the tokens that count as one. The counts are summed over the corpus.
    """
    known = set(as_strings("entities", list(entities) if isinstance(entities, set) else entities))
    shared = written = wanted = 0
    for texts in zip(*_sides(outputs=outputs, references=references), strict=True):
        ours, theirs = (known.intersection(text) for text in texts)
        shared += len(ours & theirs)
        written += len(ours)
        wanted += len(theirs)
    score, precision, recall = (
        100 * part / whole if whole else 100.0
        for part, whole in ((2 * shared, written + wanted), (shared, written), (shared, wanted))
    )
    return Fidelity(score, "fidelity|entities:sets|against:reference|mean:micro", precision, recall)


def _overlap(ours: set[tuple[str, ...]], theirs: set[tuple[str, ...]]) -> float:
    return 2 * len(ours & theirs) / (len(ours) + len(theirs)) if ours or theirs else 1.0


def _sides(**sides: Texts) -> list[list[tuple[str, ...]]]:
    tokens = [
        [
            tuple(text.split()) if isinstance(text, str) else as_strings(f"{name}[{index}]", text)
            for index, text in enumerate(as_tuple(name, texts))
        ]
        for name, texts in sides.items()
    ]
    if len(set(map(len, tokens))) > 1:
        counts = (f"{len(side)} {name}" for name, side in zip(sides, tokens, strict=True))
        raise InputError(" but ".join(counts))
    if not tokens[0]:
        raise InputError("there are no texts to score")
    return tokens
