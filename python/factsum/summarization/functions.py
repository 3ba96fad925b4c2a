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

    With `query`, it is the set that is likeliest to answer that question. The first use downloads a
    sentence encoder of 91 MB. `ranker="large"` finds more answers, with 330 MB more.

    `max_tokens` is a cap like `max_words`, on `count_tokens(text)`.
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
    """One summary of several texts, whatever their order, which says nothing twice.

    Each of its sentences has `.source`, the index of its text. The options are those of
    `summarize`, and apply to the whole; `pin` and `exclude` take phrases only.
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
