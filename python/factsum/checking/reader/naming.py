"""Where a text names the table's subjects."""

import functools
import itertools
from collections import defaultdict
from typing import NamedTuple

from factsum import _core
from factsum.checking.claims import Table
from factsum.checking.entities import entity_of
from factsum.checking.page import Page
from factsum.facts.cells import UNNAMED
from factsum.text.tokens import Word, split_words


class Naming(NamedTuple):
    """Tokens `first` to `last`, exclusive, name a subject, which is given by its number."""

    first: int
    last: int
    subject: int
    whole: bool  # or only by a word that no other subject has


class Subjects:
    def __init__(self, table: Table) -> None:
        self.numbers = {name: at for at, name in enumerate(table.by_subject)}
        self._aliases: list[tuple[str, int, int]] = []
        self._numbered: dict[str, set[str]] = defaultdict(set)  # what follows "Trail" in "Trail 2"
        owners: dict[str, set[int]] = defaultdict(set)
        others = table.facts.aliases
        for number, claims in enumerate(table.by_subject.values()):
            subjects = sorted({claim.fact.subject for claim in claims} - {UNNAMED})
            for name in (name for own in subjects for name in (own, *others.get(own, ()))):
                entity = entity_of(name)
                words = _words(entity.surface)
                whole = ("".join(word.key for word in words), 0)
                self._aliases += [(*alias, number) for alias in entity.aliases or (whole,)]
                for word in words:
                    if word.content:
                        owners[word.key].add(number)
                for word, after in itertools.pairwise(words):
                    if after.digit:
                        self._numbered[word.key].add(after.key)
        self._by_word = {key: min(own) for key, own in owners.items() if len(own) == 1}

    def named_in(self, page: Page) -> list[Naming]:
        """In order, and apart. The longest name at a place counts."""
        words, found = page.words, []
        keys = [word.key for word in words]
        for alias, first, last in _core.find_aliases(keys, [alias[0] for alias in self._aliases]):
            _, rank, subject = self._aliases[alias]
            if words[first].capital or (rank < 2 and (words[first].content or last > first + 1)):
                found.append(Naming(first, last, subject, True))
        for at, key in enumerate(keys):
            if (key in self._by_word and not words[at].digit) or self._is_suffix(page, at):
                found.append(Naming(at, at + 1, self._by_word[key], False))
        strangers = self._other_models(words)
        found = [naming for naming in found if naming.whole or naming.first not in strangers]
        apart: list[Naming] = []
        for naming in sorted(found, key=lambda n: (n.first, -n.last, not n.whole)):
            if not apart or apart[-1].last <= naming.first:
                apart.append(naming)
        return apart

    def _other_models(self, words: list[Word]) -> set[int]:
        """The tokens of names such as "Norvik Trail 3", where the table has only the Trail 2."""
        tokens = set()
        for at, (word, after) in enumerate(itertools.pairwise(words) if self._numbered else ()):
            if after.digit and after.key not in self._numbered.get(word.key, (after.key,)):
                while at >= 0 and words[at].capital:
                    tokens.add(at)
                    at -= 1
        return tokens

    def _is_suffix(self, page: Page, at: int) -> bool:
        """A number names a subject only after a capital, as in "Gen 3"."""
        return page.words[at].key in self._by_word and at > 0 and page.words[at - 1].capital


@functools.lru_cache(maxsize=1 << 14)
def _words(name: str) -> list[Word]:
    return split_words(name)
