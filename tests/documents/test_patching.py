"""Replacements in the view become the smallest edits of the source, or are refused."""

import random
import re

import pytest

import factsum
import word_files as w
from factsum.documents.document import spliced
from factsum.documents.opening import as_document
from factsum.documents.patching import patch
from factsum.documents.saving import file_content, save


def replaced(format, source, old, new):
    """A ^ in `old` marks the place of an insertion."""
    document = as_document(source, format)
    start = document.view.index(old.replace("^", ""))
    span = (start + old.index("^"),) * 2 if "^" in old else (start, start + len(old))
    return patch(document, [(*span, new)])


@pytest.mark.parametrize(
    ("format", "source", "old", "new", "result"),
    [
        ("html", "<p>1.9&nbsp;kg", "1.9 kg", "2.4 kg", "<p>2.4&nbsp;kg"),
        ("html", "<b>1.9</b>\n kg", "1.9 kg", "2.4 lb", "<b>2.4</b>\n lb"),
        ("html", "&pound;59", "£59", "£1,059", "&pound;1,059"),
        ("html", "1&nbsp;200", "1 200", "1 200 000", "1&nbsp;200&nbsp;000"),
        ("html", "<b>1</b><i>2</i>", "12", "345", "<b>3</b><i>45</i>"),
        ("html", "by Ann", "Ann", "A&B <i>", "by A&amp;B &lt;i&gt;"),
        ("html", "10<sup>6</sup>", "10⁶", "10¹²", "10<sup>12</sup>"),
        ("html", "<a href='v/1.2'>x</a>", "1.2", "1.3", "<a href='v/1.3'>x</a>"),
        (
            "html",
            "<p>It is <a href=#>so.</a></p>",
            "so.^",
            " Yes.",
            "<p>It is <a href=#>so.</a> Yes.</p>",
        ),
        ("markdown", "é **Ann\nLee** é", "Ann Lee", "Bo Day", "é **Bo\nDay** é"),
        ("markdown", "[12 rooms](u12)", "12", "14", "[14 rooms](u12)"),
        ("markdown", "|a|\n|-|\n|x|", "x", "y|*z*", "|a|\n|-|\n|y\\|\\*z\\*|"),
        ("markdown", "`a_1` or $12{,}500$", "12,500", "9,100", "`a_1` or $9{,}100$"),
        ("markdown", "```\npip a==1\n```", "a==1", "b_*==2", "```\npip b_*==2\n```"),
        ("markdown", "![v][b]\n\n[b]: s/1.2.svg", "1.2", "1.3", "![v][b]\n\n[b]: s/1.3.svg"),
        ("markdown", "It is **so.**\n", "so.^", " A_ 5.", "It is **so.** A\\_ 5.\n"),
        ("markdown", "A, of\nB &amp; C, is.", ", of B & C,", "", "A is."),
        ("latex", r"\SI{1.9}{\kilo\gram}", "1.9 kg", "2.4 kg", r"\SI{2.4}{\kilo\gram}"),
        ("latex", r"\SI{950}{\ms}", "950", "1,200", r"\SI{1200}{\ms}"),
        ("latex", r"\SI{950}{\milli\second}", "950 ms", "1.2 s", r"\SI{1.2}{\second}"),
        ("latex", r"$12{,}500$", "12,500", "1,013,000", r"$1{,}013{,}000$"),
        ("latex", r"$12,500$ or $950$", "12,500 or 950", "9,000 or 1,200", r"$9,000$ or $1{,}200$"),
        ("latex", r"\textbf{89.4\%}", "89.4%", "90.1%", r"\textbf{90.1\%}"),
        ("latex", r"$3 \times 10^5$", "3 × 10⁵", "2 × 10⁻⁴", r"$2 \times 10^{-4}$"),
        ("latex", "by Ann", "Ann", "A&B_1 50%", r"by A\&B\_1 50\%"),
        ("latex", r"\def\n{89.4}It is \n.", "89.4", "90.1", r"\def\n{90.1}It is \n."),
        ("latex", r"\def\p#1{#1\%}\p{5} \p{6}", "5%", "7%", r"\def\p#1{#1\%}\p{7} \p{6}"),
        ("latex", "So.\\footnote{a}\n\nB.", "So.^", " 5%.", "So.\\footnote{a} 5\\%.\n\nB."),
        (
            "srt",
            "1\n0:01,0 --> 0:02,0\n<i>12</i>\n",
            "12",
            "14",
            "1\n0:01,0 --> 0:02,0\n<i>14</i>\n",
        ),
        (None, "a <b>\n", "<b>", "&\n", "a &\n\n"),
    ],
)
def test_an_edit_keeps_every_other_byte(format, source, old, new, result):
    made = replaced(format, source, old, new)
    assert (made.refused, made.text) == ({}, result)


def test_a_number_changes_whole():
    assert replaced("html", "<b>1.9</b> kg", "1.9 kg", "1.4 kg").edits == {
        0: [(3, 6, "1.9", "1.4")]
    }


@pytest.mark.parametrize(
    ("format", "source", "old", "new", "reason"),
    [
        ("html", "<p>a <b>b c</b> d", "a b", "", "cut through markup"),
        ("html", "<p>a <b>b</b> d", "b", "", "cut through markup"),
        ("html", "<p>a<p>b", "a\n\nb", "c", "cut through markup"),
        ("html", "<h1>a b</h1>", " b", "", "not in prose"),
        ("html", "<li>a b", "a b", "", "list item empty"),
        ("markdown", "[a b](u)", "a^ b", " c", "cut through markup"),
        ("markdown", "|a|\n|-|\n|x|", "x^", " y", "not in prose"),
        ("markdown", "`a` b", "a", "`", "same structure"),
        ("markdown", "A b", "A", "#", "same structure"),
        ("markdown", "a b", "b", "c\n\nd", "line break"),
        ("latex", "a % note\nb c", "a b", "", "cut through markup"),
        ("latex", r"\def\n{12}\n{} of \n", "12", "14", "several uses"),
        ("latex", r"\num{12}", "12", "twelve", "only a number"),
    ],
)
def test_refusals(format, source, old, new, reason):
    made = replaced(format, source, old, new)
    assert (made.text, made.edits, reason in made.refused[0]) == (source, {}, True)


def test_a_change_that_would_alter_another_block_is_refused_alone():
    source = "\\def\\p#1{#1\\footnote{#1}}\\p{12} and 3\n\n4"
    document = as_document(source, "latex")
    assert document.view == "12 and 3\n\n12\n\n4"
    made = patch(document, [(0, 2, "14"), (7, 8, "5"), (14, 15, "6")])
    assert (list(made.refused), made.text[-14:]) == ([0], "p{12} and 5\n\n6")


def test_a_refusal_spares_its_neighbours():
    made = patch(
        as_document("A 1 2\n\n3", "markdown"), [(0, 1, "#"), (2, 3, "5"), (2, 5, "6"), (7, 8, "7")]
    )
    assert (made.text, list(made.refused)) == ("A 5 2\n\n7", [0, 2])


@pytest.mark.parametrize(
    ("format", "source"),
    [
        ("latex", r"\def\n{12}\n{} of \n"),
        ("html", "<table><tr><th>a<th>b<tr><td colspan=2>12</table>"),
    ],
)
def test_one_value_shown_twice_is_changed_once(format, source):
    document = as_document(source, format)
    made = patch(document, [(*match.span(), "145") for match in re.finditer("12", document.view)])
    assert (made.text, len(made.edits)) == (source.replace("12", "145"), 2)


@pytest.mark.parametrize("codec", ["utf-8-sig", "utf-16", "cp1252"])
def test_saving_keeps_the_encoding(tmp_path, codec):
    path, page = tmp_path / "a.html", "<meta charset=latin1>\r\n<p>é {}</p>"
    path.write_bytes(page.format("Ann").encode(codec))
    document = factsum.read_document(path)
    made = patch(document, [(2, 5, "Łukasz")])
    save(document, made)
    assert path.read_bytes() == page.format("Łukasz").encode(codec, "xmlcharrefreplace")
    with pytest.raises(factsum.FactsumError, match="was changed while"):
        save(document, made)


INLINE = {
    "markdown": [
        "**{}**",
        "_{}_",
        "[{}](u)",
        "`{}`",
        "<b>{}</b>",
        "{}&nbsp;kg",
        "&pound;{}",
        "{}\\*",
    ],
    "html": [
        "<b>{}</b>",
        "<a href=u>{}</a>",
        "<code>{}</code>",
        "{}&nbsp;kg",
        "&pound;{}",
        "{}<!---->",
    ],
    "latex": [
        r"\emph{{{}}}",
        r"{{\bf {}}}",
        r"\href{{u}}{{{}}}",
        "{}~kg",
        r"{}\%",
        r"{}\cite{{k}}",
    ],
    "docx": ["<w:b/>", "<w:i/>"],
}
BLOCKS = {
    "markdown": ["{}", "## {}", "- {}", "> {}", "|a|b|\n|-|-|\n|c|{}|"],
    "html": [
        "<p>{}</p>",
        "<h2>{}</h2>",
        "<ul><li>{}</ul>",
        "<table><tr><th>a<th>b<tr><td>c<td>{}</table>",
    ],
    "latex": [
        "{}",
        r"\section{{{}}}",
        r"\begin{{itemize}}\item {}\end{{itemize}}",
        r"\begin{{tabular}}{{ll}}a&b\\c&{}\end{{tabular}}",
    ],
}
WORDS = ["Zed", "has", "12", "1.9", "rooms", "José", "4,500", "in"]
NEW = [*WORDS, "A&B", "<i>", "5%", "*", "a_b", "$5", "x|y", "#1", "{", "\\", "`", "[a]", "--", "~"]


def generated(format, chance, path):
    def word():
        text, form = chance.choice(WORDS), chance.choice(INLINE[format])
        if format == "docx":
            runs = w.r(text[:1], form) + w.r(text[1:] + " ")
            return chance.choice([w.r(text + " "), runs, w.tracked("ins", runs)])
        return form.format(text) if chance.random() < 0.4 else text

    lines = [[word() for _ in range(chance.randint(1, 9))] for _ in range(6)]
    if format == "docx":
        blocks = [w.p(*line) for line in lines]
        return factsum.read_document(w.write(path, *blocks[1:], w.table("ab", ["c", blocks[0]])))
    forms = [chance.choice(BLOCKS[format]) for _ in lines]
    spaces = [" " if form != "{}" else chance.choice([" ", "\n", "\r\n"]) for form in forms]
    texts = (f.format(s.join(line)) for f, s, line in zip(forms, spaces, lines, strict=True))
    return as_document("\n\n".join(texts), format)


@pytest.mark.parametrize("format", INLINE)
def test_random_spans_of_generated_documents(format, tmp_path):
    chance, made_count, asked, path = random.Random(15), 0, 0, tmp_path / "a.docx"
    for _ in range(15 if format == "docx" else 80):
        document = generated(format, chance, path)
        words = [m.span() for m in re.finditer(r"\w[\w.,]*(?: \w+)?", document.view)]
        wanted = [
            (chance.randrange(start, end) if chance.random() < 0.2 else start, end, new)
            for start, end in sorted(chance.sample(words, min(6, len(words))))
            for new in [" ".join(chance.choices(NEW, k=chance.choice([0, 1, 1, 1, 1, 2])))]
        ]
        made = patch(document, wanted)
        assert sorted([*made.edits, *made.refused]) == list(range(len(wanted)))
        edits = sorted(edit for own in made.edits.values() for edit in own)
        assert all(document.source[start:end] == old for start, end, old, _ in edits)
        assert made.text == spliced(document.source, [(e.start, e.end, e.new) for e in edits])
        if format == "docx":
            before = w.characters(path.read_bytes())
            assert w.characters(file_content(document, made), without="ins") == before
            save(document, made, track=chance.random() < 0.5)
        after = factsum.read_document(path) if format == "docx" else as_document(made.text, format)
        expected = spliced(document.view, [wanted[number] for number in made.edits])
        assert after.view.replace("\\|", "|").split() == expected.replace("\\|", "|").split()
        made_count, asked = made_count + len(made.edits), asked + len(wanted)
    assert made_count > 0.75 * asked
