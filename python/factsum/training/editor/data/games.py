"""A game story with its whole box score, cut down to sentences and the facts that they state."""

from collections.abc import Iterator
from typing import Any

from factsum.checking.claims import Table
from factsum.checking.reader.loading import open_reader
from factsum.checking.reader.pairs import Index
from factsum.facts.box_scores import game_facts
from factsum.facts.table import Facts
from factsum.io.jsonl import text_field
from factsum.text.sentences import split_sentences
from factsum.training.editor.data.descriptions import Description

_LIKELY = 0.5


def game_sentences(game: dict[str, Any], place: str) -> Iterator[Description]:
    """A box score holds every small number, so a fact counts only where the reader finds it."""
    reader = open_reader("fast", 1)
    facts, story = Facts(game_facts(game, place)), text_field(game, "summary", place)
    for sentence in split_sentences(story if isinstance(story, str) else " ".join(story)):
        links = reader.read(sentence.text, Index(Table(facts.about(sentence.text)))).links
        best = {link.mention.start: link for link in reversed(links)}
        likely = (link for _, link in sorted(best.items()) if link.confidence >= _LIKELY)
        stated = [link.claim.fact for link in likely if link.agrees]
        yield Description(Facts(stated), sentence.text, "RotoWire")
