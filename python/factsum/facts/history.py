"""The periods that a text may speak of, each beside the one that takes its place."""

import warnings
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from factsum.errors import FactsumWarning, InputError
from factsum.facts.cells import Entry
from factsum.facts.merging import keyed_like
from factsum.facts.period_labels import Period, period_of
from factsum.facts.table import Facts, Series, series_of

MOST_PERIODS = 25  # so a month is still compared with that of two years before


class Step(NamedTuple):
    old: Period
    new: Period
    name: str  # of the new one
    was: Facts
    now: Facts


class History:
    """The first step is from the text's own period; the others are ever further back."""

    def __init__(self, steps: Sequence[Step]) -> None:
        self._steps = [(step, _by_subject(step.was), _by_subject(step.now)) for step in steps]

    def about(self, facts: Facts) -> list[Step]:
        """With only the subjects of these facts."""
        subjects = dict.fromkeys(fact.subject for fact in facts)
        return [
            step._replace(was=_chosen(was, subjects), now=_chosen(now, subjects))
            for step, was, now in self._steps
        ]


def _by_subject(table: Facts) -> dict[str, list[Entry]]:
    entries = defaultdict(list)
    for entry in table.entries():
        entries[entry[0].subject].append(entry)
    return entries


def _chosen(entries: dict[str, list[Entry]], subjects: Iterable[str]) -> Facts:
    return Facts.of_entries(entry for subject in subjects for entry in entries.get(subject, ()))


def history_of(present: Facts, previous: Facts | None) -> History | None:
    """None unless the two were read for different periods of one length."""
    if previous is None or not ((now := series_of(present)) and (was := series_of(previous))):
        return None
    start, end = period_of(was.chosen), period_of(now.chosen)
    if not (start and end) or start == end or start.unit != end.unit:
        return None
    olds, news = _names(was, start), _names(now, start)
    order = [*olds | news]  # with no years, the table's own order is all that there is
    order = sorted(order) if start.year else order
    if start not in order or end not in order:
        return None
    places = {period: period.number or at for at, period in enumerate(order)}
    stride = places[end] - places[start]
    if not start.year and stride < 0:  # the newest column comes first
        places, stride = {period: -place for period, place in places.items()}, -stride
    successors = {places[period] - stride: period for period in news}
    steps = [Step(start, end, now.chosen, previous, present)]
    earlier = (p for p in olds if places[p] < places[start] and places[p] in successors)
    for old in sorted(earlier, key=places.__getitem__, reverse=True)[: MOST_PERIODS - 1]:
        new = successors[places[old]]
        tables = _read(was, olds[old], present), _read(now, news[new], present)
        steps.append(Step(old, new, news[new], *tables))
    return History(steps)


def _names(series: Series, like: Period) -> dict[Period, str]:
    periods = ((period_of(name), name) for name in series.names)
    return {
        period: name
        for period, name in periods
        if period and period.unit == like.unit and bool(period.year) == bool(like.year)
    }


def _read(series: Series, name: str, present: Facts) -> Facts:
    with warnings.catch_warnings():  # they were given when the files were first read
        warnings.simplefilter("ignore", FactsumWarning)
        try:
            return keyed_like(series.read(name), present)
        except InputError as error:
            cause = error
    warnings.warn(f"{cause}; comparisons with {name} are not moved", FactsumWarning, stacklevel=2)
    return Facts()
