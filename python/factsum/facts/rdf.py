"""Facts from Turtle and N-Triples."""

import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

from factsum.errors import InputError, require_extra
from factsum.facts.cells import ALIAS, Entry, as_fact
from factsum.facts.shape import Shaper

_LABELS = (
    "http://www.w3.org/2000/01/rdf-schema#label",
    "http://www.w3.org/2004/02/skos/core#prefLabel",
    "http://xmlns.com/foaf/0.1/name",
    "http://schema.org/name",
    "https://schema.org/name",
)
_ALIASES = (
    "http://www.w3.org/2004/02/skos/core#altLabel",
    "http://schema.org/alternateName",
    "https://schema.org/alternateName",
)
_LINKS = ("url", "homepage", "website", "page", "sameAs", "seeAlso")  # their objects stay addresses
_RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
_LIST = (f"{_RDF}first", f"{_RDF}rest")
_WIKI = re.compile(
    r"[a-z]+://[^/]*(?:dbpedia|wikipedia)\.org/(?:resource|wiki|page)/|[^#]*?/resource/"
)


def rdf_entries(text: str, name: str, shaper: Shaper) -> Iterator[Entry]:
    """A node is called by its label, in English if it has several, or else by the end of its IRI.

    A blank node without a label passes its facts up: `:a :address [ :city "Hull" ]` is the address
    city of a.
    """
    require_extra("files", "reading RDF", "pyoxigraph")
    import pyoxigraph as rdf

    try:
        parser = rdf.parse(text, rdf.RdfFormat.TURTLE, base_iri="file:///")
        triples: list[Any] = list(parser)
    except SyntaxError as error:
        raise InputError(f"{name}, line {error.lineno}: not valid Turtle: {error.msg}") from None
    namespaces = sorted(parser.prefixes.values(), key=len, reverse=True)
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
        elif triple.predicate.value not in _LABELS and triple.object.value != f"{_RDF}nil":
            translation = (
                not _is_english(triple.object) and (triple.subject, triple.predicate) in english
            )
            facts += [] if translation else [triple]

    def called(node: Any) -> str:
        return labels.get(node) or _local_name(node.value, namespaces)

    def word(triple: Any) -> str:
        return "" if triple.predicate.value in _LIST else called(triple.predicate)

    owners: dict[Any, tuple[Any, str]] = {}  # of a blank node: the named one, and the way from it

    def owner(node: Any) -> tuple[Any, str]:
        chain: dict[Any, Any] = {}
        while node in parents and node not in owners and node not in chain:
            chain[node] = parents[node]
            node = parents[node].subject
        top, way = owners.get(node, (node, ""))
        for blank, link in reversed(chain.items()):
            owners[blank] = top, (way := f"{way} {word(link)}".strip())
        return top, way

    for triple in facts:
        subject, way = owner(triple.subject)
        key = f"{way} {word(triple)}".strip() or called(triple.predicate)
        if isinstance(subject, rdf.BlankNode) and subject not in labels:
            raise InputError(f"{name}: the subject of {key!r} is a blank node with no label")
        alias = triple.predicate.value in _ALIASES and not way
        if (predicate := ALIAS if alias else shaper.predicate(key)) is not None:
            as_written = isinstance(triple.object, rdf.Literal) or key in _LINKS
            value = triple.object.value if as_written else called(triple.object)
            yield as_fact((called(subject), predicate, value), name), name, f", {subject} {key}"


def _local_name(iri: str, namespaces: list[str]) -> str:
    """A name may hold slashes and colons itself: AC/DC, Star_Wars:_A_New_Hope."""
    if wiki := _WIKI.match(iri):
        rest = iri[wiki.end() :]
    elif "#" in iri.rstrip("#"):
        rest = iri.rpartition("#")[2]
    elif "/" not in iri:  # urn:isbn:123, or mailto:
        rest = iri.rpartition(":")[2]
    else:
        rest = next((iri[len(own) :] for own in namespaces if iri.startswith(own)), "")
        if not rest[:1].isupper():  # it starts with a folder, as in people/Ann
            rest = iri.rstrip("/#").rpartition("/")[2]
    return unquote(rest.rstrip("/#") or iri.rstrip("/#").rpartition("/")[2])


def _is_english(node: Any) -> bool:
    return (getattr(node, "language", None) or "en").startswith("en")
