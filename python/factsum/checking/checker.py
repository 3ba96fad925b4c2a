"""`factsum.check`: what linking finds, with no network and no change."""

from collections.abc import Iterable
from typing import Any

from factsum._arguments import require_length
from factsum.checking.linking.claims import Table
from factsum.checking.linking.document import LONGEST_DRAFT, NEGATED, PAST, Document
from factsum.checking.linking.mentions import Mention
from factsum.checking.linking.stale import find_stale
from factsum.checking.results import Check, Finding
from factsum.errors import InputError
from factsum.facts.table import Fact, facts_for_one_text


def check(text: str, facts: Iterable[Any]) -> Check:
    """List the facts that `text` states or lacks, and its values that are stale or unsupported.

    A negated value, or one given as past ("up from 900"), is not stale.
    """
    if not isinstance(text, str):
        raise InputError(f"text must be a string, not {type(text).__name__}")
    require_length("the text", len(text), LONGEST_DRAFT)
    document = Document(text, Table(facts_for_one_text(facts)))

    def place(mention: Mention) -> tuple[int, int, str]:
        return *document.span(mention), document.text_of(mention)

    found = [
        item
        for item in find_stale(document)
        if item.claim.is_yes_or_no or document.protection(item.mention) not in (PAST, NEGATED)
    ]
    stale = [
        Finding("stale", *place(s.mention), s.claim.fact, _differs(s.claim.fact), s.new)
        for s in found
    ]
    wrong = {item.claim for item in found}
    taken = {at for item in found for at in range(item.mention.first, item.mention.last)}

    supported, lacking = [], set(document.missing)
    for claim in (claim for claim in document.supported if claim not in wrong):
        mentions = document.statements(claim)
        if own := [mention for mention in mentions if mention.first not in taken]:
            supported.append(Finding("supported", *place(own[0]), claim.fact, "it agrees"))
        elif mentions:  # its only mention is another fact's stale value
            lacking.add(claim)
        else:
            supported.append(Finding("supported", None, None, "", claim.fact, "it is implied"))
    supported.sort(key=lambda finding: len(text) if finding.start is None else finding.start)
    missing = [
        Finding("missing", None, None, "", claim.fact, "the text does not state it")
        for claim in document.claims
        if claim in lacking and claim not in wrong
    ]
    unsupported = [
        Finding("unsupported", *place(m), None, document.protection(m) or "no fact holds it")
        for m in document.unknown
        if taken.isdisjoint(range(m.first, m.last))
    ]
    return Check(supported, missing, stale, unsupported)


def _differs(fact: Fact) -> str:
    return f"the {fact.predicate} of {fact.subject} is {fact.object}"
