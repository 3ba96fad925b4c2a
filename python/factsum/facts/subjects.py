"""Indexes over a large table: which of its subjects, and which of its values, a text names."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping

from factsum.facts.cells import UNNAMED, Fact
from factsum.text.english import TITLES
from factsum.text.tokens import Word, key_of, split_words

_QUALIFIER = re.compile(r"\s*\([^()]*\)$")
_COMPANY_FORM = re.compile(r",? (?:inc|ltd|llc|plc|gmbh|corp|co|f\.?c)\.?$", re.IGNORECASE)
_LONGEST_NAME = 24  # words
_MOST_VALUES = 2000  # kept of a column; one with more holds names or codes, not a class of words


class SubjectIndex:
    def __init__(self, subjects: Iterable[str], aliases: Mapping[str, Iterable[str]]) -> None:
        self._rows: dict[str, list[int]] = defaultdict(list)
        for at, subject in enumerate(subjects):
            self._rows[subject].append(at)
        self._aliases = aliases
        self._whole: dict[str, list[str]] = defaultdict(list)
        self._short: dict[str, list[str]] = defaultdict(list)
        self._surnames: dict[str, list[str]] = defaultdict(list)
        for subject in self._rows:
            for alias in aliases.get(subject, ()):
                self._whole[key_of(alias.replace("_", " "))].append(subject)
            if subject == UNNAMED:
                continue
            name = subject.replace("_", " ")
            self._whole[whole := key_of(name)].append(subject)
            bare = _COMPANY_FORM.sub("", _QUALIFIER.sub("", name)).partition(", ")[0]
            if (bare := bare.removeprefix("The ")) != name and (key := key_of(bare)) != whole:
                self._short[key].append(subject)
            first, _, last = bare.rpartition(" ")
            if first and last.istitle() and len(last) > 2:
                self._surnames[key_of(last)].append(subject)

    def rows_named_in(self, text: str) -> list[int]:
        """The longest name at a place counts. A short form or a surname must be one subject's."""
        words, named, at = split_words(text), {UNNAMED}, 0
        while at < len(words):
            found, last = self._surname(words, at), at + 1
            for key, end in _phrases(words, at, _LONGEST_NAME):
                short = self._short.get(key, [])
                subjects = self._whole.get(key) or short * (len(short) == 1)
                if subjects := [s for s in subjects if self._is_plausible(s, words[at:end])]:
                    found, last = subjects, end
            named.update(found)
            at = last
        return sorted(row for subject in named for row in self._rows.get(subject, ()))

    def _surname(self, words: list[Word], at: int) -> list[str]:
        subjects = self._surnames.get(words[at].key, [])
        after = words[at + 1 : at + 2]
        before = [
            word for word in words[max(0, at - 1) : at] if word.content and word.key not in TITLES
        ]
        alone = words[at].capital and not any(word.capital for word in before + after)
        return subjects if alone and len(subjects) == 1 else []

    def _is_plausible(self, subject: str, words: list[Word]) -> bool:
        """The company Next is not the word "next"."""
        word = words[0]
        if len(words) > 1 or word.text in self._aliases.get(subject, ()):
            return True
        return word.content and (subject.islower() or not word.text.islower())


def _phrases(words: list[Word], first: int, longest: int) -> Iterator[tuple[str, int]]:
    """The joined keys of each run of words from `first`, and where it ends."""
    key = ""
    for at in range(first, min(len(words), first + longest) if words[first].key else 0):
        if words[at].key:
            key += words[at].key
            yield key, at + 1


class Columns:
    """Each predicate's short values. Those of other subjects show which words can be a value."""

    def __init__(self, facts: Iterable[Fact]) -> None:
        cells: dict[str, set[str]] = defaultdict(set)
        for _, predicate, value in facts:
            if value[0].isalpha() and len(value) < 40 and len(cells[predicate]) < _MOST_VALUES:
                cells[predicate].add(value)
        self._keys = {predicate: frozenset(map(key_of, own)) for predicate, own in cells.items()}

    def found_in(self, text: str, predicates: Collection[str]) -> dict[str, frozenset[str]]:
        words = split_words(text)
        keys = {key for at in range(len(words)) for key, _ in _phrases(words, at, 3)}
        return {p: self._keys[p] & keys for p in predicates if p in self._keys}
