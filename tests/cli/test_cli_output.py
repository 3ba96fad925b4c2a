"""Diffs, pages, editing in place, and summaries corrected by facts."""

import json
import sys

import pytest

STORY = (
    "Harbour House has reopened after a long winter of building work. The hotel now has 12 rooms "
    "and is based in Hull. Guests say that the breakfast is good."
)


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    facts = {"rooms": 14, "location": "Newcastle upon Tyne", "founder": "Ann Berg"}
    (tmp_path / "f.json").write_text(json.dumps({"Harbour House": facts}))
    (tmp_path / "story.txt").write_text(STORY)
    return tmp_path


def test_a_terminal_gets_colour_and_no_control_characters(run, here, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.delenv("NO_COLOR", raising=False)
    draft = b"Harbour House has 12 rooms.\x1b[2J"
    shown = run(
        "edit", "-", "--facts", "f.json", "--diff", "--no-add", "--no-remove", stdin=draft
    ).out
    assert shown == "Harbour House has \x1b[31;9m12\x1b[0m\x1b[32;4m14\x1b[0m rooms.\\x1b[2J\n"


@pytest.mark.parametrize("command", ["edit", "summarize"])
def test_a_page_keeps_text_as_text(run, here, command):
    (here / "<b>.txt").write_text(f"{STORY} <script>alert(1)</script>")
    (here / "f.json").write_text(json.dumps({"Harbour House": {"rooms": 14, "<i>": "<img src=x>"}}))
    arguments = [command, "<b>.txt", "--facts", "f.json", "--html", "page.html"]
    assert run(*arguments, *["--ratio", 1] * (command == "summarize")).code == 0
    page = (here / "page.html").read_text()
    assert "<del>12</del><ins>14</ins>" in page and ("<mark>" in page) == (command == "summarize")
    assert not any(markup in page for markup in ("<script", "<img", "<i>", "<b>.txt"))
    assert "already exists" in run(*arguments).err


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_in_place_keeps_the_encoding_and_the_mode(run, here, encoding):
    draft, text = here / "draft.txt", "Harbour House has {} rooms.\r\nIts café’s open.\r\n"
    draft.write_bytes(text.format(12).encode(encoding))
    draft.chmod(0o640)
    assert run("edit", draft, "--facts", "f.json", "--no-add", "--in-place")[:2] == (0, "")
    assert draft.read_bytes() == text.format(14).encode(encoding)
    assert draft.stat().st_mode & 0o777 == 0o640


def test_a_summary_is_only_updated_unless_more_is_asked(run, here):
    command = [
        "summarize",
        "story.txt",
        "--facts",
        "f.json",
        "--pin",
        1,
        "--exclude",
        0,
        "--exclude",
        2,
    ]
    updated = "The hotel now has 14 rooms and is based in Newcastle upon Tyne.\n"
    assert run(*command).out == updated
    assert "Ann Berg" in run(*command, "--add").out
    capped = run(*command, "--add", "--max-words", 14)
    assert (capped.out, "the length limit leaves no room" in capped.err) == (updated, True)


@pytest.mark.parametrize("cap", range(9, 32, 2))
def test_a_longer_value_never_breaks_a_cap(run, here, cap):
    outcome = run("summarize", "story.txt", "--facts", "f.json", "--ratio", 1, "--max-words", cap)
    assert 0 < len(outcome.out.split()) <= cap and "Hull" not in outcome.out
