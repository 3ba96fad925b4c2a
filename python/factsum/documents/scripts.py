"""Superscripts and subscripts as characters, so that 10⁶ is never read as 106."""

import re

_PLAIN = "0123456789+-−"
RAISED, LOWERED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻", "₀₁₂₃₄₅₆₇₈₉₊₋"
SHIFTED = re.compile(f"([{RAISED}]+)|([{LOWERED}]+)")
_SHIFTS = {
    "raised": str.maketrans(_PLAIN, RAISED + RAISED[-1]),
    "lowered": str.maketrans(_PLAIN, LOWERED + LOWERED[-1]),
}
_LEVEL = str.maketrans(RAISED + LOWERED, _PLAIN[:-1] * 2)


def shift(text: str, way: str | None) -> str:
    """`way` is "raised", "lowered" or None. Letters stay as they are: 4th."""
    return text.translate(_SHIFTS[way]) if way else text


def level(text: str) -> str:
    return text.translate(_LEVEL)
