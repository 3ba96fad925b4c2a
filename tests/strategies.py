"""Inputs for the property tests."""

from hypothesis import strategies as st

# Either side of the bit vectors' word borders.
LENGTHS = st.sampled_from([0, 1, 2, 3, 5, 9, 20, 62, 63, 64, 65, 66, 127, 128, 129, 193])
WORDS = [
    *["a", "the", "cat", "cats", "Running", "runs", "dying", "skies", "42", "x1", "generously"],
    *["twelveletter", "twelveletters", "internationalisation", "INTERNATIONALISED"],
    *[
        "naïve",
        "İs",
        "\u212aing",
        "straße",
        "雨",
        "😀",
        "\ud800",
        "\0",
        "--",
        "it's",
        "a.b",
        "\r",
        "\t",
    ],
]


@st.composite
def token_lists(draw, alphabet):
    """Long lists come from a seeded generator, which keeps them cheap to draw."""
    return draw(st.randoms(use_true_random=True)).choices(alphabet, k=draw(LENGTHS))


@st.composite
def sentence_lists(draw, most, lengths=LENGTHS):
    chance = draw(st.randoms(use_true_random=True))
    words = WORDS[: draw(st.sampled_from([2, 5, len(WORDS)]))]
    sizes = draw(st.lists(lengths, max_size=most))
    return [" ".join(chance.choices(words, k=size)) for size in sizes]
