"""ROUGE of predictions against references."""

import itertools
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from factsum import _core
from factsum._arguments import as_list, as_strings, as_tuple, require_cpu, thread_count
from factsum.errors import InputError
from factsum.metrics.pitfalls import warn_of_lost_letters, warn_of_unsplit_sentences
from factsum.text.words import separate_words

Text = str | Sequence[str]  # one sentence a line, or a list of sentences

_TYPE_CODES = {f"rouge{n}": n for n in range(1, 10)}
_TYPE_CODES |= {"rougeL": 0, "rougeLsum": -1, "rougeSU4": -2}


@dataclass(frozen=True, eq=False)
class RougeScores:
    """One type of ROUGE. Each array has a value from 0 to 1 for each prediction.

    Attributes:
        precision: The share of the prediction that is in the reference.
        recall: The share of the reference that is in the prediction.
        fmeasure: The harmonic mean of the two, F1.
    """

    precision: NDArray[np.float64]
    recall: NDArray[np.float64]
    fmeasure: NDArray[np.float64]


def rouge(
    predictions: Iterable[Text],
    references: Iterable[Text] | None = None,
    *,
    reference_sets: Iterable[Iterable[Text]] | None = None,
    types: Iterable[str] = ("rouge1", "rouge2", "rougeLsum"),
    stem: bool | str = True,
    wordnet: str | os.PathLike[str] | None = None,
    tokenizer: str = "default",
    device: str = "cpu",
    threads: int | None = None,
) -> dict[str, RougeScores]:
    """Score each prediction against its reference, as the rouge-score package does.

    Args:
        predictions: The summaries. Each is a list of sentences, or a string with one a line.
        references: One reference for each prediction, in the same form.
        reference_sets: In place of `references`, several for each prediction. Each type takes the
            one with the highest F1.
        types: Any of "rouge1" to "rouge9", "rougeL", "rougeLsum" and "rougeSU4".
        stem: True or "porter" for rouge-score's stemmer, "perl" for ROUGE-1.5.5's, or False.
        wordnet: For "perl", the folder of WordNet's adj.exc, adv.exc, noun.exc and verb.exc.
        tokenizer: "default" keeps only a to z and digits. "unicode" keeps every script, and reads
            those without spaces by character.
        device: Only "cpu" is accepted, since this has no GPU kernel.
        threads: How many threads to use. By default, one for each core that the process may use.

    Returns:
        The scores of each type, by its name.
    """
    require_cpu("rouge()", device)
    names, threads = as_strings("types", types), thread_count(threads)
    codes = [type_code(name) for name in names]
    if tokenizer not in ("default", "unicode"):
        raise InputError(f"tokenizer must be 'default' or 'unicode', not {tokenizer!r}")
    if isinstance(stem, str) and stem not in ("porter", "perl"):
        raise InputError(f"stem must be True, False, 'porter' or 'perl', not {stem!r}")
    if (stem == "perl") != (wordnet is not None):
        raise InputError(
            "stem='perl' and wordnet, the folder of WordNet's exception lists, go together"
        )
    if (references is None) == (reference_sets is None):
        raise InputError("give either references or reference_sets")
    predicted = as_texts("predictions", predictions)
    if reference_sets is None:
        sizes, expected = None, as_texts("references", references)
    else:
        sizes, expected = _flattened(reference_sets)
    if len(predicted) != (count := len(expected if sizes is None else sizes)):
        raise InputError(f"{len(predicted)} predictions but {count} references")

    if sizes is not None:
        predicted = [text for text, size in zip(predicted, sizes, strict=True) for _ in range(size)]
    sides, any_script = (predicted, expected), tokenizer == "unicode"
    first, second = ([*map(separate_words, texts)] for texts in sides) if any_script else sides
    if wordnet is None:
        table, one_line, wide = _core.rouge(first, second, codes, bool(stem), any_script, threads)
    else:
        from factsum.metrics.perl_stems import StemNumbers, read_exceptions

        first, second = map(
            StemNumbers(read_exceptions(wordnet), any_script).numbered, (first, second)
        )
        table, one_line, _ = _core.rouge(first, second, codes, False, False, threads)
        wide = [*range(2 * len(first))]  # numbers hide which texts may have lost letters

    if one_line and "rougeLsum" in names:
        warn_of_unsplit_sentences(sides[place % 2][place // 2] for place in one_line)
    if wide and not any_script:
        remedy = "pass tokenizer='unicode' (--tokenizer unicode)"
        warn_of_lost_letters((sides[place % 2][place // 2] for place in wide), remedy)
    results = {}
    for index, name in enumerate(names):
        scores = table[index] if sizes is None else _best_of_each(table[index], sizes)
        results[name] = RougeScores(scores[:, 0], scores[:, 1], scores[:, 2])
    return results


def type_code(name: str) -> int:
    if name not in _TYPE_CODES:
        known = "rouge1 to rouge9, rougeL, rougeLsum or rougeSU4"
        raise InputError(f"unknown ROUGE type {name!r}: use {known}")
    return _TYPE_CODES[name]


def as_text(name: str, text: object) -> str:
    """A text with one sentence a line."""
    if isinstance(text, str):
        return text
    if type(text) is list:
        try:
            return "\n".join(text)
        except TypeError:
            pass  # the check below names the item
    if isinstance(text, bytes) or not isinstance(text, Iterable):
        raise InputError(f"{name} must be a string or a list of them, not {type(text).__name__}")
    return "\n".join(as_strings(name, text))


def as_texts(name: str, texts: object) -> list[str]:
    items = as_list(name, texts)
    if _core.all_strings(items):
        return items
    return [as_text(f"{name}[{index}]", text) for index, text in enumerate(items)]


def _flattened(reference_sets: object) -> tuple[list[int], list[str]]:
    items = enumerate(as_tuple("reference_sets", reference_sets))
    sets = [as_texts(f"reference_sets[{index}]", texts) for index, texts in items]
    sizes = [len(texts) for texts in sets]
    if 0 in sizes:
        raise InputError(f"reference_sets[{sizes.index(0)}] is empty")
    return sizes, list(itertools.chain.from_iterable(sets))


def _best_of_each(scores: NDArray[np.float64], sizes: list[int]) -> NDArray[np.float64]:
    """From each run of rows, the first with the highest F1."""
    counts = np.array(sizes, np.int64)
    order = np.lexsort((-scores[:, 2], np.repeat(np.arange(len(counts)), counts)))
    best: NDArray[np.float64] = scores[order[counts.cumsum() - counts]]
    return best
