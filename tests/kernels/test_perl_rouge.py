"""`stem="perl"` and ROUGE-SU4, against the Perl script and against their definitions."""

import itertools
import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import factsum
import perl_rouge
from factsum import _core
from factsum.errors import InputError

SUFFIXES = """s ss sses ies ied ed eed ing y e ll at bl iz ational tional enci anci izer bli alli
    entli eli ousli ization ation ator alism iveness fulness ousness aliti iviti biliti logi fulli
    icate ative alize iciti ical ful ness al ance ence er ic able ible ant ement ment ent ou ism ate
    iti ous ive ize sion tion ion ly ally fully logy"""
WORDS = """the a of ran run runs running children child geese goose better best good well comics
    comic strip accidental accident dying die skies sky news government govern U.S. well-known $5
    3.5 don't Café naïve İzmir 5\u212a was were be agreement agree (ties) tie -- ..."""


def test_the_stemmer_equals_the_scripts():
    chance, suffixes = random.Random(0), ["", *SUFFIXES.split()]
    short = [
        "".join(own) for size in range(1, 5) for own in itertools.product("aeybsl1w", repeat=size)
    ]
    words = [*short, *map("".join, itertools.product(["gener", "rat", "a"], suffixes, suffixes))]
    for _ in range(20_000):
        root = "".join(chance.choices(short, k=chance.randint(1, 2)))
        words.append(root + "".join(chance.choices(suffixes, k=chance.randint(1, 3))))
    pairs = zip(words, perl_rouge.stems(words), strict=True)
    assert [(word, stem) for word, stem in pairs if _core.perl_stem(word) != stem] == []


@pytest.mark.filterwarnings("ignore::factsum.FactsumWarning")
@pytest.mark.parametrize("stem", [False, "perl"])
def test_scores_equal_the_scripts(tmp_path, stem):
    chance, words = random.Random(1), WORDS.split()

    def text():
        sizes = chance.choices([1, 2, 6, 15, 40], k=chance.randint(1, 4))
        return "\n".join(" ".join(chance.choices(words, k=size)) for size in sizes)

    words = words if stem else [word for word in words if word not in ("İzmir", "5\u212a")]
    texts = [[text() for _ in range(80)] for _ in "pr"]
    wordnet = perl_rouge.wordnet() if stem else None
    ours = factsum.rouge(*texts, types=perl_rouge.TYPES, stem=stem, wordnet=wordnet)
    theirs = perl_rouge.scores(*texts, tmp_path, bool(stem))
    assert all(gap.max() < perl_rouge.ROUNDING for gap in perl_rouge.gaps(ours, theirs).values())
    porter = factsum.rouge(*texts, types=perl_rouge.TYPES)
    assert all(gap.max() > 0.01 for gap in perl_rouge.gaps(porter, theirs).values())


def skip_grams(words):
    pairs = [(word, other) for at, word in enumerate(words) for other in words[at + 1 : at + 6]]
    return Counter([*pairs, *words[:-1]])


@given(st.lists(st.tuples(*[st.text("abcdefg", max_size=150)] * 2), max_size=3))
def test_su4_equals_its_definition(pairs):
    """Each letter is a word. Trigrams share the kernel's tables, so they are asked for too."""
    texts = ([" ".join(pair[side]) for pair in pairs] for side in (0, 1))
    ours = factsum.rouge(*texts, types=["rouge3", "rougeSU4"])["rougeSU4"]
    for at, pair in enumerate(pairs):
        predicted, expected = map(skip_grams, pair)
        hits = (predicted & expected).total()
        assert ours.precision[at] == hits / max(1, predicted.total())
        assert ours.recall[at] == hits / max(1, expected.total())


def test_irregular_forms_come_from_the_folder(wordnet):
    def f1(prediction, reference, **options):
        scores = factsum.rouge([prediction], [reference], stem="perl", wordnet=wordnet, **options)
        return scores["rouge1"].fmeasure[0]

    assert f1("Geese accidental", "goose accidents") == 0.5  # a base is not stemmed again
    assert f1("Children", "child") == f1("better", "well") == 1
    assert f1("ran", "run") == f1("comics", "comic strip") == f1("", "") == 0
    assert f1("Children 今天", "child 明天", tokenizer="unicode") == pytest.approx(2 / 3)
    with pytest.warns(factsum.FactsumWarning, match="discards most"):
        f1("今天", "child")
    with pytest.warns(factsum.FactsumWarning, match="one sentence a line"):
        f1("It rained. We left.", "child")


def test_bad_stemming_arguments_are_named(wordnet):
    def refused(message, **options):
        with pytest.raises(InputError, match=message):
            factsum.rouge(["a"], ["a"], **options)

    refused("not 'Perl'", stem="Perl")
    refused("go together", stem="perl")
    refused("go together", wordnet=wordnet)
    refused("not int", stem="perl", wordnet=3)
    refused("no such folder", stem="perl", wordnet=wordnet / "adj.exc")
    (wordnet / "verb.exc").write_text("\nran\n")
    refused(r"verb\.exc, line 2", stem="perl", wordnet=wordnet)
    (wordnet / "adv.exc").unlink()
    refused(r"missing: adv\.exc", stem="perl", wordnet=wordnet)
