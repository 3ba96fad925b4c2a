import itertools
import lzma
import random
import re
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk.stem.porter import PorterStemmer
from rouge_score import rouge_scorer

import factsum
from corpora import data_path, summarization
from factsum import _core
from strategies import sentence_lists

TYPES = ["rouge1", "rouge2", "rouge3", "rouge9", "rougeL", "rougeLsum"]
unwarned = pytest.mark.filterwarnings("ignore::factsum.FactsumWarning")


def assert_equals_rouge_score(predictions, references, stem=True, **options):
    scorer = rouge_scorer.RougeScorer(TYPES, use_stemmer=stem)
    ours = factsum.rouge(predictions, references, types=TYPES, stem=stem, **options)
    for i, (prediction, reference) in enumerate(zip(predictions, references, strict=True)):
        for name, theirs in scorer.score(reference, prediction).items():
            got = ours[name].precision[i], ours[name].recall[i], ours[name].fmeasure[i]
            assert got == pytest.approx(theirs, abs=1e-12), name


def test_worked_example():
    scores = factsum.rouge([["The cats sat.", "It rained."]], ["the cat sat down\nit rains"])
    assert (scores["rouge1"].precision[0], scores["rouge1"].recall[0]) == (1, 5 / 6)
    assert (scores["rouge2"].precision[0], scores["rouge2"].recall[0]) == (3 / 4, 3 / 5)
    assert scores["rougeLsum"].fmeasure[0] == pytest.approx(10 / 11)


@unwarned
@given(sentence_lists(3), sentence_lists(3), st.booleans())
def test_equals_rouge_score(prediction, reference, stem):
    assert_equals_rouge_score(["\n".join(prediction)], ["\n".join(reference)], stem)


@unwarned
@given(st.text(), st.text())
def test_equals_rouge_score_on_any_text(left, right):
    assert_equals_rouge_score([left + right], [right + "\n" + left])


def test_only_two_other_characters_lower_to_ascii():
    others = (chr(code) for code in range(128, sys.maxunicode + 1))
    assert [c for c in others if re.search("[a-z0-9]", c.lower())] == ["İ", "\u212a"]


@unwarned
def test_equals_rouge_score_on_articles():
    records = summarization("cnndm.valid")[:200]
    predictions = ["\n".join(record["text"][:3]) for record in records]
    assert_equals_rouge_score(predictions, ["\n".join(r["summary"]) for r in records], threads=2)


ENDINGS = """
s ies ied eed ed ing y ational tional enci anci izer bli alli entli eli ousli ization ation ator
alism iveness fulness ousness aliti iviti biliti fulli logi icate ative alize iciti ical ful
ness al ance ence er ic able ible ant ement ment ent sion tion ou ism ate iti ous ive ize e ll
"""


@given(st.lists(st.text("abeilostuwxyyz1", max_size=6), min_size=1, max_size=3))
def test_stemmer_equals_nltk_on_every_rule(roots):
    nltk = PorterStemmer()
    for word in (root + a + b for root in roots for a in ENDINGS.split() for b in ("", "s", "ly")):
        assert _core.stem(word) == nltk.stem(word)


def test_every_word_matches_the_others_of_its_stem():
    """Words are stemmed only if they start alike, so these are the ones with the shortest roots."""
    letters = "abdeiklnsuy1"
    roots = ["".join(root) for n in range(4) for root in itertools.product(letters, repeat=n)]
    roots += [vowel + 2 * letter for vowel in "oy" for letter in "cfghjmpqrtvwxz90"] + ["t"]
    endings = [*ENDINGS.split(), "eds", "ings", "ieds", "ying", "yed", "fully", "atively", "nesses"]
    words = {root + ending for root in roots for ending in ["", *endings]} - {""}
    stems = {word: _core.stem(word) if len(word) > 3 else word for word in sorted(words)}
    shortest = {stems[word]: word for word in sorted(stems, key=len, reverse=True)}
    sides = list(stems), [shortest[stem] for stem in stems.values()]
    for pair in (sides, sides[::-1]):
        found = factsum.rouge(*pair, types=["rouge1"])["rouge1"].fmeasure
        assert [word for word, score in zip(stems, found, strict=True) if score != 1] == []


@unwarned
@pytest.mark.parametrize("stem", [True, False])
@pytest.mark.parametrize("length", [3, 63, 64, 65, 127, 128, 129, 513])
def test_equals_rouge_score_on_words_that_start_alike(length, stem):
    chance = random.Random(length)
    roots = ["the", "go", "ad", "add", "connect", "conn", "internationalis", "internationalist"]
    words = [root + end for root in roots for end in ("", "s", "ed", "ing", "ation", "y")]

    def text(size, breaks):
        gaps = chance.choices([" ", "\n", " é "], [1, breaks, 0.05], k=size)
        return "".join(chance.choice(words) + gap for gap in gaps)

    shapes = [0, 0.02, 0.1, 1]
    predictions = [text(chance.randrange(90), breaks) for breaks in shapes]
    assert_equals_rouge_score(predictions, [text(length, breaks) for breaks in shapes[::-1]], stem)


def test_rouge_l_needs_no_table_of_a_huge_text():
    words = [f"{n:x}"[::-1] for n in range(140_000)]
    scores = factsum.rouge([" ".join(words[::70])], [" ".join(words)], types=["rougeL"], stem=False)
    assert (scores["rougeL"].precision[0], scores["rougeL"].recall[0]) == (1, 1 / 70)


def test_stemmer_equals_nltk_on_the_corpora():
    words = set()
    for path in [*data_path("summarization").glob("*.xz"), *data_path("editing").glob("*.xz")]:
        words.update(re.findall(rb"[a-z0-9]+", lzma.decompress(path.read_bytes()).lower()))
    nltk = PorterStemmer()
    assert len(words) > 100_000
    assert [w for w in map(bytes.decode, words) if _core.stem(w) != nltk.stem(w)] == []


def test_threads_and_batch_mates_change_nothing():
    texts = [" ".join(f"word{i * j % 3001}s" for j in range(i % 200)) for i in range(1500)]
    one, three = (factsum.rouge(texts, texts[::-1], threads=n)["rougeLsum"] for n in (1, 3))
    assert one.fmeasure.tolist() == three.fmeasure.tolist()
    alone = factsum.rouge([texts[750]], [texts[749]])["rougeLsum"].fmeasure[0]
    assert one.fmeasure[750] == alone > 0


def test_empty_batch():
    assert factsum.rouge([], [])["rouge1"].fmeasure.shape == (0,)
    assert factsum.rouge([], reference_sets=[])["rouge1"].fmeasure.shape == (0,)


def test_each_type_takes_its_best_reference():
    sets = [["d c b a", "a b x y"], ["e"]]
    scores = factsum.rouge(["a b c d", "e f"], reference_sets=sets)
    assert scores["rouge1"].fmeasure.tolist() == pytest.approx([1, 2 / 3])
    assert scores["rouge2"].fmeasure.tolist() == pytest.approx([1 / 3, 0])


@pytest.mark.parametrize(
    ("prediction", "reference", "score"),
    [
        ("今天下雨", "今天下雪", 0.75),
        ("Привет, МИР!", "привет друг", 0.5),
        ("आज बारिश है।", "आज धूप है", 2 / 3),
        ("cafe\u0301 running", "CAFÉ runs", 1),
        ("café", "cafe", 0),
        ("ＡＢ１２中文", "ab12 中 文", 1),
    ],
)
def test_unicode_tokenizer(prediction, reference, score):
    result = factsum.rouge([prediction], [reference], tokenizer="unicode")
    assert result["rouge1"].fmeasure[0] == pytest.approx(score)


def test_warns_when_most_of_a_text_is_discarded():
    with pytest.warns(factsum.FactsumWarning, match="tokenizer='unicode'"):
        assert factsum.rouge(["今天下雨"], ["今天下雨"])["rouge1"].fmeasure[0] == 0
    assert factsum.rouge(["“Café” – é"], ["caf"])["rouge1"].fmeasure[0] == 1


def test_warns_of_several_sentences_on_a_line():
    with pytest.warns(factsum.FactsumWarning, match="one sentence a line"):
        factsum.rouge(["It rained. We left."], ["We left."])
    assert factsum.rouge(["It rained. We left."], ["We left."], types=["rougeL"])
    assert factsum.rouge(["Mr. Lind left at 3.30 today."], ["It rained.\nWe left."])


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        (("a", "a"), {}, "predictions must be a list"),
        ((["a"], ["a", "b"]), {}, "1 predictions but 2 references"),
        (([None], ["a"]), {}, r"predictions\[0\] must be a string"),
        ((["a"], [["a", 1]]), {}, r"references\[0\]\[1\] must be a string"),
        ((["a"],), {}, "either references or reference_sets"),
        ((["a"],), {"reference_sets": [[]]}, r"reference_sets\[0\] is empty"),
        ((["a"], ["a"]), {"types": ["rouge0"]}, "unknown ROUGE type"),
        ((["a"], ["a"]), {"tokenizer": "zh"}, "tokenizer must be"),
        ((["a"], ["a"]), {"threads": 0}, "threads must be"),
        ((["a"], ["a"]), {"device": "cuda"}, "not available"),
    ],
)
def test_bad_input(arguments, options, message):
    with pytest.raises(ValueError, match=message) as caught:
        factsum.rouge(*arguments, **options)
    assert isinstance(caught.value, factsum.FactsumError)
