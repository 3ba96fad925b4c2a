"""Facts from Turtle and N-Triples."""

import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

from factsum.errors import InputError, require_extra
from factsum.facts.cells import Fact, as_fact

_LABELS = (
    "http://www.w3.org/2000/01/rdf-schema#label",
    "http://www.w3.org/2004/02/skos/core#prefLabel",
    "http://xmlns.com/foaf/0.1/name",
    "http://schema.org/name",
    "https://schema.org/name",
)
_LINKS = ("url", "homepage", "website", "page", "sameAs", "seeAlso")  # their objects stay addresses


def rdf_facts(text: str, name: str) -> Iterator[Fact]:
    """A node is called by its label, in English if it has several, or else by the end of its IRI.

    A blank node without a label passes its facts up: `:a :address [ :city "Hull" ]` is the address
    city of a.
    """
    require_extra("files", "reading RDF", "pyoxigraph")
    import pyoxigraph as rdf

    try:
        triples: list[Any] = list(rdf.parse(text, rdf.RdfFormat.TURTLE, base_iri="file:///"))
    except SyntaxError as error:
        raise InputError(f"{name}, line {error.lineno}: not valid Turtle: {error.msg}") from None
    labels: dict[Any, str] = {}
    parents, facts = {}, []
    for triple in sorted(triples, key=lambda t: not _is_english(t.object)):
        if triple.predicate.value in _LABELS and isinstance(triple.object, rdf.Literal):
            labels.setdefault(triple.subject, triple.object.value)
    english = {(t.subject, t.predicate) for t in triples if _is_english(t.object)}
    for triple in triples:
        if isinstance(triple.object, rdf.Triple):
            raise InputError(f"{name}: a triple about a triple cannot be read as a fact")
        if isinstance(triple.object, rdf.BlankNode) and triple.object not in labels:
            parents[triple.object] = triple
        elif triple.predicate.value not in _LABELS:
            translation = (
                not _is_english(triple.object) and (triple.subject, triple.predicate) in english
            )
            facts += [] if translation else [triple]

    def called(node: Any) -> str:
        return labels.get(node) or unquote(re.split("[/#:]", node.value.rstrip("/#"))[-1])

    for triple in facts:
        subject, predicate, seen = triple.subject, called(triple.predicate), set()
        while subject in parents and subject not in seen:
            seen.add(subject)
            subject, predicate = (
                parents[subject].subject,
                f"{called(parents[subject].predicate)} {predicate}",
            )
        if isinstance(subject, rdf.BlankNode) and subject not in labels:
            raise InputError(f"{name}: the subject of {predicate!r} is a blank node with no label")
        if (
            words := [word for word in predicate.split() if word not in ("first", "rest")]
            if seen
            else [predicate]
        ):
            as_written = isinstance(triple.object, rdf.Literal) or predicate in _LINKS
            value = triple.object.value if as_written else called(triple.object)
            if not triple.object.value.endswith("-ns#nil"):  # the end of a list
                yield as_fact((called(subject), " ".join(words), value), name)


def _is_english(node: Any) -> bool:
    return (getattr(node, "language", None) or "en").startswith("en")
