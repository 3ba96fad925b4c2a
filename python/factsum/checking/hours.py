"""Hours that a text gives for several days at once, against a table that has them by day.

The reader decides whether "9 to 5" gives these hours at all. Which days they are for is spelled
out, as in "Monday to Friday" or "at weekends", so it is parsed.
"""

import functools
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from factsum.checking.claims import Claim
from factsum.checking.page import Line
from factsum.checking.reader.cascade import Link, Reading
from factsum.text.english import WEEKDAYS
from factsum.values.base import Value
from factsum.values.cells import predicate_words
from factsum.values.clock import Time
from factsum.values.compounds import Range

Days = frozenset[int]

_NUMBERS = {name[:3].lower(): number for number, name in enumerate(WEEKDAYS)}
_DAY = rf"(?:(?:{'|'.join(WEEKDAYS)})s?|{'|'.join(_NUMBERS)}|tues|thurs?)\b"
_ITEM = re.compile(
    rf"""\b(?:(?P<first>{_DAY})(?:\.?\s*(?:[-–—]|to|through|thru|until)\s*(?P<last>{_DAY}))?
    |week(?P<part>day|end)s?\b|daily\b|every\s?day\b|(?:seven|7)\sdays\b)""",
    re.IGNORECASE | re.VERBOSE,
)
_LISTED = re.compile(r",? (?:and |& )?|/")
_WEEK = frozenset(range(7))
_MIXED = "the days that it covers do not all have the same hours"


class _Scheduled(NamedTuple):
    days: Days
    family: tuple[str, ...]  # the subject, and the predicate without its days


def by_day(reading: Reading) -> list[Link]:
    """The reading's links, with those of hours held against just the days that they are for."""
    page, links = reading.page, reading.links
    timed: dict[int, list[Link]] = defaultdict(list)
    for link in links:
        if _is_hours(link.mention) and _scheduled(link.claim):
            timed[page.line_at(link.mention.start)].append(link)
    if not timed:
        return links
    values: dict[int, list[Value]] = defaultdict(list)
    for value in filter(_is_hours, reading.pairing.values):
        own = values[page.line_at(value.start)]
        own[:] = [*(end for end in own if end.start < value.start), value]  # a range, not its ends
    replaced, made = set[Link](), list[Link]()
    for number, own_links in timed.items():
        groups = _groups(page.text, page.lines[number])
        for value, days in zip(values[number], groups, strict=False):
            within = [ln for ln in own_links if value.start <= ln.mention.start < value.end]
            if within and len(groups) == len(values[number]):
                replaced.update(within)
                made += _relinked(reading, value, days, within)
    kept = (link for link in links if link not in replaced)
    return sorted((*made, *kept), key=lambda link: -link.confidence)


def _relinked(reading: Reading, value: Value, days: Days, links: list[Link]) -> Iterator[Link]:
    best = links[0].claim
    family = getattr(_scheduled(best), "family", None)
    found = {
        claim: value.compare(claim.cell)
        for claim in reading.pairing.index.table.by_subject[best.subject.name]
        if (own := _scheduled(claim)) and own.family == family and own.days & days
    }
    # Links to days with different hours shared the confidence; links to days with the same did not.
    shares: dict[object, float] = defaultdict(float)
    for link in links:
        key = link.agrees or link.claim.fact.object
        shares[key] += (1 - shares[key]) * link.confidence
    confidence = min(sum(shares.values()), 0.9999)
    wrong = [claim for claim, same in found.items() if same and not same.agrees]
    if wrong:
        mixed = len({claim.cell.text for claim in found}) > 1
        yield Link(value, wrong[0], False, confidence, _MIXED * mixed)
    else:
        yield from (Link(value, claim, True, confidence) for claim, same in found.items() if same)


def _is_hours(mention: object) -> bool:
    return isinstance(mention.ends[0] if isinstance(mention, Range) else mention, Time)


def _scheduled(claim: Claim) -> _Scheduled | None:
    days, rest = _days_in(claim.fact.predicate)
    return _Scheduled(days, (claim.subject.name, rest)) if days else None


@functools.lru_cache(maxsize=1 << 12)
def _days_in(predicate: str) -> tuple[Days, str]:
    """Two days in a predicate, as in "hours_mon_fri", are the ends of a range."""
    name = re.sub(rf"(?i)\b({_DAY}) (?={_DAY})", r"\1-", " ".join(predicate_words(predicate)))
    return _covered(_ITEM.finditer(name)), _ITEM.sub("", name).strip()


def _groups(text: str, line: Line) -> list[Days]:
    """The days of each list in a sentence. "Daily" leaves out those that have their own hours."""
    lists: list[list[re.Match[str]]] = []
    for item in _ITEM.finditer(text, line.start, line.end):
        if lists and _LISTED.fullmatch(text, lists[-1][-1].end(), item.start()):
            lists[-1].append(item)
        else:
            lists.append([item])
    groups = [*map(_covered, lists)]
    return [days.difference(*(other for other in groups if other < days)) for days in groups]


def _covered(items: Iterable[re.Match[str]]) -> Days:
    days = set[int]()
    for item in items:
        if item["first"]:
            first, last = (_NUMBERS[(d or item["first"])[:3].lower()] for d in item.groups()[:2])
            days.update((first + step) % 7 for step in range((last - first) % 7 + 1))
        else:
            part = (item["part"] or "").lower()
            days.update({"day": range(5), "end": range(5, 7)}.get(part, _WEEK))
    return frozenset(days)
