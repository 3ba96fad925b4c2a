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
    """A score of a system's outputs.

    Attributes:
        score: The figure, from 0 to 100.
        signature: The name of the variant, to quote beside the figure.
    """

    score: float
    signature: str


@dataclass(frozen=True)
class Sari(Score):
    """A `Score` with SARI's three parts, each from 0 to 100.

    Attributes:
        keep: The F1 of the n-grams that are kept.
        add: The F1 of those that are added.
        delete: The F1 of those that are deleted.
    """

    keep: float
    add: float
    delete: float


@dataclass(frozen=True)
class Fidelity(Score):
    """A `Score` that is the F1 of these two, each from 0 to 100.

    Attributes:
        precision: The share of the outputs' entities that their references have.
        recall: The share of the references' entities that the outputs have.
    """

    precision: float
    recall: float


def bleu(outputs: Texts, references: Texts) -> Score:
    """Corpus-level BLEU-4 on the tokens as given, by sacrebleu, without smoothing.

    If every output is shorter than four tokens, only the orders that occur count.

    Args:
        outputs: A system's texts. Each is a list of tokens, or a string that is split at spaces.
        references: The right text for each output.
    """
    import sacrebleu

    ours, theirs = (
        [" ".join(text) for text in side] for side in _sides(outputs=outputs, references=references)
    )
    metric = sacrebleu.BLEU(tokenize="none", smooth_method="none", force=True, effective_order=True)
    score = metric.corpus_score(ours, [theirs]).score if ours != theirs else 100.0
    return Score(score, f"bleu|level:corpus|tok:none|smooth:none|sacrebleu:{sacrebleu.__version__}")


def exact_match(outputs: Texts, references: Texts) -> Score:
    """The share of outputs that equal their reference, token for token.

    Args:
        outputs: A system's texts. Each is a list of tokens, or a string that is split at spaces.
        references: The right text for each output.
    """
    ours, theirs = _sides(outputs=outputs, references=references)
    same = sum(a == b for a, b in zip(ours, theirs, strict=True))
    return Score(100 * same / len(ours), "exact|unit:tokens|case:kept")


def sari(drafts: Texts, outputs: Texts, references: Texts) -> Sari:
    """SARI, which scores what an edit keeps, adds and deletes.

    It uses sets of 1- to 4-grams, F1 for all three parts, and 0/0 = 1. It is the examples' mean.

    Args:
        drafts: The texts before editing. Each is a list of tokens, or a string that is split at
            spaces.
        outputs: A system's revision of each draft.
        references: The right revision of each draft.
    """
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
    """How well the outputs' distinct entities match those of their references.

    The counts are summed over the corpus.

    Args:
        outputs: A system's texts. Each is a list of tokens, or a string that is split at spaces.
        references: The right text for each output.
        entities: The tokens that count as entities.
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
