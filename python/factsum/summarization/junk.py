"""What no summary should hold, by a sentence's own words."""

import re

from factsum.summarization import cues
from factsum.text.layout import is_byline

_LETTER = re.compile(r"[^\W\d_]")
_OPENINGS = re.compile(
    r"#{1,6} |```|>|\.\. |(?:fig(?:ure|\.)|table|listing|exhibit) \d[\d.]*\s*[.:|–—]"
    r"|key ?words?\s?:|doi:|correspondence\b.{0,30}:|received:? \d|retrieved (?:from|on|\d)"
    r"|(?:image|photo|media) (?:caption|copyright|credit)|from wikipedia|main articles?:|see also\b"
    r"|(?:click|tap) here|(?:read|watch) more\b|scroll down|jump to\b|skip to\b|follow us\b"
    r"|(?:sign up|subscribe) (?:for|to) (?:our|the)\b|share this\b|sent from my\b"
    r"|(?:from|to|cc|date|sent|subject|signed-off-by|message-id):\s|on .{5,100} wrote:$"
    r"|we use cookies|this (?:web)?site uses cookies|this page was last\b|copyright (?:©|\(c\)|\d)"
    r"|\(c\) \d{4}|[⁰¹²³⁴-⁹]+ ?(?-i:[A-Z][a-z ])",
    re.IGNORECASE,
)
_AUTHORS = re.compile(r"(?:\[\d+\] |\d+\. )?[A-Z][\w'’-]+, (?:[A-Z]\. ?)+(?:,|and |& |\()")
_PAGES = re.compile(
    r"\d(?:\s?\(\d+\)\s?[:,]\s?\d+\s?[–-]|, \d+–\d+\.$|\d{3};\s?\d+(?:\(\d+\))?:\s?\d"
    r"|(?<=pp\. \d)\d*\s?[–-]+\s?\d+\.?$)"
)
_SIGNS = ("ll rights reserved", "doi:", "doi.org", "©", "\ufffd", ".....", ". . . . .", "=====")
_SYMBOL = re.compile(r"[\ue000-\uf8ff⊤∑∏∫∈∂√⌊⌈¨˜ˆ<=;{}\\|$>]")
_FORMULA = re.compile(
    r"[\ue000-\uf8ff⊤∑∏∫∈∂√⌊⌈¨˜ˆ]|<-|:=|==|\(\s*\)\s*[;{]|[{}] *[;}]|^(?:\$|R?>+) |\\[a-z]+\{"
    r"|\{[{%]|</?[a-z]+>| \| .* \| |[=+] [^=,;]{0,12} = "
)
_LOWER_CASE_NAME = re.compile(r"\S*[\d_A-Z(./-]\S* |\S+ (?:\w+s|can|will|may|must|are|had)\b")
_LONGEST_RUN_IN = 8  # words
_VERBS = frozenset(["is", "are", "was", "were", "has", "have", "had"])
_SUBJECTS = cues.PERSONAL | {"i", "we", "you", "it", "they"}


def is_junk(text: str) -> bool:
    """True of bylines, captions, references, menus, mail headers and stray marks."""
    if _OPENINGS.match(text) or _AUTHORS.match(text) or is_byline(text) or _PAGES.search(text):
        return True
    return not _LETTER.search(text) or any(map(text.__contains__, _SIGNS))


def is_fragment(text: str, title: str = "") -> bool:
    """True of a lead-in, a run-in heading, a piece of a sentence, code or a formula.

    `text` is from a document that has capitals. A word of its `title` may start one in lower case.
    """
    words = text.split()
    if text[-1] in ":,;" or text[0] in ",;:)]=%" or words[0].rstrip(",") in cues.FUNCTION_WORDS:
        return True
    if words[-1] in cues.FUNCTION_WORDS or (_SYMBOL.search(text) and _FORMULA.search(text)):
        return True
    if text.count("[") != text.count("]") and "(" not in text:  # "(0, 1]" is an interval
        return True
    if text[0].islower() and not (
        _LOWER_CASE_NAME.match(text) or words[0] in title.lower().split()
    ):
        return True
    return is_run_in(text)


def is_run_in(text: str) -> bool:
    """True of a heading such as "Grant of Patent License." that ends like a sentence."""
    words = text.split()
    if len(words) <= _LONGEST_RUN_IN and text[-1] == "." and text.isascii():
        content = [w for w in words if w not in cues.FUNCTION_WORDS and _LETTER.match(w)]
        if all(word[0].isupper() for word in content) and _VERBS.isdisjoint(words):
            return words[0].lower() not in _SUBJECTS
    return False
