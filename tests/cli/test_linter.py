"""`check` and `fix` over files and folders."""

import csv
import json
import subprocess
import zipfile
from pathlib import Path

import pytest
import yaml
from matplotlib import rc_context
from matplotlib.figure import Figure

import word_files
from factsum.cli import fact_jobs

STALE, RIGHT = "Zed has 12 rooms.\n", "Zed has 14 rooms.\n"
FACTS = ("--facts", "f.csv")


def flagged(outcome):
    return [(own["path"], own["expected"]) for own in json.loads(outcome.out)]


def paths(fast, *arguments):
    return [path for path, _ in flagged(fast("check", *arguments, "--output-format", "json"))]


def test_a_problem_shows_its_line_and_its_fact(fast, project):
    project({"a.md": "# Inns\n\n**Zed** has 12 rooms.\n", "b.md": RIGHT})
    expected = (
        "a.md:3:13: error: stale: '12' should be '14'\n"
        "   3 | **Zed** has 12 rooms.\n"
        "     |             ^^\n"
        "     = the rooms of Zed is 14 (f.csv, line 2, column 2)\n\n"
    )
    summary = "1 stale in 2 files; `factsum fix` fixes 1\n"
    assert fast("check", "a.md", "b.md", *FACTS) == (1, expected, summary)
    assert fast("check", "a.md", "--quiet", *FACTS)[:2] == (1, expected)
    assert fast("check", "b.md", "--quiet", *FACTS)[:2] == (0, "")
    assert fast("check", "b.md", *FACTS).out == "b.md:1:9: supported: '14' (Zed | rooms | 14)\n"


def test_a_folder_is_fixed_with_one_reader(fast, project, monkeypatch):
    opened, open_reader = [], fact_jobs.open_reader
    monkeypatch.setattr(fact_jobs, "open_reader", lambda *a: opened.append(a) or open_reader(*a))
    texts = {
        "a.md": "*Zed* has {} rooms.",
        "d/b.html": "<p>Zed has <b>{}</b> rooms.",
        "d/c.tex": "Zed has ${}$ rooms.",
    }
    project({name: text.format(12) for name, text in texts.items()})
    assert "+*Zed* has 14 rooms." in fast("fix", "--diff", *FACTS).out and len(opened) == 1
    assert fast("fix", "d", *FACTS, "-o", "out").code == 0
    assert Path("out/c.tex").read_text() == texts["d/c.tex"].format(14)
    assert fast("fix", ".", *FACTS).err.endswith("3 fixed, 0 stale in 5 files\n")
    assert all(Path(name).read_text() == text.format(14) for name, text in texts.items())
    assert fast("check", *FACTS).code == 0


def test_a_bad_file_does_not_stop_the_others(fast, project):
    project({"a.docx": "no archive", "b.md": STALE})
    outcome = fast("fix", *FACTS)
    assert (outcome.code, Path("b.md").read_text()) == (2, RIGHT)
    assert "error: a.docx: " in outcome.err and "1 more could not be done" in outcome.err


def test_gitignore_is_honoured(fast, project):
    names = "a.md build/b.md d/c.md d/keep.md d/e.txt .hid/a.md node_modules/a.md requirements.txt"
    project(dict.fromkeys([*names.split(), "env/a.md", "d/f.rst", "d/own.md"], STALE))
    project({".gitignore": "build/\n*.txt\n", "d/.gitignore": "*.md\n!keep.md\n!own.md\nbad\\"})
    project({"env/pyvenv.cfg": "", ".git/info/exclude": "a.md"})
    assert paths(fast, *FACTS) == paths(fast, "d", *FACTS) == ["d/keep.md", "d/own.md"]
    assert paths(fast, "build", "d/c.md", "./d/c.md", *FACTS) == ["build/b.md", "d/c.md"]
    assert "skipped what is not a document: f.rst" in fast("check", "d", *FACTS).err


@pytest.mark.parametrize("name", ["pyproject.toml", "factsum.toml"])
def test_configuration(run, project, monkeypatch, name):
    head = "tool.factsum." * (name == "pyproject.toml")
    settings = f"""{head and "[tool.factsum]"}
        reader = "fast"
        facts = ["f.csv"]
        include = ["README.md", "docs", "*.rst"]
        exclude = ["changelog.md"]
        [[{head}overrides]]
        include = ["docs/old/*.md"]
        facts = ["data/*.csv"]
        columns = {{ n = "rooms" }}
    """
    names = "README.md x/README.md x/a.rst docs/a.md docs/changelog.md docs/old/a.md other.md"
    root = project(dict.fromkeys(names.split(), STALE))
    project({name: settings, "data/a.csv": "name,n\nZed,15\n", "g.csv": "name,rooms\nZed,16\n"})
    found = [("README.md", "14"), ("docs/a.md", "14"), ("docs/old/a.md", "15"), ("x/a.rst", "14")]
    assert flagged(run("check", "--json")) == found
    assert flagged(run("check", "docs/old", "--json", "--facts", "g.csv")) == [(found[2][0], "16")]
    assert run("check", "docs/changelog.md").code == 1
    assert "--facts FILE" in run("check", "--isolated").err
    monkeypatch.chdir(root / "docs")
    assert flagged(run("check", ".", "--json")) == [("a.md", "14"), ("old/a.md", "15")]
    monkeypatch.chdir(root.parent)
    assert run("fix", root).code == 0
    assert [(root / own).read_text() for own in ("README.md", "other.md")] == [RIGHT, STALE]


def test_aliases_name_subjects(fast, project):
    project({"f.csv": "name,rooms\nZedland Inn,14\nYan,30\n", "a.md": STALE})
    project({"factsum.toml": 'facts="f.csv"\nmatch-subjects=true\naliases={"Zedland Inn"=["Zed"]}'})
    assert (fast("fix").code, Path("a.md").read_text()) == (0, RIGHT)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ('fact = ["f.csv"]', "factsum.toml: unknown key 'fact'; did you mean 'facts'?"),
        ("match_subjects = true", "did you mean 'match-subjects'?"),
        (
            '[[overrides]]\nexlude = ["a"]',
            "override 1: unknown key 'exlude'; did you mean 'exclude'",
        ),
        ('[[overrides]]\nfacts = ["f.csv"]', "needs `include`"),
        ("include = 3", "include must be a list of strings"),
        ('aliases = "a"', "aliases must be a table"),
        ('facts = ["gone.csv"]', "no file of facts at 'gone.csv'"),
        ('facts = ["f.csv"]\ninclude = ["gone.md"]', "'gone.md', which does not exist"),
        ('facts = ["f.csv"]\nexclude = ["*.md"]', "there is no document here"),
        ("facts = [", "not valid TOML"),
    ],
)
def test_bad_configuration(fast, project, settings, message):
    project({"factsum.toml": settings, "a.md": STALE})
    outcome = fast("check")
    assert (outcome.code, outcome.err.count("\n"), message in outcome.err) == (2, 1, True)


def test_github_and_sarif(fast, project):
    project({"a, 5%.md": f"Inns\n\n{STALE}"})
    assert fast("check", "a, 5%.md", *FACTS, "--output-format", "github").out.startswith(
        "::error file=a%2C 5%25.md,line=3,endLine=3,col=9,endColumn=11,title=factsum (stale)::'12' "
    )
    (own,) = json.loads(fast("check", *FACTS, "--output-format", "sarif").out)["runs"]
    (result,) = own["results"]
    assert own["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == result["ruleId"] == "stale"
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "a%2C%205%25.md"},
        "region": {"startLine": 3, "startColumn": 9, "endLine": 3, "endColumn": 11},
    }


def test_the_hooks_are_commands(run, project):
    hooks = yaml.safe_load((Path(__file__).parents[2] / ".pre-commit-hooks.yaml").read_text())
    project({"factsum.toml": 'facts = ["f.csv"]\nreader = "fast"', "a.md": STALE})
    assert [run(*hook["entry"].split()[1:]).code for hook in hooks] == [1, 0]


@pytest.mark.parametrize("option", [(), ("--match-subjects",)])
def test_naming_no_subject_is_no_clean_pass(fast, project, option):
    project({"f.csv": "name,rooms\nYan,14\nXi,30\n", "a.md": STALE})
    project({"c.jsonl": json.dumps({"text": STALE})})
    for command in ("check a.md", "check .", "fix a.md", "check c.jsonl -o o.jsonl", "fix c.jsonl"):
        outcome = fast(*command.split(), *FACTS, *option)
        assert "names none of the table's 2 subjects" in outcome.out + outcome.err
        assert "1 named no subject" in outcome.err
    assert "warning" in json.loads(fast("check", "a.md", "--json", *FACTS, *option).out)
    assert fast("check", *FACTS, *option, "--fail-on", "doubtful").code == 1


@pytest.mark.parametrize(
    ("answers", "fixed", "code"),
    [(b"y\nn\ny\n", "ac", 1), (b"what\nn\na\n", "bc", 1), (b"a\n", "abc", 0), (b"y\n", "a", 1)],
)
def test_interactive(fast, project, answers, fixed, code):
    project({f"{name}.md": STALE for name in "abc"})
    assert fast("fix", *FACTS, "--interactive", stdin=answers).code == code
    assert "".join(own for own in "abc" if Path(f"{own}.md").read_text() == RIGHT) == fixed


def test_a_page_and_a_sheet_keep_text_as_text(fast, project):
    project(
        {"=<i>.txt": "=1+1 <img src=x> \x1b[2J\n\n" + STALE.strip() + " <b>\x1b", "b.md": STALE}
    )
    outcome = fast("fix", *FACTS, "--html", "out/run.html", "--changes", "out/run.csv", "--diff")
    page = Path("out/run.html").read_text()
    assert page.count("<del>12</del><ins>14</ins>") == 2 and "&lt;b&gt;\\x1b" in page
    assert "<i>" not in page and "\x1b" not in outcome.err + fast("check", *FACTS).out
    with Path("out/run.csv").open(encoding="utf-8-sig") as file:
        rows = [(row["file"], row["old"], row["new"]) for row in csv.DictReader(file)]
    assert rows == [("'=<i>.txt", "12", "14"), ("b.md", "12", "14")]


def test_standard_input_and_format(fast, project):
    page = b"<p>Zed has &#49;2 rooms.</p>"
    for command in ("fix", "edit"):
        outcome = fast(command, "-", *FACTS, "--format", "html", stdin=page)
        assert outcome[:2] == (0, "<p>Zed has 14 rooms.</p>")


def test_a_folder_job_gives_offsets_into_the_source(fast, project):
    project({"d/a.html": "<p>Zed has <b>12</b> rooms.</p>"})
    assert fast("check", "d", *FACTS, "-o", "c.jsonl").code == 1
    assert json.loads(Path("c.jsonl").read_text())["stale"][0]["column"] == 15
    assert "`factsum fix` writes a table" in fast("edit", "d", *FACTS, "-o", "e.csv").err
    assert json.loads(Path("e.csv").read_text())["text"] == "<p>Zed has <b>14</b> rooms.</p>"


@pytest.mark.parametrize("command", ["fix", "edit"])
def test_word_gets_tracked_changes(fast, project, command):
    def text(name, without):
        return "".join(
            c for c, _ in word_files.characters(Path(name).read_bytes(), without=without)
        )

    word_files.write("a.docx", word_files.p(STALE.strip()))
    assert fast(command, "a.docx", *FACTS, "-o", "b.docx").code == 0
    assert (text("b.docx", "ins"), text("b.docx", "del")) == (STALE.strip(), RIGHT.strip())
    assert fast(command, "a.docx", *FACTS, "-o", "c.docx", "--no-track").code == 0
    assert text("c.docx", "ins") == RIGHT.strip()


def test_what_is_left_in_word_becomes_one_comment(fast, project):
    word_files.write("a.docx", word_files.p("Zed has ", word_files.field("REF n", "12"), " rooms."))
    for _ in range(2):
        outcome = fast("fix", "a.docx", *FACTS)
        assert (outcome.code, "a.docx, paragraph 1: error: stale" in outcome.err) == (1, True)
        assert zipfile.ZipFile("a.docx").read("word/comments.xml").count(b"should be") == 1


def test_pdf_is_read_only(fast, project):
    figure = Figure()
    figure.text(0.1, 0.5, STALE.strip())
    with rc_context({"pdf.fonttype": 42}):
        figure.savefig("a.pdf")
    assert "a.pdf, page 1: stale: '12' should be '14'" in fast("check", "a.pdf", *FACTS).out
    (stale,) = json.loads(fast("check", "a.pdf", *FACTS, "--json").out)["stale"]
    assert (stale["place"], stale["line"], stale["safe"]) == ("page 1", None, False)
    for arguments, code in (("fix a.pdf", 2), ("edit a.pdf", 2), ("fix .", 1)):
        outcome = fast(*arguments.split(), *FACTS)
        assert (outcome.code, "read only" in outcome.err) == (code, True)


def test_the_previous_table_reaches_the_reader(fast, project, monkeypatch):
    seen, updater = [], fact_jobs.Updater
    monkeypatch.setattr(fact_jobs, "Updater", lambda *a: seen.append([*a[2]]) or updater(*a))
    project({"a.md": STALE, "f.csv": "name,rooms\nZed,12\n", "old.csv": "name,rooms\nZed,12\n"})
    project({"q.csv": "name,rooms 2025,rooms 2026\nZed,12,14\n"})
    for step in ("init -q", "add f.csv", "-c user.name=A -c user.email=a@example.org commit -qm a"):
        subprocess.run(["git", *step.split()], check=True)
    project({"f.csv": "name,rooms\nZed,14\n"})
    periods = "q.csv --period 2026 --previous-period 2025"
    for options in ("f.csv --previous old.csv", "f.csv --since HEAD", periods):
        assert fast("check", "a.md", "--facts", *options.split()).code == 1
        assert f"+{RIGHT}" in fast("fix", "a.md", "--diff", "--facts", *options.split()).out
    assert seen == [[("Zed", "rooms", "12")]] * 6


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("fix a.md -o a.md --overwrite", "is also an input"),
        ("fix a.md -o b.md", "already exists"),
        ("fix a.md -o c.docx", "end the name in .md"),
        ("fix a.md b.md -o f.csv", "into a folder"),
        ("fix a.md --changes c.doc", "--changes writes"),
        ("fix a.md --resume", "--resume is for a table"),
        ("fix - -i", "--interactive reads"),
        ("fix c.parquet", "can be written back"),
        ("check a.md b.md -o c.jsonl", "one corpus"),
        ("check a.md --json --output-format sarif", "give only one"),
        ("check a.md --format rtf", "format must be one of"),
    ],
)
def test_refusals(fast, project, arguments, message):
    project({"a.md": STALE, "b.md": STALE})
    outcome = fast(*arguments.split(), *FACTS)
    assert (outcome.code, message in outcome.err, Path("a.md").read_text()) == (2, True, STALE)
