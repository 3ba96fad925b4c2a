"""`check`, `fix` and `edit` on markup and on files."""

import pytest

import factsum
import word_files
from factsum.checking import drafts
from factsum.checking.changes import apply_edits

ROOMS = [("Zed", "rooms", 14)]
FAST = {"reader": "fast"}
LATEX = "\\documentclass{article}\n\\begin{document}\n%s\n\\end{document}\n"
MACRO = "\\newcommand{\\n}{12}\n" + LATEX % "Zed has \\n{} rooms.\n\nIt closes at dusk, gate \\n."


@pytest.mark.parametrize(
    ("format", "source"),
    [
        ("markdown", "---\nrooms: 9\n---\n# Inns\n\n*Zed* has **{}** rooms.\r\n"),
        ("html", "<script>rooms = 9</script><p title=9>Zed&nbsp;has <b>{}</b> rooms.</p>"),
        ("latex", "\\section{{Inns}} Zed~has ${}$ rooms~\\cite{{a9}}. % Zed has 9 rooms"),
    ],
)
def test_offsets_are_the_source_s(format, source, tmp_path):
    old, new = source.format(12), source.format(14)
    path = tmp_path / f"a.{format}"
    path.write_bytes(old.encode())
    for text, named in ((old, format), (path, None), (factsum.read_document(path), None)):
        (stale,) = factsum.check(text, ROOMS, format=named, **FAST).stale
        assert (stale.start, stale.text, stale.safe) == (old.index("12"), "12", True)
        for revise in (factsum.fix, factsum.edit):
            revision = revise(text, ROOMS, format=named, **FAST)
            assert revision.text == apply_edits(old, revision.edits) == new
    assert path.read_bytes() == old.encode()


def test_a_plain_string_is_not_parsed(monkeypatch):
    monkeypatch.setattr(drafts, "as_document", None)
    for revise in (factsum.fix, factsum.edit):
        assert revise("Zed has 12 rooms.", ROOMS, **FAST).text == "Zed has 14 rooms."


def test_a_refused_change_is_unresolved_and_not_safe():
    revision = factsum.fix(MACRO, ROOMS, format="latex", **FAST)
    (stale,) = factsum.check(MACRO, ROOMS, format="latex", **FAST).stale
    assert (revision.text, revision.edits, revision.unresolved) == (MACRO, [], [stale])
    assert (stale.safe, stale.expected, "defined once" in stale.reason) == (False, "14", True)


def test_word_findings_have_a_place(tmp_path):
    heading = word_files.p("Inns", style="Heading1")
    path = word_files.write(tmp_path / "a.docx", heading, word_files.p("Zed has 12 rooms."))
    (stale,) = factsum.check(path, ROOMS, **FAST).stale
    assert (stale.start, stale.place) == (14, "Inns, paragraph 1")
    assert factsum.fix(path, ROOMS, **FAST).text == "Inns\n\nZed has 14 rooms."


@pytest.mark.parametrize(
    ("format", "source", "expected"),
    [
        ("markdown", "It is.\n\n```\nx\n```\n", "It is.\n\n```\nx\n```\n\nNEW\n"),
        ("markdown", "It is.\r\n\r\n## End\r\n", "It is.\r\n\r\n## End\r\n\r\nNEW\r\n"),
        ("markdown", "", "NEW"),
        ("html", "<p>It is.</p><pre>x</pre>", "<p>It is. NEW</p><pre>x</pre>"),
        ("html", "<body><h1>Hi</h1></body>", "<body><h1>Hi</h1>\n\n<p>NEW</p></body>"),
        ("latex", LATEX % "It is. % c\n\\section{end}", LATEX % "It is. NEW % c\n\\section{end}"),
        ("latex", LATEX % "\\section{end}", LATEX % "\\section{end}\n\nNEW"),
    ],
)
def test_an_addition_after_the_last_block_lands_in_prose(format, source, expected):
    revision = factsum.edit(source, ROOMS, format=format, remove=False, **FAST)
    assert revision.text == apply_edits(source, revision.edits)
    assert revision.text == expected.replace("NEW", "Zed has 14 rooms.")


@pytest.mark.parametrize("source", ["```\nx\n", "<!-- factsum: off -->\n\nIt is.\n"])
def test_an_addition_with_nowhere_to_go_is_reported(source):
    revision = factsum.edit(source, ROOMS, format="markdown", **FAST)
    assert (revision.edits, [f.kind for f in revision.unresolved]) == ([], ["missing"])


IGNORE, OFF, ON = (f"<!-- factsum: {word} -->" for word in ("ignore", "off", "on"))


@pytest.mark.parametrize(
    ("format", "source"),
    [
        ("markdown", f"seen\n\n{IGNORE}\nhid\nhid\n\nseen"),
        ("markdown", f"seen\n\nhid {IGNORE}\n\nseen"),
        ("markdown", f"hid {IGNORE} hid\n\nseen"),
        ("markdown", f"{IGNORE}\n- hid\n- hid\n\nseen"),
        ("markdown", f"- seen\n- hid {IGNORE}\n- seen"),
        ("markdown", f"{IGNORE}\n\n| hid | hid |\n|--|--|\n| hid | hid |\n\nseen"),
        ("markdown", f"| seen | seen |\n|--|--|\n| seen | hid {IGNORE} |\n| seen | seen |"),
        ("markdown", f"{IGNORE}\n```\nhid\n```\nseen"),
        ("markdown", f"seen\n\n{OFF}\nhid\n\nhid\n{ON}\n\nseen\n\n{OFF}\nhid"),
        ("markdown", f"seen `{OFF}` seen\n\n```\n{OFF}\n```\n\nseen"),
        ("html", f"<p>seen</p>{IGNORE}<p>hid</p><p>seen</p>"),
        ("html", f"<p>hid{IGNORE}</p><p>seen</p>"),
        ("html", f"<p>hid</p> {IGNORE}\n<p>seen</p>"),
        ("html", f"<p>seen</p>\n<p>{IGNORE}hid</p>\n<p>seen</p>"),
        ("latex", "seen\n\n% factsum: ignore\nhid\n\nhid % factsum: ignore\n\nseen"),
        ("latex", "seen\n% factsum: off\nhid\n%factsum: on\nseen 5\\% factsum: off seen"),
        (
            "latex",
            "\\begin{tabular}{ll}seen&a\\\\\nhid&hid\\\\ % factsum: ignore\nseen\\end{tabular}",
        ),
        ("text", f"seen\n\n{IGNORE}\nhid\n\nseen\n\n{IGNORE}\n\nhid\n\nseen"),
    ],
)
def test_what_a_comment_covers(format, source):
    spans = drafts.Draft(source, format).ignored
    covered = " ".join(source[start:end] for start, end in spans)
    assert (covered.count("hid"), covered.count("seen")) == (source.count("hid"), 0)


def test_ignored_text_is_neither_reported_nor_changed():
    source = f"{IGNORE}\nZed has 12 rooms.\n"
    assert factsum.check(source, ROOMS, format="markdown", **FAST).ok
    for revise in (factsum.fix, factsum.edit):
        revision = revise(source, ROOMS, format="markdown", **FAST)
        assert (revision.text, revision.unresolved) == (source, [])
    with pytest.warns(factsum.FactsumWarning, match="takes ignore, off or on, not 'skip'"):
        assert not factsum.check(source.replace("ignore", "skip"), ROOMS, **FAST).ok
