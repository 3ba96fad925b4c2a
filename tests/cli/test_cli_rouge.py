import json
import re

import numpy as np
import pytest

from factsum.metrics.statistics import Resampling


@pytest.fixture
def write(tmp_path):
    def write(name, *lines):
        text = "".join(f"{line if isinstance(line, str) else json.dumps(line)}\n" for line in lines)
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


def scores(outcome):
    assert outcome.code == 0, outcome.err
    return {name: s["fmeasure"]["mean"] for name, s in json.loads(outcome.out)["scores"].items()}


def test_means_are_exact_and_an_empty_line_counts(run, write):
    files = write("p.txt", "a b", "", "c"), write("r.txt", "a b", "x", "c d e")
    assert scores(run("rouge", *files, "--json"))["rouge1"] == pytest.approx(50)
    outcome = run("rouge", *files)
    assert "50.00" in outcome.out
    assert "3 summaries; references:1|stem:porter|tokenizer:default" in outcome.out


def test_the_seed_fixes_the_intervals(run, write):
    files = write("p.txt", *("a " * n for n in range(1, 30))), write("r.txt", *["a b c"] * 29)
    first, again, other = (run("rouge", *files, "--json", "--seed", n).out for n in (1, 1, 2))
    assert first == again
    assert json.loads(first)["scores"] != json.loads(other)["scores"]


def test_jsonl_and_several_references(run, write):
    predictions = write("p.jsonl", {"id": 1, "out": ["a b", "c"]}, {"id": 2, "out": "d"})
    first = write("r1.jsonl", {"id": "1", "summary": ["c", "a b"]}, {"id": "2", "summary": "x"})
    outcome = run("rouge", predictions, first, write("r2.txt", "", "d"), "--field", "out", "--json")
    assert scores(outcome)["rougeLsum"] == 100


@pytest.mark.parametrize(
    ("joint", "option"), [(" ", ["--split-sentences"]), ("<n>", ["--separator", "<n>"])]
)
def test_sentences_on_one_line(run, write, joint, option):
    files = (
        write("p.txt", f"It rained.{joint}We left."),
        write("r.txt", f"We left.{joint}It rained."),
    )
    assert scores(run("rouge", *files, *option, "--json"))["rougeLsum"] == 100


def test_both_warnings_reach_stderr(run, write):
    path = write("p.txt", "今天下雨。比赛取消了。")
    outcome = run("rouge", path, path)
    assert "--tokenizer unicode" in outcome.err
    assert "one sentence a line" in outcome.err
    assert scores(run("rouge", path, path, "--tokenizer", "unicode", "--json"))["rouge1"] == 100


def test_paired_comparison(run, write):
    good, bad = write("good.txt", *["a b"] * 20), write("bad.txt", *["a c"] * 20)
    row = json.loads(run("rouge", good, good, "--compare", bad, "--json").out)["comparison"][
        "rouge1"
    ]
    assert row["difference"] == {"mean": 50, "low": 50, "high": 50}
    assert row["p"] == 1 / 1001
    assert "1.0000" in run("rouge", good, good, "--compare", good).out


def test_statistics_against_known_values():
    resampling = Resampling(samples=20_000)
    assert resampling.p_value(np.ones(3)) == pytest.approx(2 / 8, abs=0.01)
    estimate = resampling.estimate(np.array([-1.0, 1.0] * 200))
    assert (estimate.mean, estimate.high) == (0, pytest.approx(1.96 / 20, abs=0.005))


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ([{"id": "b", "summary": "x"}], "record 1 has id 'a'"),
        ([{"summary": "x"}] * 2, "has 1 summaries, but"),
        ([{"text": "x"}], "line 1: the record has no 'summary'"),
        (["{"], "line 1: not valid JSON"),
        ([], "holds no summaries"),
    ],
)
def test_bad_files(run, write, lines, message):
    outcome = run("rouge", write("p.jsonl", {"id": "a", "summary": "x"}), write("r.jsonl", *lines))
    assert (outcome.code, outcome.out) == (2, "")
    assert message in outcome.err


@pytest.mark.parametrize(
    ("ours", "theirs", "count"),
    [("a\n\n", "a\n", 1), ("a", "a\r\n \r\n", 1), ("a\n\n", "a\n\n", 1), ("a\n\n\n", "a\nb\n", 2)],
)
def test_a_last_blank_line_counts_only_beside_a_summary(run, tmp_path, ours, theirs, count):
    (tmp_path / "p.txt").write_text(ours)
    (tmp_path / "r.txt").write_text(theirs)
    result = json.loads(run("rouge", tmp_path / "p.txt", tmp_path / "r.txt", "--json").out)
    assert (result["count"], result["scores"]["rouge1"]["recall"]["mean"]) == (count, 100 / count)


def test_the_perl_stemmer_and_su4_are_named_in_the_signature(run, write, wordnet):
    files = write("p.txt", "the children play"), write("r.txt", "the child plays")
    perl = "--types", "rougeSU4", "--stemmer", "perl", "--wordnet", wordnet, "--json"
    assert scores(run("rouge", *files, *perl[:2], "--json"))["rougeSU4"] == pytest.approx(40)
    outcome = run("rouge", *files, *perl)
    assert scores(outcome) == {"rougeSU4": 100}
    signature = json.loads(outcome.out)["signature"]
    assert re.search(r"\|stem:perl\|wordnet:[0-9a-f]{8}\|skip-bigrams:SU4\|", signature)
    (wordnet / "verb.exc").write_text("")
    assert json.loads(run("rouge", *files, *perl).out)["signature"] != signature
    assert "go together" in run("rouge", *files, "--stemmer", "perl").err
    assert "go together" in run("rouge", *files, "--wordnet", wordnet).err
    assert "contradict" in run("rouge", *files, *perl, "--no-stem").err
