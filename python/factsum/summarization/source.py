"""A document as the summarizer sees it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from factsum._arguments import as_strings, require_length
from factsum.errors import InputError
from factsum.summarization.repeats import Wordings
from factsum.text.layout import LIST_MARKER, Kind, is_byline, is_finished
from factsum.text.sentences import Sentence, spans

LONGEST_TEXT = 5_000_000  # characters
_LONGEST_HEADING = 100  # characters
_LETTER = re.compile(r"[^\W\d_]")


@dataclass(frozen=True, slots=True)
class Source:
    texts: Sequence[str]
    starts: list[int]
    kinds: list[Kind] | None  # None if the caller did the splitting
    pinned: tuple[int, ...] = ()  # they fit the caps
    excluded: frozenset[int] = frozenset()

    @classmethod
    def of(cls, name: str, text: object, language: str) -> "Source":
        """Split a string; take a list of sentences as it is, as if joined by newlines."""
        if isinstance(text, str):
            require_length(name, len(text), LONGEST_TEXT)
            found = spans(text, language)
            texts = [text[start:end] for start, end, _ in found]
            return cls(texts, [span.start for span in found], [span.kind for span in found])
        if isinstance(text, bytes) or not isinstance(text, Iterable):
            raise InputError(
                f"{name} must be a string or a list of sentences, not {type(text).__name__}"
            )
        sentences = as_strings(name, text)
        require_length(name, sum(map(len, sentences)), LONGEST_TEXT)
        starts, at = [], 0
        for sentence in sentences:
            starts.append(at)
            at += len(sentence) + 1
        return cls(sentences, starts, None)

    def sentence(self, index: int) -> Sentence:
        text, start = self.texts[index], self.starts[index]
        return Sentence(text, start, start + len(text))

    def written(self) -> list[int]:
        """The sentences that are not blank."""
        return [index for index, text in enumerate(self.texts) if text and not text.isspace()]

    def proper(self, ranked: Iterable[int]) -> Iterator[int]:
        """The real sentences among `ranked` that repeat no earlier or pinned one."""
        wordings = Wordings()
        for index in self.pinned:
            wordings.admit(self.texts[index])
        return (i for i in ranked if self.is_sentence(i) and wordings.admit(self.texts[i]))

    def is_sentence(self, index: int) -> bool:
        """False for headings, bylines, code, and stray marks or numbers."""
        text = self.texts[index]
        if not _LETTER.search(text) or is_byline(text):
            return False
        if self.kinds is None:
            return not text.startswith(("# ", "## ", "### ", "```"))
        whole = len(text) > _LONGEST_HEADING or is_finished(text) or LIST_MARKER.match(text)
        return self.kinds[index] is Kind.PROSE and bool(whole)
