"""Corpora as people save them, and jobs that meet a fault."""

import gzip
import json
import pkgutil
import threading

import openpyxl
import pytest

import factsum
from factsum.jobs import executors
from factsum.jobs.records import Reader


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def written(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def fields(path, content, **options):
    path.write_text(content, "utf-8")
    return [record.error or record.fields for record in Reader(**options).records(path)]


@pytest.mark.parametrize("output", ["docs/a.txt", "hard.jsonl", "linked.txt", "docs/sub/new.txt"])
def test_an_output_is_never_a_document_of_the_folder(run, here, output):
    (here / "docs/sub").mkdir(parents=True)
    for name in ("docs/a.txt", "linked.txt"):
        (here / name).write_text("My only copy.")
    (here / "hard.jsonl").hardlink_to("docs/a.txt")
    (here / "docs/sub/b.txt").symlink_to(here / "linked.txt")
    outcome = run("summarize", "docs", "-o", output, "--overwrite")
    assert (outcome.code, "is also an input" in outcome.err) == (2, True)
    assert {path.read_text() for path in here.rglob("*.txt")} == {"My only copy."}
    for _ in range(2):
        assert run("summarize", "docs", "-o", "docs/sub/out.jsonl", "--overwrite").code == 0


GOOD = "id,name,rooms,text\n" + "".join(f"{n},Zed,14,Zed has 14 rooms.\n" for n in range(130))


@pytest.mark.parametrize(
    ("name", "content", "command", "cause"),
    [
        ("a.csv", f'{GOOD}0,Zed,14,"Zed" is.\n'.encode(), "check", "line 132: not valid CSV"),
        ("a.csv", f'{GOOD}0,Zed,14,"Zed is.\n'.encode(), "summarize --workers 2", "line 132"),
        ("a.csv", f"{GOOD}0,Zed,14,".encode() + b"\x81\n", "summarize", "line 132: not valid"),
        ("a.json", json.dumps([{"text": "Hi."}] * 130 + [1]).encode(), "summarize", "item 131"),
    ],
    ids=["stray quote", "open quote", "bad byte", "no object"],
)
def test_the_records_before_a_fault_are_written(run, here, name, content, command, cause):
    (here / name).write_bytes(content)
    outcome = run(*command.split(), name, "-o", "out.jsonl")
    assert outcome.code == 2 and cause in outcome.err and "the 130 records before" in outcome.err
    assert ["error" in record for record in written(here / "out.jsonl")] == [False] * 130


def test_a_cut_off_archive_gives_what_can_be_read(run, here):
    rows = "".join(f"{n},Room {n} is {'very ' * 40}large.\n" for n in range(300))
    (here / "a.csv.gz").write_bytes(gzip.compress(f"id,text\n{rows}".encode())[:-8])
    assert run("summarize", "a.csv.gz", "-o", "out.jsonl").code == 2
    assert len(written(here / "out.jsonl")) > 200


def test_notes_and_failed_cells_do_not_stop_a_workbook(run, here):
    book = openpyxl.Workbook()
    book.active.append(["id", "name", "rooms", "text"])
    for number, rooms in enumerate([14, "#N/A", "#REF!", 14]):
        book.active.append([number, "Zed", rooms, "Zed has 14 rooms."])
    for at in (0, 2):
        book.create_sheet(f"Notes {at}", at).append(["Exported by Ann"])
    book.save("a.xlsx")
    outcome = run("check", "a.xlsx", "-o", "out.jsonl")
    assert ["error" in own for own in written(here / "out.jsonl")] == [False, False, True, False]
    assert outcome.err.count("skipped, since no column is called 'text'") == 2
    outcome = run("summarize", "a.xlsx", "-o", "none.jsonl", "--text-field", "body")
    assert outcome.code == 2 and "no column is called 'body'" in outcome.err


@pytest.mark.parametrize("before", [0, 1200])
@pytest.mark.parametrize("text", ['"We won," he said.', '"We won, he said.', '"A" and "B"'])
@pytest.mark.parametrize(("name", "lead"), [("a.tsv", "1\t"), ("a.csv", "")])
def test_a_bare_text_may_open_with_a_quotation(here, name, lead, text, before):
    texts = ["Plain."] * before + [text, 'It is 5" wide.', "Late."]
    content = "".join(f"{lead}{own}\n" for own in ["text", *texts])
    assert [record["text"] for record in fields(here / name, content)] == texts


def test_a_file_s_quotation_marks_are_read_in_one_way(here):
    bare = fields(here / "a.tsv", 'id\ttext\n1\t"Go."\n2\t"No," he said.\n')
    assert [record["text"] for record in bare] == ['"Go."', '"No," he said.']
    quoted = 'id\ttext\n1\t"""Go."""\n2\t"Two\nlines."\n'
    assert [record["text"] for record in fields(here / "a.tsv", quoted)] == ['"Go."', "Two\nlines."]
    with pytest.raises(factsum.FactsumError, match="line 5: not valid CSV"):
        fields(here / "a.tsv", f'{quoted}3\t"No," he said.\n')


def test_a_long_quoted_cell_may_cross_the_end_of_the_sample(here):
    content = "text\n" + "Plain.\n" * 998 + '"One\ntwo\nthree."\n'
    assert fields(here / "a.csv", content)[998:] == [{"text": "One\ntwo\nthree."}]


@pytest.mark.parametrize("mark", ",;|\t")
def test_a_file_of_one_column_has_no_delimiter(here, mark):
    text = f"It opens in May{mark} fares are free."
    assert fields(here / "a.csv", f'Text\n{text}\n"{text}"\n') == [{"Text": text}] * 2


def test_each_column_has_its_own_decimal_mark(here):
    content = "text;kg;price\nA;0,5;2.5\nB;1.450;1.450\n"
    assert fields(here / "a.csv", content)[1] == {"text": "B", "kg": "1450", "price": "1.450"}


@pytest.mark.parametrize(("decimal", "read"), [("point", "1.450"), ("comma", "1450")])
def test_the_decimal_mark_can_be_given(here, decimal, read):
    assert fields(here / "a.csv", "text;kg\nA;1.450\n", decimal=decimal)[0]["kg"] == read


@pytest.mark.parametrize(
    ("arguments", "code", "warns"),
    [
        ("check --fail-on missing", 0, True),
        ("check --fail-on missing --decimal comma", 0, False),
        ("check --fail-on missing --decimal point", 1, False),
        ("check --facts f.csv", 0, False),
        ("summarize", 0, False),
    ],
)
def test_an_unclear_number_matters_only_as_a_fact(run, here, arguments, code, warns):
    (here / "a.csv").write_text("name;employees;text\nZed;1.450;Zed has 1,450 employees.\n")
    (here / "f.csv").write_text("name,employees\nZed,1450\n")
    outcome = run(*arguments.split(), "a.csv", "-o", "out.jsonl")
    assert (outcome.code, "pass --decimal" in outcome.err) == (code, warns)


class Panic(BaseException):
    """As a Rust library raises it."""


@pytest.mark.parametrize("failure", [Panic, KeyError])
@pytest.mark.parametrize(
    "target", ["factsum.text.sentences._segment", "factsum.cli.summarize.read_document"]
)
def test_an_internal_failure_costs_one_record(run, here, monkeypatch, target, failure):
    (here / "docs").mkdir()
    for name in ("a", "bad", "c"):
        (here / "docs" / f"{name}.txt").write_text(f"It is {name}.")
    real = pkgutil.resolve_name(target)

    def fragile(*arguments, **options):
        if "bad" in str(arguments).replace(str(here), ""):
            raise failure("oops")
        return real(*arguments, **options)

    monkeypatch.setattr(target, fragile)
    outcome = run("summarize", "docs", "-o", "out.jsonl")
    assert outcome.code == 2 and "bad.txt: internal error" in outcome.err
    assert ["error" in record for record in written(here / "out.jsonl")] == [False, True, False]


def test_a_cluster_with_no_workers_is_reported_and_waited_for(run, here, monkeypatch):
    import distributed

    (here / "a.jsonl").write_text('{"text": "It rained."}\n')
    local = {"host": "127.0.0.1", "dashboard_address": None, "protocol": "tcp://"}
    said, lines = threading.Event(), []
    monkeypatch.setattr(executors, "_SECONDS_BETWEEN_LOOKS", 0.01)
    monkeypatch.setattr(executors, "report", lambda line: (lines.append(line), said.set()))
    with distributed.LocalCluster(
        n_workers=0, processes=False, scheduler_kwargs={"dashboard": False}, **local
    ) as cluster:
        helper = threading.Thread(target=lambda: (said.wait(60), cluster.scale(1)))
        helper.start()
        outcome = run(
            "summarize", "a.jsonl", "-o", "out.jsonl", "--scheduler", cluster.scheduler_address
        )
        helper.join()
    assert len(lines) == 1 and "has no workers" in lines[0]
    assert (outcome.code, written(here / "out.jsonl")[0]["summary"]) == (0, "It rained.")
