import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from factsum import _core

LETTER = r"(?:[^\W\d_]|[\u0300-\u036f])"
TOKEN = re.compile(
    rf"""\]\([^)\]\s]*(?:\s"[^"\]]*")?\) | </?[a-z][^<>\n]*> | (
        (?:https?://|www\.)[^\s<>]*[^\s<>.,;:!?)\]"'] | \w[\w.+-]{{0,63}}@\w[\w.-]*\w | `[^`\n]+`
      | (?:[A-Za-z]\.){{2,}}(?:[A-Z]\b)? | [A-Z]\.[A-Z]\b
      | ['’]s\b
      | {LETTER}+(?:['’](?!s\b){LETTER}+)*
      | \d+(?:st|nd|rd|th)\b | (?:(?<=\s)\.)?\d+(?:[.,]\d+)*
      | [^\s*_\[\]]
    )""",
    re.VERBOSE,
)
PARTS = [*"aAsS.,.'’12_*[]()<>/@`\"+- \n\0é²٣\u0301\xa0\x1c雨\ud800😀", "](", ' "', '")', "</b>"]
PARTS += ["http://", "https://", "www.", "st", "th", "A.", "b.", "x@y", "w" * 62]


@settings(max_examples=600)
@given(st.randoms(use_true_random=True), st.text(max_size=3))
def test_tokens_equal_the_patterns(chance, odd):
    text = "".join(chance.choices([*chance.sample(PARTS, chance.randint(2, 20)), odd], k=120))
    expected = [(match[1], match.start()) for match in TOKEN.finditer(text) if match[1]]
    assert list(zip(*_core.split_tokens(text), strict=True)) == expected


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("Ada’s U.S.A pay: 1,200.5 (3rd)", "Ada ’s U.S.A pay : 1,200.5 ( 3rd )"),
        ('<b><i>Hi</i></b> [there](a.html "b").', "Hi there ."),
        ("See www.a.org/b, or `x y`", "See www.a.org/b , or `x y`"),
    ],
)
def test_tokens(text, tokens):
    assert " ".join(_core.split_tokens(text)[0]) == tokens


@given(
    st.lists(st.text("aé", max_size=2), max_size=12),
    st.lists(st.text("aé", min_size=1, max_size=4)),
)
def test_aliases_equal_a_plain_search(keys, aliases):
    assert _core.find_aliases(keys, aliases) == [
        (number, first, last)
        for number, alias in enumerate(aliases)
        for first in range(len(keys))
        for last in range(first + 1, len(keys) + 1)
        if keys[first] and keys[last - 1] and "".join(keys[first:last]) == alias
    ]
