import pytest
from hypothesis import given
from hypothesis import strategies as st

import factsum

# "|" divides the sentences; the white space around it stays in the text.
CASES = [
    ("en", "Dr. Okafor met Mrs. Lind on Tuesday. |They spoke for an hour."),
    ("en", "Output rose 3.5% to $1.2 billion. |Costs fell 0.4%."),
    ("en", "We sell nuts, bolts, etc. |Delivery is free."),
    ("en", "The box weighs approx. 3 kg. |It ships flat."),
    ("en", 'She said: "It is over. |We go home." |Then she left.'),
    ("en", "The lid (see p. 4) is loose. |(It was never glued.) |Handle it gently."),
    ("en", "The mill shut in the '90s. |It stood empty. |The workers' hall is gone."),
    ("en", "The prize went to\nMaria Olsen of\nBergen. |She thanked her team."),
    ("en", "The council voted to close\r\nthe ferry route. |A bus will\r\nreplace it."),
    ("en", "Harbour plan approved\n\n|The council approved the plan."),
    (
        "en",
        "Harbour plan\n|By Ann Lee\n|The council approved the plan on Monday night. |Work starts.",
    ),
    ("en", "# Results\n|The trial met its goal."),
    ("en", "Pack these items:\n|- a warm coat\n|- two maps"),
    ("en", "1. Boil water\n|2. Add tea. |Wait."),
    ("en", "Run it.\n|```\nx = 1. Then y.\n\nz = 2\n```\n|Done."),
    ("en", "the ferry left at nine . |it was full ."),
    ("en", "Héllo 😀 there. |A lone \ud800 half. |Yes."),
    ("en", "We met Ms. Lee and Rep. Ho. |It took 5 ms. |Then we left."),
    ("en", "Okoro et al. [2011] measured it. |See Eq. (4) for more."),
    ("en", "Trade grew.[1] |It fell.[citation needed] |It rose.¹ |It sank."),
    ("en", "Do this: |1. Boil water. |2. Add tea. |3. Wait."),
    ("en", "We use Boost.Python daily."),
    ("en", "Ann: Well\n|Tom: I agree\n|Ann: Good."),
    *((name, "Es ist am 3. Juli bzw. Montag. |Alle kommen.") for name in ("German", "DE", "de-DE")),
    ("zh", "今天下雨。|比赛取消了！|你明天来吗？"),
    ("ja", "彼は「もう帰る。」と言った。|誰も止めなかった。"),
    ("de", "Das Fest ist am 3. Mai, z. B. im Park. |Alle sind eingeladen."),
]


@pytest.mark.parametrize(("language", "marked"), CASES, ids=lambda value: ascii(value)[:30])
def test_cases(language, marked):
    found = factsum.split_sentences(marked.replace("|", ""), language=language)
    assert [sentence.text for sentence in found] == [part.strip() for part in marked.split("|")]


@pytest.mark.parametrize("space", "\x85\xa0\u1680\u2009\u2028\u202f\u3000", ids=ascii)
def test_any_space_may_stand_between_an_initial_and_a_full_stop(space):
    first = f"It has vitamin C{space}."
    assert [s.text for s in factsum.split_sentences(f"Eat it. {first}")] == ["Eat it.", first]


def test_an_unknown_language_gets_a_warning():
    with pytest.warns(factsum.FactsumWarning, match="unknown language 'Germna'"):
        assert len(factsum.split_sentences("It rained. We left.", language="Germna")) == 2


PIECES = [
    *'.!?"“”()\n\r\t #-|`\0\x1c\x85\u2028。',
    " ",
    "\n\n",
    "```",
    "\xa0",
    "C",
    "Dr",
    "It",
    "is",
    "1",
    "é",
    "😀",
]


@given(st.one_of(st.text(), st.lists(st.sampled_from(PIECES), max_size=60).map("".join)))
def test_offsets_are_exact_and_no_character_is_lost(text):
    at = 0
    for sentence in factsum.split_sentences(text):
        assert sentence.text == text[sentence.start : sentence.end] == sentence.text.strip() != ""
        assert at <= sentence.start
        assert not text[at : sentence.start].strip()
        at = sentence.end
    assert not text[at:].strip()
