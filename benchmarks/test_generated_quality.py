"""`check` on machine-written texts, against the errors that people marked in them."""

import time
from collections import Counter, defaultdict

import pytest

import factsum
from generated_texts import HALVES, business_overviews, d2t_texts, game_stories, records

pytestmark = pytest.mark.filterwarnings("ignore::factsum.FactsumWarning")


def flagged(checker, text):
    (result,) = checker.check_batch([text.text], [text.facts])
    return result.stale + result.doubtful


@pytest.mark.parametrize("reader", ["small", "large"])
@pytest.mark.parametrize("half", HALVES)
@pytest.mark.parametrize(
    ("texts", "kind"),
    [(game_stories, "NUMBER"), (business_overviews, "Evident Conflict")],
    ids=["games", "businesses"],
)
def test_findings_that_overlap_an_error(note, texts, kind, half, reader):
    checker, n = factsum.Checker.load(reader, threads=1), Counter()
    for text in texts(half):
        hits = [
            {error for error in text.errors if error[0] < found.end and found.start < error[1]}
            for found in flagged(checker, text)
        ]
        n.update(
            flagged=len(hits),
            right=sum(any(error[2] == kind for error in hit) for hit in hits),
            in_any=sum(map(bool, hits)),
            marked=sum(error[2] == kind for error in text.errors),
            found=sum(error[2] == kind for error in set().union(*hits)),
        )
    note(
        f"Check, {texts.__name__}, {half} half, {reader}: {n['flagged']} findings; precision "
        f"{n['in_any'] / n['flagged']:.1%} ({n['right'] / n['flagged']:.1%} in an error of this "
        f"type); recall {n['found'] / n['marked']:.1%} of {n['marked']} errors of type {kind}"
    )
    assert n["in_any"] / n["flagged"] > 0.5


def characters(spans, kind=None):
    return {at for start, end, own in spans if kind in (None, own) for at in range(start, end)}


def test_d2t_eval_by_characters(note):
    """Ours are all contradictions; the LLMs, like the people, also mark five other types."""
    checker, counts, seconds = factsum.Checker.load(threads=1), defaultdict(Counter), 0.0
    others = {own["id"]: own["systems"] for own in records("d2t_eval_llm_predictions.test")}
    texts = list(d2t_texts("test"))
    for text in texts:
        began = time.process_time()
        ours = [(found.start, found.end, "Contradictory") for found in flagged(checker, text)]
        seconds += time.process_time() - began
        for kind in (None, "Contradictory"):
            true = characters(text.errors, kind)
            for system, spans in (others[text.id] | {"factsum": ours}).items():
                own = characters(spans, kind)
                counts[kind or "all types", system].update(
                    both=len(own & true), own=len(own), true=len(true)
                )
    for (kind, system), n in sorted(counts.items()):
        note(
            f"d2t-eval, {kind}, {system}: precision {n['both'] / n['own']:.1%}, "
            f"recall {n['both'] / n['true']:.1%}, F1 {2 * n['both'] / (n['own'] + n['true']):.1%}"
        )
    note(f"d2t-eval: {seconds / len(texts) * 1000:.0f} ms of one core for each text")
    assert counts["all types", "factsum"]["both"] > 0
