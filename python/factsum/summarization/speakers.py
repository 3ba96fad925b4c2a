"""Who says each sentence of a transcript."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from factsum.text.sentences import SPEAKER

_LINE = re.compile(rf"^{SPEAKER.pattern}", re.MULTILINE)
_NO_ONE = frozenset(
    re.findall(
        r"\w+",
        """note notes warning caution tip hint important example examples usage syntax see returns
        default type description from to cc date sent subject re step source update result input
        output error fix pros cons status action title name url file version request
        response phase option options parameters arguments problem solution reason added fixed""",
    )
)
_OTHER_LABEL = re.compile(r"[^\s:.,]+(?:,? [^\s:]+){0,5}:(?:\s|$)")
_LONGEST_TURN = 2500  # characters, on average
_MOST_PARAGRAPHS = 4  # in a turn, on average


class Voice(NamedTuple):
    speaker: str
    turn: int  # the number of its first sentence
    named: bool  # whether the sentence itself starts with the name


def is_transcript(text: str) -> bool:
    """Whether lines that start with a name, and one name more than once, run through `text`."""
    if text.count(":") < 3:
        return False
    names = Counter(name for name in _LINE.findall(text) if _is_someone(name))
    turns = names.total()
    if len(names) < 2 or turns < 1.3 * len(names) or turns * _LONGEST_TURN < len(text):
        return False
    leading = sum(count for _, count in names.most_common(2))  # labels such as months have none
    return 3 * leading > turns and turns * _MOST_PARAGRAPHS > text.count("\n\n")


def voices(
    texts: Sequence[str], opens_line: Sequence[bool], tagged: Sequence[str | None]
) -> list[Voice]:
    """For each sentence. `tagged` has the speakers that markup names, and None for headings."""
    found, voice = [], Voice("", 0, False)
    for index, text in enumerate(texts):
        line = SPEAKER.match(text) if opens_line[index] else None
        if line and _is_someone(line[1]):
            voice = Voice(line[1], index, True)
        elif opens_line[index] and _OTHER_LABEL.match(text):  # better no speaker than a wrong one
            voice = Voice("", index, False)
        elif tagged[index] not in ("", voice.speaker):
            voice = Voice(tagged[index] or "", index, False)
        elif voice.named:
            voice = voice._replace(named=False)
        found.append(voice)
    return found


def _is_someone(name: str) -> bool:
    return name.split()[0].lower() not in _NO_ONE
