"""The summarizer's pipeline and its public face."""

import functools
import os
import warnings
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

from factsum._arguments import as_tuple, gpu_number, thread_count
from factsum.documents.document import Document
from factsum.documents.opening import as_document
from factsum.errors import FactsumWarning
from factsum.io.files import PathLike
from factsum.models.folder import bundled_models
from factsum.models.reloading import Reloadable, pinned, reloadable
from factsum.summarization.limits import Limits
from factsum.summarization.loading import open_model
from factsum.summarization.prose import Prose
from factsum.summarization.slips import slips
from factsum.summarization.source import Source
from factsum.summarization.stages import Model
from factsum.summarization.wishes import Wishes
from factsum.text.languages import language_code
from factsum.text.sentences import Sentence

_MOST_AT_ONCE = 128  # documents in a chunk; they share the look-ups of their words

Text = str | Sequence[str] | os.PathLike[str] | Document


@dataclass(frozen=True)
class Summary:
    """The source's own sentences, in source order."""

    text: str  # the sentences, joined by spaces; in a transcript, with their speakers
    indices: list[int]
    sentences: list[Sentence]
    scores: list[float]  # for every source sentence, the chance that it belongs in a summary


class Summarizer(Reloadable):
    """A loaded model; make one with `load`. Several threads may use it at once."""

    def __init__(self, model: Model, threads: int) -> None:
        self._model = model
        self._threads = threads

    @classmethod
    def load(
        cls, model: PathLike = "small", *, device: str = "cpu", threads: int | None = None
    ) -> "Summarizer":
        """Open a bundled name, a model folder or a Hugging Face id.

        A plain encoder becomes an untrained Siamese matcher over the small model's candidates.
        Transformer models run on `device`, and `threads` then sets PyTorch's thread count.
        """
        gpu_number(device)
        count = thread_count(threads)
        return reloadable(
            cls(open_model(model, device, threads and count), count),
            cls.load,
            model=pinned(model, "summarizer"),
            device=device,
            threads=threads,
        )

    def summarize_batch(
        self,
        texts: Iterable[Text],
        *,
        sentences: int | None = None,
        max_words: int | None = None,
        max_chars: int | None = None,
        ratio: float | None = None,
        pin: Iterable[int | str] = (),
        exclude: Iterable[int | str] = (),
        language: str = "en",
        format: str | None = None,
        standalone: bool = True,
    ) -> list[Summary]:
        """One summary for each text, in order. The options are those of `factsum.summarize`."""
        limits, wishes = Limits(sentences, max_words, max_chars, ratio), Wishes.of(pin, exclude)
        given, language = as_tuple("texts", texts), language_code(language)
        names = [f"texts[{index}]" for index in range(len(given))] if len(given) > 1 else ["text"]
        documents = {
            index: Prose.of(as_document(text, format, names[index]))
            for index, text in enumerate(given)
            if format is not None or isinstance(text, os.PathLike | Document)
        }
        plain = [documents.get(i, text) for i, text in enumerate(given)]
        size = max(1, min(_MOST_AT_ONCE, len(plain) // (4 * self._threads - 3)))

        notes: dict[int, list[str]] = {}

        def summarize_from(first: int) -> list[Summary]:
            sources = []
            for index, text in enumerate(plain[first : first + size], first):
                name = names[index]
                source = Source.of(name, text, language, standalone=standalone)
                source, notes[index] = wishes.apply(source, limits, name)
                notes[index] += slips(name, given[index], source)
                sources.append(source)
            return self._summarize(sources, limits, self._threads // workers)

        # Whole chunks go to threads, so that one splits sentences while the others run natively.
        firsts = range(0, len(plain), size)
        workers = max(1, min(self._threads, len(firsts))) if self._model.native else 1
        with ThreadPoolExecutor(workers) as pool:
            chunks = (pool.map if workers > 1 else map)(summarize_from, firsts)
            summaries = [summary for chunk in chunks for summary in chunk]
        for index, summary in enumerate(summaries):
            if limits.capped and not summary.indices and "".join(plain[index]).strip():
                place = f" of texts[{index}]" if len(plain) > 1 else ""
                caps = limits.describe_caps()
                notes[index].append(f"no sentence fits in {caps}, so the summary{place} is empty")
            for message in notes[index]:
                warnings.warn(message, FactsumWarning, stacklevel=2)
        for index, prose in documents.items():
            summaries[index] = located(summaries[index], prose)
        return summaries

    def _summarize(self, sources: list[Source], limits: Limits, threads: int) -> list[Summary]:
        summaries = []
        choices = self._model.choose(sources, limits, threads)
        for source, (indices, scores) in zip(sources, choices, strict=True):
            picked = [source.sentence(index) for index in indices]
            summaries.append(Summary(source.joined(indices), indices, picked, scores))
        return summaries


def located(summary: Summary, prose: Prose) -> Summary:
    """A summary of a document's prose, with its sentences' offsets in the document's source."""
    spans = ((s.text, *prose.source_span(s.start, s.end)) for s in summary.sentences)
    return replace(summary, sentences=[Sentence(*span) for span in spans])


_load_bundled = functools.cache(Summarizer.load)


def summarize(
    text: Text,
    *,
    sentences: int | None = None,
    max_words: int | None = None,
    max_chars: int | None = None,
    ratio: float | None = None,
    pin: Iterable[int | str] = (),
    exclude: Iterable[int | str] = (),
    model: PathLike = "small",
    language: str = "en",
    format: str | None = None,
    standalone: bool = True,
) -> Summary:
    """Choose the best set of the sentences of `text`.

    It is a string, a list of sentences that is not split again, a Path or a Document. `format`
    names a string's markup: "markdown", "html" or "latex". The sentences are then clean prose, and
    their offsets refer to the markup.

    `sentences` asks for exactly that many, and `ratio` for that share of them. `max_words` and
    `max_chars` are never exceeded, and win over the count. With no limit the model chooses the
    length. `pin` and `exclude` hold sentence numbers, or phrases that stand for every sentence
    that has them; pinned sentences win over the count. `language` guides the sentence splitting.

    A sentence that leans on others, as one that starts with "He" or "However" does, comes with them
    or not at all. `standalone=False` lifts that rule.
    """
    bundled = isinstance(model, str) and model in bundled_models("summarizer")
    summarizer = _load_bundled(str(model)) if bundled else Summarizer.load(model)
    return summarizer.summarize_batch(
        [text],
        sentences=sentences,
        max_words=max_words,
        max_chars=max_chars,
        ratio=ratio,
        pin=pin,
        exclude=exclude,
        language=language,
        format=format,
        standalone=standalone,
    )[0]
