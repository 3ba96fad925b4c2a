import json
import random
import tarfile

import pytest

import factsum
from corpora import data_path
from factsum.editing.data.examples import DROP, KEEP, read_examples
from factsum.editing.data.grammar import Grammar
from factsum.editing.data.webnlg import read_webnlg
from factsum.editing.units import flatten
from webnlg_sample import write_corpus


def make(run, corpus, folder, *options):
    outcome = run("make-edits", corpus, "-o", folder, *options)
    assert outcome.code == 0, outcome.err
    return [json.loads(line) for line in (folder / "train.jsonl").read_text().splitlines()]


def pairs(records):
    return {tuple(" ".join(flatten(r[side])) for side in ("draft", "revised")) for r in records}


@pytest.mark.parametrize("enriched", [False, True])
@pytest.mark.parametrize("recipe", ["clauses", "paper"])
def test_the_actions_turn_each_draft_into_its_revision(run, tmp_path, recipe, enriched):
    corpus = write_corpus(tmp_path / "corpus", enriched)
    records = make(run, corpus, tmp_path / "a", "--recipe", recipe)
    assert len(records) > 50
    for record in records:
        draft, revised = iter(flatten(record["draft"])), []
        for action in flatten(record["action"]):
            token = next(draft) if action in (KEEP, DROP) else action
            revised += [token] * (action != DROP)
        assert (revised, list(draft)) == (flatten(record["revised"]), [])
    assert make(run, corpus, tmp_path / "b", "--recipe", recipe) == records
    assert "Mai_Dunn" not in json.dumps(records)  # she is in the other split


def test_the_paper_s_insertions_and_deletions(run, tmp_path):
    made = pairs(make(run, write_corpus(tmp_path / "c", True), tmp_path / "o", "--recipe", "paper"))
    assert (
        "Ada_Berg was born in Porto .",
        "Ada_Berg was born in Porto and works for Acme .",
    ) in made
    assert ("Ada_Berg was born in Graz and works for Acme .", "Ada_Berg was born in Graz .") in made


def test_a_clause_is_cut_cleanly_in_both_directions(run, tmp_path):
    records = make(run, write_corpus(tmp_path / "c"), tmp_path / "o")
    made = pairs(record for record in records if not record["hidden"])
    whole = "Ada_Berg was born in Porto and works for Acme ."
    rests = {"Ada_Berg was born in Porto ."}
    assert {revised for draft, revised in made if draft == whole} - {"", whole} == rests
    assert {draft for draft, revised in made if revised == whole} - {whole} == rests


def test_the_grammar_removes_its_faults_and_no_other_value():
    grammar = Grammar({}, random.Random(0))
    for example in (grammar.example() for _ in range(2000)):
        assert example.unsupported and set(example.unsupported) <= set(flatten(example.draft))
        assert not set(example.unsupported) & set(flatten(example.revised))
        assert {t.object for t in example.triples} - {"Subject"} <= set(flatten(example.revised))


def test_an_archive_reads_like_its_folder(tmp_path):
    corpus = write_corpus(tmp_path / "corpus")
    with tarfile.open(tmp_path / "corpus.tar.xz", "w:xz") as archive:
        archive.add(corpus, "corpus")
    assert read_webnlg(tmp_path / "corpus.tar.xz") == read_webnlg(corpus)
    assert {name: len(texts) for name, texts in read_webnlg(corpus).items()} == {
        "train": 49,
        "valid": 14,
    }


def test_hold_out_leaves_the_corpus_s_other_splits_unread(run, tmp_path):
    make(run, write_corpus(tmp_path / "c"), tmp_path / "o", "--hold-out")
    assert "Mai_Dunn" not in (tmp_path / "o" / "valid.jsonl").read_text()
    assert "already exists" in run("make-edits", tmp_path / "c", "-o", tmp_path / "o").err


def test_the_real_releases():
    plain = read_webnlg(data_path("editing/webnlg_v3.0.tar.xz"))
    assert {name: len(texts) for name, texts in plain.items()} == {"train": 35426, "valid": 4464}
    enriched = read_webnlg(data_path("editing/webnlg_enriched_v1.6.tar.xz"))
    assert sum(bool(text.template) for text in enriched["test"]) > 4900


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("<benchmark>", "not valid XML: no element found: line 1"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>', "not valid XML: EntitiesForbidden"),
        ("<benchmark/>", "no WebNLG entry"),
        ('<entry eid="7"><mtriple>a | b</mtriple></entry>', "entry 7: expected a subject"),
    ],
)
def test_bad_xml(tmp_path, content, message):
    (tmp_path / "a.xml").write_text(content)
    with pytest.raises(factsum.FactsumError, match=message):
        read_webnlg(tmp_path / "a.xml")


def test_the_authors_format_needs_no_extra_field(tmp_path):
    record = {
        "draft": [["Al_Bean", "flew", "Apollo_12"]],
        "revised": [[]],
        "triple": [["ROOT", ["IsOf"], "Al_Bean"]],
    }
    (tmp_path / "a.jsonl").write_text(json.dumps(record))
    assert read_examples(tmp_path / "a.jsonl")[0].unsupported == ["Apollo_12"]
    (tmp_path / "a.jsonl").write_text(json.dumps(record | {"triple": [["a", "b", "c"]]}))
    with pytest.raises(factsum.FactsumError, match="line 1: 'triple' must be"):
        read_examples(tmp_path / "a.jsonl")
