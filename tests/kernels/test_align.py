import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import factsum
from factsum import Action
from references import textbook_align
from strategies import token_lists

K, D, G = Action.KEEP, Action.DROP, Action.GEN


@pytest.mark.parametrize(
    ("draft", "revision", "actions"),
    [
        ("", "", []),
        ("a b", "", [D, D]),
        ("", "a b", [G, G]),
        ("a b c", "a x y c", [K, G, G, D, K]),
        ("a a", "a", [K, D]),
        ("a b", "b a", [D, K, G]),
        ("x is a . x has b .", "x has b .", [K, D, D, D, D, K, K, K]),
    ],
)
def test_worked_examples(draft, revision, actions):
    assert factsum.align(draft.split(), revision.split()) == actions


def test_action_values():
    assert (K, D, G) == (0, 1, 2)
    assert all(type(action) is Action for action in factsum.align(["a"], ["b"]))


@given(st.data(), st.sampled_from([2, 4, 30, 400]))
def test_equals_textbook(data, size):
    alphabet = [f"wörd{n}" for n in range(size)]
    draft, revision = data.draw(token_lists(alphabet)), data.draw(token_lists(alphabet))
    copies = [token.encode().decode() for token in revision]  # equal, but other objects
    assert factsum.align(draft, copies) == textbook_align(draft, revision)


@given(st.data(), st.sampled_from([2, 4, 30]), st.booleans())
def test_pure_insertions_and_deletions_equal_textbook(data, size, spoiled):
    chance, longer = data.draw(st.randoms()), data.draw(token_lists([*map(str, range(size))]))
    shorter = [token for token in longer if chance.random() < 0.8] + ["0"] * spoiled
    for pair in ((longer, shorter), (shorter, longer)):
        assert factsum.align(*pair) == textbook_align(*pair)


@pytest.mark.parametrize("threads", [1, 2, 5])
def test_batch_items_equal_single_pairs(threads):
    chance = random.Random(0)
    sides = [[chance.choices("abcde", k=chance.randrange(140)) for _ in range(900)] for _ in "dr"]
    batch = factsum.align_batch(*sides, threads=threads)
    assert batch == [factsum.align(*pair) for pair in zip(*sides, strict=True)]
    assert batch[-1] == batch[899] == batch[899:][0]
    with pytest.raises(IndexError):
        batch[900]


@pytest.mark.parametrize("size", [1, 2, 6, 40])
def test_a_long_shared_suffix_takes_its_earliest_matches(size):
    chance, words = random.Random(size), [*map(str, range(size))]
    for _ in range(150):
        suffix = chance.choices(words, k=chance.randrange(10, 30))
        own = [chance.choices([*words, "x"], k=chance.randrange(6)) for _ in "dr"]
        pair = ["y", *own[0], *suffix], ["z", *suffix[: chance.randrange(20)], *own[1], *suffix]
        for sides in (pair, pair[::-1]):
            assert factsum.align(*sides) == textbook_align(*sides)


def test_strings_of_every_length_and_width_equal_textbook():
    chance = random.Random(0)
    words = [letter * size for letter in "a\0é中😀" for size in (0, 1, 15, 16, 17, 32, 33)]
    words += [edit for word in words for edit in ("b" + word[1:], word[:-1] + "b")] + ["-N"]
    for _ in range(300):
        draft = chance.choices(words, k=chance.randrange(40))
        revision = [chance.choice(words) if chance.random() < 0.2 else word for word in draft]
        revision = [word.encode().decode() for word in revision[chance.randrange(3) :]]
        assert factsum.align(draft, revision) == textbook_align(draft, revision)


@pytest.mark.parametrize("threads", [1, 3])
def test_a_batch_may_mix_strings_with_other_tokens_and_long_pairs(threads):
    chance = random.Random(0)
    sides = [[chance.choices("abc", k=chance.randrange(9)) for _ in range(3000)] for _ in "dr"]
    for index, side in zip((0, 700, 830, 2999), sides * 2, strict=True):
        side[index] = [*side[index], 7, np.str_("a")]
    sides[0][1500], sides[1][1500] = ["a"] * 9000, ["b", "a"]
    assert factsum.align_batch(*sides, threads=threads) == list(map(textbook_align, *sides))


def test_tokens_are_compared_by_equality_not_hash():
    assert hash(-1) == hash(-2)
    assert factsum.align([-1], [-2]) == [G, D]
    assert factsum.align(["a", 1, (2, 3)], iter(["a", 1.0, (2, 3)])) == [K, K, K]
    assert factsum.align(np.array(["a", "b"]), ["b"]) == [D, K]


def test_a_token_that_empties_its_list_does_no_harm():
    class Vandal:
        def __hash__(self):
            draft.clear()
            return 0

    draft = [Vandal(), *map(str, range(100))]
    assert factsum.align(draft, ["99"]) == [D] * 100 + [K]


@pytest.mark.parametrize(
    ("drafts", "revisions", "message"),
    [
        (["a b"], [["a"]], "draft 0 must be a list of tokens, not str"),
        ([["a"]], [None], "revision 0 must be a list"),
        ([["a"]], [], "1 drafts but 0 revisions"),
        ([[["a"]]], [["a"]], "hashable"),
    ],
)
def test_bad_input(drafts, revisions, message):
    with pytest.raises(factsum.FactsumError, match=message):
        factsum.align_batch(drafts, revisions)


def test_a_table_past_the_limit_is_refused():
    with pytest.raises(ValueError, match="too long to align"):
        factsum.align(range(200_000), range(200_000, 0, -1))
