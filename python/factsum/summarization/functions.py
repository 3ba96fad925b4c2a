"""`summarize` and `summarize_documents`, which load their model themselves."""

import functools
from collections.abc import Callable, Iterable

from factsum.io.files import PathLike
from factsum.models.folder import bundled_models
from factsum.summarization.questions.asking import checked_question
from factsum.summarization.summaries import JointSummary, Summary
from factsum.summarization.summarizer import Summarizer, Text

_load_bundled = functools.cache(Summarizer.load)


def _summarizer(model: PathLike, ranker: PathLike) -> Summarizer:
    bundled = isinstance(model, str) and model in bundled_models("summarizer")
    if bundled and ranker in bundled_models("ranker"):
        return _load_bundled(str(model), ranker=str(ranker))
    return Summarizer.load(model, ranker=ranker)


def summarize(
    text: Text,
    *,
    query: str | None = None,
    sentences: int | None = None,
    max_words: int | None = None,
    max_chars: int | None = None,
    max_tokens: int | None = None,
    count_tokens: Callable[[str], int] | None = None,
    ratio: float | None = None,
    pin: Iterable[int | str] = (),
    exclude: Iterable[int | str] = (),
    model: PathLike = "small",
    ranker: PathLike = "small",
    language: str = "en",
    format: str | None = None,
    standalone: bool = True,
) -> Summary:
    """Summarize a text by choosing the best set of its own sentences.

    With no limit, the model chooses the length. A sentence is never cut. A plain string's sentences
    come back unchanged. Those of a file or of markup come back as clean prose, with offsets into
    the source.

    Args:
        text: A string, a list of sentences that is not split again, a file's Path, or a Document.
        query: A question. The summary is then the sentences that are likeliest to answer it.
        sentences: Take exactly this many sentences, or all if there are fewer.
        max_words: Never exceed this many words. A cap wins over a count.
        max_chars: Never exceed this many characters, the joining spaces included.
        max_tokens: Never exceed this many tokens, as `count_tokens` counts them.
        count_tokens: A function from a text to its number of tokens, for `max_tokens`.
        ratio: Take this share of the sentences, from 0 to 1, in place of `sentences`.
        pin: Sentences to take: their numbers from 0, or phrases, each of which stands for every
            sentence that has it. They win over the count, but not over a cap.
        exclude: Sentences never to take, given in the same way.
        model: A bundled summarizer such as "small" or "large", a folder or a Hugging Face id.
        ranker: What takes the place of `model` when there is a query: "small", "large" or a folder.
            They download 91 MB and 421 MB on first use.
        language: A name or a code, such as "German" or "de". It guides the sentence splitting.
        format: The markup of a string: "markdown", "html" or "latex". By default it is plain text.
        standalone: Take a sentence that leans on others, as one that starts with "He" or "However"
            does, only together with them.
    """
    return _summarizer(model, ranker).summarize_batch(
        [text],
        query=None if query is None else checked_question("query", query),
        sentences=sentences,
        max_words=max_words,
        max_chars=max_chars,
        max_tokens=max_tokens,
        count_tokens=count_tokens,
        ratio=ratio,
        pin=pin,
        exclude=exclude,
        language=language,
        format=format,
        standalone=standalone,
    )[0]


def summarize_documents(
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
    model: PathLike = "small",
    ranker: PathLike = "small",
    language: str = "en",
    format: str | None = None,
    standalone: bool = True,
) -> JointSummary:
    """Make one summary of several texts, which says nothing twice.

    The limits apply to the whole summary, and the order of the texts does not matter.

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
        model: A bundled summarizer such as "small" or "large", a folder or a Hugging Face id.
        ranker: What takes the place of `model` when there is a query: "small", "large" or a folder.
            They download 91 MB and 421 MB on first use.
        language: A name or a code, such as "German" or "de". It guides the sentence splitting.
        format: The markup of a string: "markdown", "html" or "latex". By default it is plain text.
        standalone: Take a sentence that leans on others, as one that starts with "He" or "However"
            does, only together with them.
    """
    return _summarizer(model, ranker).summarize_documents(
        texts,
        query=query,
        sentences=sentences,
        max_words=max_words,
        max_chars=max_chars,
        max_tokens=max_tokens,
        count_tokens=count_tokens,
        ratio=ratio,
        pin=pin,
        exclude=exclude,
        language=language,
        format=format,
        standalone=standalone,
    )
