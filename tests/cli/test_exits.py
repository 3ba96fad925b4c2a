"""Exit 1 is for findings alone, and nothing printed can steer a terminal."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import factsum


def command(*arguments, **streams):
    return subprocess.run([sys.executable, "-m", "factsum", *arguments], text=True, **streams)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="no /dev/full")
def test_a_full_disk_exits_2():
    with Path("/dev/full").open("w") as full:
        done = command("info", stdout=full, stderr=subprocess.PIPE)
        assert (done.returncode, done.stderr) == (2, "factsum: error: No space left on device\n")
        assert command("info", stdout=full, stderr=full).returncode == 2


@pytest.mark.parametrize("argument", ["info", "--help"])
def test_a_closed_pipe_ends_quietly(argument):
    reader, writer = os.pipe()
    os.close(reader)
    done = command(argument, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, "")


@pytest.mark.parametrize(
    ("failure", "code", "said"),
    [
        (KeyError("\x1b[2J"), 2, "internal error"),
        (BaseException("a panic"), 2, "a panic"),
        (MemoryError(), 2, "out of memory"),
        (PermissionError(13, "Permission denied", "a.txt"), 2, "a.txt: Permission denied"),
        (KeyboardInterrupt(), 130, ""),
        (EOFError(), 130, ""),
    ],
    ids=lambda own: type(own).__name__,
)
def test_no_failure_exits_1(run, monkeypatch, failure, code, said):
    def fail(*_, **__):
        raise failure

    monkeypatch.setattr(factsum.Summarizer, "load", fail)
    outcome = run("summarize", "-", stdin=b"Hello.")
    assert outcome.code == code and said in outcome.err and "\x1b" not in outcome.err


def test_json_escapes_every_control_code(run):
    text = "Hello \x9b31m \x1b[2J \x7f \u202e café."
    printed = run("summarize", "-", "--json", stdin=text.encode()).out
    assert printed.rstrip("\n").isprintable() and "café" in printed
    assert json.loads(printed)["text"] == text


def test_a_usage_error_only_shows_a_name(run):
    outcome = run("info", "p\x1b[2J.txt")
    assert outcome.code == 2 and "\x1b[2J" not in outcome.err and "2J.txt" in outcome.err


@pytest.mark.parametrize("arguments", ["rouge @ @ --compare @", "analyze @"])
def test_a_file_s_name_is_only_shown(run, tmp_path, monkeypatch, arguments):
    monkeypatch.chdir(tmp_path)
    name = "p\x1b[2J[red].jsonl"
    record = {"text": ["One is.", "Two is.", "Six is.", "Ten is."], "summary": ["One is."]}
    Path(name).write_text(json.dumps(record))
    outcome = run(*arguments.replace("@", name).split())
    assert outcome.code == 0 and "\x1b" not in outcome.out + outcome.err
    assert r"p\x1b[2J[red]" in outcome.out
