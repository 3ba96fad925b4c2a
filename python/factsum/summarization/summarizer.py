"""The pipeline from texts to summaries, around a loaded model."""

import functools
import os
import warnings
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from factsum._arguments import as_tuple, gpu_number, thread_count
from factsum.documents.document import Document
from factsum.documents.opening import as_document
from factsum.errors import FactsumWarning, InputError, ModelError
from factsum.io.files import PathLike
from factsum.models.reloading import Reloadable, pinned, reloadable
from factsum.summarization.collection import Collection
from factsum.summarization.limits import Limits, TokenCap
from factsum.summarization.loading import open_model
from factsum.summarization.overlap import OverlapModel
from factsum.summarization.prose import Prose
from factsum.summarization.questions.asking import checked_question, checked_questions, crowded_out
from factsum.summarization.slips import slips
from factsum.summarization.source import Source
from factsum.summarization.stages import Choice, Model
from factsum.summarization.summaries import (
    JointSummary,
    Summary,
    joint_summary_of,
    located,
    summary_of,
)
from factsum.summarization.wishes import Wishes
from factsum.text.languages import language_code

if TYPE_CHECKING:
    from factsum.summarization.questions.ranker import Ranker

_MOST_AT_ONCE = 128  # documents in a chunk; they share the look-ups of their words

Text = str | Sequence[str] | os.PathLike[str] | Document
Choose = Callable[[Source, Limits], Choice]


class Summarizer(Reloadable):
    """A loaded summarizer, for summarizing many texts.

    Make one with `load`. Several threads may use it at once.
    """

    def __init__(self, model: Model, threads: int, ranker: PathLike = "small") -> None:
        self._model = model
        self._ranker_name = ranker
        self._threads = threads

    @classmethod
    def load(
        cls,
        model: PathLike = "small",
        *,
        device: str = "cpu",
        threads: int | None = None,
        ranker: PathLike = "small",
    ) -> "Summarizer":
        """Load a summarizer.

        Args:
            model: A bundled summarizer such as "small" or "large", a folder or a Hugging Face id. A
                plain encoder becomes an untrained Siamese matcher over the small model's
                candidates.
            device: Where a transformer model runs: "cpu", "cuda" or "cuda:N".
            threads: How many threads to use. By default, one for each core that the process may
                use. For a model that runs on PyTorch, this sets PyTorch's thread count.
            ranker: What takes the place of `model` when there is a query: "small", "large" or a
                folder. It is opened only then.
        """
        gpu_number(device)
        count, ranker = thread_count(threads), pinned(ranker, "ranker")
        return reloadable(
            cls(open_model(model, device, threads and count), count, ranker),
            cls.load,
            model=pinned(model, "summarizer"),
            device=device,
            threads=threads,
            ranker=ranker,
        )

    def summarize_batch(
        self,
        texts: Iterable[Text],
        *,
        query: str | Iterable[str] | None = None,
        sentences: int | None = None,
        max_words: int | None = None,
        max_chars: int | None = None,
        max_tokens: int | None = None,
        count_tokens: Callable[[str], int] | None = None,
        ratio: float | None = None,
        pin: Iterable[int | str] = (),
        exclude: Iterable[int | str] = (),
        language: str = "en",
        format: str | None = None,
        standalone: bool = True,
    ) -> list[Summary]:
        """Summarize each text by itself, as `factsum.summarize` does.

        Args:
            texts: The texts. Each is a string, a list of sentences, a Path or a Document.
            query: One question for all the texts, or a list with one for each.
            sentences: Take exactly this many sentences, or all if there are fewer.
            max_words: Never exceed this many words. A cap wins over a count.
            max_chars: Never exceed this many characters, the joining spaces included.
            max_tokens: Never exceed this many tokens, as `count_tokens` counts them.
            count_tokens: A function from a text to its number of tokens, for `max_tokens`.
            ratio: Take this share of the sentences, from 0 to 1, in place of `sentences`.
            pin: Sentence numbers or phrases to take, in every text.
            exclude: Sentence numbers or phrases never to take, in every text.
            language: A name or a code, such as "German" or "de". It guides the sentence splitting.
            format: The markup of a string: "markdown", "html" or "latex". By default it is plain
                text.
            standalone: Take a sentence that leans on others, as one that starts with "He" or
                "However" does, only together with them.

        Returns:
            One summary for each text, in order.
        """
        tokens, wishes = TokenCap.of(max_tokens, count_tokens), Wishes.of(pin, exclude)
        limits = Limits(sentences, max_words, max_chars, ratio, tokens)
        given, language = as_tuple("texts", texts), language_code(language)
        questions = checked_questions(query, len(given))
        names = [f"texts[{index}]" for index in range(len(given))] if len(given) > 1 else ["text"]
        documents = _documents(given, names, format)
        plain = [documents.get(i, text) for i, text in enumerate(given)]
        size = max(1, min(_MOST_AT_ONCE, len(plain) // (4 * self._threads - 3)))

        notes: dict[int, list[str]] = {}

        def summarize_from(first: int) -> list[Summary]:
            sources, choices, threads = [], [], self._threads // workers
            for index, text in enumerate(plain[first : first + size], first):
                name = names[index]
                source = Source.of(name, text, language, standalone=standalone)
                if questions or tokens:
                    choose = self._chooser(source, questions[index] if questions else None)
                    choice, notes[index] = _chosen(choose, source, limits, wishes, name)
                    notes[index] += crowded_out(source, choice, limits, name) if questions else []
                    choices.append(choice)
                else:
                    source, notes[index] = wishes.apply(source, limits, name)
                notes[index] += slips(name, given[index], source)
                sources.append(source)
            return [
                *map(summary_of, sources, choices or self._model.choose(sources, limits, threads))
            ]

        # Whole chunks go to threads, so that one splits sentences while the others run natively.
        # An encoder has threads of its own, and its chunk would be too slow to wait for at Ctrl-C.
        # The caller's count of tokens may not be safe in several threads.
        firsts = range(0, len(plain), size)
        shared = isinstance(self._model, OverlapModel) and not (questions or tokens)
        workers = max(1, min(self._threads, len(firsts))) if shared else 1
        if workers > 1:
            from concurrent.futures import ThreadPoolExecutor

            with ThreadPoolExecutor(workers) as pool:
                chunks = [*pool.map(summarize_from, firsts)]
        else:
            chunks = [*map(summarize_from, firsts)]
        summaries = [summary for chunk in chunks for summary in chunk]
        for index, summary in enumerate(summaries):
            if limits.capped and not summary.indices and "".join(plain[index]).strip():
                place = f" of texts[{index}]" if len(plain) > 1 else ""
                notes[index].append(_nothing_fits(limits, place))
            for message in notes[index]:
                warnings.warn(message, FactsumWarning, stacklevel=2)
        for index, prose in documents.items():
            summaries[index] = located(summaries[index], prose)
        return summaries

    def summarize_documents(
        self,
        texts: Iterable[Text],
        *,
        query: str | None = None,
        sentences: int | None = None,
        max_words: int | None = None,
        max_chars: int | None = None,
        max_tokens: int | None = None,
        count_tokens: Callable[[str], int] | None = None,
        ratio: float | None = None,
        pin: Iterable[str] = (),
        exclude: Iterable[str] = (),
        language: str = "en",
        format: str | None = None,
        standalone: bool = True,
    ) -> JointSummary:
        """Make one summary of all the texts, as `factsum.summarize_documents` does.

        Args:
            texts: The texts. Each is a string, a list of sentences, a Path or a Document.
            query: A question. The summary is then the sentences that are likeliest to answer it.
            sentences: Take exactly this many sentences, or all if there are fewer.
            max_words: Never exceed this many words. A cap wins over a count.
            max_chars: Never exceed this many characters, the joining spaces included.
            max_tokens: Never exceed this many tokens, as `count_tokens` counts them.
            count_tokens: A function from a text to its number of tokens, for `max_tokens`.
            ratio: Take this share of the sentences, from 0 to 1, in place of `sentences`.
            pin: Phrases. Every sentence that has one is taken.
            exclude: Phrases. No sentence that has one is taken.
            language: A name or a code, such as "German" or "de". It guides the sentence splitting.
            format: The markup of a string: "markdown", "html" or "latex". By default it is plain
                text.
            standalone: Take a sentence that leans on others, as one that starts with "He" or
                "However" does, only together with them.
        """
        tokens, wishes = TokenCap.of(max_tokens, count_tokens), Wishes.of(pin, exclude)
        limits = Limits(sentences, max_words, max_chars, ratio, tokens)
        given, language = as_tuple("texts", texts), language_code(language)
        question = None if query is None else checked_question("query", query)
        if any(isinstance(item, int) for item in (*wishes.pin, *wishes.exclude)):
            raise InputError("for several documents, pin and exclude take phrases, not numbers")
        names = [f"texts[{index}]" for index in range(len(given))]
        documents, sources, notes = _documents(given, names, format), [], []
        for index, (name, text) in enumerate(zip(names, given, strict=True)):
            source = Source.of(name, documents.get(index, text), language, standalone=standalone)
            notes += slips(name, text, source)
            sources.append(source)
        whole = Collection.joining(sources)
        choose = self._chooser(whole, question) if question else self._consensus(whole, notes)
        choice, wished = _chosen(choose, whole, limits, wishes, "texts")
        wished += crowded_out(whole, choice, limits, "texts") if question else []
        if limits.capped and not choice.indices and whole.written():
            wished.append(_nothing_fits(limits, ""))
        for message in notes + wished:
            warnings.warn(message, FactsumWarning, stacklevel=2)
        return joint_summary_of(whole, choice, documents)

    def _chooser(self, source: Source, question: str | None) -> Choose:
        if question is None:
            return lambda wished, limits: self._model.choose([wished], limits, self._threads)[0]
        return self._ranker.answers(question, source, self._threads).choose

    def _consensus(self, whole: Collection, notes: list[str]) -> Choose:
        from factsum.summarization.consensus import Consensus

        ranker, encoder = self._ranker, None
        try:
            encoder = ranker.encoder(self._threads) if whole.texts else None
        except ModelError as error:
            notes.append(f"repeats were found by their words alone, so some may be left: {error}")
        own = self._model.choose(whole.members, Limits(), self._threads)
        return Consensus(whole, own, encoder).choose

    @functools.cached_property
    def _ranker(self) -> "Ranker":
        from factsum.summarization.questions.ranker import Ranker

        return Ranker(self._ranker_name)


def _documents(given: Sequence[Text], names: list[str], format: str | None) -> dict[int, Prose]:
    return {
        index: Prose.of(as_document(text, format, names[index]))
        for index, text in enumerate(given)
        if format is not None or isinstance(text, os.PathLike | Document)
    }


def _chosen(
    choose: Choose, source: Source, limits: Limits, wishes: Wishes, name: str
) -> tuple[Choice, list[str]]:
    """With what the caller should be told. It chooses again if the joined text has more tokens."""
    while True:
        wished, notes = wishes.apply(source, limits, name)
        choice = choose(wished, limits)
        text = source.joined(source.arranged(*choice))
        if not (tighter := limits.tokens and limits.tokens.tightened(text, len(choice.indices))):
            return choice, notes
        limits = replace(limits, tokens=tighter)


def _nothing_fits(limits: Limits, place: str) -> str:
    return f"no sentence fits in {limits.describe_caps()}, so the summary{place} is empty"
