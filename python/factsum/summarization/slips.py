"""Arguments that are valid, but probably not what the caller meant."""

import contextlib
import re
from pathlib import Path

from factsum.documents.opening import SUFFIXES
from factsum.summarization.prose import Prose
from factsum.summarization.source import Source
from factsum.text.sentences import spans

_LONGEST_PATH = 260  # characters
_SHORTEST_ARTICLE = 3  # sentences
_URL = re.compile(r"https?://\S+")


def slips(name: str, text: object, source: Source) -> list[str]:
    """What to tell the caller about `text`, as it was given."""
    if isinstance(text, str) and not isinstance(text, Prose):
        if _URL.fullmatch(text):
            return [f"{name} is an address, and only that was summarized; download the page first"]
        if _names_a_file(text):
            return [f"{name} is a file's name, and only that was summarized; pass Path({text!r})"]
    elif source.blocks is None and source.texts:
        if all(map(_names_a_file, source.texts)):
            return [f"{name} lists files' names as its sentences; pass Paths to summarize_batch"]
        if _are_articles(source):
            return [
                f"each item of {name} was taken for one sentence, but they look like whole texts; "
                "use summarize_batch for a summary of each, or summarize_documents for one of all"
            ]
    return []


def _names_a_file(text: str) -> bool:
    if len(text) > _LONGEST_PATH or "\n" in text:
        return False
    suffix = Path(text).suffix.lower()
    with contextlib.suppress(OSError):
        if suffix and Path(text).is_file():
            return True
    return suffix in SUFFIXES and text.count(" ") <= 3


def _are_articles(source: Source) -> bool:
    """Whether most items hold several sentences."""
    half = len(source.texts) / 2
    long = [text for text in source.texts if text.count(".") >= _SHORTEST_ARTICLE]
    if len(long) <= half:
        return False
    several = sum(len(spans(text[:3000])) >= _SHORTEST_ARTICLE for text in long[:20])
    return several * len(long) / len(long[:20]) > half
