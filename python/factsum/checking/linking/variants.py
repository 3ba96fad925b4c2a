"""Short forms and misspellings of a known name."""

import os

from factsum.checking.entities import Entity
from factsum.text.tokens import Word


def known_name(run: list[Word], names: list[Entity], found: set[str]) -> Entity | None:
    """The entity that `run` shortens or misspells, preferring one that the text already names."""
    best, best_merit = None, 0
    for entity in names:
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
