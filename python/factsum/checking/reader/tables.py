"""A table's cell whose row and column headers spell out a fact needs no network to link it."""

import functools
import re
from collections.abc import Iterator
from typing import NamedTuple

from factsum.checking.claims import Claim
from factsum.checking.page import Span
from factsum.checking.reader.pairs import Pairing, Passage, cue_words
from factsum.facts.cells import UNNAMED
from factsum.text.tokens import Word
from factsum.values.units import scale_named, units_named

# Headers that add nothing to the other one.
_NEUTRAL = frozenset(("current", "default", "detail", "limit", "spec", "specif", "valu"))
_PADDING = re.compile(r"[|\s*_`]*")


class _Label(NamedTuple):
    subjects: frozenset[int]
    stems: frozenset[str]  # of its other words


def headed_pairs(pairing: Pairing, passage: Passage) -> Iterator[int]:
    """The numbers of the pairs whose mention fills a cell that the fact's own words head."""
    page, label = pairing.page, functools.cache(functools.partial(_label, pairing))
    labels = {}
    for at, mention in enumerate(passage.mentions):
        line = page.lines[page.line_at(mention.start)]
        if line.header and 0 < (column := line.column(mention.start)) < len(line.header.cells):
            start, end = line.cells[column]
            sides = (start, mention.start), (mention.end, end)
            if all(_PADDING.fullmatch(page.text, *side) for side in sides):
                above = next(((up.start, up.end) for up in line.headings), (0, 0))
                labels[at] = [*map(label, (line.cells[0], line.header.cells[column], above))]
    for at, number in enumerate(passage.pair_mentions if labels else ()):
        claim, units = passage.claims[passage.pair_claims[at]], passage.comparisons[at].units
        if number in labels and _is_headed(pairing, claim, labels[number], units != "unwritten"):
            yield at


def _is_headed(pairing: Pairing, claim: Claim, labels: list[_Label], has_unit: bool) -> bool:
    row, column, above = labels
    subject = pairing.index.subjects.numbers[claim.subject.name]
    if named := row.subjects | column.subjects:
        own = named == {subject}
    else:  # a heading may name a stranger, and then the reader has to judge
        own = above.subjects == {subject} or (claim.fact.subject == UNNAMED and not above.subjects)
    words, whole = row.stems | column.stems, cue_words(claim.fact.predicate)
    needed = _stems(_without_units(whole) if has_unit else whole)
    return own and bool(needed) and needed <= words <= _NEUTRAL | _stems(whole)


def _label(pairing: Pairing, span: Span) -> _Label:
    tokens = pairing.page.tokens_in(*span)
    namings = [pairing.namings[at] for at in pairing.namings_in(tokens.start, tokens.stop)]
    whole = [naming for naming in namings if naming.whole]
    taken = {at for naming in whole for at in range(naming.first, naming.last)}
    words = tuple(pairing.page.words[at] for at in tokens if at not in taken)
    return _Label(frozenset(naming.subject for naming in whole), _stems(words))


def _stems(words: tuple[Word, ...]) -> frozenset[str]:
    return frozenset(word.stem for word in words if word.content)


def _without_units(words: tuple[Word, ...]) -> tuple[Word, ...]:
    """A header may leave out the unit that ends a predicate, if the cell then has it."""
    while words[1:] and (units_named(words[-1].key) or scale_named(words[-1].key)):
        words = words[:-1]
    return words
