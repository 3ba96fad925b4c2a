"""Stems as ROUGE-1.5.5 finds them: by WordNet's lists of irregular forms, or else by its Porter."""

import hashlib
import os
import re
from collections.abc import Iterable
from pathlib import Path

from factsum import _core
from factsum.errors import InputError
from factsum.io.files import PathLike, read_text

_LISTS = ("adj.exc", "adv.exc", "noun.exc", "verb.exc")
_ASCII_WORD = re.compile(r"[A-Za-z0-9]+|\n")
_ANY_WORD = re.compile(r"[A-Za-z0-9\x80-\U0010ffff]+|\n")


def read_exceptions(folder: PathLike) -> dict[str, str]:
    """Each form's first base. Of two lines for one form, the later counts, as in the script."""
    if not isinstance(folder, str | os.PathLike):
        raise InputError(f"wordnet must be a folder's path, not {type(folder).__name__}")
    if not Path(folder).is_dir():
        raise InputError(f"{folder}: no such folder of WordNet's exception lists")
    if lacking := [name for name in _LISTS if not Path(folder, name).is_file()]:
        raise InputError(f"{folder}: WordNet's exception lists are missing: {', '.join(lacking)}")
    bases = {}
    for path in (Path(folder, name) for name in _LISTS):
        for number, words in enumerate(map(str.split, read_text(path).splitlines()), 1):
            if len(words) == 1:
                raise InputError(f"{path}, line {number}: expected a word and then its base form")
            if words:
                bases[words[0]] = words[1]
    return bases


def fingerprint(bases: dict[str, str]) -> str:
    """Eight digits that tell one edition of the lists from another."""
    lines = "".join(f"{form} {base}\n" for form, base in sorted(bases.items()))
    return hashlib.sha256(lines.encode()).hexdigest()[:8]


class StemNumbers(dict[str, str]):
    """A number for each word's stem. A base such as "comic_strip" must stay one token."""

    def __init__(self, bases: dict[str, str], any_script: bool) -> None:
        super().__init__({"\n": "\n"})
        self._bases, self._word = bases, _ANY_WORD if any_script else _ASCII_WORD
        self._numbers: dict[str, str] = {}

    def __missing__(self, written: str) -> str:
        stem = written.lower()
        if len(stem) > 3 and stem.isascii():
            stem = self._bases.get(stem) or _core.perl_stem(stem)
        self[written] = number = self._numbers.setdefault(stem, str(len(self._numbers)))
        return number

    def numbered(self, texts: Iterable[str]) -> list[str]:
        """The same lines, with numbers for words, which the native tokeniser leaves as they are."""
        return [" ".join(map(self.__getitem__, self._word.findall(text))) for text in texts]
