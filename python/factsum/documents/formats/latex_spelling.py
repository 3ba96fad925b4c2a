"""How new text is written in LaTeX's text, maths, numbers and units."""

import functools
import re
import unicodedata
from typing import Any

from factsum.documents import scripts
from factsum.documents.blocks import Refusal
from factsum.documents.formats.latex_names import ACCENTS, SYMBOLS, UNITS

_SPECIAL = {character: "\\" + character for character in "#$%&_{}"}
_TEXT = str.maketrans(
    _SPECIAL
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "−": "$-$"}
    | {"–": "--", "—": "---", "“": "``", "”": "''", "≤": r"$\leq$", "≥": r"$\geq$"}
)
_MATHS = str.maketrans(
    _SPECIAL | {",": "{,}", " ": r"\ ", "−": "-", "×": r"{\times}", "±": r"{\pm}", "~": r"{\sim}"}
)
_LIGATURE = re.compile(r"(?<=[-–—])(?=[-–—])|(?<=['”])(?=['”])|(?<=[`“])(?=[`“])")
_MACROS = {symbol: "\\" + name for name, symbol in reversed(UNITS.items())}
_PREFIXES = dict(
    zip(
        "nµmckMGT", ("nano", "micro", "milli", "centi", "kilo", "mega", "giga", "tera"), strict=True
    )
)
_BASES = _MACROS | {"m": r"\metre", "h": r"\hour", "d": r"\day"}


def text(new: str) -> str:
    spelled = "{}".join(part.translate(_TEXT) for part in _LIGATURE.split(new))
    return scripts.SHIFTED.sub(
        lambda m: f"\\text{'super' if m[1] else 'sub'}script{{{scripts.level(m[0])}}}",
        spelled,
    )


def maths(new: str) -> str:
    parts = re.split(
        r"([A-Za-z]{2,}|[\\^]|[^\0-\x7f−×±" + scripts.RAISED + scripts.LOWERED + "])", new
    )
    spelled = "".join(
        f"\\mbox{{{text(part)}}}" if index % 2 else part.translate(_MATHS)
        for index, part in enumerate(parts)
    )
    return scripts.SHIFTED.sub(
        lambda m: f"{'^' if m[1] else '_'}{{{scripts.level(m[0])}}}", spelled
    )


def ungrouped_maths(new: str) -> str:
    """Where the source writes a bare comma in a number."""
    return maths(new).replace("{,}", ",")


def shifted(new: str) -> str:
    return text(scripts.level(new))


def lone_shifted(new: str) -> str:
    """After a ^ or a _ that has no braces."""
    return shifted(new) if len(new) == 1 else f"{{{shifted(new)}}}"


def number(new: str) -> str:
    """siunitx groups digits itself, and would take a comma for a decimal mark."""
    bare = re.sub(r"(?<=\d),(?=\d{3}(?!\d))", "", new).replace("−", "-")
    if not re.fullmatch(r"[-+\d.,eE]*", bare):
        raise Refusal("siunitx takes only a number there")
    return bare


def unit(new: str) -> str:
    if new in _BASES:
        return _BASES[new]
    if new[:1] in _PREFIXES and new[1:] in _BASES:
        return f"\\{_PREFIXES[new[0]]}{_BASES[new[1:]]}"
    return text(new)


def unit_of(source: str) -> str:
    spelled = re.sub(r"\\([A-Za-z]+|.)\s*", lambda m: UNITS.get(m[1], m[1]), source)
    return re.sub(r"[{}]", "", spelled)


def accented(accent: str, argument: str) -> str:
    letters = re.sub(r"[\\{}\s]", "", argument)
    if not letters:
        return accent if accent in "^~" else ""
    return unicodedata.normalize("NFC", letters[0] + ACCENTS[accent] + letters[1:])


def symbol(name: str) -> str:
    """What a command such as \\pounds prints; nothing if it is unknown."""
    if name in SYMBOLS:
        return SYMBOLS[name]
    printed = getattr(_symbols().get_macro_spec(name), "simplify_repl", None)
    return printed if isinstance(printed, str) and not re.search(r"%.|\n", printed) else ""


@functools.cache
def _symbols() -> Any:
    from pylatexenc.latex2text import get_default_latex_context_db

    return get_default_latex_context_db()
