"""A marked document made afresh, so that a reader learns what states a fact, not what equals it."""

import datetime
import itertools
import random
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from factsum.checking.page import Page
from factsum.checking.reader.pairs import cue_words
from factsum.facts.cells import Fact
from factsum.training.reader.marked import Marked
from factsum.values.cells import read_cell

LINKED_SHARE = 0.15  # records of links in an epoch, for each marked document


class Variants:
    def __init__(self, documents: Sequence[Marked]) -> None:
        self.documents = documents
        self._sources = [document for document in documents if document.facts]
        self._values: dict[tuple[object, ...], list[str]] = defaultdict(list)
        for fact in dict.fromkeys(fact for document in documents for fact in document.facts):
            for key in _keys(fact):
                self._values[key].append(fact.object)

    def batches(self, size: int, chance: random.Random) -> list[list[int]]:
        """Every marked document, and a sample of the records of links, which are plainer."""
        marked = [at for at, document in enumerate(self.documents) if document.is_complete]
        files: dict[int, list[int]] = defaultdict(list)
        for at, document in enumerate(self.documents):
            if not document.is_complete:
                files[document.source].append(at)
        order = list(marked)
        for linked in files.values():  # each file has an equal part
            most = int(LINKED_SHARE * len(marked) / len(files)) or len(linked)
            order += chance.sample(linked, min(len(linked), most))
        chance.shuffle(order)
        return [order[first : first + size] for first in range(0, len(order), size)]

    def draw(self, number: int, chance: random.Random, stale: float) -> Marked:
        """About a share `stale` of its facts are stated wrongly."""
        document = self.documents[number]
        topics = {word.stem for fact in document.facts for word in cue_words(fact.predicate)}
        document = self._restaled(document, chance, stale)
        if chance.random() < 0.12:
            document = _with_values_swapped(document, chance)
        if chance.random() < 0.04:
            document = self._about_another(document, chance)
        if chance.random() < 0.15:
            document = _excerpt(document, chance)
        if chance.random() < 0.5:  # a partial table leaves values that state nothing
            share = chance.choice((0.2, 0.4, 0.8))
            document = _with_facts(document, [chance.random() > share for _ in document.facts])
        if chance.random() < 0.5 or not document.facts:
            document = self._widened(document, topics, chance)
        return document

    def _restaled(self, document: Marked, chance: random.Random, stale: float) -> Marked:
        facts, right = list(document.facts), []
        wrong = set[int]()  # facts that are given another value
        for number, fact in enumerate(facts):
            own = [mark for mark in document.marks if mark.fact == number]
            old = [mark for mark in own if mark.right]
            if chance.random() >= stale:
                right += old
            elif (
                old and chance.random() < 0.6
            ):  # now and then only one place has been brought up to date
                right += old[1:] and chance.sample(old, chance.random() < 0.3)
            elif own and (
                value := self._other_value(
                    document, fact, old and document.text[old[0].start : old[0].end], chance
                )
            ):
                facts[number], right = fact._replace(object=value), right + old
                wrong.add(number)
                continue
            if own and chance.random() < 0.1 and read_cell(*fact[:0:-1]).amounts:
                facts[number] = _as_written(
                    fact, own[0].right or document.text[own[0].start : own[0].end]
                )
        document = document.corrected(right)
        marks = (
            m._replace(right=facts[m.fact].object) if m.fact in wrong else m for m in document.marks
        )
        return replace(document, facts=tuple(facts), marks=tuple(marks))

    def _other_value(
        self, document: Marked, fact: Fact, old: object, chance: random.Random
    ) -> str | None:
        cell = read_cell(fact.object, fact.predicate)
        if cell.kind == "text" and isinstance(old, str):
            return old  # the two spellings change places
        if cell.truth is not None:
            return None
        others = [
            other.object
            for other in document.facts
            if other.object != fact.object and other.predicate == fact.predicate
        ]
        if (
            others
            and chance.random() < 0.3
            and others[0] not in (f.object for f in document.facts if f[:2] == fact[:2])
        ):
            return others[0]  # as when two subjects' values are swapped
        if cell.kind != "text" and (value := _changed_digits(fact.object, cell.kind, chance)):
            return value
        pool = next((p for key in _keys(fact) if len(p := self._values[key]) > 2), [fact.object])
        value = chance.choice(pool)
        return None if value.lower() in document.text.lower() else value

    def _about_another(self, document: Marked, chance: random.Random) -> Marked:
        """With a named subject's facts given to a stranger, so that the text states none."""
        other = chance.choice(self._sources)
        old = chance.choice(document.facts).subject if document.facts else ""
        new = chance.choice(other.facts).subject
        named = old in document.text and new in other.text and new not in document.text
        if not (named and old.istitle() and new.istitle()):
            return document
        facts = tuple(f._replace(subject=new) if f.subject == old else f for f in document.facts)
        marks = tuple(mark for mark in document.marks if document.facts[mark.fact].subject != old)
        return replace(document, facts=facts, marks=marks)

    def _widened(self, document: Marked, topics: set[str], chance: random.Random) -> Marked:
        """With facts from other documents, on topics that this one's facts do not touch."""
        subjects, extra = [fact.subject for fact in document.facts], []
        for _ in range(chance.randint(1, 2 + len(subjects) // 2)):
            fact = chance.choice(chance.choice(self._sources).facts)
            stems = {word.stem for word in cue_words(fact.predicate)}
            if stems.isdisjoint(topics) and fact.object not in document.text:
                own = subjects and chance.random() < 0.9
                extra.append(fact._replace(subject=chance.choice(subjects)) if own else fact)
        return replace(document, facts=(*document.facts, *extra))


def _keys(fact: Fact) -> list[tuple[object, ...]]:
    """Under which values that could stand in for each other are filed, the closest first."""
    kind, value = read_cell(fact.object, fact.predicate).kind, fact.object
    shape = kind, value.islower(), any(map(str.isdigit, value))
    return [(fact.predicate, *shape), (cue_words(fact.predicate)[-1].stem, *shape), shape]


def _as_written(fact: Fact, spelling: str) -> Fact:
    """With the unit in the value, as many tables have it."""
    cell = read_cell(spelling)
    usable = cell.amounts and cell.amounts[0].unit and spelling[:2].strip("$£€").isdigit()
    return fact._replace(object=spelling) if usable else fact


def _changed_digits(value: str, kind: str, chance: random.Random) -> str | None:
    if re.fullmatch(r"[12]\d{3}-\d\d-\d\d", value):
        year, month, day = map(int, value.split("-"))
        days = chance.choice((-1, 1)) * chance.choice((1, 3, 7, 7, 14, 21, 30, 45, 90, 370, 4000))
        return str(datetime.date(year, month, 1) + datetime.timedelta(day - 1 + days))
    if kind == "time" and re.fullmatch(r"\d\d:\d\d", value):
        minute = (
            int(value[:2]) * 60 + int(value[3:]) + chance.choice((-120, -60, -30, 15, 30, 60, 90))
        )
        return f"{minute // 60 % 24:02}:{minute % 60:02}"
    numbers = list(re.finditer(r"\d+" if kind in ("version", "phone") else r"\d+(?:\.\d+)?", value))
    if not numbers or kind in ("date", "time", "range", "email"):
        return None
    match = numbers[-1] if kind in ("version", "phone") else numbers[0]
    old = Decimal(match[0])
    step = Decimal(1).scaleb(int(old.normalize().as_tuple().exponent))
    if kind in ("year", "version"):
        new = old + chance.choice((-9, -3, -2, -1, 1, 1, 2, 5))
    else:
        step /= 10 if old == step > 9 else 1
        factor = Decimal(chance.lognormvariate(0, chance.choice((0.05, 0.15, 0.3, 0.6, 1.2))))
        new = round(old * factor / step) * step
        new += step * (new == old)
    if new <= 0 or old < 1 <= new:
        return None
    return f"{value[: match.start()]}{new:f}{value[match.end() :]}"


def _with_values_swapped(document: Marked, chance: random.Random) -> Marked:
    """Two stated facts of one kind and like size exchange their values: both are then stale."""
    stated = sorted({mark.fact for mark in document.marks})
    chance.shuffle(stated)
    facts = list(document.facts)
    for a, b in itertools.combinations(stated[:6], 2):
        one, other = (read_cell(facts[at].object, facts[at].predicate) for at in (a, b))
        typed = one.kind == other.kind not in ("text", "truth")
        alike = typed and abs(len(one.text) - len(other.text)) < 2
        if alike and one.text != other.text and facts[a][:2] != facts[b][:2]:
            values = {a: facts[b].object, b: facts[a].object}
            facts = [
                fact._replace(object=values.get(at, fact.object)) for at, fact in enumerate(facts)
            ]
            marks = tuple(m._replace(right=values.get(m.fact, m.right)) for m in document.marks)
            return replace(document, facts=tuple(facts), marks=marks)
    return document


def _with_facts(document: Marked, kept: Sequence[bool]) -> Marked:
    numbers = {old: new for new, old in enumerate(at for at, keep in enumerate(kept) if keep)}
    marks = (mark._replace(fact=numbers[mark.fact]) for mark in document.marks if kept[mark.fact])
    return replace(document, facts=tuple(document.facts[at] for at in numbers), marks=tuple(marks))


def _excerpt(document: Marked, chance: random.Random) -> Marked:
    """A sentence or two of a text about one subject, with a few of its facts."""
    lines = Page(document.text).lines
    if len(lines) < 3 or len({fact.subject for fact in document.facts}) != 1:
        return document
    first = chance.randrange(len(lines))
    start, end = lines[first].start, lines[min(len(lines), first + chance.randint(1, 2)) - 1].end
    if lines[first].cells:
        return document
    marks = [
        mark._replace(start=mark.start - start, end=mark.end - start)
        for mark in document.marks
        if start <= mark.start and mark.end <= end
    ]
    stated = {mark.fact for mark in marks}
    kept = [at in stated or chance.random() < 0.25 for at in range(len(document.facts))]
    return _with_facts(replace(document, text=document.text[start:end], marks=tuple(marks)), kept)
