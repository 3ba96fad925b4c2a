"""Which earlier sentences a sentence leans on. The rules are for English."""

import re
from collections.abc import Sequence

_START = r"[\s\"“‘'`(\[*_•-]*"
_CONNECTS = re.compile(
    rf"{_START}(?:but|and|or|nor|yet|so|however|also|then|thus|hence|therefore|instead|moreover"
    r"|furthermore|nevertheless|nonetheless|otherwise|besides|likewise|similarly|consequently)\b",
    re.IGNORECASE,
)
_POINTS = re.compile(rf"{_START}(?:this|that|these|those|such|it|its|they|their)\b", re.IGNORECASE)
_PERSON = re.compile(rf"{_START}(?:he|she|his|her)\b", re.IGNORECASE)


def leans_on(texts: Sequence[str], index: int) -> list[int]:
    """Earlier sentences, which may lean on others in turn."""
    text = texts[index]
    if index and (_CONNECTS.match(text) or _POINTS.match(text) or _PERSON.match(text)):
        return [index - 1]
    return []
