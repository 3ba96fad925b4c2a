"""Files of summaries: one a line, or one a JSONL record."""

from dataclasses import dataclass, replace
from typing import Any

from factsum.errors import InputError
from factsum.io.files import display_name, format_suffix, read_text
from factsum.io.jsonl import read_records, text_field
from factsum.text.sentences import split_sentences


@dataclass(frozen=True)
class Summaries:
    name: str
    texts: list[str | list[str]]
    ids: list[object]  # None where a record has none
    blanks: int = 0  # lines at the end

    def check_matches(self, other: "Summaries") -> None:
        """Raise unless both files are about the same documents, as far as can be seen."""
        if len(self.texts) != len(other.texts):
            raise InputError(
                f"{self.name} has {len(self.texts)} summaries, "
                f"but {other.name} has {len(other.texts)}"
            )
        for number, (own, theirs) in enumerate(zip(self.ids, other.ids, strict=True), 1):
            if own is not None and theirs is not None and str(own) != str(theirs):
                raise InputError(
                    f"record {number} has id {own!r} in {self.name}, but {theirs!r} in "
                    f"{other.name}; put them in the same order"
                )


def paired(files: list[Summaries]) -> list[Summaries]:
    """A blank line at a file's end is a summary only if another file has one on that line."""
    count = max(1, *(len(file.texts) - file.blanks for file in files))
    files = [replace(file, texts=file.texts[:count], ids=file.ids[:count]) for file in files]
    for other in files[1:]:
        files[0].check_matches(other)
    return files


def _divided(record: dict[str, Any], summary: str | list[str]) -> str | list[str]:
    """A summary with the sentence borders that `factsum summarize -o` wrote beside it."""
    sentences = record.get("sentences")
    if not (isinstance(summary, str) and isinstance(sentences, list)) or not sentences:
        return summary
    lines, at = [], 0
    for sentence in sentences:
        found = summary.find(sentence, at) if isinstance(sentence, str) else -1
        if found < 0:  # it was corrected since
            return [sentence.text for sentence in split_sentences(summary)]
        lines.append(summary[at : (at := found + len(sentence))])
    return [" ".join(line.split()) for line in [*lines, summary[at:]] if line.strip()]


def read_summaries(path: str, field: str, encoding: str | None) -> Summaries:
    """A .jsonl file holds each summary under `field`. In any other, an empty line is a summary."""
    name = display_name(path)
    if format_suffix(path) in (".jsonl", ".ndjson", ".json"):
        records = list(read_records(path, encoding))
        texts = [_divided(record, text_field(record, field, place)) for place, record in records]
        summaries = Summaries(name, texts, [record.get("id") for _, record in records])
    else:
        text = read_text(path, encoding)
        end = "\n" if "\n" in text else "\r"
        lines = text.removesuffix(end).split(end) if text else []
        blanks = next((n for n, line in enumerate(reversed(lines)) if line.strip()), len(lines))
        summaries = Summaries(name, list(lines), [None] * len(lines), blanks)
    if not summaries.texts:
        raise InputError(f"{name}: holds no summaries")
    return summaries
