"""RougeScorer, with the arguments and the results of rouge-score's."""

import warnings
from collections.abc import Hashable, Iterable, Sequence
from typing import Any

from factsum import _core
from factsum.errors import FactsumWarning, InputError
from factsum.metrics.pitfalls import warn_of_lost_letters, warn_of_unsplit_sentences
from factsum.metrics.rouge import type_code
from factsum.rouge_score import scoring, tokenizers
from factsum.rouge_score.tokenize import as_str
from factsum.text.alignment import Action, align
from factsum.text.sentences import split_sentences


class RougeScorer(scoring.BaseScorer):
    """Scores one pair at a time. For many, `factsum.rouge` is several times faster.

    Args:
        rouge_types: Any of "rouge1" to "rouge9", "rougeL", "rougeLsum" and "rougeSU4".
        use_stemmer: Stem the words with the Porter stemmer.
        split_summaries: Find the sentences for rougeLsum, which otherwise takes one a line.
        tokenizer: An object with a `tokenize(text)` method, which does its own stemming. It may
            take other things than strings, such as lists of tokens, for every type but rougeLsum.
    """

    def __init__(
        self,
        rouge_types: Sequence[str],
        use_stemmer: bool = False,
        split_summaries: bool = False,
        tokenizer: tokenizers.Tokenizer | None = None,
    ) -> None:
        self.rouge_types = rouge_types
        self._tokenizer = tokenizer or tokenizers.DefaultTokenizer(use_stemmer)
        self._split_summaries = split_summaries

    def score(self, target: Any, prediction: Any) -> dict[str, scoring.Score]:
        """The score of each type, by its name.

        Args:
            target: The reference summary.
            prediction: The summary to score.
        """
        names, texts = list(self.rouge_types), [as_str(prediction), as_str(target)]
        tokenizer = self._tokenizer
        if not all(isinstance(text, str) for text in texts):
            if type(tokenizer) in (tokenizers.DefaultTokenizer, tokenizers.UnicodeTokenizer):
                raise InputError(
                    "the target and the prediction must be strings, unless the tokenizer is yours"
                )
            if "rougeLsum" in names:
                raise InputError("rougeLsum needs strings, in which to find the sentences")
        if "rougeLsum" in names and not self._split_summaries:
            warn_of_unsplit_sentences(texts)
        if type(tokenizer) is tokenizers.DefaultTokenizer:
            warn_of_lost_letters(texts, "pass tokenizer=tokenizers.UnicodeTokenizer()")
            if not self._split_summaries:
                return _scores(names, texts, tokenizer.use_stemmer)

        # A tokenizer may treat a whole text and its sentences differently, so it sees both.
        scores: dict[str, scoring.Score] = {}
        if whole := [name for name in names if name != "rougeLsum"]:
            scores |= _scores(whole, self._numbered([[text] for text in texts]), False)
        if "rougeLsum" in names:
            split = _sentences if self._split_summaries else _lines
            scores |= _scores(["rougeLsum"], self._numbered(map(split, texts)), False)
        return {name: scores[name] for name in names}

    def score_multi(self, targets: Iterable[Any], prediction: Any) -> dict[str, scoring.Score]:
        """For each type, the score against the target that gives the highest F1.

        Args:
            targets: The reference summaries.
            prediction: The summary to score.
        """
        scores = [self.score(target, prediction) for target in targets]
        if not scores:
            raise InputError("score_multi needs at least one target")
        return {
            name: max((score[name] for score in scores), key=lambda score: score.fmeasure)
            for name in scores[0]
        }

    def _numbered(self, texts: Iterable[list[str]]) -> list[str]:
        """Each text with a number for every token, which the native tokeniser leaves as it is."""
        numbers: dict[Hashable, str] = {}

        def line(sentence: str) -> str:
            tokens = self._tokenizer.tokenize(sentence)
            return " ".join(numbers.setdefault(token, str(len(numbers))) for token in tokens)

        return ["\n".join(map(line, sentences)) for sentences in texts]


def lcs_ind(ref: Sequence[Hashable], can: Sequence[Hashable]) -> list[int]:
    """The places in `ref` of one longest common subsequence: the one that rougeLsum takes.

    Args:
        ref: The tokens of the reference.
        can: The tokens of the candidate.
    """
    # Its ties are settled from the end, as the aligner's are from the start.
    actions = align([*ref][::-1], [*can][::-1], threads=1)
    own = [action for action in reversed(actions) if action != Action.GEN]
    return [at for at, action in enumerate(own) if action == Action.KEEP]


def _scores(names: list[str], texts: list[str], stem: bool) -> dict[str, scoring.Score]:
    table = _core.rouge(texts[:1], texts[1:], [*map(type_code, names)], stem, False, 1)[0].tolist()
    return {name: scoring.Score(*row[0]) for name, row in zip(names, table, strict=True)}


def _lines(text: str) -> list[str]:
    return [line for line in text.split("\n") if line]


def _sentences(text: str) -> list[str]:
    """By NLTK's Punkt, as in rouge-score, where that is installed with its data."""
    try:
        import nltk

        return list(nltk.sent_tokenize(text))
    except (ImportError, LookupError):
        warnings.warn(
            "split_summaries uses factsum's sentence splitter, because NLTK or its punkt_tab data "
            "is not installed; rougeLsum may differ a little from rouge-score's",
            FactsumWarning,
            stacklevel=3,
        )
        return [sentence.text for sentence in split_sentences(text)]
