import random

import pytest

import factsum

pytestmark = pytest.mark.usefixtures("gpu")
LENGTHS = [0, 1, 2, 5, 20, 63, 64, 65, 127, 128, 129, 200]


def pairs(count):
    chance, drafts, revisions = random.Random(0), [], []
    for _ in range(count):
        words = [f"w{n}" for n in range(chance.choice([1, 2, 4, 50]))]
        draft, other = (chance.choices(words, k=chance.choice(LENGTHS)) for _ in range(2))
        edited = [chance.choice(words) if chance.random() < 0.1 else w for w in draft]
        drafts.append(draft)
        revisions.append(chance.choice([other, edited, edited[:30] + other[:3] + edited[35:]]))
    return drafts, revisions


def assert_same(drafts, revisions):
    ours, theirs = (factsum.align_batch(drafts, revisions, device=d) for d in ("cuda", "cpu"))
    assert ours.offsets.tolist() == theirs.offsets.tolist()
    assert ours.actions.tobytes() == theirs.actions.tobytes()


def test_actions_equal_the_cpus(scale):
    assert_same(*pairs(800 * scale))


def test_one_long_pair():
    chance = random.Random(1)
    draft, revision = chance.choices("abc", k=3000), chance.choices("abcd", k=2500)
    assert factsum.align(draft, revision, device="cuda") == factsum.align(draft, revision)


def test_large_pairs_of_every_shape_among_small_ones():
    """A block fills each one's table. 16,384 rows are a stripe on a GPU, and 512 when emulated."""
    chance = random.Random(2)
    drafts, revisions = pairs(20)
    for n, m in [(16_385, 70), (40, 17_000), (1024, 1024), (1025, 993), (33_000, 33)]:
        for words in ("ab", range(300)):
            at = chance.randrange(len(drafts))
            drafts.insert(at, ["s", "<", *chance.choices(words, k=n - 2), ">", "e"])
            revisions.insert(at, ["s", *chance.choices(words, k=m), "e"])
    assert_same(drafts, revisions)


@pytest.mark.parametrize("sides", [([], []), ([[]], [[]]), ([[], ["a"]], [["a"], []])])
def test_empty_inputs(sides):
    assert_same(*sides)


def test_pairs_are_split_to_fit_the_memory(cramped):
    cramped(40_000)
    assert_same(*pairs(200))


def test_a_pair_that_cannot_fit_is_named(cramped):
    cramped(1000)
    with pytest.raises(factsum.FactsumError, match="the GPU has no room"):
        factsum.align(list(range(500)), list(range(500))[::-1], device="cuda")
    assert factsum.align(["a", "b"], ["a", "c"], device="cuda") == [0, 2, 1]
