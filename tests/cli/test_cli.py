import json
import sys

import pytest

import factsum


def test_summarize(run, examples):
    article = examples / "article.txt"
    expected = factsum.summarize(article.read_text(encoding="utf-8"), sentences=2)
    assert run("summarize", article, "--sentences", 2) == (0, expected.text + "\n", "")
    result = json.loads(
        run("summarize", "-", "--sentences", 2, "--json", stdin=article.read_bytes()).out
    )
    assert (result["text"], result["indices"]) == (expected.text, expected.indices)
    assert result["sentences"][0]["start"] == expected.sentences[0].start


def test_edit(run, examples):
    command = ["edit", examples / "draft.txt", "--facts", examples / "facts.csv"]
    outcome = run(*command)
    assert "1,450 employees" in outcome.out and "Imogen Hale" in outcome.out
    assert "Vantor" not in outcome.out
    assert outcome.err.startswith("1 added, 1 removed, 1 updated") and "--no-remove" in outcome.err
    assert "[-1,200-]{+1,450+}" in run(*command, "--diff").out
    result = json.loads(run(*command, "--json").out)
    assert result["text"] == outcome.out
    assert result["edits"][0]["fact"] == ["Larkfield Cycles", "employees", "1450"]
    kept = run(*command, "--no-add", "--no-remove", "--no-update")
    assert kept.out == (examples / "draft.txt").read_text()
    assert "unsupported: 'Vantor Group' on line 1: removing is switched off" in kept.err


def test_line_ends_pass_through(run, tmp_path):
    (tmp_path / "f.csv").write_text("Zed,rooms,14\n")
    outcome = run(
        "edit", "-", "--facts", tmp_path / "f.csv", stdin=b"Zed has 12 rooms.\r\n\r\nBook now."
    )
    assert outcome.out == "Zed has 14 rooms.\r\n\r\nBook now."


def test_next_to_nothing(run, tmp_path):
    assert run("summarize", "-") == (0, "", "factsum: warning: standard input holds no text\n")
    assert run("summarize", "-", stdin=b"One sentence.") == (0, "One sentence.\n", "")
    (tmp_path / "f.csv").write_text("subject,predicate,object\n")
    outcome = run("edit", "-", "--facts", tmp_path / "f.csv", stdin=b"Zed is in Hull.")
    assert (outcome.code, outcome.out) == (0, "Zed is in Hull.")
    assert "no facts were given" in outcome.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("summarize gone.txt", "gone.txt: No such file or directory"),
        ("summarize .", ".: Is a directory"),
        ("summarize a.txt --sentences 0", "sentences must be"),
        ("summarize a.txt --encoding klingon", "unknown text encoding"),
        ("summarize a.txt --model gone", "no summarizer model 'gone'"),
        ("edit a.txt --facts gone.csv", "gone.csv: No such file or directory"),
        ("edit a.txt --facts bad.csv", "bad.csv, line 2: expected 3 columns"),
        ("edit - --facts -", "cannot both"),
        ("make-edits gone.xml -o out", "gone.xml: No such file"),
        ("train editor a.txt --valid a.txt -o out", "a.txt, line 1: not valid JSON"),
    ],
)
def test_bad_input_exits_2_with_one_line(run, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.txt").write_text("Zed is here.")
    (tmp_path / "bad.csv").write_text("a,b,c\nd,e\n")
    outcome = run(*arguments.split())
    assert (outcome.code, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert message in outcome.err


def test_a_missing_extra_gives_the_install_command(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    outcome = run("train", "editor", "a", "--valid", "a", "-o", "out")
    assert (outcome.code, 'pip install ".[torch]"' in outcome.err) == (2, True)


def test_info(run, isa):
    assert f"instruction set: {isa} " in run("info").out
