import json
import random
import re
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

import factsum
from corpora import data_path
from factsum.editing.units import flatten
from factsum.training.editor.data.corpora import read_corpus
from factsum.training.editor.data.examples import DROP, KEEP, read_examples
from factsum.training.editor.data.grammar import Grammar
from factsum.training.editor.data.stories import parts
from factsum.training.editor.data.texts import link_text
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


def test_marked_documents_give_their_corrected_sentences(run, tmp_path):
    facts = [["Zed", "rooms", "14"], ["Zed", "city", "Hull"], ["Zed", "port", "80"]]
    text = "# Zed has ⟦0:14⟧ rooms\n\nZed has ⟦0:12|14⟧ rooms. Welcome! It is in ⟦1:Hull⟧."
    coded = "Run `zed start` on port ⟦2:80⟧."
    corpus = tmp_path / "marked.jsonl"
    corpus.write_text(json.dumps({"facts": facts, "text": f"{text} {coded}"}))
    read = [(item.text, [f.object for f in item.facts]) for item in read_corpus(corpus)["train"]]
    assert read == [
        ("Zed has 14 rooms.", ["14"]),
        ("It is in Hull.", ["Hull"]),
        ("Run `zed start` on port 80.", ["80"]),
    ]
    assert "`zed_start`" in flatten(link_text(read_corpus(corpus)["train"][2]).sentences)


def test_composed_texts_give_lists_that_keep_their_and(run, tmp_path):
    script = Path(__file__).parents[2] / "data/editor/compose.py"
    corpus = tmp_path / "composed.jsonl"
    corpus.write_bytes(subprocess.check_output([sys.executable, script, "300"]))
    listed = [
        (draft, revised)
        for draft, revised in pairs(make(run, corpus, tmp_path / "o"))
        if re.fullmatch(r"\S+ (?:is|has) [^,.]* , (?:is|has) [^,.]* and (?:is|has) [^,.]*\.", draft)
    ]
    shortened = [revised for draft, revised in listed if len(revised) < len(draft)]
    assert any(" and " in revised for revised in shortened)
    assert not any(re.search(r" , (?:is|has) (?!.* and )", revised) for revised in shortened)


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
    assert read_corpus(tmp_path / "corpus.tar.xz") == read_corpus(corpus)
    assert {name: len(texts) for name, texts in read_corpus(corpus).items()} == {
        "train": 49,
        "valid": 14,
    }


def test_hold_out_leaves_the_corpus_s_other_splits_unread(run, tmp_path):
    make(run, write_corpus(tmp_path / "c"), tmp_path / "o", "--hold-out")
    assert "Mai_Dunn" not in (tmp_path / "o" / "valid.jsonl").read_text()
    assert "already exists" in run("make-edits", tmp_path / "c", "-o", tmp_path / "o").err


def test_the_real_releases():
    plain = read_corpus(data_path("editing/webnlg_v3.0.tar.xz"))
    assert {name: len(texts) for name, texts in plain.items()} == {"train": 35426, "valid": 4464}
    enriched = read_corpus(data_path("editing/webnlg_enriched_v1.6.tar.xz"))
    assert sum(bool(text.template) for text in enriched["test"]) > 4900


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("<benchmark>", "not valid XML: no element found: line 1"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>', "not valid XML: EntitiesForbidden"),
        ("<benchmark/>", "no text with facts"),
        ('<entry eid="7"><mtriple>a | b</mtriple></entry>', "entry 7: expected a subject"),
    ],
)
def test_bad_xml(tmp_path, content, message):
    (tmp_path / "a.xml").write_text(content)
    with pytest.raises(factsum.FactsumError, match=message):
        read_corpus(tmp_path / "a.xml")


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


PAIR = (
    [("Aromi", "food", "Thai"), ("Aromi", "area", "riverside")],
    "Aromi is Thai, by the riverside.",
)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", json.dumps({"facts": PAIR[0], "text": PAIR[1]})),
        (
            "a.json",
            json.dumps(
                [{"facts": {"Aromi": {"food": "Thai", "area": "riverside"}}, "text": PAIR[1]}]
            ),
        ),
        ("a.csv", f'ref,MR\n"{PAIR[1]}","name[Aromi], food[Thai], area[riverside]"\n'),
        (
            "a.csv",
            f'mr,ref\n"inform(name[Aromi], food[Thai], area[riverside])","{PAIR[1]}"\n'
            "request(a[b]),Any?",
        ),
    ],
)
def test_forms_of_a_user_s_pair(tmp_path, name, content):
    (tmp_path / name).write_text(content)
    assert [(item.facts, item.text) for item in read_corpus(tmp_path / name)["train"]] == [PAIR]


def test_a_box_score_gives_only_the_facts_that_a_sentence_states(tmp_path):
    players = {
        "PLAYER_NAME": ["Tom Lind", "Ade Okafor"],
        "PTS": ["7", "9"],
        "REB": ["7", "7"],
        "AST": ["9", "N/A"],
    }
    game = {
        "box_score": {code: dict(enumerate(column)) for code, column in players.items()},
        "home_line": {"TEAM-CITY": "Hull", "TEAM-NAME": "Owls", "TEAM-PTS": "80"},
        "vis_line": {"TEAM-CITY": "York", "TEAM-NAME": "Bats", "TEAM-PTS": "70"},
        "summary": [
            "The",
            "Owls",
            "scored",
            "80",
            "points",
            ".",
            "Lind",
            "had",
            "seven",
            "rebounds",
            "and",
            "Okafor",
            "9",
            "points",
            ".",
        ],
    }
    (tmp_path / "games.json").write_text(json.dumps([game]))
    assert [list(item.facts) for item in read_corpus(tmp_path / "games.json")["train"]] == [
        [("Hull Owls", "points", "80")],
        [("Tom Lind", "rebounds", "7"), ("Ade Okafor", "points", "9")],
    ]


def test_rotoedit_s_stories(run, tmp_path):
    def line(*players):
        text = " ".join(
            f"{name} scored {points} points{f' and {boards} rebounds' * bool(boards)} ."
            for name, points, boards in players
        )
        triples = [[name, "PLAYER-PTS", points] for name, points, _ in players]
        triples += [[name, "PLAYER-REB", boards] for name, _, boards in players if boards]
        return json.dumps({"text": text, "triples": triples}) + "\n"

    files = {
        "rotowire_docs/test.jsonl": line(("Tom Lind", "21", "7"), ("Ade Okafor", "14", "")),
        "rotowire_docs/valid.jsonl": line(("Ivo Cole", "30", "2"), ("Ade Okafor", "14", "")),
        "rotowire_sentences/train.jsonl": line(("Tom_Lind", "21", "7"))
        + line(("Mai_Dunn", "8", "")),
        "rotowire_sentences/valid.jsonl": line(("Ada_Berg", "5", "3")) + line(("Kim_Roe", "6", "")),
    }
    for name, content in files.items():
        (tmp_path / "c" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "c" / name).write_text(content)
    train = json.dumps(make(run, tmp_path / "c", tmp_path / "o", "--recipe", "paper"))
    assert "Ivo_Cole" in train and "Tom_Lind" not in train and "Ade_Okafor" not in train
    (story,) = read_examples(tmp_path / "o" / "test.jsonl")
    assert [" ".join(sentence) for sentence in story.draft] == [
        "Tom_Lind scored 21 points .",
        "Ade_Okafor scored 14 points and 7 rebounds .",
    ]
    first, second = parts(story, teaching=False)
    assert [t.object for t in first.triples] == ["21", "7", "Tom_Lind"]
    assert ([t.object for t in second.triples], second.unsupported) == (["14", "Ade_Okafor"], ["7"])
