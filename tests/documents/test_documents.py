"""Documents in other formats, and input that must not hang or crash."""

import json
import lzma
import zipfile

import docx
import pytest
from matplotlib import rc_context
from matplotlib.figure import Figure

import factsum
from factsum.io import files

SENTENCES = [
    "The council approved a new bridge over the river on Monday, after two years of debate.",
    "Work on the crossing starts in May & should be finished within eighteen months.",
]


def write_html(path):
    first, second = (sentence.replace("&", "&amp;") for sentence in SENTENCES)
    path.write_text(
        "<html><head><script>var a = 'Not this.';</script></head><body>"
        "<nav><a href='/'>Home.</a></nav>"
        f"<article><h1>A bridge</h1><p>{first.replace('new', '<b>new</b>')}</p>"
        f"<p>{second}</p></article></body></html>"
    )


def write_markdown(path):
    path.write_text("---\ntitle: It is a bridge.\n---\n# A bridge\n\n" + "\n\n".join(SENTENCES))


def write_docx(path):
    document = docx.Document()
    document.add_heading("It is a bridge.")
    for sentence in SENTENCES:
        document.add_paragraph(sentence)
    document.save(path)


def write_pdf(path):
    figure = Figure((12, 2))
    figure.text(0.05, 0.5, "\n".join(SENTENCES))
    with rc_context({"pdf.fonttype": 42}):
        figure.savefig(path)


@pytest.mark.parametrize(
    ("name", "write"),
    [
        ("a.html", write_html),
        ("a.md", write_markdown),
        ("a.docx", write_docx),
        ("a.pdf", write_pdf),
    ],
)
def test_formats(run, tmp_path, name, write):
    write(tmp_path / name)
    assert run("summarize", tmp_path / name, "--sentences", 2) == (
        0,
        " ".join(SENTENCES) + "\n",
        "",
    )


@pytest.mark.parametrize("name", ["a.pdf", "a.docx"])
def test_a_damaged_document_is_named(run, tmp_path, name):
    (tmp_path / name).write_text("Not what its name says.")
    outcome = run("summarize", tmp_path / name)
    assert (outcome.code, outcome.err.count("\n"), name in outcome.err) == (2, 1, True)


@pytest.mark.parametrize("command", ["summarize", "edit", "check"])
def test_ten_megabytes_without_a_stop_are_refused(run, examples, command):
    outcome = run(command, "-", "--facts", examples / "facts.csv", stdin=b"word " * 2_000_000)
    assert (outcome.code, "has 10,000,000 characters, and the limit is" in outcome.err) == (2, True)


def test_a_scan_is_refused(run, tmp_path):
    Figure().savefig(tmp_path / "a.pdf")
    assert "holds no text; a scan needs OCR" in run("summarize", tmp_path / "a.pdf").err


def test_a_file_that_unpacks_past_the_limit_is_refused(run, tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MOST_BYTES", 1 << 20)
    (tmp_path / "a.txt.xz").write_bytes(lzma.compress(b"a" * (3 << 20)))
    with zipfile.ZipFile(tmp_path / "a.docx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", b"a" * (3 << 20))
    for name in ("a.txt.xz", "a.docx"):
        assert "holds more than 1 MB" in run("summarize", tmp_path / name).err


@pytest.mark.parametrize(
    "text", ["the word " * 50_000, "a\0b. \ud800 Zed has 12 rooms\udfff."], ids=["no stop", "odd"]
)
def test_odd_text_loses_nothing(text):
    summary = factsum.summarize(text, ratio=1)
    assert summary.text.split() == text.split()
    revision = factsum.edit(text, [("Zed", "rooms", 14)], add=False)
    assert revision.text == text.replace("12", "14")


def test_summarize_takes_a_document_a_path_or_a_format(run, tmp_path):
    write_html(path := tmp_path / "a.html")
    page = path.read_text()
    summary = factsum.summarize(page, format="html", sentences=2)
    assert summary.text == " ".join(SENTENCES)
    last = summary.sentences[1]
    assert page[last.start : last.end] == SENTENCES[1].replace("&", "&amp;")
    for text in (path, factsum.read_document(path)):
        assert factsum.summarize(text, sentences=2) == summary
    outcome = run("summarize", "-", "--format=html", "--sentences=2", "--json", stdin=page.encode())
    assert json.loads(outcome.out)["sentences"][1]["start"] == last.start


def test_format_applies_to_a_corpus_s_records(run, tmp_path):
    (tmp_path / "a.jsonl").write_text('{"text": "<p>It is <b>so</b>.</p>"}\n')
    run("summarize", tmp_path / "a.jsonl", "--format", "html", "-o", tmp_path / "b.jsonl")
    assert json.loads((tmp_path / "b.jsonl").read_text())["summary"] == "It is so."


def test_a_folder_job_names_the_files_it_skipped(run, tmp_path):
    (tmp_path / "in/sub").mkdir(parents=True)
    for name in ("a.tex", "sub/b.odt", "c.png"):
        (tmp_path / "in" / name).write_text(r"It is \emph{so}.")
    outcome = run("summarize", tmp_path / "in", "-o", tmp_path / "b.jsonl")
    assert "skipped what is not a document: c.png, sub/b.odt" in outcome.err
    assert json.loads((tmp_path / "b.jsonl").read_text())["summary"] == "It is so."
