"""Corpora in XML: WebNLG, plain or enriched with templates, and enriched E2E."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from factsum.errors import InputError
from factsum.facts.cells import as_fact
from factsum.facts.table import Facts
from factsum.training.editor.data.descriptions import Description
from factsum.training.editor.data.pairs import attribute_facts


def read_xml(name: str, content: bytes) -> Iterator[Description]:
    try:
        root: Element = ElementTree.fromstring(content)
    except (ParseError, DefusedXmlException, LookupError, ValueError) as error:
        raise InputError(f"{name}: not valid XML: {error}") from None
    for entry in root.iter("entry"):
        read = _webnlg_entry if entry.find("source") is None else _e2e_entry
        yield from read(entry, f"{name}, entry {entry.get('eid', '?')}")


def _webnlg_entry(entry: Element, place: str) -> Iterator[Description]:
    triples = [(triple.text or "").split(" | ", 2) for triple in entry.iter("mtriple")]
    facts = Facts(as_fact(triple, place) for triple in triples)
    pairs = [(item.text or "").partition(" | ") for item in entry.iterfind("entitymap/entity")]
    roles = {tag.strip(): entity.strip() for tag, _, entity in pairs}
    for lex in entry.iter("lex"):
        text = (lex.findtext("text") or lex.text or "").strip()
        if text and facts and lex.get("lang", "en") in ("en", ""):
            template = (lex.findtext("template") or "").strip()
            yield Description(facts, text, entry.get("category", ""), template, roles)


def _e2e_entry(entry: Element, place: str) -> Iterator[Description]:
    inputs = entry.iterfind("source/input")
    facts = attribute_facts([(i.get("attribute", ""), i.get("value", "")) for i in inputs], place)
    for target in entry.iterfind("target"):
        if facts and (text := (target.findtext("text") or "").strip()):
            yield Description(facts, text, "E2E")
