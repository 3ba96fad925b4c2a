"""Short forms and misspellings of a known name."""

import os
from collections import defaultdict
from collections.abc import Iterator

from factsum.checking.entities import Entity
from factsum.text.tokens import Word


class NameIndex:
    """Names by their words, so that a text's names are not each held against them all."""

    def __init__(self, names: list[Entity]) -> None:
        self._names = names
        self._filed: dict[str, set[int]] = defaultdict(set)
        for at, entity in enumerate(names):
            for word in entity.words:
                for key in (*_keys(word), word.key[0]):
                    self._filed[key].add(at)

    def like(self, words: list[Word]) -> list[Entity]:
        """In order, those that may have a variant of one of these words."""
        keys = [key for word in words if word.key[1:] for key in _keys(word)]
        filed = (self._filed.get(key, ()) for key in keys or [word.key for word in words])
        return [self._names[at] for at in sorted(set[int]().union(*filed))]


def _keys(word: Word) -> Iterator[str]:
    """A slip of the keys leaves a long word's start or its end as it was."""
    yield word.root
    if len(word.key) >= 6:
        yield from (f"{word.key[:3]}-", f"{word.key[0]}-{word.key[-2:]}")


def known_name(run: list[Word], names: NameIndex, found: set[str]) -> Entity | None:
    """The entity that `run` shortens or misspells, preferring one that the text already names."""
    best, best_merit = None, 0
    for entity in names.like(run):
        others = [word for word in run if not any(is_variant(word, own) for own in entity.words)]
        shared = len(run) - len(others)
        if not others:
            merit = 2 + (entity.name in found)
        else:  # a longer form of a name that is not there otherwise
            most = shared >= max(2, len(entity.words) - 1, 2 * len(others))
            merit = most and entity.name not in found and not any(word.digit for word in others)
        if merit > best_merit:
            best, best_merit = entity, merit
    return best


def is_variant(written: Word, listed: Word) -> bool:
    """The same word, its initial, or a long word with one slip of the keys."""
    a, b = written.key, listed.key
    if written.root == listed.root:
        return True
    if written.digit or a[0] != b[0]:
        return False
    if min(len(a), len(b)) < 6:
        return len(a) == 1
    same = len(os.path.commonprefix([a, b]))  # noqa: RUF071
    a, b = a[same:], b[same:]
    return a[1:] in (b, b[1:]) or a == b[1:] or a == b[1::-1] + b[2:]
