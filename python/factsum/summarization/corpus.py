"""Documents with their reference summaries, in the JSONL of MatchSum's authors."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from factsum.errors import InputError
from factsum.io.files import PathLike, display_name
from factsum.io.jsonl import read_records, text_field
from factsum.io.progress import report
from factsum.summarization.source import Source
from factsum.text.sentences import split_sentences
from factsum.text.words import fold


@dataclass(frozen=True)
class Article:
    source: Source
    summary: list[str]
    record: dict[str, Any]
    place: str  # its file and line, for messages

    @classmethod
    def of(cls, place: str, record: dict[str, Any]) -> "Article":
        text, summary = (text_field(record, field, place) for field in ("text", "summary"))
        if isinstance(summary, str):
            summary = [sentence.text for sentence in split_sentences(summary)]
        return cls(Source.of("text", text, "en"), summary, record, place)

    @property
    def sentences(self) -> list[str]:
        """Each on one line, since ROUGE takes a line break for the end of a sentence."""
        return _unwrapped(self.source.texts)

    @property
    def reference(self) -> list[str]:
        return _unwrapped(self.summary)

    def numbers(self, field: str, value: object) -> list[int]:
        """`value`, checked to be distinct sentence numbers."""
        count = len(self.source.texts)
        if not isinstance(value, list) or any(type(number) is not int for number in value):
            raise InputError(f"{self.place}: {field!r} must hold sentence numbers")
        for number in value:
            if not 0 <= number < count:
                raise InputError(
                    f"{self.place}: {field!r} holds {number}, "
                    f"but the text has {count} sentences, from 0"
                )
        return list(dict.fromkeys(value))

    def stored_numbers(self, field: str) -> list[int] | None:
        """A field such as `label` or `ext_idx`, if the record has it."""
        return self.numbers(field, self.record[field]) if field in self.record else None

    def stored_candidates(self) -> list[tuple[int, ...]] | None:
        """`indices`, best first by `score`, each in document order."""
        if "indices" not in self.record:
            return None
        indices = self.record["indices"]
        if not isinstance(indices, list):
            raise InputError(f"{self.place}: 'indices' must be a list of candidates")
        sets = [tuple(sorted(self.numbers("indices", members))) for members in indices]
        scores = self.record.get("score", [-rank for rank in range(len(sets))])
        if (
            not isinstance(scores, list)
            or len(scores) != len(sets)
            or any(type(score) not in (int, float) for score in scores)
        ):
            raise InputError(f"{self.place}: 'score' must hold a number for each of 'indices'")
        return [members for _, members in sorted(zip([-s for s in scores], sets, strict=True))]


def _unwrapped(sentences: Sequence[str]) -> list[str]:
    return [sentence.replace("\n", " ") for sentence in sentences]


def read_articles(path: PathLike, encoding: str | None = None) -> Iterator[Article]:
    return (Article.of(*item) for item in read_records(path, encoding))


def read_usable(path: PathLike, encoding: str | None = None) -> list[Article]:
    """The records that have words on both sides. The others are counted out."""
    articles = list(read_articles(path, encoding))
    usable = [a for a in articles if _has_word(a.source.texts) and _has_word(a.summary)]
    name = display_name(path)
    if not usable:
        raise InputError(f"{name}: no record has both a text and a summary")
    if lost := len(articles) - len(usable):
        report(f"{name}: left out {lost} records with an empty text or summary")
    return usable


def _has_word(sentences: Sequence[str]) -> bool:
    return any(character.isalnum() for sentence in sentences for character in fold(sentence))
