"""Texts in tokens, with each entity as one token, beside their facts."""

import re
from dataclasses import dataclass

from factsum.checking.claims import Claim
from factsum.checking.entities import entity_of
from factsum.checking.linking.document import Document
from factsum.editing.units import STOPS, Triple, flatten, sentence_units, split_at_stops
from factsum.text.tokens import split_words
from factsum.training.editor.data.descriptions import Description
from factsum.training.editor.data.examples import Sentences

_ROLE = re.compile(r"((?:AGENT|BRIDGE|PATIENT)-\d+)")


@dataclass(frozen=True, slots=True)
class Text:
    sentences: Sentences
    triples: list[Triple]
    unknown: list[str]  # values in the text that linking found in no fact
    complete: bool  # whether every fact was found
    category: str
    story: bool = False

    @property
    def entities(self) -> set[str]:
        return {entity for triple in self.triples for entity in triple[::2]}


def link_text(description: Description) -> Text:
    """The text as the editor itself would read it."""
    text = _detokenised(description.text) if description.tokenised else description.text
    document = Document.of(text, description.facts)
    units = sentence_units(document)
    # A span of code is one token, but a file of examples allows no space in one.
    sentences = [["_".join(unit.token.split()) for unit in sentence] for sentence in units]
    tokens = set(flatten(sentences))
    triples = [Triple.of(claim) for claim in document.supported if claim.object.name in tokens]
    unknown = [
        u.token for sentence in units for u in sentence if u.mention and not u.mention.entities
    ]
    return Text(
        sentences, triples, list(dict.fromkeys(unknown)), not document.missing, description.category
    )


def _detokenised(text: str) -> str:
    return re.sub(
        r" (?=[,.;:)%]|'s\b|n't)|(?<=\() ", "", text.replace("_", " ").replace(" - ", "-")
    )


def fill_template(description: Description) -> Text:
    """The text from its annotated template, if it has one."""
    if not (description.template or description.tokenised):
        return link_text(description)
    claims = [Claim.of(fact) for fact in description.facts]
    triples = list(dict.fromkeys(map(Triple.of, claims)))
    if description.tokenised:
        tokens = split_at_stops(description.text.split())
        return Text(tokens, triples, [], True, description.category, description.story)
    names = {claim.fact.object: claim.object.name for claim in claims}
    sentences: Sentences = [[]]
    for part in _ROLE.split(description.template):
        if entity := description.roles.get(part):
            sentences[-1].append(names.get(entity) or entity_of(entity).name)
            continue
        for word in split_words(part):
            sentences[-1].append(word.text if sentences[-1] else word.text.lower())
            if word.text in STOPS:
                sentences.append([])
    tagged = set(_ROLE.findall(description.template)) <= description.roles.keys()
    worded = [s for s in sentences if not STOPS.issuperset(s)]  # some templates end in ". ."
    return Text(worded, triples, [], tagged, description.category)
