"""What no summary should hold, by a sentence's own words."""

import re

from factsum.text.layout import is_byline

_LETTER = re.compile(r"[^\W\d_]")
_OPENINGS = re.compile(
    r"#{1,6} |```|>|(?:fig(?:ure|\.)|table|listing|exhibit) \d[\d.]*\s*[.:|–—]"
    r"|key ?words?\s?:|doi:|correspondence\b.{0,30}:|received:? \d|retrieved (?:from|on|\d)"
    r"|(?:image|photo|media) (?:caption|copyright|credit)|from wikipedia|main articles?:|see also\b"
    r"|(?:click|tap) here|(?:read|watch) more\b|scroll down|jump to\b|skip to\b|follow us\b"
    r"|(?:sign up|subscribe) (?:for|to) (?:our|the)\b|share this\b|sent from my\b"
    r"|(?:from|to|cc|date|sent|subject|signed-off-by|message-id):\s|on .{5,100} wrote:$"
    r"|we use cookies|this (?:web)?site uses cookies|this page was last\b|copyright (?:©|\(c\)|\d)",
    re.IGNORECASE,
)
_ANYWHERE = re.compile(
    r"\.{5}|(?:\. ){4}|[=_*-]{5}|[©\ufffd]|[Aa]ll rights reserved|\bdoi(?::|\.org)"
    r"|\d\s?\(\d+\)\s?[:,]\s?\d+\s?[–-]|, \d+, \d+–\d+\.$|\d{4};\s?\d+(?:\(\d+\))?:\s?\d"
    r"|\bpp\. ?\d+\s?[–-]+\s?\d+\.?$"
    r"|^(?:\[\d+\] |\d+\. )?[A-Z][\w'’-]+, (?:[A-Z]\. ?)+(?:,|and |& |\()"
)


def is_junk(text: str) -> bool:
    """True of bylines, captions, references, menus, mail headers and stray marks."""
    return bool(
        not _LETTER.search(text)
        or is_byline(text)
        or _OPENINGS.match(text)
        or _ANYWHERE.search(text)
    )
