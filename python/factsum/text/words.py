"""Words in any script, prepared for the native tokeniser."""

import re
import unicodedata
from collections.abc import Callable

# Scripts written without spaces, in which each character counts as a word: Thai, Lao, Myanmar,
# Khmer, kana and Han.
UNSPACED = re.compile(
    "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff"
    "\uf900-\ufaff\U00020000-\U000323af]"
)

_PUNCTUATION = {
    **dict.fromkeys("“”„«»「」『』", '"'),
    **dict.fromkeys("‘’ʼ", "'"),
    **dict.fromkeys("–—―", "--"),
    **dict.fromkeys("。।۔", "."),
    **dict.fromkeys("、،", ","),
    "؟": "?",
}


class CharacterMap(dict[int, str]):
    """A table for `str.translate` that works each character out when it is first met."""

    def __init__(self, convert: Callable[[str], str]) -> None:
        self._convert = convert

    def __missing__(self, code: int) -> str:
        self[code] = self._convert(chr(code))
        return self[code]


def strip_accents(text: str) -> str:
    """`text` case-folded and decomposed, without the accents of Latin, Greek and Cyrillic."""
    decomposed = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())
    return "".join(part for part in decomposed if not "\u0300" <= part <= "\u036f")


def _separate(character: str) -> str:
    if character.isascii():
        return character
    category = unicodedata.category(character)
    if category == "Cf" and character != "\u200b":  # soft hyphens and joiners lie inside words
        return ""
    if category[0] not in "LMN":
        return " "
    return f" {character} " if UNSPACED.match(character) else character


_SEPARATED = CharacterMap(_separate)
_FOLDED = CharacterMap(
    lambda c: "".join(_PUNCTUATION.get(p) or _separate(p) for p in strip_accents(c))
)
_NON_ASCII = re.compile(r"[^\x00-\x7f]+")


def fold(text: str) -> str:
    """The summarizer's spelling: no accents, ASCII punctuation, spaces between all words.

    The native side lowers ASCII letters, and takes every other character that is left as a letter.
    """
    if text.isascii():
        return text
    return _NON_ASCII.sub(lambda run: run[0].translate(_FOLDED), text)


def separate_words(text: str) -> str:
    """Like `fold`, but words that differ in their accents stay different."""
    if text.isascii():
        return text
    return unicodedata.normalize("NFKC", text).casefold().translate(_SEPARATED)


def count_words(text: str) -> int:
    """Runs of non-space characters; in a script without spaces, characters."""
    if text.isascii() or not UNSPACED.search(text):
        return len(text.split())
    count = 0
    for run in text.split():
        rest, characters = UNSPACED.subn(" ", run)
        count += characters + len(re.findall(r"\w+", rest)) if characters else 1
    return count
