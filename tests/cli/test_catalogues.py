"""`fix` writes a table back, with only the changed cells different."""

import json
import zipfile
from pathlib import Path

import openpyxl
import pytest
import xlsxwriter

from factsum.cli import fact_jobs
from factsum.errors import DeviceError

VARIANTS = (
    "Handle,Title,Body,rooms\n"
    "zed,Zed,<p>Zed has {} rooms.</p>,14\n"
    "yan,Yan,Yan has 30 rooms.,30\n"
    "zed,,,20\n"
)
GROUPED = ("--text-field", "Body", "--group-by", "Handle")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("name", "table"),
    [
        ("a.csv", 'name,text,rooms\r\nZed,Zed has @ rooms.,14\r\n\r\n"Café",  Fine. ,3'),
        ("a.csv", '"text";"name";"rooms"\n"Café.\n\nZed has @ rooms.";"Zed";"14"\n'),
        (
            "a.csv",
            'sep=,\nExport\nname,rooms,text\nZed,14, " <p id=""é"">Zed has <b>@</b> rooms."\n',
        ),
        ("a.tsv", "name\ttext\trooms\rCafé\t\t3\rZed\tZed has @ rooms.\t14\r"),
        ("a.tsv", 'name\ttext\trooms\nZed\t"Café" it is. Zed has @ rooms.\t14\n'),
        ("a.jsonl", '{"name":"Zed", "rooms":14,"text" :"Zed has @ rooms. Café."}\r\n\n'),
        ("a.jsonl", '{"facts": [["Zed", "rooms", 14]], "Text": "Zed has @ rooms. Caf\\u00e9."}'),
    ],
)
def test_every_other_byte_stays(fast, project, name, table, encoding):
    old, new = (table.replace("@", rooms).encode(encoding) for rooms in ("12", "14"))
    root = project({name: old})
    assert fast("fix", name, "-o", f"new-{name}").code == 0
    assert [Path(own).read_bytes() for own in (name, f"new-{name}")] == [old, new]
    assert (fast("fix", name).code, Path(name).read_bytes()) == (0, new)
    assert sorted(own.name for own in root.iterdir()) == [name, "f.csv", f"new-{name}"]


def test_a_cell_that_gains_a_delimiter_is_quoted(fast, project):
    project({"a.csv": "name,text,rooms\nZed,Zed has 990 rooms.,1400\n"})
    fast("fix", "a.csv", "--interactive", stdin=b"y\n")
    assert Path("a.csv").read_text() == 'name,text,rooms\nZed,"Zed has 1,400 rooms.",1400\n'


def test_a_workbook_keeps_its_other_parts_and_its_runs(fast, project):
    with xlsxwriter.Workbook("a.xlsx") as book:  # which shares equal strings, as Excel does
        sheet, text = book.add_worksheet(), "Zed has 12 rooms."
        rows = [["name", "text", "rooms"], ["Zed", text, 14], ["Zed", text, 12], ["Yan", "", 15]]
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
        sheet.write_rich_string("B4", " Yan has ", book.add_format({"bold": 1}), "12", " rooms.")
        book.add_worksheet("Notes").write_formula("A1", "=1+1", value=2)
    assert fast("fix", "a.xlsx", "-o", "b.xlsx", "--changes", "c.xlsx").code == 0
    cells = [cell.value for cell in openpyxl.load_workbook("b.xlsx", rich_text=True).active["B"]]
    assert cells[1:3] == ["Zed has 14 rooms.", "Zed has 12 rooms."]
    assert ([*map(str, cells[3])], cells[3][1].font.b) == ([" Yan has ", "15", " rooms."], True)
    old, new = zipfile.ZipFile("a.xlsx"), zipfile.ZipFile("b.xlsx")
    assert [n for n in old.namelist() if old.read(n) != new.read(n)] == ["xl/worksheets/sheet1.xml"]
    assert [c.value for c in openpyxl.load_workbook("c.xlsx").active["F"]] == ["new", "14", "15"]


@pytest.mark.parametrize("rooms", [14, 20])
def test_any_variant_s_value_is_right(fast, project, rooms):
    project({"a.csv": VARIANTS.format(rooms), "a.md": f"Zed has {rooms} rooms."})
    assert fast("fix", "a.csv", *GROUPED, "--unsafe") == (0, "", "0 fixed, 0 stale in 3 records\n")
    assert fast("check", "a.csv", *GROUPED, "-o", "b.jsonl").code == 0
    assert fast("check", "a.md", "-q", "--facts", "a.csv", "--group-by", "Handle")[:2] == (0, "")


def test_choosing_among_variants_is_not_safe(fast, project):
    project({"a.csv": VARIANTS.format(12)})
    (problem,) = json.loads(fast("check", "a.csv", *GROUPED, "--json").out)
    assert (problem["line"], problem["id"], problem["safe"]) == (2, "zed", False)
    fast("fix", "a.csv", *GROUPED)
    assert Path("a.csv").read_text() == VARIANTS.format(12)
    assert "no column 'Hand'" in fast("fix", "a.csv", *GROUPED[:3], "Hand").err


def test_the_previous_export(fast, project, monkeypatch):
    seen, updater = [], fact_jobs.Updater
    monkeypatch.setattr(fact_jobs, "Updater", lambda *a: seen.append([*a[2]]) or updater(*a))
    table = "name,text,rooms\nZed,Zed has 12 rooms.,{}\n"
    project({"a.csv": table.format(14), "old.csv": table.format(12) + "Yan,,3\n"})
    assert fast("check", "a.csv", "--previous", "old.csv").code == 1
    assert seen == [[("Zed", "rooms", "12")]]


def test_a_bad_row_is_kept_as_it_is(fast, project):
    table = "name,text,rooms\nYan,a,b,c\nZed,Zed has {} rooms.,14\n"
    project({"a.csv": table.format(12)})
    outcome = fast("fix", "a.csv")
    assert (outcome.code, "a.csv, line 2: expected 3 columns" in outcome.err) == (2, True)
    assert Path("a.csv").read_text() == table.format(14)


def test_resume_and_workers(fast, project, monkeypatch):
    table = "name,text,rooms\n" + "Zed,Zed has @ rooms.,14\n" * 140
    root = project({"a.csv": table.replace("@", "12")})
    done, examined = [], fact_jobs._examined

    def stopping(*arguments):
        if len(done) == 130:
            raise DeviceError("stopped")
        return done.append(1) or examined(*arguments)

    command = ["fix", "a.csv", "-o", "b.csv", "--quiet"]
    monkeypatch.setattr(fact_jobs, "_examined", stopping)
    assert (fast(*command).code, Path("b.csv").exists()) == (2, False)
    assert "mode was safe and is now unsafe" in fast(*command, "--resume", "--unsafe").err
    outcome = fast(*command, "--resume", "--workers", 2)
    assert outcome.err == "a.csv: going on after 128 records\n140 fixed, 0 stale in 140 records\n"
    assert Path("b.csv").read_text() == table.replace("@", "14")
    assert sorted(own.name for own in root.iterdir()) == ["a.csv", "b.csv", "f.csv"]


def test_resume_replaces_no_other_result(fast, project):
    project({"a.csv": "name,text,rooms\nZed,Zed has 12 rooms.,14\n", "c.csv": "mine"})
    assert [fast("fix", "a.csv", "-o", "b.csv", "--resume").code for _ in range(2)] == [0, 0]
    assert [fast("fix", "a.csv", "-o", "c.csv", "--resume").code for _ in range(2)] == [2, 2]
    assert Path("c.csv").read_text() == "mine"
