"""A fact's value, written as the draft wrote the old one."""

import re

from factsum.checking.linking.claims import Claim
from factsum.checking.linking.document import Document
from factsum.checking.linking.mentions import Mention
from factsum.text import english
from factsum.values.dates import Date
from factsum.values.quantities import Quantity


def respelled(document: Document, mention: Mention, claim: Claim) -> str | None:
    """None if that style cannot hold the value."""
    written, true = mention.value, claim.object.value
    start, end = document.span(mention)
    if isinstance(written, Date):
        return written.respell(true) if isinstance(true, Date) else claim.object.surface
    if isinstance(written, Quantity) and isinstance(true, Date):
        return None if true.year is None else str(true.year)
    if not (isinstance(written, Quantity) and isinstance(true, Quantity)):
        return _name(document, mention, claim)
    value = true.in_unit_of(written)
    if value is None or written.hedge in ("above", "below"):
        return None
    converted = value != true.value and len(value.normalize().as_tuple().digits) > 6
    digits = written.respell(value, exact=not (written.hedge or converted))
    if digits is None:
        return claim.object.surface
    prefix = re.sub("^[-−]", "", document.text[start : written.digits_at])
    suffix = document.text[written.digits_at + len(written.digits) : end]
    return ("-" if value < 0 else "") + prefix + digits + suffix


def _name(document: Document, mention: Mention, claim: Claim) -> str:
    old, new = document.text_of(mention), claim.object.surface
    if mention.first in document.openers and old[0].isupper():
        return new[0].upper() + new[1:] if new.split()[0].islower() else new
    if old.islower() and new[1:].islower() and not english.is_nationality(new.split()[0].lower()):
        return new.lower()
    return new
