import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from factsum.checking.changes import Changes, apply_edits
from factsum.checking.linking.document import Document
from factsum.checking.results import Edit
from factsum.editing import verification, wording
from factsum.editing.lists import mend_lists
from factsum.editing.masking import END, NULL, mask
from factsum.editing.units import Triple, flatten, sentence_units
from factsum.editing.unmasking import Hunk, Window
from factsum.facts.table import Facts


def revise(text, script, sentence=None):
    """`script` has a "=" for each kept unit, a "-" for each dropped one, and the words to write."""
    sentences = sentence_units(Document.of(text, Facts([("Zed", "city", "Leeds")])))
    hunks, at = [], 0
    for step in re.findall(r"[=-]|[^\s=-]+", script):
        if step != "=" and (not hunks or hunks[-1].last < at):
            hunks.append(Hunk(at, at))
        if step == "-":
            hunks[-1].last += 1
        elif step != "=":
            hunks[-1].tokens.append(step)
            hunks[-1].texts.append(step)
        at += step in "=-"
    units = flatten(sentences) if sentence is None else sentences[sentence]
    assert at == len(units)
    return apply_edits(text, Window(text, units).edits(hunks, "add", None))


@pytest.mark.parametrize(
    ("text", "script", "expected"),
    [
        ("Zed, born 1990, sings.", "=----==", "Zed sings."),
        ("Born in Hull, the singer left.", "----====", "The singer left."),
        ("The singer left.", "in Hull , ====", "In Hull, the singer left."),
        ("Zed is a Hull artist.", "===-==", "Zed is an artist."),
        ("Zed sings.", "== and has a 8 ( or so ) =", "Zed sings and has an 8 (or so)."),
        ("Zed sings.", '== " Hey " , Al \'s song =', 'Zed sings "Hey", Al\'s song.'),
        ("Zed is in the U.S.", "===== and sings =", "Zed is in the U.S. and sings."),
        ("Zed is in the U.S.", "====== it sings .", "Zed is in the U.S. It sings."),
        ("Zed sings.", "== in D.C. =", "Zed sings in D.C."),
        ("- Zed sings", "== well =", "- Zed sings well"),
        ("**Zed** sings in [Hull](http://h.org) a lot.", "==--===", "**Zed** sings a lot."),
        ("Zed is in *Leeds*.", "==== now =", "Zed is in *Leeds* now."),
        ("Zed sings in\r\nHull and  Leeds.", "===--==", "Zed sings in\r\nLeeds."),
    ],
)
def test_spaces_capitals_and_articles(text, script, expected):
    assert revise(text, script) == expected


@pytest.mark.parametrize(
    ("text", "sentence", "expected"),
    [
        ("We won. It fell.  So be it.", 0, "It fell.  So be it."),
        ("We won. It fell.\n\nSo be it.\n", 1, "We won.\n\nSo be it.\n"),
        ("We won.\n\nIt fell. So be it.\n", 1, "We won.\n\nSo be it.\n"),
        ("We won. It fell.\n", 1, "We won.\n"),
        ("- we won\r\n- it fell\r\n- so be it", 1, "- we won\r\n- so be it"),
    ],
)
def test_a_whole_sentence_goes_with_one_gap(text, sentence, expected):
    assert revise(text, "---", sentence) == expected


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("it stars A , B [ and C ] .", "it stars A and B ."),
        ("it is tall , has A [ and weighs C ] .", "it is tall and has A ."),
        ("it is tall , [ has C and ] weighs A .", "it is tall and weighs A ."),
        ("it has A [ , C bars and a spa ] .", "it has A and a spa ."),
        ("it opens in [ A on ] B .", "it opens on B ."),
        ("it is [ located in A , ] B .", "it is located in B ."),
        ("A , also [ named C , ] has B .", "A has B ."),
        ("[ A and ] B were sold .", "B was sold ."),
        ("[ born in A , ] B , C sings .", "born in B , C sings ."),
        ("it is where [ A leads and the ] king sings .", "it is where the king sings ."),
        ("[ written by A , ] B , too , sold .", "B , too , sold ."),
        ("it is in A , D [ and has C ] .", "it is in A , D ."),
        ("it , born in A , [ has C and ] sings .", "it , born in A , sings ."),
    ],
)
def test_lists_stay_whole(marked, expected):
    tokens = marked.split()
    hunk = Hunk(tokens.index("["), tokens.index("]") - 1)
    tokens = [token for token in tokens if token not in "[]"]
    triples = [Triple("S", ("star",), "A"), Triple("S", ("star",), "B")]
    for mended in reversed(mend_lists(tokens, [hunk], set("ABCD"), triples)):
        tokens[mended.first : mended.last] = mended.tokens
    assert " ".join(tokens) == expected


@given(st.integers())
def test_rounds_of_edits_compose(seed):
    chance, changes = random.Random(seed), Changes("abcdefghijkl")
    for _ in range(5):
        cuts = sorted(chance.choices(range(len(changes.text) + 1), k=2 * chance.randint(1, 3)))
        spans = zip(cuts[::2], cuts[1::2], strict=True)
        changes.add(
            [
                Edit("add", a, b, changes.text[a:b], "XYZ"[: chance.randrange(4)], None, None)
                for a, b in spans
            ]
        )
        assert apply_edits(changes.draft, changes.edits) == changes.text
        borders = [at for edit in changes.edits for at in (edit.start, edit.end)]
        assert borders == sorted(borders)
        for at, letter in enumerate(changes.text):
            assert (
                letter.isupper()
                or changes.draft[slice(*changes.original_span(at, at + 1))] == letter
            )


@pytest.mark.parametrize(
    ("span", "original"), [((0, 2), "ab"), ((1, 3), "bcd"), ((3, 6), "cde"), ((5, 6), "e")]
)
def test_a_span_that_overlaps_an_edit_takes_it_in(span, original):
    changes = Changes("abcdef")
    changes.add([Edit("update", 2, 4, "cd", "XYZ", None, None)])
    assert changes.draft[slice(*changes.original_span(*span))] == original


def test_masking_a_missing_fact_with_its_predicate_hidden():
    triples = [Triple("Zed", ("city",), "Leeds"), Triple("Zed", ("backed", "by"), "Acme")]
    masked = mask(["Zed", "of", "Leeds", "has", "12", "."], triples, ["12"], True)
    assert masked.words == ["<focus>", "of", "<name:0>", "has", "<unsupported:number>", ".", END]
    assert masked.rows == [
        (NULL, NULL, NULL),
        ("<focus>", "city", "<name:0>"),
        ("<focus>", "<word:0:ed$>", "by", "<new:name:0>"),
        ("<focus>", "<word:0:ed$>", "by", "<word:0:ed$>"),
        ("<focus>", "<word:0:ed$>", "by", "by"),
        ("ROOT", "IsOf", "<focus>"),
    ]
    assert masked.copies[1:] == ["Leeds", "Acme", "backed", "by", "Zed"]


def test_unsound_wordings_are_known():
    rice = Triple("Zed", ("ingredient",), "Rice")
    assert wording.reverses_roles(["which", "is", "an", "ingredient", "in", "Rice"], rice)
    assert wording.reverses_roles(["is", "also", "an", "ingredient", "in", "Rice"], rice)
    assert not wording.reverses_roles(["which", "has", "an", "ingredient", "of", "Rice"], rice)
    assert verification.strands_both(["A", "and", "B", "are", "both", "cars", "."], [Hunk(0, 2)])
    assert verification.stumps(["it", "is", "in", "A", "where", "the", "B", "."], {"A", "B"}) == 1
