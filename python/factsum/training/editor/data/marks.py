"""A reader's marked document, corrected and cut down to sentences and the facts that they state."""

from collections.abc import Iterator
from typing import Any

from factsum.facts.table import Facts
from factsum.text.layout import Kind, is_finished
from factsum.text.sentences import spans
from factsum.training.editor.data.descriptions import Description
from factsum.training.reader.marked import parse_marked


def marked_sentences(record: dict[str, Any], place: str) -> Iterator[Description]:
    """Only whole sentences of prose. All share one category, since all tables are partial."""
    document = parse_marked(record, place).corrected()
    for start, end, kind in spans(document.text):
        sentence = document.text[start:end]
        stated = [document.facts[m.fact] for m in document.marks if start <= m.start < end]
        if stated and kind is Kind.PROSE and is_finished(sentence):
            yield Description(Facts(stated), sentence, "Marked")
