"""Corpus jobs: formats, bad records, stops, and workers."""

import csv
import gzip
import json
import lzma
import os
import signal
import subprocess
import sys
import threading
import time

import pandas
import pytest

from factsum.jobs import runner

FACTS = "name,rooms\n" + "".join(f"Hotel {n},{n + 500}\n" for n in range(100, 400))


def records(count):
    text = "Hotel {} has 12 rooms. Guests like the café, and say so often."
    return [
        {"id": f"0{n}", "text": text.format(100 + n % 300), "summary": "Guests like it."}
        for n in range(count)
    ]


def lines(items):
    return "".join(json.dumps(item, ensure_ascii=False) + "\n" for item in items)


def read(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "f.csv").write_text(FACTS)
    (tmp_path / "in.jsonl").write_text(lines(records(300)), "utf-8")
    return tmp_path


def write_csv(path, items, encoding="utf-8", delimiter=","):
    with path.open("w", encoding=encoding, newline="") as file:
        rows = [["Hotels"], [], ["TEXT", "Id"], *([item["text"], item["id"]] for item in items)]
        csv.writer(file, delimiter=delimiter).writerows(rows)


WRITERS = {
    "a.jsonl": lambda path, items: path.write_bytes(
        lines(items).replace("\n", "\r\n").encode("utf-16")
    ),
    "a.jsonl.gz": lambda path, items: path.write_bytes(
        gzip.compress(lines(items).encode("utf-8-sig"))
    ),
    "a.jsonl.xz": lambda path, items: path.write_bytes(
        lzma.compress(lines(items).encode("cp1252"))
    ),
    "a.json": lambda path, items: path.write_text(json.dumps(items, indent=1)),
    "a.csv": write_csv,
    "a.tsv": lambda path, items: write_csv(path, items, "utf-16", "\t"),
    "b.csv": lambda path, items: write_csv(path, items, "cp1252", ";"),
    "a.xlsx": lambda path, items: pandas.DataFrame(items).to_excel(path),
    "a.parquet": lambda path, items: pandas.DataFrame(items).to_parquet(path),
}


@pytest.mark.parametrize("name", WRITERS)
def test_every_format_gives_the_same_records(run, here, name):
    items = records(3)
    WRITERS[name](here / name, items)
    assert run("summarize", name, "-o", "out.jsonl", "--ratio", 1).code == 0
    assert [(r["id"], r["summary"]) for r in read(here / "out.jsonl")] == [
        (i["id"], i["text"]) for i in items
    ]


def test_a_folder_s_ids_are_its_paths(run, here):
    (here / "docs/sub").mkdir(parents=True)
    for name in ("b.txt", "sub/a.md", ".hidden.txt", "photo.png"):
        (here / "docs" / name).write_text("Hotel 100 has 12 rooms.")
    (here / "docs/c.txt").write_bytes(b"\0\0")
    outcome = run("edit", "docs", "--facts", "f.csv", "--match-subjects", "-o", "out.jsonl")
    good, bad, nested = read(here / "out.jsonl")
    assert [record["id"] for record in (good, bad, nested)] == ["b.txt", "c.txt", "sub/a.md"]
    assert (outcome.code, nested["text"], "NUL" in bad["error"]) == (
        2,
        "Hotel 100 has 600 rooms.",
        True,
    )


def test_a_wide_table_is_edited_row_by_row(run, here):
    rows = "sku,name,fit,blurb\n007,Fell coat,slim,The Fell coat is relaxed.\n"
    rows += "8,Moor coat,relaxed,It is relaxed.\n"
    (here / "shop.csv").write_text(rows)
    options = ["shop.csv", "--text-field", "blurb", "--id-field", "sku", "-o"]
    assert run("edit", *options, "out.jsonl").code == 0
    assert [(r["id"], r["text"]) for r in read(here / "out.jsonl")] == [
        ("007", "The Fell coat is slim."),
        ("8", "It is relaxed."),
    ]
    assert run("check", *options, "checked.jsonl").code == 1
    assert [record["ok"] for record in read(here / "checked.jsonl")] == [False, True]
    assert "no column is called 'text'" in run("edit", "shop.csv", "-o", "none.jsonl").err
    assert not (here / "none.jsonl").exists()


def test_summaries_are_corrected(run, here):
    options = ["--facts", "f.csv", "--match-subjects", "--ratio", 1]
    assert run("summarize", "in.jsonl", "-o", "out.jsonl", *options).code == 0
    assert read(here / "out.jsonl")[7]["summary"].startswith("Hotel 107 has 607 rooms.")


@pytest.mark.parametrize("command", ["summarize", "edit", "check", "label"])
def test_a_bad_record_is_named_and_the_job_goes_on(run, here, command):
    good = json.dumps(records(1)[0] | {"facts": [["Hotel 100", "rooms", 12]]})
    (here / "bad.jsonl").write_text(f'{good}\n{{"id": 5\n\n[1]\n{{"id": "x", "text": 3}}\n{good}\n')
    outcome = run(command, "bad.jsonl", "-o", "out.jsonl")
    results = read(here / "out.jsonl")
    assert (outcome.code, [record["id"] for record in results]) == (2, ["00", 2, 3, "x", "00"])
    assert str(results[0]) == str(results[4]).replace("line 6", "line 1")  # a fact's origin
    assert "error" not in results[0]
    for cause in (
        "line 2: not valid JSON",
        "line 4: expected a JSON object",
        "line 5: 'text' must",
    ):
        assert f"bad.jsonl, {cause}" in outcome.err


def test_a_warning_names_its_record(run, here):
    (here / "a.jsonl").write_text(lines([{"text": "Yes."}, {"text": "Far too long."}]))
    outcome = run("summarize", "a.jsonl", "-o", "out.jsonl", "--max-words", 1)
    assert (outcome.code, outcome.err.count("warning")) == (0, 1)
    assert "a.jsonl, line 2: no sentence fits" in outcome.err


@pytest.mark.parametrize(
    ("command", "suffix"), [("label", ""), ("summarize", ".gz"), ("summarize", ".xz")]
)
def test_a_full_disk_is_resumed_to_the_same_bytes(run, here, monkeypatch, command, suffix):
    whole, broken = here / f"whole.jsonl{suffix}", here / f"broken.jsonl{suffix}"
    assert run(command, "in.jsonl", "-o", whole).code == 0
    calls, sync = iter(range(4)), os.fsync

    def fill_up(descriptor):
        if next(calls, None) is None:
            raise OSError(28, "No space left on device")
        sync(descriptor)

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fill_up)
        outcome = run(command, "in.jsonl", "-o", broken)
    assert (outcome.code, "No space left" in outcome.err) == (2, True)
    assert "already exists" in run(command, "in.jsonl", "-o", broken).err
    for _ in range(2):
        assert "going on after" in run(command, "in.jsonl", "-o", broken, "--resume").err
        assert broken.read_bytes() == whole.read_bytes()


def test_resume_refuses_any_change(run, here):
    command = [
        "edit",
        "in.jsonl",
        "--facts",
        "f.csv",
        "--match-subjects",
        "-o",
        "out.jsonl",
        "--resume",
    ]
    (here / "in.jsonl").write_text(lines(records(2)))
    assert run(*command).code == 0
    assert "is now Options(add=False" in run(*command, "--no-add").err
    for name, cause in (
        ("f.csv", "the table of facts has"),
        ("in.jsonl", "the input has"),
        ("out.jsonl", "it has been"),
    ):
        before = (here / name).read_bytes()
        (here / name).write_bytes(before.replace(b"00", b"01", 1))
        assert f"cannot resume, because {cause} changed" in run(*command).err
        (here / name).write_bytes(before)
    assert "is also an input" in run("summarize", "in.jsonl", "-o", "in.jsonl", "--overwrite").err


def wait_for_output(path):
    deadline = time.monotonic() + 120
    while not (path.exists() and path.stat().st_size) and time.monotonic() < deadline:
        time.sleep(0.005)


def test_local_workers_killed_and_resumed_give_the_same_bytes(run, here):
    (here / "in.jsonl").write_text(lines(records(4000)))
    assert run("summarize", "in.jsonl", "-o", "whole.jsonl").code == 0
    arguments = ["summarize", "in.jsonl", "-o", "out.jsonl", "--workers", "2"]
    with subprocess.Popen(
        [sys.executable, "-m", "factsum", *arguments], stderr=subprocess.PIPE
    ) as job:
        wait_for_output(here / "out.jsonl")
        job.kill()
        job.stderr.read()  # ends only once the workers have gone too
    assert job.returncode == -signal.SIGKILL
    assert run(*arguments, "--resume").code == 0
    assert (here / "out.jsonl").read_bytes() == (here / "whole.jsonl").read_bytes()


def test_a_dask_cluster_that_loses_a_worker_gives_the_same_bytes(run, here, monkeypatch):
    import distributed

    monkeypatch.setattr(runner, "_CHUNK", 8)
    command = ["edit", "in.jsonl", "--facts", "f.csv", "--match-subjects", "-o"]
    assert run(*command, "whole.jsonl").code == 0
    local = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "scheduler_kwargs": {"dashboard": False},
    }
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster:
        victim, written = cluster.workers[0].pid, []

        def kill():
            wait_for_output(here / "out.jsonl")
            os.kill(victim, signal.SIGKILL)
            written.append((here / "out.jsonl").stat().st_size)

        killer = threading.Thread(target=kill)
        killer.start()
        outcome = run(*command, "out.jsonl", "--scheduler", cluster.scheduler_address)
        killer.join()
    assert outcome.code == 0 and 0 < written[0] < (here / "whole.jsonl").stat().st_size
    assert (here / "out.jsonl").read_bytes() == (here / "whole.jsonl").read_bytes()
