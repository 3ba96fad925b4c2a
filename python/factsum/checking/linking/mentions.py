"""Where a text names the facts' entities, and which other names, numbers and dates it has."""

import bisect
import functools
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from factsum import _core
from factsum.checking.claims import Table
from factsum.checking.entities import Entity
from factsum.checking.linking.variants import known_name
from factsum.text import english
from factsum.text.tokens import Word
from factsum.values.base import Value
from factsum.values.compounds import Dual, Sum
from factsum.values.dates import Date
from factsum.values.quantities import Quantity

_NOT_NAMES = english.TITLES | english.CALENDAR | english.NATIONALITIES | english.MONTH_WORDS
_ADDRESS = re.compile(r"://|@|^www\.")
_LABELLED = ("code", "identifier", "number")  # an acronym before these is a label, not a name
_NAME_GLUE = frozenset("-–/+.:'’")


@dataclass(slots=True, eq=False)
class Mention:
    """Tokens `first` to `last`, exclusive. With no entities, the facts do not hold this value."""

    first: int
    last: int
    entities: tuple[Entity, ...]
    value: Value | None = None  # none for a name


def _is_plain_value(value: Value) -> bool:
    """A number or a date, unlike "half", "the first", "an hour", "in May" or "on Monday"."""
    if isinstance(value, Quantity):
        numeral = value.numeral
        idiom = numeral.form == "fraction" or numeral.text.lower() in ("a", "an")
        return not (idiom or numeral.ordinal)
    return isinstance(value, Dual | Sum) or value.kind == "date"


class MentionFinder:
    """Claims tokens for mentions in three passes: exact, approximate, and unknown values."""

    def __init__(
        self,
        text: str,
        words: list[Word],
        starts: list[int],
        openers: set[int],
        table: Table,
        values: list[Value],
    ) -> None:
        """`openers` are the tokens that start a sentence."""
        self._text, self._words, self._starts = text, words, starts
        self._openers, self._table, self._known = openers, table, table.predicate_stems
        self._owner: list[Mention | None] = [None] * len(words)
        self._written = {(v.start, v.kind == "range"): v for v in values}
        self.implied: set[str] = set()  # entities that occur only inside other names

    def find(self) -> list[Mention]:
        names, values = self._table.names, list(self._values())
        ranked = self._exact_names() + [(0, m) for m in values if m.entities]
        ranked.sort(key=lambda item: (item[1].first - item[1].last, item[0]))
        # Unknown dates go first, or their day and year would pass for other facts' numbers.
        dates = [m for m in values if isinstance(m.value, Date) and not m.entities]
        for date in sorted(dates, key=lambda m: m.first - m.last):
            inside = (m for _, m in ranked if m.first <= date.first and date.last <= m.last)
            if not any(inside):
                self._claim(date)
        for rank, mention in ranked:
            owner = self._owner[mention.first]
            if self._claim(mention) or owner is None or not owner.entities:
                continue
            if rank == 0 or (mention.first, mention.last) == (owner.first, owner.last):
                self.implied.update(entity.name for entity in mention.entities)

        found = {e.name for m in self._owner if m for e in m.entities} | self.implied
        for entity in names:
            if entity.name in found:
                continue
            if _ADDRESS.search(entity.name) and entity.surface.strip("<>") in self._text:
                self.implied.add(entity.name)
            elif self._paraphrase(entity, found):
                found.add(entity.name)
        for mention in values:  # or the "GB" of "128 GB" would pass for a name
            if (
                isinstance(mention.value, Quantity)
                and mention.value.unit
                and self._words[mention.last - 1].capital
            ):
                self._claim(mention)
        for first, last in list(self._name_runs()):
            self._claim_run(first, last, found)
        for mention in values:
            if self._words[mention.first].key != "one" or mention.last > mention.first + 1:
                self._claim(mention)
        return [m for at, m in enumerate(self._owner) if m and m.first == at]

    @functools.cached_property
    def _places(self) -> dict[str, list[int]]:
        places = defaultdict(list)
        for at, word in enumerate(self._words):
            places[word.root].append(at)
        return places

    def _claim(self, mention: Mention) -> bool:
        if any(self._owner[mention.first : mention.last]):
            return False
        self._owner[mention.first : mention.last] = [mention] * (mention.last - mention.first)
        return True

    def _end(self, token: int) -> int:
        return self._starts[token] + len(self._words[token].text)

    def _glued(self, token: int) -> bool:
        """Whether no space separates this token from the one before."""
        return 0 < token < len(self._words) and self._end(token - 1) == self._starts[token]

    def _values(self) -> Iterator[Mention]:
        """The values that a fact holds, and the other numbers and dates."""
        for value in self._written.values():
            first, last = (bisect.bisect_left(self._starts, at) for at in (value.start, value.end))
            if first < last and self._starts[first] == value.start:
                entities = self._table.values.agreeing(value)
                if entities or _is_plain_value(value):
                    yield Mention(first, last, entities, value)

    def _exact_names(self) -> list[tuple[int, Mention]]:
        """Each with its alias's rank."""
        found, keys = [], [word.key for word in self._words]
        aliases = [(entity, *alias) for entity in self._table.names for alias in entity.aliases]
        for at, first, last in _core.find_aliases(keys, [alias for _, alias, _ in aliases]):
            entity, _, rank = aliases[at]
            if self._is_plausible(first, last, entity, rank):
                found.append(
                    (rank, Mention(*self._with_punctuation(first, last, entity), (entity,)))
                )
        return found

    def _is_plausible(self, first: int, last: int, entity: Entity, rank: int) -> bool:
        words = self._words[first:last]
        if rank == 0 and words[0].content and self._openers.isdisjoint(range(first + 1, last)):
            return True
        if not words[0].text[0].isalnum() or (rank > 0 and not words[-1].text[0].isalnum()):
            return False  # the "s" of a possessive
        if not any(word.content for word in words) and entity.words:
            return False
        after_nationality = first > 0 and self._words[first - 1].key in english.NATIONALITIES
        if rank > 0 and after_nationality and english.is_nationality(words[0].key):
            return False  # "Asian Americans" are not the United States
        if rank == 2 and not words[0].capital and len("".join(w.key for w in words)) < 4:
            return False
        for at in range(first + 1, last):  # a name crosses a full stop only if it has one
            if at in self._openers and "." not in entity.name and len(self._words[at - 2].key) > 2:
                return False
        return True

    def _with_punctuation(self, first: int, last: int, entity: Entity) -> tuple[int, int]:
        """Take in the marks that the name starts or ends with, as in "(410777) 2009 FD"."""
        words = self._words
        if entity.name[0].isalnum() and entity.surface[-1].isalnum() and "(" not in entity.name:
            return first, last
        if first > 0 and words[first - 1].text == entity.name[0] and not words[first - 1].key:
            first -= 1
        inside = [word.text for word in words[first:last]]
        mark = ")" if inside.count("(") > inside.count(")") else entity.surface[-1]
        closes = self._glued(last) and words[last].text == mark and not words[last].key
        belongs = "(" in inside if mark == ")" else mark != "." or not words[last - 1].digit
        return first, last + (closes and belongs)

    def _paraphrase(self, entity: Entity, found: set[str]) -> bool:
        """Claim the words of a name that the text has reordered or inflected, if most are there."""
        roots = {word.root for word in entity.words}
        free = sorted(
            at for root in roots for at in self._places.get(root, ()) if not self._owner[at]
        )
        if not free:
            return False
        present = {self._words[at].root for at in free}
        others = self._table.name_index.like(list(entity.words))
        taken = {word.root for other in others if other.name in found for word in other.words}
        labels = {word.root for word in entity.words if word.stem in self._known}
        wanted = entity.telling - taken - labels or entity.telling - taken
        digits = {word.root for word in entity.words if word.digit} & wanted
        if 2 * len(wanted & present) <= len(wanted) or (digits - present and len(wanted) < 5):
            return False
        if wanted - present and any(self._is_other_name(at, roots) for at in free):
            return False
        runs: list[list[int]] = []
        for at in free:
            between = range(runs[-1][1], at) if runs else None
            if (
                between is not None
                and len(between) <= 2
                and not any(
                    self._words[i].content or self._owner[i] or i + 1 in self._openers
                    for i in between
                )
            ):
                runs[-1][1] = at + 1
            else:
                runs.append([at, at + 1])
        for first, last in runs:
            if any(word.root in wanted for word in self._words[first:last]):
                self._claim(Mention(first, last, (entity,)))
        return True

    def _is_other_name(self, at: int, roots: set[str]) -> bool:
        """Whether a capitalised word follows one that the name lacks, as in "American Airways"."""
        word, before = self._words[at], self._words[at - 1]
        free = at > 0 and not self._owner[at - 1] and self._openers.isdisjoint((at - 1, at))
        foreign = before.content and before.root not in roots and before.key not in english.TITLES
        return free and foreign and word.capital and before.capital

    def _name_runs(self) -> Iterator[tuple[int, int]]:
        """Free stretches of capitalised words, and codes such as "978-0-15" or "V8"."""
        words, owner, count = self._words, self._owner, len(self._words)

        def free(at: int) -> bool:
            return at < count and owner[at] is None and at not in self._openers

        def next_part(at: int) -> int | None:
            """The token that continues a name which has reached `at`."""
            if not free(at):
                return None
            word = words[at]
            if word.capital or word.digit or (word.content and self._glued(at)):
                return at
            if not free(at + 1):
                return None
            after = words[at + 1]
            labels = word.text == ":" and not (self._glued(at + 1) or words[at - 1].digit)
            if word.text in _NAME_GLUE and self._glued(at) and not labels:
                tight = self._glued(at + 1) and (after.digit or words[at - 1].digit)
                inner = (
                    self._glued(at + 1) and free(at + 2) and words[at + 2].capital
                )  # Land-grant X
                tight = tight or (inner and not english.is_verb_form(after.key))
                return at + 1 if after.capital or (tight and after.key) else None
            if word.text in english.NAME_CONNECTORS and word.text not in ("and", "at", "the"):
                skip = 2 if after.text in ("the", "la") and free(at + 2) else 1
                return at + skip if words[at + skip].capital else None
            return None

        resume = 0
        for at, word in enumerate(words):
            if owner[at] or at < resume or not (word.digit or (word.capital and word.content)):
                continue
            last = at + 1
            if word.capital or self._glued(last) or (at and words[at - 1].key == "the"):
                while (part := next_part(last)) is not None:
                    last = part + 1
            if word.capital or self._is_code(at, last):
                yield at, last + (free(last) and words[last].text in english.CATEGORY_NOUNS)
                resume = last

    def _is_code(self, first: int, last: int) -> bool:
        """Whether a run that starts with a digit is more than a number with its unit."""
        rest = self._words[first + 1 : last]
        leading_zero = self._words[first].text[0] == "0" and self._words[first].text[1:].isdigit()
        if not (leading_zero or any(word.capital or word.digit for word in rest)):
            return False
        number = self._written.get((self._starts[first], False))
        return not (number and _is_plain_value(number)) or number.end < self._end(last - 1)

    def _claim_run(self, first: int, last: int, found: set[str]) -> None:
        """Make a run a short form of a known name, or an unknown name, or leave it as words."""
        words = self._words
        if first in self._openers and last > first + 1 and words[first + 1].digit:
            return  # "Around 40", "Since 1988"
        if (
            last - first > 1
            and words[first].key in english.NATIONALITIES
            and words[last - 1].key == "language"
        ):
            self._claim(Mention(first, last, ()))
            return
        start = first
        while first < last and self._is_plain(words[first]):
            first += 1
        if first == last or (words[first].digit and last == first + 1 and first > start):
            return  # a title, or a label and its number
        run = [word for word in words[first:last] if word.content and not self._is_plain(word)]
        first = first if words[first].digit or words[start].key in english.TITLES else start
        inner = [word for word in words[first + 1 : last - 1] if word.key in english.NATIONALITIES]
        entity = known_name(run + inner, self._table.name_index, found)
        if entity is not None:
            if words[first].text[1:].islower() and first in self._openers and last == first + 1:
                capitalised = any(w.capital and w.key == run[0].key for w in entity.words)
                if entity.name in found and not capitalised:
                    return
            found.add(entity.name)
            self._claim(Mention(first, last, (entity,)))
            return
        # A sentence's first word is capitalised anyway, and words beside a known name describe it.
        lone_opener = (
            first in self._openers
            and words[first].text[1:].islower()
            and not any(word.capital or word.digit for word in words[first + 1 : last])
        )
        before = self._owner[first - 1] if first > 0 and first not in self._openers else None
        after = self._owner[last] if last < len(words) and last not in self._openers else None
        attached = any(m and m.entities and m.value is None for m in (before, after))
        labelled = after is not None or (last < len(words) and words[last].key in _LABELLED)
        labels = labelled and len(run) == 1 and run[0].text.isupper()
        if not (
            lone_opener or labels or (attached and len(run) < 2) or len(run[0].key) + len(run) < 3
        ):
            self._claim(Mention(first, last, ()))

    def _is_plain(self, word: Word) -> bool:
        return not word.content or word.key in _NOT_NAMES or word.stem in self._known
