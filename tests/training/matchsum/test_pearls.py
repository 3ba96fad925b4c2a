import itertools
import json
import random
from fractions import Fraction
from statistics import mean

import numpy as np
import pytest
from rouge_score.rouge_scorer import RougeScorer

from factsum.summarization.corpus import Article
from factsum.summarization.pearls import Findings, examine


def test_findings_worked_out_by_hand():
    sets = np.array([[0, 1], [0, 2], [0, 3], [1, 2], [1, 3]])
    g_sen, g_sum = np.array([0.5, 0.4, 0.4, 0.3, 0.1]), np.array([0.55, 0.5, 0.6, 0.7, 0.2])
    # (0, 3) and (1, 2) beat a set with a higher g_sen; three sets are above (1, 2).
    assert Findings.of(sets, g_sen, g_sum) == Findings(5, 2, (1, 2), 4, 0.7, 0.5, 0.55)


def test_ties_make_no_pearl():
    found = Findings.of(
        np.array([[0], [1], [2]]), np.array([0.1 + 0.2, 0.3, 0.1]), np.array([0.4, 0.6, 0.6])
    )
    assert (found.best, found.z, found.pearls) == ((1,), 1, 1)


@pytest.mark.parametrize("seed", range(8))
def test_against_the_definitions(seed):
    chance, scorer = random.Random(seed), RougeScorer(["rouge1", "rouge2", "rougeLsum"], True)
    *text, summary = (
        " ".join(chance.choices("abcdefgh", k=chance.randint(3, 9))) for _ in range(8)
    )

    def r(members):
        scores = scorer.score(summary, "\n".join(text[index] for index in members))
        return mean(Fraction(s.fmeasure).limit_denominator(1000) for s in scores.values())

    pool = [6, 0, 1, 3, 4, 5]
    sets = [(r(c), mean(r([i]) for i in c)) for c in itertools.combinations(sorted(pool), 3)]
    (found,) = examine([Article.of("", {"text": text, "summary": [summary]})], [pool], 3, "cpu", 1)
    assert found.z == 1 + sum(sen > max(sets)[1] for _, sen in sets)
    assert found.pearls == sum(any(b[1] > a[1] and b[0] < a[0] for b in sets) for a in sets)
    assert found.g_sum - found.g_sen == pytest.approx(max(sets)[0] - max(sen for _, sen in sets))


@pytest.fixture
def corpus(tmp_path):
    # Two near copies lead on g_sen, but the best pair needs the third sentence.
    text = ["red fox jumps high", "red fox jumps far", "dogs sleep"]
    records = [{"id": "a", "text": text, "summary": ["red fox jumps high far", "dogs sleep"]}]
    records.append({"text": ["one line"], "summary": ["one line"]})
    (path := tmp_path / "xsum.jsonl").write_text("\n".join(map(json.dumps, records)))
    return path


def test_the_command(run, corpus, tmp_path):
    code, out, err = run("analyze", corpus, "--json", "--plot", tmp_path / "z.svg")
    result = json.loads(out)
    assert (code, result["size"], result["z"], result["best_is_first"]["mean"]) == (
        0,
        2,
        {"2": 1},
        0,
    )
    assert (result["records"][0]["id"], result["records"][0]["best"]) == ("a", [0, 2])
    assert "left out 1 documents with fewer than 2 sentences" in err
    assert "<svg" in (tmp_path / "z.svg").read_text()
    assert "sets of 2 from all sentences" in run("analyze", corpus, "--extractor", "none").out


@pytest.mark.parametrize(
    ("options", "message"),
    [(["--size", 4], "no pool has 4 sentences"), (["--plot", "z.gif"], "must end in .svg")],
)
def test_bad_options(run, corpus, options, message):
    code, _, err = run("analyze", corpus, *options)
    assert code == 2 and message in err
