"""A game story with its whole box score, cut down to sentences and the facts that they state."""

from collections.abc import Iterator
from typing import Any

from factsum.checking.linking.claims import Table
from factsum.checking.linking.context import SURE
from factsum.checking.linking.document import Document
from factsum.facts.box_scores import game_facts
from factsum.facts.table import Fact, Facts
from factsum.io.jsonl import text_field
from factsum.text.sentences import split_sentences
from factsum.training.editor.data.descriptions import Description


def game_sentences(game: dict[str, Any], place: str) -> Iterator[Description]:
    """A box score holds every small number, so a fact counts only near a word for it."""
    facts, story = Facts(game_facts(game, place)), text_field(game, "summary", place)
    for sentence in split_sentences(story if isinstance(story, str) else " ".join(story)):
        document = Document(sentence.text, Table(facts.about(sentence.text)))
        stated: dict[Fact, None] = {}
        for mention in (m for m in document.mentions if m.value is not None):
            owners = document.context.owners(mention)
            claims = [c for e in mention.entities for c in document.table.by_object[e.name]]
            merits = {
                c: document.context.cue(mention, c) for c in claims if c.subject.name in owners
            }
            if merits and max(merits.values()) >= 2 * SURE:
                stated[max(merits, key=merits.__getitem__).fact] = None
        yield Description(Facts(list(stated)), sentence.text, "RotoWire")
