"""Warnings about inputs on which ROUGE is silently too low."""

import itertools
import re
import warnings
from collections.abc import Iterable

from factsum.errors import FactsumWarning
from factsum.text.sentences import spans

_MAY_HOLD_BORDER = re.compile(r"[.!?][\"')”’]* +\S|[。！？].")


def warn_of_lost_letters(texts: Iterable[str], remedy: str) -> None:
    """Warn once if the default tokenizer discards most of the letters of some text."""
    for text in itertools.filterfalse(str.isascii, texts):
        if 4 * len(text.encode("utf-8", "surrogatepass")) > 5 * len(text):  # a cheap first test
            kept = text.encode("ascii", "ignore").decode()
            if 2 * sum(map(str.isalnum, kept)) < sum(map(str.isalnum, text)):
                message = "the default ROUGE tokenizer keeps only a-z and 0-9, and discards most"
                warnings.warn(f"{message} of some texts; {remedy}", FactsumWarning, stacklevel=3)
                return


def warn_of_unsplit_sentences(texts: Iterable[str]) -> None:
    """Warn once if some text has several sentences, all on one line."""
    for text in [text for text in texts if "\n" not in text or text[-1] == "\n"]:
        if text.find("\n", 0, -1) < 0 and _MAY_HOLD_BORDER.search(text) and len(spans(text)) > 1:
            warnings.warn(
                "rougeLsum takes one sentence a line, but some texts have several on their only "
                "line, which lowers the score by about ten points; split them first, with "
                "factsum.split_sentences or --split-sentences",
                FactsumWarning,
                stacklevel=3,
            )
            return
