"""Cuts that have a sound shape, and still break their sentence or change what it says.

A shape is written `head[gone]tail`, in the letters of `tagging`. It starts with "+" if the head has
its main verb, and else with "-".
"""

import itertools
import re
from typing import NamedTuple

from factsum.editing.masking import shape_of
from factsum.text import verbs

_SHAPES = (
    # Zed is a hotel[ that has 4 rooms] and a spa. It is 0.9[, with a gain of 2] and a loss of 1.
    r".*\[(?:[,cjr].*[xhv]|,.*[iop]).*[NQw>]\]c[aNQw][^xhve.;]*[.;]",
    # Book today[ and you pay the low rate], which includes lunch.
    r".*\[,?c[^.]*[xhv][^.]*[NQw>]\],[rp]",
    # Although it is light[, it carries 90 kg].
    r".j[^,]*\[,.*\]\.",
    # A pass is[ £9, and] skis cost £5. The air is[ kept at 19°C and] 50% relative humidity.
    r".*x\[(?:[^.;]*,c\][aNQw]|[de][^.;]*c\]Qww)",
    # The site lies[ 9 km out, and] its owner, Brio, hopes
    r".*[vde]\[[^.;,]*,c\][aNQw]",
    # It costs £9 and[ brings six issues, each chosen and] introduced by Ann.
    r".*c\[v[^.;]*c\]dp",
    # It prints in black[ and white and 4 colours].
    r".*w\[cwc",
    # The hall is[ open from May and] the bar from June.
    r".*x(?:\[[dew]p?[ip]|[de][ip]\[)[^xhv]*c\][aw]w?[ip][NQ]",
    # [The sequel, which came out in May, ]sprawls
    r"-\[[aNwm]+,r[^,]*,\]",
    # The chair, Ann Lee[, received a fee of £9].
    r"-[aNw]+,[aNw]+\[,e[aQ].*\]\.",
)
_BROKEN = re.compile("|".join(f"(?:{shape})" for shape in _SHAPES))
_PARTICLES = frozenset(("out", "up", "off", "down"))
_MODALS = frozenset(("can", "could", "may", "might", "must", "shall", "should", "will", "would"))


class Cut(NamedTuple):
    """The tokens of one sentence, and the cut's shape."""

    head: list[str]
    gone: list[str]
    tail: list[str]
    shape: str


def breaks(cut: Cut) -> bool:
    if cut.shape.startswith("-[") and cut.shape.endswith(".]"):  # whole sentences
        return False
    tests = (_strands_verb, _takes_complement, _splits_pair)
    return bool(_BROKEN.match(cut.shape)) or any(test(cut) for test in tests)


def _strands_verb(cut: Cut) -> bool:
    """Whether a plain verb loses its modal or its subject, as in "It[ may open at 9 and] close at
    5" and "Zed[ passes cost £9 and] cover a day"."""
    head, gone, tail, shape = cut
    after = [token for token in tail[:3] if token not in ("also", "then")]
    if after[:1] in (["and"], ["or"]) and not verbs.PLAIN.isdisjoint(after[1:2]):
        return _MODALS.isdisjoint(head) and not _MODALS.isdisjoint(gone)
    if gone[-1] not in ("and", "or") or verbs.PLAIN.isdisjoint(after[:1]):
        return False
    plural = shape_of(gone[0]) == "s" and not verbs.PLAIN.isdisjoint(gone[1:2])
    # In "Zed[ owns 9 shops and] retail parks", it is no verb at all.
    noun = bool(verbs.plain_form(gone[0])) and shape.startswith("-")
    subjectless = not head and gone[-2:-1] != [","] and gone[0] not in verbs.PLAIN
    return plural or noun or subjectless or not _MODALS.isdisjoint(gone[:2])


def _takes_complement(cut: Cut) -> bool:
    """Whether a word loses what it needs: "We may[ sell tea, or] a cake", "The slots hold[ up to 8
    TB]", "It puts[ out 9 W]", "She has been our chair[ since May]", "[A ]Zed licence"."""
    head, gone, _, shape = cut
    if not head:
        return gone in (["a"], ["an"])
    return bool(
        (head[-1] in _MODALS and re.search(r"\][aNQ]", shape))
        or (gone[:2] == ["up", "to"] and not re.search(r"[NQ]\[", shape))
        or (gone[0] in _PARTICLES and gone[1:2] not in (["to"], ["of"], ["from"]))
        or (gone[0] == "over" and bool(re.search(r"[vde]\[pa?N", shape)))
        or (
            gone[0] in ("that", "ever") and any(t == "most" or t.endswith("est") for t in head[-4:])
        )
        or (gone[0] in ("since", "for") and "been" in head and "and" not in head)
    )


def _splits_pair(cut: Cut) -> bool:
    """Whether half goes of "between 2 and 8", "from 5 to 9", "3 and 4 rooms", "40 cooks and
    waiters", "a car with 4 doors and a roof" or the like."""
    head, gone, tail, shape = cut
    unpaired = "between" in itertools.takewhile(lambda token: token != "and", reversed(head))
    return (
        ("and" in gone and "respectively" in head + gone)
        or "respectively" in itertools.takewhile(lambda token: token != ";", tail)
        or (unpaired and "and" in gone[:3])
        or ("x[a" in shape and "with" in gone and "c]a" in shape)
        or ("Q[pQ" in shape and gone[0] == "to")
        or ("from" in head[-3:] and gone[0] in ("to", "until"))
        or (gone[0] == "from" and tail[:1] in (["to"], ["until"]))
        or (gone[0] == "and" and _is_bare(head[-1:]) and "[cQw" in shape)
        or (_is_bare(gone[:1]) and "[Qc]Qw" in shape)
        or ("Qwc]w" in shape and shape_of(tail[0]) == "s")
    )


def _is_bare(tokens: list[str]) -> bool:
    """Whether these are a number without a unit."""
    return bool(re.fullmatch(r"[\d,.]+|[a-z-]+", "".join(tokens)))
