"""The figures in docs/reference/scores.md: ours against the Perl script's, on real summaries."""

import re

import pytest

import factsum
import perl_rouge
from corpora import summarization
from factsum import _core

pytestmark = pytest.mark.filterwarnings("ignore::factsum.FactsumWarning")


@pytest.mark.parametrize("stem", [False, "perl"])
def test_scores_equal_the_scripts(note, tmp_path, stem):
    records = summarization("cnndm.valid")[:500]
    texts = [
        ["\n".join(r["text"][:3]) for r in records],
        ["\n".join(r["summary"]) for r in records],
    ]
    theirs = perl_rouge.scores(*texts, tmp_path, bool(stem))
    for own in [True, stem] if stem else [stem]:
        wordnet = perl_rouge.wordnet() if own == "perl" else None
        ours = factsum.rouge(*texts, types=perl_rouge.TYPES, stem=own, wordnet=wordnet)
        gaps = [*map(max, *perl_rouge.gaps(ours, theirs).values())]
        differing = sum(gap > perl_rouge.ROUNDING for gap in gaps)
        shift = ours["rouge1"].fmeasure.mean() - theirs["rouge1"][:, 2].mean()
        note(
            f"ROUGE-1.5.5, stem={own!r}: {differing} of {len(gaps)} pairs differ, by up to "
            f"{100 * max(gaps):.3f} points; the mean ROUGE-1 by {100 * shift:+.2f}"
        )
    assert not differing


def test_stems_equal_the_scripts(note):
    texts = (" ".join(record["text"]).lower() for record in summarization("cnndm.valid"))
    words = sorted({word for text in texts for word in re.findall("[a-z0-9]+", text)})
    assert [*map(_core.perl_stem, words)] == perl_rouge.stems(words)
    note(f"ROUGE-1.5.5: the same stem for all {len(words):,} words")
