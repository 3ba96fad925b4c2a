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
